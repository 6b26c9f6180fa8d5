package exact

import (
	"math/big"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A valuation adds up the goal's mean over some worlds.
type valuation[W any] struct {
	*engine[W]
	mean     chance.Figure // of the worlds whose value is known already
	mixtures []mixture[W]  // of those that have ended, by term of the goal
	held     int           // the bytes of those
}

// value gives the goal's mean over the plays that some work sets going. It leaves the outcomes alone.
func (e *engine[W]) value(start func()) chance.Figure {
	if e.scorer == nil {
		e.scorer = goal.NewScorer(e.dealer.Machine)
	}
	outer := e.valuation
	waiting := e.waiting
	v := &valuation[W]{engine: e, mean: chance.Exactly(new(big.Rat)), mixtures: make([]mixture[W], len(e.scorer.Terms))}
	e.valuation = v
	e.waiting = nil
	start()
	e.runWaiting()
	e.valuation = outer
	e.waiting = waiting
	return v.finish()
}

// add adds a world whose value is known.
func (v *valuation[W]) add(weight *W, value chance.Figure) {
	v.budget.Spend(2000)
	v.mean.AddProduct(v.numbers.Figure(weight), value.Rat())
}

// record adds a world that has ended.
func (v *valuation[W]) record(w *world[W]) {
	factors := w.factors()
	v.budget.Spend(len(w.state) + 30*len(factors)*len(v.mixtures))
	for i, term := range v.scorer.Terms {
		var constant program.Value
		for _, f := range factors {
			if at := f.find(term.Cell); at >= 0 {
				v.mixtures[i].include(v.outcomes.partsOf(f)[at])
			}
		}
		if term.Cell != board.NoCell && !isMark(w.state[term.Cell]) {
			constant = w.state[term.Cell]
		}
		before := v.budget.Held
		v.addTerm(&v.mixtures[i], constant, &w.weight)
		v.held += v.budget.Held - before
	}
}

func (v *valuation[W]) finish() chance.Figure {
	for i, term := range v.scorer.Terms {
		if len(v.mixtures[i].terms) == 0 {
			continue
		}
		sum := v.sum(&v.mixtures[i], []program.Value{1})
		for j, value := range sum.Values() {
			amount := big.NewRat(int64(v.scorer.Amount(i, value)), 1)
			v.mean.AddProduct(v.numbers.Figure(&sum.Weights[j]), amount.Mul(amount, term.Times))
		}
		v.calculator.Recycle(sum)
	}
	v.budget.Hold(-v.held)
	return v.mean
}
