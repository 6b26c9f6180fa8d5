// Package markov solves a finite Markov chain: how often each state is visited, on average, and so the chance
// of ending in each state that has no moves. It knows nothing of rules.
//
// Losses are never undone, so a fight's states fall into many small strongly connected components. Those are
// found with Tarjan's algorithm and solved one at a time, each after all that lead to it, as the Storm model
// checker does. A component with no way out is where a fight goes on for ever.
//
// A state's visits are a sum over the moves into it. A choice by a player would be a state at which
// one move is picked by its worth, and the components would serve to find that too, taken in the other order.
package markov

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// A Chain has states that are numbered from 0, where it starts. It may find them as it is asked for moves.
type Chain[W any] interface {
	// Size counts the states that have been found.
	Size() int
	// Moves tells of all the moves out of a state, in batches. Their chances add up to 1, unless there are none.
	Moves(state int32, visit Visit[W])
}

// A Visit is told of some moves, which last only for the call. The chance of each is its weight times the scale.
type Visit[W any] func(targets []int32, weights []W, scale *W)

// A Solution says where a chain goes.
type Solution[W any] struct {
	// Visits gives, by state, how often it is visited on average. It is 0 for a state that is never left for good.
	Visits []W
	// Endless is the chance of coming to such a state, and MayNotEnd says whether there is one.
	Endless   W
	MayNotEnd bool
	// Underflows says that some loop is left with a chance too small for the numbers, so that nothing else here is of use.
	Underflows bool
}

type solver[W any] struct {
	Solution[W]
	chain     Chain[W]
	numbers   chance.Field[W]
	meter     chance.Meter
	component component[W] // in hand
	inflow    []W          // by state: from the components before its own
	place     []int32      // by state: 1 more than its index in the component in hand, or 0
}

// Solve solves a chain. The meter may stop it.
func Solve[W any](chain Chain[W], numbers chance.Field[W], meter chance.Meter) Solution[W] {
	components := findComponents(chain, meter)
	size := chain.Size()
	s := &solver[W]{chain: chain, numbers: numbers, meter: meter, inflow: make([]W, size), place: make([]int32, size)}
	s.component.numbers, s.component.meter = numbers, meter
	s.Visits, s.inflow[0] = make([]W, size), numbers.Ratio(1, 1)
	var visits *W
	flow := new(W)
	passOn := func(targets []int32, weights []W, scale *W) {
		*flow = numbers.Product(*visits, *scale)
		numbers.Scatter(s.inflow, targets, weights, flow)
	}
	for states, cyclic := range components.inOrder() {
		if !cyclic {
			s.Visits[states[0]] = s.inflow[states[0]]
		} else if !s.solveCycle(states) {
			continue
		}
		for _, state := range states {
			visits = &s.Visits[state]
			chain.Moves(state, passOn)
		}
	}
	return s.Solution
}

// solveCycle finds the visits to the states of a component, and reports whether there is a way out of it.
func (s *solver[W]) solveCycle(states []int32) bool {
	c := &s.component
	floats, rounds := any(c).(*component[float64])
	iterates := len(states) > fewStates && rounds
	if s.gather(states, !iterates); !c.isOpen {
		s.MayNotEnd = true
		for i := range c.inflow {
			s.numbers.Add(&s.Endless, &c.inflow[i])
		}
		return false
	}
	var visits []W
	if iterates {
		if visits, _ = any(iterate(floats)).([]W); visits == nil {
			s.gather(states, true)
		}
	}
	if visits == nil {
		visits = c.eliminate()
	}
	if visits == nil {
		s.Underflows = true
		return false
	}
	for i, state := range states {
		s.Visits[state] = visits[i]
	}
	return true
}

// gather lists the moves within a component, in the memory of the last. Only elimination needs the chances of leaving it.
func (s *solver[W]) gather(states []int32, withExits bool) {
	c := &s.component
	c.starts, c.targets, c.chances, c.isOpen = append(c.starts[:0], 0), c.targets[:0], c.chances[:0], false
	c.exits, c.inflow = append(c.exits[:0], make([]W, len(states))...), c.inflow[:0]
	for i, state := range states {
		s.place[state], c.inflow = int32(i+1), append(c.inflow, s.inflow[state])
	}
	var exit *W
	sort := func(targets []int32, weights []W, scale *W) {
		outward := 0 // where the run of moves that leave began
		for i, target := range targets {
			if place := s.place[target]; place != 0 {
				s.addExits(exit, weights[outward:i], scale, withExits)
				c.targets, c.chances, outward = append(c.targets, place-1), append(c.chances, s.numbers.Product(weights[i], *scale)), i+1
			}
		}
		s.addExits(exit, weights[outward:], scale, withExits)
	}
	for i, state := range states {
		exit = &c.exits[i]
		s.chain.Moves(state, sort)
		c.starts = append(c.starts, len(c.targets))
		s.meter.Fit(32 * len(c.targets))
	}
	for _, state := range states {
		s.place[state] = 0
	}
}

func (s *solver[W]) addExits(exit *W, weights []W, scale *W, wanted bool) {
	if s.component.isOpen = s.component.isOpen || len(weights) > 0; wanted && len(weights) > 0 {
		s.numbers.AddSum(exit, weights, scale)
	}
}
