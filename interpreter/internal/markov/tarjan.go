package markov

import (
	"iter"
	"math"
	"slices"
)

// components holds the strongly connected components of a chain, each after all those that it leads to.
type components struct {
	states []int32
	ends   []int
	cyclic []bool // the component can be gone round, as a single state can if it moves to itself
}

// inOrder yields each component before those that it leads to. Its states come in an order that most of its moves follow.
func (c *components) inOrder() iter.Seq2[[]int32, bool] {
	return func(yield func([]int32, bool) bool) {
		for i, end := range slices.Backward(c.ends) {
			start := 0
			if i > 0 {
				start = c.ends[i-1]
			}
			states := c.states[start:end]
			if slices.Reverse(states); !yield(states, c.cyclic[i]) {
				return
			}
		}
	}
}

// A search is Tarjan's, in Pearce's form: a state has one number, and is stacked only once it is finished.
type search[W any] struct {
	components
	chain    Chain[W]
	order    []int32 // by state: 0 until it is reached, then the earliest that it is known to lead back to, and at last placed
	finished []int32
	reached  int32
}

const placed = math.MaxInt32

func findComponents[W any](chain Chain[W]) *components {
	s := &search[W]{chain: chain, order: make([]int32, 1)}
	s.visit(0)
	return &s.components
}

func (s *search[W]) visit(state int32) {
	s.reached++
	own, low, stacked, cyclic := s.reached, s.reached, len(s.finished), false
	s.order[state] = own
	s.chain.Moves(state, func(targets []int32, _ []W, _ *W) {
		s.order = append(s.order, make([]int32, s.chain.Size()-len(s.order))...)
		for _, target := range targets {
			if s.order[target] == 0 {
				s.visit(target)
			}
			if order := s.order[target]; order != placed {
				low, cyclic = min(low, order), true
			}
		}
	})
	s.order[state], s.finished = low, append(s.finished, state)
	if low < own {
		return
	}
	for _, member := range s.finished[stacked:] {
		s.order[member] = placed
	}
	s.states, s.finished = append(s.states, s.finished[stacked:]...), s.finished[:stacked]
	s.ends, s.cyclic = append(s.ends, len(s.states)), append(s.cyclic, cyclic)
}
