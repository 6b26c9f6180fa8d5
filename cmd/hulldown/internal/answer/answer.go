// Package answer always has odds for a fight: exact ones within the budget, and a simulation past it.
package answer

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/report"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// Odds works out all that a report says of a fight, but for the names that the user gave.
// Past the budget it simulates, and sets [report.Result.Overrun].
func Odds(ctx context.Context, fight *interpreter.Fight, options interpreter.Options) (report.Result, error) {
	odds, err := InTurn(ctx, fight, options)
	overrun, pastBudget := errors.AsType[*interpreter.BudgetError](err)
	if pastBudget {
		odds, err = InTurn(ctx, fight, Simulation(ctx, options, fight))
	}
	if err != nil {
		return report.Result{}, withOverrun(err, overrun)
	}
	return resultOf(ctx, fight, odds, overrun)
}

// Both is like [Odds], for two fights that are to be compared. If either is past the budget, both are simulated
// with the same dice, so that what they have in common does not seem to have moved.
func Both(ctx context.Context, fights [2]*interpreter.Fight, options interpreter.Options) (results [2]report.Result, err error) {
	var overrun *interpreter.BudgetError
	progress := options.Progress
	for i := 0; i < len(fights); i++ {
		if progress != nil {
			options.Progress = func(done float64) { progress((float64(i) + done) / 2) }
		}
		odds, err := InTurn(ctx, fights[i], options)
		if errors.As(err, &overrun) {
			options, i = Simulation(ctx, options, fights[:]...), -1
			continue
		}
		if err == nil {
			results[i], err = resultOf(ctx, fights[i], odds, overrun)
		}
		if err != nil {
			return results, withOverrun(err, overrun)
		}
	}
	return results, nil
}

// withOverrun keeps the budget's error where a fight is too large even to simulate. Any other fault stands alone.
func withOverrun(err error, overrun *interpreter.BudgetError) error {
	if found, _ := errors.AsType[grammar.Diagnostics](err); overrun != nil && len(found) > 0 && found[0].Code == "limit" {
		return errors.Join(overrun, err)
	}
	return err
}

func resultOf(ctx context.Context, fight *interpreter.Fight, odds *interpreter.Odds, overrun *interpreter.BudgetError) (result report.Result, err error) {
	result = report.Result{Odds: odds, Overrun: overrun, Ignored: fight.Ignored()}
	result.Attackers, result.Defenders = fight.Stakes(odds)
	result.SetUp, err = fight.Overview(ctx)
	return result, err
}
