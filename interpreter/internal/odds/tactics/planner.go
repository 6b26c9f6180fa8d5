package tactics

import (
	"context"
	"errors"
	"sync"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Solver works out a board's exact odds in floats, for the sake of its best play.
type Solver func(ctx context.Context, b *board.Board, budget float64) (goal.Solution, error)

// A Planner finds how a board is played, when that is first wanted, and keeps it. It is safe for concurrent use.
type Planner struct {
	board *board.Board
	solve Solver

	lock     sync.Mutex
	asker    borrowed // the context of the call that has the lock
	best     goal.Solution
	tooSmall float64 // the largest budget that best play is known not to fit
	orders   *Orders
}

// borrowed lets a solution outlive the call that made it, and still stop when a later call is cancelled.
type borrowed struct{ context.Context }

// NewPlanner makes the planner for a board.
func NewPlanner(b *board.Board, solve Solver) *Planner { return &Planner{board: b, solve: solve} }

// NoteOverrun spares it an attempt that is known to fail.
func (p *Planner) NoteOverrun(budget float64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.tooSmall = max(p.tooSmall, budget)
}

// A Plan is a [machine.Strategy]: best play, or else standing orders.
type Plan struct {
	Orders *Orders // nil for best play

	planner *Planner
	ctx     context.Context
}

// Plan gives best play if that fits a budget, and otherwise standing orders. It serves for as long as the context.
func (p *Planner) Plan(ctx context.Context, allowed float64) (*Plan, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.asker.Context = ctx
	if p.best == nil && allowed > p.tooSmall {
		best, err := p.solve(&p.asker, p.board, allowed)
		if _, isOverrun := errors.AsType[*budget.Overrun](err); isOverrun {
			p.tooSmall = allowed
		} else if err != nil {
			return nil, err
		}
		p.best = best
	}
	if allowed > p.tooSmall {
		return &Plan{planner: p, ctx: ctx}, nil
	}
	if p.orders == nil {
		orders, err := Search(ctx, p.board)
		if err != nil {
			return nil, err
		}
		p.orders = &orders
	}
	return &Plan{Orders: p.orders}, nil
}

func (p *Plan) ask(question func(goal.Solution)) {
	p.planner.lock.Lock()
	defer p.planner.lock.Unlock()
	p.planner.asker.Context = p.ctx
	question(p.planner.best)
}

// Pick implements [machine.Strategy].
func (p *Plan) Pick(at machine.Situation) (pick int) {
	if p.Orders != nil {
		return p.Orders.Pick(at)
	}
	p.ask(func(best goal.Solution) { pick = best.Pick(at) })
	return pick
}

// Worths is as for a [goal.Solution], but gives nil under standing orders.
func (p *Plan) Worths(at machine.Situation) (worths []float64) {
	if p.Orders == nil {
		p.ask(func(best goal.Solution) { worths = best.Worths(at) })
	}
	return worths
}

// Worth is as for a [goal.Solution], and is not for standing orders.
func (p *Plan) Worth(at machine.Situation) (worth float64) {
	p.ask(func(best goal.Solution) { worth = best.Worth(at) })
	return worth
}
