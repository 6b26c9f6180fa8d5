package markov

import (
	"math"
	"slices"
)

const (
	// mostRounds is enough if each round loses a tenth of what is left.
	mostRounds = 400
	// lost is a share of a sum that is lost in its rounding.
	lost = 0x1p-50
)

// packed is a component with its states in order, and only the moves among them.
type packed struct {
	ends           []int32
	moves          []move
	waiting, total []float64
}

type move struct {
	to     int32
	chance float64
}

// iterate passes the flow round a component until what is left of it could change no state's visits,
// which is Gauss-Seidel. It reports false if the component holds on to its flow too long.
func iterate(s *Solver[float64], states []int32, visits []float64, round func(*packed) bool) bool {
	p := &s.packed
	p.pack(s, states)
	for range mostRounds {
		s.Meter.Spend(2*len(states) + len(p.moves))
		if round(p) {
			for i, state := range states {
				visits[state] = p.total[i]
			}
			return true
		}
	}
	return false
}

func (p *packed) pack(s *Solver[float64], states []int32) {
	p.ends = p.ends[:0]
	p.moves = p.moves[:0]
	p.waiting = p.waiting[:0]
	for _, state := range states {
		start, end := s.moves(state)
		for i, target := range s.Targets[start:end] {
			if place := s.place[target]; place != 0 {
				p.moves = append(p.moves, move{place - 1, s.Chances[int(start)+i]})
			}
		}
		p.ends = append(p.ends, int32(len(p.moves)))
		p.waiting = append(p.waiting, s.waiting[state])
	}
	p.total = slices.Grow(p.total[:0], len(states))[:len(states)]
	clear(p.total)
}

// push passes on what waits at each state, and reports whether all of that was too little to matter.
func (p *packed) push() (settled bool) {
	waiting := p.waiting
	total := p.total[:len(waiting)]
	settled = true
	var start int32
	for i, end := range p.ends[:len(waiting)] {
		flow := waiting[i]
		waiting[i] = 0
		if flow > total[i]*lost {
			settled = false
		}
		total[i] += flow
		for _, m := range p.moves[start:end] {
			waiting[m.to] += float64(m.chance * flow)
		}
		start = end
	}
	return settled
}

// pull works each state's value out again, from its gain, which waits there, and the values that it leads to.
// It reports whether that made too little difference to matter.
func (p *packed) pull() (settled bool) {
	total := p.total
	settled = true
	end := int32(len(p.moves))
	for i := len(total) - 1; i >= 0; i-- {
		var start int32
		if i > 0 {
			start = p.ends[i-1]
		}
		value := p.waiting[i]
		for _, m := range p.moves[start:end] {
			value += float64(m.chance * total[m.to])
		}
		if math.Abs(value-total[i]) > math.Abs(value)*lost {
			settled = false
		}
		total[i] = value
		end = start
	}
	return settled
}
