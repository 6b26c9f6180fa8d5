package overview

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A reach is the teams that an attack can strike.
type reach struct {
	targets []program.Value
	first   []program.Value // those of them that an order likes best
}

// meet counts a team as a target, if it is an enemy.
func (a *attack) meet(b *board.Board, team program.Value) {
	if team != program.None && a.team != program.None && b.Teams[team].Attacker != b.Teams[a.team].Attacker && !slices.Contains(a.targets, team) {
		a.targets = append(slices.Clip(a.targets), team)
	}
}

// A reachFinder asks an order about each source once, and about like teams' sources once for them all.
type reachFinder struct {
	machine   *machine.Machine
	allocator *machine.Allocator
	known     map[int]reach
}

func newReachFinder(m *machine.Machine, order *program.Block) *reachFinder {
	return &reachFinder{m, machine.NewAllocator(order), map[int]reach{}}
}

func (f *reachFinder) reachOf(source *board.Source) reach {
	b, index := f.machine.Board, source.Twin
	if f.allocator.Order.Effects.Names {
		index = int(b.Cells[source.Scored].Owner)
	}
	found, known := f.known[index]
	if known {
		return found
	}
	offer, width := f.allocator.Offer(f.machine, index), len(f.allocator.Criteria)
	var least []int64
	for i, target := range f.machine.Enemies(source) {
		if !offer.Allowed[i] {
			continue
		}
		found.targets = append(found.targets, target)
		costs := offer.Costs[i*width:][:width]
		if len(found.first) == 0 || slices.Compare(costs, least) < 0 {
			least, found.first = costs, nil
		}
		if slices.Equal(costs, least) {
			found.first = append(found.first, target)
		}
	}
	f.known[index] = found
	return found
}
