package review

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A reach is the teams that an attack can strike.
type reach struct {
	targets []program.Value
	first   []program.Value // those of them that an order likes best
	name    string          // the same for equal reaches
}

func (r *reach) giveName() { r.name = fmt.Sprint(r.targets, r.first) }

// meet notes a team that an attack had to do with.
// Those that turn out to be enemies are its targets, unless an order says which are.
func (a *attack) meet(team program.Value) {
	if team != program.None {
		a.targets = union(slices.Clip(a.targets), team)
	}
}

// settleTargets keeps only the enemies among the teams met. Where the rules picked a target themselves,
// they would go on to its twins. Attacks that met the same enemies share one of the known reaches.
func (a *attack) settleTargets(b *board.Board, known map[string]reach) {
	if a.source != nil {
		if a.name == "" { // its hits were never allocated
			a.giveName()
		}
		return
	}
	standIn := func(team program.Value) program.Value {
		if a.team == program.None {
			return team
		}
		return program.Value(b.FirstTwin(team))
	}
	var met []program.Value
	for _, team := range a.targets {
		if a.side != program.None && b.SideOf(program.Team, team) != a.side {
			met = union(met, standIn(team))
		}
	}
	key := fmt.Sprint(a.team == program.None, met)
	found, ok := known[key]
	if !ok {
		found.targets = slices.DeleteFunc(slices.Clone(b.AllTeams), func(team program.Value) bool {
			return !slices.Contains(met, standIn(team))
		})
		found.giveName()
		known[key] = found
	}
	a.reach = found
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
	found.giveName()
	f.known[index] = found
	return found
}
