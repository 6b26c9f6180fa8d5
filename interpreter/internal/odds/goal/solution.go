package goal

import (
	"iter"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
)

// A Solution is best play, as an engine has found it. Its methods stop as a machine does, and each has a budget of
// its own. It is not safe for concurrent use.
type Solution interface {
	// Pick gives the best option of a choice that is weighed, even in a state that best play never comes to.
	Pick(machine.Situation) int
	// Worths gives the goal's mean after each option of a choice, with best play from then on.
	Worths(machine.Situation) []float64
	// Worth gives the goal's mean from a landmark on. The board must keep every choice.
	Worth(machine.Situation) float64
	// Decisions yields those that best play can come to. Each lasts until the next.
	Decisions() iter.Seq[*Decision]
	// MeanWith gives the goal's mean if the players follow a policy in place of best play. In a play with a loop it
	// also yields the decisions that they then come to.
	MeanWith(Policy) (chance.Figure, iter.Seq[*Decision])
}

// A Decision is a choice that best play weighs, in one state.
type Decision struct {
	machine.Situation
	// Worths gives the goal's mean after each option that is weighed.
	Worths func() []float64
	Best   int
	// Visits is how often a play comes to it on average, and Opening the chance that it does before any loop has
	// gone round. They are not set for a [Policy].
	Visits, Opening float64
}

// A Policy gives the index of an option that is weighed. The nil Policy always takes the usual one.
type Policy func(*Decision) int
