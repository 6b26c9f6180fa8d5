package interpreter

import (
	"cmp"
	"context"
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chain"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/exact"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/simulate"
	"github.com/hulldown/hulldown/interpreter/internal/odds/tactics"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// workOut runs the engine that some options ask for.
func (f *Fight) workOut(ctx context.Context, o Options) (*chance.Odds, *Goal, error) {
	switch {
	case o.Trials < 0 || !(o.Budget >= 0):
		return nil, nil, errors.New("neither the trials nor the budget can be less than 0")
	case o.Trials > 0 && o.Fractions:
		return nil, nil, errors.New("a simulation cannot give exact fractions")
	}
	o.Budget = cmp.Or(o.Budget, 1)
	if o.Trials > 0 {
		return f.simulate(ctx, o)
	}
	odds, best, err := f.solve(ctx, f.board, o)
	if _, isOverrun := errors.AsType[*budget.Overrun](err); isOverrun && !o.Fractions && !o.Joint && !o.TrackRules {
		f.planner.NoteOverrun(o.Budget)
	}
	if err != nil {
		return nil, nil, err
	}
	g, err := f.exactGoal(ctx, odds, best, o)
	return odds, g, err
}

func (f *Fight) solve(ctx context.Context, b *board.Board, o Options) (*chance.Odds, goal.Solution, error) {
	options := budget.Options{Joint: o.Joint, TrackRules: o.TrackRules, Budget: o.Budget, Progress: o.Progress}
	options.TrackOrders = f.review.TracksOrders()
	return listFarEnough(b, func(b *board.Board) (*chance.Odds, goal.Solution, error) {
		switch {
		case o.Fractions && b.Looped:
			return chain.Odds(ctx, b, chance.Rationals{}, options)
		case b.Looped:
			return chain.Odds(ctx, b, chance.Floats{}, options)
		case o.Fractions:
			return exact.Odds(ctx, b, chance.NewFractions(), options)
		}
		return exact.Odds(ctx, b, chance.Floats{}, options)
	})
}

func (f *Fight) newPlanner(b *board.Board) *tactics.Planner {
	return tactics.NewPlanner(b, func(ctx context.Context, b *board.Board, allowed float64) (goal.Solution, error) {
		_, best, err := f.solve(ctx, b, Options{Budget: allowed})
		return best, err
	})
}

// simulate looks for a plan only once a trial has come to a choice, since most fights have none.
func (f *Fight) simulate(ctx context.Context, o Options) (*chance.Odds, *Goal, error) {
	options := simulate.Options{
		Trials: o.Trials, Seed: o.Seed, Effort: o.Effort, Joint: o.Joint,
		TrackRules: o.TrackRules || f.review.TracksOrders(), Progress: o.Progress,
	}
	if o.Effort > 0 {
		options.Margin = o.Margin
	}
	odds, err := simulate.Odds(ctx, f.board, options)
	switch {
	case errors.Is(err, simulate.ErrChoice):
		return f.simulateByPlan(ctx, options, o.Budget)
	case err != nil || f.board.Goal == nil:
		return odds, nil, err
	}
	return odds, f.newGoal(odds.Goal), nil
}

func (f *Fight) simulateByPlan(
	ctx context.Context, options simulate.Options, allowed float64,
) (*chance.Odds, *Goal, error) {
	plan, err := f.planner.Plan(ctx, allowed)
	if err != nil {
		return nil, nil, err
	}
	options.Strategy = plan
	odds, err := simulate.Odds(ctx, f.board, options)
	if err != nil {
		return nil, nil, err
	}
	g := f.newGoal(odds.Goal)
	if plan.Orders != nil {
		g.order(plan.Orders)
		if plan.Orders.AreUsual() {
			return odds, g, nil
		}
	}
	// The usual tactics are only for comparison, and so get by on fewer trials.
	const share = 8
	usual := simulate.Options{Trials: max(odds.Trials/share, min(odds.Trials, 200)), Seed: options.Seed}
	usual.Margin = options.Margin
	usual.Strategy = tactics.Orders{Board: f.board}
	compared, err := simulate.Odds(ctx, f.board, usual)
	if err != nil {
		return nil, nil, err
	}
	g.Usual = Figure(compared.Goal)
	return odds, g, nil
}
