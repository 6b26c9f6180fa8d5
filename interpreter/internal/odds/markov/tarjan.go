package markov

import (
	"iter"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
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
// It keeps its own stack, since a counter that rules read can make a path of a million states.
type search struct {
	components
	order    []int32 // by state: 0 until it is reached, then the earliest that it is known to lead back to, and at last placed
	path     []visit
	targets  []int32 // of the states on the path, that are still to be looked at
	finished []int32
	reached  int32
}

// A visit is a state on the path of the search.
type visit struct {
	state, own, low   int32
	targets, finished int // how many there were before its own
	cyclic            bool
}

const placed = math.MaxInt32

func findComponents[W any](chain Chain[W], meter chance.Meter) *components {
	s := &search{order: make([]int32, 1)}
	collect := func(targets []int32, _ []W, _ *W) {
		s.order = append(s.order, make([]int32, chain.Size()-len(s.order))...)
		for _, target := range slices.Backward(targets) { // so that the first is looked at first
			if s.order[target] != placed {
				s.targets = append(s.targets, target)
			}
		}
	}
	enter := func(state int32) {
		s.reached++
		s.order[state] = s.reached
		s.path = append(s.path, visit{state: state, own: s.reached, low: s.reached, targets: len(s.targets), finished: len(s.finished)})
		chain.Moves(state, collect)
		meter.Fit(8*len(s.targets) + 80*len(s.path))
	}
	for enter(0); len(s.path) > 0; {
		top, last := &s.path[len(s.path)-1], len(s.targets)-1
		if last < top.targets {
			s.leave()
		} else if order := s.order[s.targets[last]]; order == 0 {
			enter(s.targets[last])
		} else if s.targets = s.targets[:last]; order != placed {
			top.low, top.cyclic = min(top.low, order), true
		}
	}
	return &s.components
}

func (s *search) leave() {
	v := s.path[len(s.path)-1]
	s.path, s.order[v.state], s.finished = s.path[:len(s.path)-1], v.low, append(s.finished, v.state)
	if v.low < v.own {
		return
	}
	members := s.finished[v.finished:]
	for _, member := range members {
		s.order[member] = placed
	}
	s.states, s.finished = append(s.states, members...), s.finished[:v.finished]
	s.ends, s.cyclic = append(s.ends, len(s.states)), append(s.cyclic, v.cyclic)
}
