package result

import (
	"math"

	"github.com/hulldown/hulldown/interpreter"
)

// GoalMean is the goal's mean under the tactics that were played.
func (r Result) GoalMean() *Figure {
	if r.Goal == nil {
		return nil
	}
	return r.ofGoal(r.Goal.Mean)
}

// UsualMean is the goal's mean if both sides play as usual.
func (r Result) UsualMean() *Figure {
	if r.Goal == nil {
		return nil
	}
	return r.ofGoal(r.Goal.Usual)
}

func (r Result) ofGoal(f interpreter.Figure) *Figure {
	figure := r.mean(f)
	figure.IsChance = r.Goal.Flag
	return figure
}

// Worth makes a figure of a worth or a cost in the advice. Those are differences of floats, so it clears their
// rounding errors, by which the impossible would seem only unlikely.
func (r Result) Worth(worth float64) *Figure {
	const agreement = 1e-9
	if whole := math.Round(worth); math.Abs(worth-whole) < agreement {
		worth = float64(int64(whole)) // which is never -0
	}
	return r.ofGoal(interpreter.Figure{Float: worth})
}

// Tactics says how the players chose, or is empty if the play has no goal.
func (r Result) Tactics() interpreter.Tactics {
	if r.Goal == nil {
		return ""
	}
	return r.Goal.Tactics
}

// HasOrders reports whether standing orders stood in for best play.
func (r Result) HasOrders() bool { return r.Tactics() == interpreter.StandingOrders }

// BeatsUsual reports whether either side gains by leaving the usual tactics, and by more than luck could explain.
func (r Result) BeatsUsual() bool {
	switch g := r.Goal; {
	case g == nil:
		return false
	case r.Trials > 0:
		return g.Mean.Low > g.Usual.High || g.Mean.High < g.Usual.Low
	}
	return r.Worth(Change(r.UsualMean(), r.GoalMean()).Float).Float != 0
}

// HasRealChoice reports whether there is anything to say of the players' choices.
func (r Result) HasRealChoice() bool { return r.HasOrders() || r.BeatsUsual() || len(r.Advised()) > 0 }

// A SideAdvice is the advice for one side.
type SideAdvice struct {
	Side string // "attackers" or "defenders"
	interpreter.Advice
}

// Advised gives the advice of each side that has any.
func (r Result) Advised() []SideAdvice {
	if r.Goal == nil {
		return nil
	}
	both := []SideAdvice{{"attackers", r.Goal.Attackers}, {"defenders", r.Goal.Defenders}}
	return Filter(both, func(a SideAdvice) bool { return len(a.Choices) > 0 })
}
