// Package markov finds how often each state of a finite Markov chain is visited, on average. It knows nothing of rules.
//
// Losses are never undone, so a fight's states fall into many small strongly connected components. Those are
// solved one at a time, each after all that lead to it, as the Storm model checker does. A component with no way
// out is where a fight goes on for ever.
//
// Most moves leave their component, and the caller can pass their flow on far quicker than it could list them.
// So it gives the chain a [Block] at a time, with only the moves that stay inside.
//
// Where players choose among moves, the blocks are first taken in reverse, each as a [Game], to find what they pick.
package markov

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// A Block is some states, numbered from 0, to which no move that leaves them ever leads back.
type Block[W any] struct {
	Ends    []int32 // by state: where its moves end, and the next one's start
	Targets []int32
	Chances []W
	// Exits has, by state, the chance of leaving the block, and Leaves says whether that can happen.
	// A state in which the chain ends is left at once.
	Exits  []W
	Leaves []bool
}

// Clear empties a block, and keeps its memory.
func (b *Block[W]) Clear() {
	*b = Block[W]{b.Ends[:0], b.Targets[:0], b.Chances[:0], b.Exits[:0], b.Leaves[:0]}
}

// moves gives where a state's moves start and end.
func (b *Block[W]) moves(state int32) (start, end int32) {
	if state > 0 {
		start = b.Ends[state-1]
	}
	return start, b.Ends[state]
}

func (b *Block[W]) successors(state int32) []int32 {
	start, end := b.moves(state)
	return b.Targets[start:end]
}

// A Solver solves the blocks of one chain.
type Solver[W any] struct {
	Numbers chance.Field[W]
	Meter   chance.Meter
	// Endless is the chance of coming to a state that is never left for good, and MayNotEnd says whether there is one.
	Endless   W
	MayNotEnd bool
	// Underflows says that some loop is left with a chance too small for the numbers, so that no result is of use.
	Underflows bool

	*Block[W]
	components Components
	waiting    []W     // by state: the flow that has come to it, and has not been passed on
	place      []int32 // by state: 1 more than its index in the component in hand, or 0
	packed     packed
}

// fewStates is the size up to which a component is quicker to eliminate than to iterate.
const fewStates = 6

// Solve replaces the flow into each state of a block by how often it is visited.
// That is 0 for a state that is never left for good.
func (s *Solver[W]) Solve(block *Block[W], flows []W) {
	if len(block.Targets) == 0 {
		return
	}
	s.Block = block
	s.waiting = append(s.waiting[:0], flows...)
	s.place = slices.Grow(s.place[:0], len(flows))[:len(flows)]
	s.Numbers.Clear(flows)
	s.components.Find(len(flows), block.successors)
	start := 0
	for _, end := range s.components.Ends {
		states := s.components.Nodes[start:end]
		start = end
		for i, state := range states {
			s.place[state] = int32(i + 1)
		}
		s.solveComponent(states, flows)
		for _, state := range states {
			s.place[state] = 0
		}
	}
}

func (s *Solver[W]) solveComponent(states []int32, visits []W) {
	switch {
	case len(states) == 1 && !slices.Contains(s.successors(states[0]), states[0]):
		visits[states[0]] = s.waiting[states[0]]
		s.passOn(states[0], &visits[states[0]])
	case !slices.ContainsFunc(states, s.isWayOut):
		s.MayNotEnd = true
		for _, state := range states {
			s.Numbers.Add(&s.Endless, &s.waiting[state])
		}
	default:
		floats, rounds := any(s).(*Solver[float64])
		if !rounds || len(states) <= fewStates || !iterate(floats, states, any(visits).([]float64), (*packed).push) {
			s.substitute(states, s.eliminate(states), visits)
		}
		for _, state := range states {
			s.passOn(state, &visits[state])
		}
	}
}

func (s *Solver[W]) isWayOut(state int32) bool {
	return s.Leaves[state] || slices.ContainsFunc(s.successors(state), func(to int32) bool { return s.place[to] == 0 })
}

// passOn sends a state's visits along its moves. What comes to a state that is solved already is never looked at.
func (s *Solver[W]) passOn(state int32, visits *W) {
	start, end := s.moves(state)
	s.Numbers.Scatter(s.waiting, s.Targets[start:end], s.Chances[start:end], visits)
}
