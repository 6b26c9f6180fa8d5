package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A passage is a state, with the loops whose heads a play has passed on its way there.
type passage struct {
	state int32
	loops uint64
}

// opening gives the chance of coming to each decision before any loop has gone round, under the picks of a chain.
func (s *strategy[W]) opening(chain []state) map[int32]float64 {
	heads := s.loopHeads()
	chances := map[int32]float64{}
	wave := []passage{{state: s.statesOf(s.start)[0]}}
	shares := map[passage]float64{wave[0]: 1}
	for len(wave) > 0 {
		var next []passage
		nextShares := map[passage]float64{}
		for _, from := range wave {
			if s.stateOf(from.state).branches == deciding {
				chances[from.state] += shares[from]
			}
			loops := from.loops | heads[from.state]
			s.eachRow(&chain[from.state], &s.certain[0], func(states []int32, weights []W, scale *W) {
				share := shares[from] * s.numbers.Figure(scale).Float
				for i, number := range states {
					if heads[number]&loops != 0 {
						continue
					}
					to := passage{number, loops}
					if _, known := nextShares[to]; !known {
						next = append(next, to)
					}
					nextShares[to] += share * s.numbers.Figure(&weights[i]).Float
				}
				s.budget.Spend(10 * len(states))
			})
		}
		wave = next
		shares = nextShares
	}
	return chances
}

// loopHeads gives, by state, the bit of the loop that it is at the head of, or 0. The loops of a line share one.
func (s *strategy[W]) loopHeads() []uint64 {
	heads := make([]uint64, s.graph.size)
	var lines []*program.Line
	s.eachState(func(at position, number *int32) {
		station := s.places.at(at[control]).station
		if station == nil || station.loop == nil {
			return
		}
		if !slices.Contains(lines, station.loop.Line) {
			lines = append(lines, station.loop.Line)
		}
		heads[*number-1] = 1 << min(slices.Index(lines, station.loop.Line), 63)
	})
	return heads
}
