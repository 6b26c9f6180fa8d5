package markov

import "slices"

// leastLeaving keeps a float that is divided by the chance of leaving a state from overflowing.
const leastLeaving = 1e-250

// An arc is a move to a state of a component, with its chance.
type arc[W any] struct {
	to     int32
	chance W
}

// A pivot is what is left of a state once it has been taken out of its component.
type pivot[W any] struct {
	onward, back []arc[W] // its moves to later states, and what it sends to earlier ones
	exit, leaves W        // the chances of leaving the component, and the state
}

// eliminate takes the states out one by one, and sends the moves into each straight on to where it leads. The chance
// of leaving a state is added up from its other moves, and is not 1 less that of staying. So nothing is ever
// subtracted, and floats lose no precision however rarely the component is left (Grassmann, Taksar and Heyman).
//
// It gives nil if a chance is too small for the numbers.
func (s *Solver[W]) eliminate(states []int32) []pivot[W] {
	n := s.Numbers
	pivots := make([]pivot[W], len(states))
	row := make([]W, len(states))
	present := make([]bool, len(states))
	bytes := 0
	for i, state := range states {
		p := &pivots[i]
		p.exit = s.Exits[state]
		for move, end := s.moves(state); move < end; move++ {
			if place := s.place[s.Targets[move]]; place != 0 {
				n.Add(&row[place-1], &s.Chances[move])
				present[place-1] = true
			} else {
				n.Add(&p.exit, &s.Chances[move])
			}
		}
		s.reduce(pivots[:i+1], row, present)
		if leaving, rounds := any(&p.leaves).(*float64); rounds && *leaving < leastLeaving {
			s.Underflows = true
			return nil
		}
		bytes += (len(p.onward) + len(p.back)) * (24 + n.Bytes(&p.leaves))
		s.Meter.Fit(bytes)
	}
	return pivots
}

// reduce fills in the last pivot from the row of its state's moves, which it leaves empty.
func (s *Solver[W]) reduce(pivots []pivot[W], row []W, present []bool) {
	n := s.Numbers
	last := len(pivots) - 1
	p := &pivots[last]
	s.Meter.Spend(len(row))
	for k := range last {
		if !present[k] {
			continue
		}
		earlier := &pivots[k]
		p.back = append(p.back, arc[W]{int32(k), n.Quotient(row[k], earlier.leaves)})
		through := &p.back[len(p.back)-1].chance
		s.spread(row, earlier.onward, through)
		for _, next := range earlier.onward {
			present[next.to] = true
		}
		n.AddProduct(&p.exit, through, &earlier.exit)
	}
	p.leaves = p.exit
	for j := last + 1; j < len(row); j++ {
		if present[j] {
			n.Add(&p.leaves, &row[j])
			p.onward = append(p.onward, arc[W]{int32(j), row[j]})
		}
	}
	n.Clear(row)
	clear(present)
}

// substitute sends the flow forward through what elimination left, and then gives each state the visits that later
// ones send back.
func (s *Solver[W]) substitute(states []int32, pivots []pivot[W], visits []W) {
	own := make([]W, len(pivots))
	for i := range pivots {
		s.Numbers.Add(&own[i], &s.waiting[states[i]])
		own[i] = s.Numbers.Quotient(own[i], pivots[i].leaves)
		s.spread(own, pivots[i].onward, &own[i])
	}
	for i := range slices.Backward(pivots) {
		s.spread(own, pivots[i].back, &own[i])
		visits[states[i]] = own[i]
	}
}

// substituteGains is the same in reverse: each state has the gains of the earlier ones that it passes through, and
// then the values of the later ones that it leads to.
func (s *Solver[W]) substituteGains(states []int32, pivots []pivot[W], values []W) {
	own := make([]W, len(pivots))
	for i := range pivots {
		own[i] = s.waiting[states[i]]
		s.gather(&own[i], pivots[i].back, own)
	}
	for i := range slices.Backward(pivots) {
		s.gather(&own[i], pivots[i].onward, own)
		own[i] = s.Numbers.Quotient(own[i], pivots[i].leaves)
		values[states[i]] = own[i]
	}
}

func (s *Solver[W]) gather(sum *W, arcs []arc[W], values []W) {
	s.Meter.Spend((2 + len(arcs)) * (4 + s.Numbers.Cost(sum, sum)))
	for j := range arcs {
		s.Numbers.AddProduct(sum, &values[arcs[j].to], &arcs[j].chance)
	}
}

func (s *Solver[W]) spread(sums []W, arcs []arc[W], flow *W) {
	s.Meter.Spend((2 + len(arcs)) * (4 + s.Numbers.Cost(flow, flow)))
	for j := range arcs {
		s.Numbers.AddProduct(&sums[arcs[j].to], flow, &arcs[j].chance)
	}
}
