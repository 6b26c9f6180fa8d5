package exact

import (
	"context"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// The usual budget. Work is an estimate in nanoseconds, and never the clock, so a scenario is within the budget on every machine or on none.
const (
	usualWork   = 3.6e9
	usualMemory = 220 << 20
	// A chain is far larger than the processor's caches, so its work takes this many times as long.
	chainSlowness = 2.5
	checkEvery    = 5e6 // of work
)

// A budget meters the work and memory of one answer, and keeps track of whom to blame for them.
type budget struct {
	ctx      context.Context
	board    *board.Board
	progress func(float64)

	work, mostWork, nextCheck int
	held, mostMemory          int
	cached                    *int
	offers                    map[*allocate.Offer]bool

	at         *program.Line // the step in hand
	worst      tie
	worstCases float64
	states     int           // of the chain so far
	cutBy      *program.Line // the last line that told pooled sources apart

	// The splits in progress make cases of the whole play. The current one is a share of it, and comes after those done.
	cases, done, share, reported float64
}

func newBudget(ctx context.Context, b *board.Board, options Options) *budget {
	const largest = 1e6
	scale := min(options.Budget, largest)
	work := scale * usualWork
	if b.Looped {
		work /= chainSlowness
	}
	return &budget{
		ctx: ctx, board: b, progress: options.Progress,
		mostWork: int(work), mostMemory: int(scale * usualMemory),
	}
}

// restart begins an attempt, whose caches take some number of bytes. Work that was spent stays spent.
func (b *budget) restart(cached *int) {
	b.held, b.states, b.cached, b.offers = 0, 0, cached, map[*allocate.Offer]bool{}
	b.cases, b.done, b.share = 1, 0, 1
}

// Spend implements [chance.Meter].
func (b *budget) Spend(nanoseconds int) {
	if b.work += nanoseconds; b.work >= b.nextCheck {
		b.check()
	}
}

func (b *budget) check() {
	b.nextCheck = min(b.work+checkEvery, b.mostWork)
	if err := b.ctx.Err(); err != nil {
		machine.Halt(err)
	}
	if b.work >= b.mostWork {
		b.fail("work")
	}
	b.Fit(0)
	if b.progress != nil {
		// The work ends when the cases or the budget do, whichever is first. The final sums take the last of the bar.
		b.reported = max(b.reported, 0.8*b.done, float64(b.work)/float64(b.mostWork))
		b.progress(b.reported)
	}
}

// Fit implements [chance.Meter].
func (b *budget) Fit(bytes int) {
	if b.held+*b.cached+bytes > b.mostMemory {
		b.fail("memory")
	}
}

// Hold counts memory that is kept.
func (b *budget) Hold(bytes int) { b.held += bytes }

// Tick implements [script.Meter].
func (b *budget) Tick() { b.Spend(explore.StepCost * machine.StepsPerTick) }

// offered counts the memory of an offer, which its allocator keeps.
func (b *budget) offered(offer *allocate.Offer) {
	if !b.offers[offer] {
		b.offers[offer] = true
		b.Hold(10*len(offer.Costs) + 2*len(offer.Allowed))
	}
}

// cachesAreFull says that what is only remembered should make room.
func (b *budget) cachesAreFull() bool {
	return *b.cached > b.mostMemory*2/3 || *b.cached > b.mostMemory/8 && b.held+*b.cached > b.mostMemory*15/16
}

func caseCost(cells int) int { return 1000 + 4*cells }

// enterSplit notes that a world with some cells is being split. It refuses at once if the cases alone are too many.
func (b *budget) enterSplit(cause tie, cases float64, cells int) (leave func()) {
	outerCases, outerDone, outerShare := b.cases, b.done, b.share
	b.cases, b.share = b.cases*cases, b.share/cases
	b.done -= b.share // the first case puts it back
	b.suspect(cause, b.cases)
	if float64(b.work)+cases*float64(caseCost(cells)+dealingCost(0, 1, 0)) > float64(b.mostWork) {
		b.fail("work")
	}
	bytes := 16*cells + 24*len(b.board.Sources) + 2048
	b.Hold(bytes)
	return func() {
		b.cases, b.done, b.share = outerCases, outerDone, outerShare
		b.Hold(-bytes)
	}
}

func (b *budget) nextCase(cells int) {
	b.done += b.share
	b.Spend(caseCost(cells))
}

// summing notes that every case is done.
func (b *budget) summing() { b.done = 1 }

// isCrowded says that what is held only to save work should make room.
func (b *budget) isCrowded() bool { return b.held > b.mostMemory/4 }
