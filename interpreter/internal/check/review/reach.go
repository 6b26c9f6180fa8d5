package review

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A reach is the teams that an attack can strike.
type reach struct {
	targets []program.Value
	first   []program.Value // those of them that an order likes best
}

// meet notes a team that an attack had to do with.
// Those that turn out to be enemies are its targets, unless an order says which are.
func (a *attack) meet(team program.Value) {
	if team != program.None {
		a.targets = union(slices.Clip(a.targets), team)
	}
}

// settleTargets keeps only the enemies among the teams met.
// Where the rules picked a target themselves, they would go on to its twins.
func (a *attack) settleTargets(b *board.Board) {
	if a.source != nil {
		return
	}
	met := a.targets
	a.targets = nil
	for _, team := range b.AllTeams {
		standsFor := func(other program.Value) bool {
			return other == team || a.team != program.None && b.FirstTwin(other) == b.FirstTwin(team)
		}
		isEnemy := a.side != program.None && b.SideOf(program.Team, team) != a.side
		if isEnemy && slices.ContainsFunc(met, standsFor) {
			a.targets = append(a.targets, team)
		}
	}
}

// A reachFinder asks an order about each source once, and about twins' sources once for them all.
type reachFinder struct {
	machine   *machine.Machine
	allocator *machine.Allocator
	known     map[int]reach
}

func newReachFinder(m *machine.Machine, order *program.Block) *reachFinder {
	return &reachFinder{m, machine.NewAllocator(order), map[int]reach{}}
}

func (f *reachFinder) reachOf(source *board.Source) reach {
	index := source.Twin
	if f.allocator.Order.Effects.Names {
		index = int(f.machine.Board.Cells[source.Scored].Owner)
	}
	found, known := f.known[index]
	if known {
		return found
	}
	offer := f.allocator.Offer(f.machine, index)
	width := len(f.allocator.Criteria)
	var least []int64
	for i, target := range f.machine.Enemies(source) {
		if !offer.Allowed[i] {
			continue
		}
		found.targets = append(found.targets, target)
		costs := offer.Costs[i*width:][:width]
		if len(found.first) == 0 || slices.Compare(costs, least) < 0 {
			least = costs
			found.first = nil
		}
		if slices.Equal(costs, least) {
			found.first = append(found.first, target)
		}
	}
	f.known[index] = found
	return found
}
