package markov

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// Values gives the value of each state of a block, from what it gains by the moves that leave the block.
// A state that is never left for good is worth 0.
func (s *Solver[W]) Values(block *Block[W], gains, values []W) {
	s.Block = block
	s.waiting = append(s.waiting[:0], gains...)
	s.place = slices.Grow(s.place[:0], len(gains))[:len(gains)]
	s.Numbers.Clear(values)
	s.components.Find(len(gains), block.successors)
	for states := range s.components.Backward() {
		for i, state := range states {
			s.place[state] = int32(i + 1)
			// The values of its own component are still 0.
			below := block.dot(s.Numbers, state, values)
			s.Numbers.Add(&s.waiting[state], &below)
		}
		s.valueComponent(states, values)
		for _, state := range states {
			s.place[state] = 0
		}
	}
}

// dot adds up what the moves of a state that stay in the block are worth.
func (b *Block[W]) dot(numbers chance.Field[W], state int32, values []W) W {
	start, end := b.moves(state)
	return numbers.Dot(values, b.Targets[start:end], b.Chances[start:end])
}

func (s *Solver[W]) valueComponent(states []int32, values []W) {
	switch {
	case len(states) == 1 && !slices.Contains(s.successors(states[0]), states[0]):
		values[states[0]] = s.waiting[states[0]]
	case slices.ContainsFunc(states, s.isWayOut):
		floats, rounds := any(s).(*Solver[float64])
		if !rounds || len(states) <= fewStates || !iterate(floats, states, any(values).([]float64), (*packed).pull) {
			s.substituteGains(states, s.eliminate(states), values)
		}
	}
}
