package chain

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
)

// A flow is the chance of a play, on its way through the chain.
type flow[W any] struct {
	*graph[W]
	markov.Solver[W]
	states []state
	visits []W // by state: how often it is visited on average or, until it is solved, entered from a lower level

	// The level in hand.
	level, first int32
	block        markov.Block[W]
	product      W
	only         [1]int32
}

// newFlow finds how often each of some states is visited. They are the graph's as sorted, but with no decisions.
func newFlow[W any](g *graph[W], states []state) *flow[W] {
	f := &flow[W]{graph: g, states: states, visits: make([]W, len(states))}
	f.Solver = markov.Solver[W]{Numbers: g.numbers, Meter: g.budget}
	f.visits[g.statesOf(g.start)[0]] = g.certain[0]
	for level, end := range g.levels {
		if end > f.first {
			f.level = int32(level)
			f.solveLevel(f.states[f.first:end], f.visits[f.first:end])
			f.first = end
		}
	}
	return f
}

func (f *flow[W]) solveLevel(states []state, visits []W) {
	b := &f.block
	b.Clear()
	for i := range states {
		var zero W
		b.Exits = append(b.Exits, zero)
		b.Leaves = append(b.Leaves, false)
		switch s := &states[i]; s.branches {
		case ended, unreached:
		case plain:
			f.keep(s.position, &f.certain[0])
		default:
			for j := range f.branches[s.branches] {
				branch := &f.branches[s.branches][j]
				f.keep(branch.position, &branch.weight)
			}
		}
		b.Ends = append(b.Ends, int32(len(b.Targets)))
		f.budget.Fit(32 * len(b.Targets))
	}
	f.Solve(b, visits)
	// Passing everything on is quicker than picking out the moves that leave, but spoils the visits of this level.
	solved := b.Exits
	copy(solved, visits)
	scatter := f.scatter
	for i := range states {
		f.eachRow(&states[i], &solved[i], scatter)
	}
	copy(visits, solved)
}

// keep gives the last state of the block the moves to a position, which has some weight, that stay on its level.
func (f *flow[W]) keep(to position, weight *W) {
	b := &f.block
	last := len(b.Exits) - 1
	if f.levelOf(to) != f.level {
		f.numbers.Add(&b.Exits[last], weight)
		b.Leaves[last] = true
		return
	}
	side := int(uint32(^to[0]) >> 31) // the first that is uncertain, if either is
	f.only[0] = to[1]
	staying := row[W]{f.only[:], f.certain}
	if to[side] < 0 {
		r := f.rowOf(side, to[side])
		staying = r.staying
		if len(staying.terms) < len(r.terms) {
			f.numbers.AddProduct(&b.Exits[last], weight, &r.leaves)
			b.Leaves[last] = true
		}
	}
	if side == 0 && to[1] < 0 {
		for i, number := range staying.terms {
			f.product = f.numbers.Product(*weight, staying.weights[i])
			f.keep(position{number, to[1], to[control]}, &f.product)
		}
		return
	}
	moves := len(b.Targets)
	for _, state := range f.statesAlong(side, staying.terms, to) {
		b.Targets = append(b.Targets, state-f.first)
	}
	if weight == &f.certain[0] {
		b.Chances = append(b.Chances, staying.weights...)
		return
	}
	b.Chances = append(b.Chances, make([]W, len(staying.terms))...)
	f.numbers.AddScaled(b.Chances[moves:], staying.weights, weight)
}

func (f *flow[W]) scatter(states []int32, weights []W, amount *W) {
	f.budget.Spend(len(weights) * f.numbers.Cost(amount, &weights[0]))
	f.numbers.Scatter(f.visits, states, weights, amount)
}
