package exact

import (
	"context"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A meter is a budget that keeps track of whom to blame.
type meter struct {
	*budget.Budget
	board *board.Board

	at         *program.Line // the step in hand
	worst      tie
	worstCases float64
	cutBy      *program.Line // the last line that told pooled sources apart

	// The splits in progress make cases of the whole play. The current one is a share of it.
	cases, share float64
}

func newMeter(ctx context.Context, b *board.Board, options budget.Options) *meter {
	m := &meter{Budget: budget.New(ctx, b, options), board: b}
	m.Blame = m.blame
	return m
}

// restart begins an attempt, whose caches take some number of bytes. Work that was spent stays spent.
func (b *meter) restart(cached *int) {
	b.Held = 0
	b.Cached = cached
	b.cases = 1
	b.Done = 0
	b.share = 1
}

// cachesAreFull says that what is only remembered should make room.
func (b *meter) cachesAreFull() bool {
	return *b.Cached > b.MostMemory*2/3 || *b.Cached > b.MostMemory/8 && b.Held+*b.Cached > b.MostMemory*15/16
}

func caseCost(cells int) int { return 1000 + 4*cells }

// enterSplit notes that a world with some cells is being split. It refuses at once if the cases alone are too many.
func (b *meter) enterSplit(cause tie, cases float64, cells int) (leave func()) {
	outerCases := b.cases
	outerDone := b.Done
	outerShare := b.share
	b.cases *= cases
	b.share /= cases
	b.Done -= b.share // the first case puts it back
	b.suspect(cause, b.cases)
	if float64(b.Work)+cases*float64(caseCost(cells)+machine.DealingCost(0, 1, 0)) > float64(b.MostWork) {
		b.Fail("work")
	}
	bytes := 16*cells + 24*len(b.board.Sources) + 2048
	b.Hold(bytes)
	return func() {
		b.cases = outerCases
		b.Done = outerDone
		b.share = outerShare
		b.Hold(-bytes)
	}
}

func (b *meter) nextCase(cells int) {
	b.Done += b.share
	b.Spend(caseCost(cells))
}

// isCrowded says that what is held only to save work should make room.
func (b *meter) isCrowded() bool { return b.Held > b.MostMemory/4 }
