package markov

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// A component is a set of states that all lead to one another, numbered from 0, with the moves among them.
type component[W any] struct {
	numbers chance.Field[W]
	meter   chance.Meter

	starts  []int // of each state's moves, and then the end of the last
	targets []int32
	chances []W
	exits   []W // by state: the chance that its move leaves the component
	isOpen  bool
	inflow  []W
}

const (
	// A component of fewStates is quicker to eliminate than to iterate.
	fewStates = 12
	// mostRounds is enough if each round loses a tenth of what is left. What is left at the end is then below the rounding of a float.
	mostRounds = 400
	// lost is a share of a sum that is lost in its rounding.
	lost = 0x1p-52
	// leastLeaving keeps a float that is divided by the chance of leaving a state from overflowing.
	leastLeaving = 1e-250
)

// iterate passes the inflow round the component until what is left of it could change no state's visits,
// which is Gauss-Seidel. It gives nil if the component holds on to its flow too long.
func iterate(c *component[float64]) []float64 {
	size := len(c.inflow)
	visits := make([]float64, size)
	waiting := slices.Clone(c.inflow)
	for range mostRounds {
		c.meter.Spend(2*size + len(c.targets))
		settled := true
		move := 0
		for i, end := range c.starts[1:] {
			flow := waiting[i]
			waiting[i] = 0
			if flow > visits[i]*lost {
				settled = false
			}
			visits[i] += flow
			for ; move < end; move++ {
				waiting[c.targets[move]] += float64(c.chances[move] * flow)
			}
		}
		if settled {
			return visits
		}
	}
	return nil
}

// An arc is a move to a state, with its chance.
type arc[W any] struct {
	to     int32
	chance W
}

// eliminate takes the states out one by one, and sends the moves into each straight on to where it leads. The chance
// of leaving a state is added up from its other moves, and is not 1 less that of staying. So nothing is ever
// subtracted, and floats lose no precision however rarely the component is left (Grassmann, Taksar and Heyman).
// It gives nil if that chance is too small for a float.
func (c *component[W]) eliminate() []W {
	size, n := len(c.inflow), c.numbers
	onward, back := make([][]arc[W], size), make([][]arc[W], size) // by state: to later ones, and what it sends to earlier ones
	leaves, row, present := make([]W, size), make([]W, size), make([]bool, size)
	var zero W
	bytes := 0
	for i := range size {
		for move := c.starts[i]; move < c.starts[i+1]; move++ {
			n.Add(&row[c.targets[move]], &c.chances[move])
			present[c.targets[move]] = true
		}
		c.meter.Spend(size)
		for k := range i {
			if !present[k] {
				continue
			}
			through := n.Quotient(row[k], leaves[k])
			c.meter.Spend((2 + len(onward[k])) * (4 + n.Cost(&through, &leaves[k])))
			for j := range onward[k] {
				next := &onward[k][j]
				n.AddProduct(&row[next.to], &through, &next.chance)
				present[next.to] = true
			}
			n.AddProduct(&c.exits[i], &through, &c.exits[k])
			back[i], row[k], present[k] = append(back[i], arc[W]{int32(k), through}), zero, false
		}
		n.Add(&leaves[i], &c.exits[i])
		row[i], present[i] = zero, false
		for j := i + 1; j < size; j++ {
			if present[j] {
				n.Add(&leaves[i], &row[j])
				onward[i], row[j], present[j] = append(onward[i], arc[W]{int32(j), row[j]}), zero, false
			}
		}
		if leaving, rounds := any(leaves[i]).(float64); rounds && leaving < leastLeaving {
			return nil
		}
		bytes += (len(onward[i]) + len(back[i])) * (24 + n.Bytes(&leaves[i]))
		c.meter.Fit(bytes)
	}
	return c.substitute(onward, back, leaves)
}

// substitute sends the inflow forward through what elimination left, and then gives each state the visits that later ones send back.
func (c *component[W]) substitute(onward, back [][]arc[W], leaves []W) []W {
	n, visits := c.numbers, make([]W, len(c.inflow))
	spread := func(sums []W, arcs []arc[W], flow *W) {
		c.meter.Spend(len(arcs) * (4 + n.Cost(flow, flow)))
		for j := range arcs {
			n.AddProduct(&sums[arcs[j].to], flow, &arcs[j].chance)
		}
	}
	for i := range visits {
		visits[i] = n.Quotient(c.inflow[i], leaves[i])
		spread(c.inflow, onward[i], &visits[i])
	}
	for i := len(visits) - 1; i > 0; i-- {
		spread(visits, back[i], &visits[i])
	}
	return visits
}
