package interpreter

import (
	"context"
	"errors"
	"math/big"

	"github.com/hulldown/hulldown/grammar"
)

// Odds are the chances of every outcome of a fight.
type Odds struct {
	// Outcomes holds the report's measures, the hits, and then the states of teams, weapons, platoons and facts.
	Outcomes []Distribution
	// Joint is the joint distribution of the measures, in ascending order, if it was asked for.
	Joint []Combination
	// Counted gives, for each team as listed, the chance that the report's first measure counts it.
	Counted []Chance
	// Acted names the rules that acted in some play, in the ruleset's order.
	// The criteria of orders are among them only if [Options.TrackOrders] was set.
	Acted []string

	// Trials is the number of plays simulated from Seed, or 0 if the odds are exact.
	Trials int
	Seed   uint64
}

// A Distribution gives the chance of each value of an outcome.
type Distribution struct {
	Outcome
	// Values holds those that can occur, in ascending or declared order. So in exact odds a value
	// is certain if it stands alone, and only then, however its chance is rounded.
	Values []Chance
	Mean   Figure // if the outcome is Numeric
}

// A Chance is the chance of a value.
type Chance struct {
	Value string
	Figure
}

// A Combination is the chance of one value for each measure.
type Combination struct {
	Values []int64
	Figure
}

// A Figure is a chance or a mean.
type Figure struct {
	// Float is always set. A chance is 0 only if the thing never happens, and 1 only if it always does.
	Float float64
	// Exact is set if [Options.Fractions] was.
	Exact *big.Rat
	// Low and High bound the 95% interval of a simulation.
	Low, High float64
}

// Options say how odds are worked out. The zero Options give exact odds as floats.
type Options struct {
	Fractions bool
	Joint     bool
	// Budget multiplies the work and memory that exact odds may take. 0 stands for 1.
	Budget float64

	// Trials, if more than 0, simulates that many plays instead. The result for a Seed is
	// the same on any number of cores. It cannot be had as Fractions.
	Trials int
	Seed   uint64

	// TrackOrders finds which criteria of orders had something to decide, at some cost in time.
	TrackOrders bool
	// Progress, if set, is told now and then what share of the work is done. Its calls do not overlap.
	Progress func(done float64)
}

// A BudgetError says that exact odds would take more work or memory than [Options.Budget] allows.
type BudgetError struct {
	// Diagnostic stands at the rule that tied the teams together.
	Diagnostic grammar.Diagnostic
}

func (e *BudgetError) Error() string { return e.Diagnostic.String() }

// Odds works out the chances of every outcome. It never samples unless [Options.Trials] asks.
func (f *Fight) Odds(ctx context.Context, options Options) (*Odds, error) {
	return nil, errors.New("not built yet")
}
