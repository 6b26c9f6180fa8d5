// Package budget meters the work and the memory of one exact answer.
//
// Work is an estimate in nanoseconds, and never the clock, so a scenario is within the budget on every machine or on
// none. Memory is likewise added up from what the engine says that it keeps.
package budget

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// The usual budget.
const (
	usualWork   = 3.2e9
	usualMemory = 180 << 20
	checkEvery  = 5e6 // of work
)

// Options say what is wanted of exact odds, and what it may cost.
type Options struct {
	Joint       bool
	TrackRules  bool
	TrackOrders bool               // the cheap part of TrackRules: note which lines of orders act
	Budget      float64            // a multiple of the usual work and memory
	Progress    func(done float64) // may be nil
}

// An Overrun is the error of odds that would take more than the budget.
type Overrun struct{ Diagnostic grammar.Diagnostic }

func (o *Overrun) Error() string { return o.Diagnostic.String() }

// A Budget is a [chance.Meter] that halts the work with an [Overrun] once it has taken too much.
type Budget struct {
	Work, MostWork   int
	Held, MostMemory int
	// Cached points to the size of what is kept only to save work.
	Cached *int
	// Done is the share of the whole that is known to be done.
	Done float64
	// Blame says why the odds cost so much. Its message is the end of a sentence.
	Blame func() grammar.Diagnostic

	ctx       context.Context
	board     *board.Board
	progress  func(float64)
	reported  float64
	nextCheck int

	allowsChoices bool
}

// New makes the budget for a board.
func New(ctx context.Context, b *board.Board, options Options) *Budget {
	const largest = 1e6
	scale := min(options.Budget, largest)
	return &Budget{
		MostWork: int(scale * usualWork), MostMemory: int(scale * usualMemory), Cached: new(int),
		ctx: ctx, board: b, progress: options.Progress,
	}
}

// AllowChoices makes more room, once a play has turned out to have a choice to weigh. Each option has rows of its own.
func (b *Budget) AllowChoices() {
	if !b.allowsChoices {
		b.allowsChoices = true
		b.MostMemory += b.MostMemory * 2 / 5
	}
}

// Renew allows as much work again, and half as much memory, for a further question about the same fight.
func (b *Budget) Renew() {
	b.Work = 0
	b.nextCheck = 0
	b.MostMemory = max(b.MostMemory, (b.Held+*b.Cached)*3/2)
	b.progress = nil
}

// Try gives a share of the work to a way that may be given up, and does not count what that spends.
// It reports whether the share was enough.
func (b *Budget) Try(share float64, way func()) bool {
	whole := *b
	b.MostWork = int(share * float64(b.MostWork))
	b.progress = nil
	fits := Fits(way)
	b.Work = whole.Work
	b.MostWork = whole.MostWork
	b.nextCheck = 0
	b.progress = whole.progress
	return fits
}

// Fits does some work, and reports whether that ended without an [Overrun].
func Fits(work func()) bool {
	err := machine.Catch(work)
	if _, isOverrun := errors.AsType[*Overrun](err); err != nil && !isOverrun {
		machine.Halt(err)
	}
	return err == nil
}

// Spend counts work.
func (b *Budget) Spend(nanoseconds int) {
	b.Work += nanoseconds
	if b.Work >= b.nextCheck {
		b.check()
	}
}

func (b *Budget) check() {
	b.nextCheck = min(b.Work+checkEvery, b.MostWork)
	if err := b.ctx.Err(); err != nil {
		machine.Halt(err)
	}
	if b.Work >= b.MostWork {
		b.Fail("work")
	}
	b.Fit(0)
	if b.progress != nil {
		// The work ends when it is done or the budget is spent. The final sums take the last of the bar.
		b.reported = max(b.reported, 0.8*b.Done, float64(b.Work)/float64(b.MostWork))
		b.progress(b.reported)
	}
}

// Foresee gives up early if the work is sure enough not to fit: it has taken half the memory, and at that rate would
// take far more than there is. The margin is wide, since the first of its tasks tend to take the most.
// After some hundreds of tasks, an eighth of the memory is enough to tell by, with a margin that is wider in step.
func (b *Budget) Foresee(done, tasks int) {
	const margin, half, eighth, hundreds = 2.5, 0.5, 0.125, 300
	held := float64(b.Held+*b.Cached) / float64(b.MostMemory)
	canTell := held > half || held > eighth && done >= hundreds
	if canTell && held*float64(tasks) > margin*max(1, half/held)*float64(done) {
		b.Fail("memory")
	}
}

// Fit checks that there is room for some more memory, for a while.
func (b *Budget) Fit(bytes int) {
	if b.Held+*b.Cached+bytes > b.MostMemory {
		b.Fail("memory")
	}
}

// Hold counts memory that is kept.
func (b *Budget) Hold(bytes int) { b.Held += bytes }

// Fail halts the work for want of a resource.
func (b *Budget) Fail(resource string) {
	fault := b.Blame()
	fault.Message = "exact odds would take more " + resource + " than the budget allows: " + fault.Message
	machine.Halt(&Overrun{fault.WithNote(b.board.Span, "while working out this scenario")})
}

// Code is that of an [Overrun]'s diagnostic.
const Code = "over-budget"
