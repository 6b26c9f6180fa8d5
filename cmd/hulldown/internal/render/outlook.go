package render

import (
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// Worth rounds a mean of a goal, such as an option is worth.
func Worth(goal *interpreter.Goal, worth float64) Written {
	return Write(result.Result{Odds: &interpreter.Odds{Goal: goal}}.Worth(worth))
}

// Outlook says who is winning, as "attackers win 62.5%" does.
func Outlook(goal *interpreter.Goal) string {
	return measureOf(goal) + " " + Worth(goal, goal.Mean.Float).Text
}
