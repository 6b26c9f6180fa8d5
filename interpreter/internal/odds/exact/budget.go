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
	kept       int           // the part of what is held that is large factors

	// The splits in progress make cases of the whole play. The current one is a share of it.
	cases, share float64
}

func newMeter(ctx context.Context, b *board.Board, options budget.Options) *meter {
	m := &meter{Budget: budget.New(ctx, b, options), board: b}
	m.Blame = m.blame
	return m
}

// restart begins an attempt, whose caches take some number of bytes. Work that was spent stays spent.
func (m *meter) restart(cached *int) {
	m.Held = 0
	m.kept = 0
	m.Cached = cached
	m.cases = 1
	m.Done = 0
	m.share = 1
}

// cachesAreFull says that what is only remembered should make room.
func (m *meter) cachesAreFull() bool {
	return *m.Cached > m.MostMemory*2/3 || *m.Cached > m.MostMemory/8 && m.Held+*m.Cached > m.MostMemory*15/16
}

func caseCost(cells int) int { return 1000 + 4*cells }

// enterSplit notes that a world with some cells is being split. It refuses at once if the cases alone are too many.
func (m *meter) enterSplit(cause tie, cases float64, cells int) (leave func()) {
	outerCases := m.cases
	outerDone := m.Done
	outerShare := m.share
	m.cases *= cases
	m.share /= cases
	m.Done -= m.share // the first case puts it back
	m.suspect(cause, m.cases)
	if float64(m.Work)+cases*float64(caseCost(cells)+machine.DealingCost(0, 1, 0)) > float64(m.MostWork) {
		m.Fail("work")
	}
	bytes := 16*cells + 24*len(m.board.Sources) + 2048
	m.Hold(bytes)
	return func() {
		m.cases = outerCases
		m.Done = outerDone
		m.share = outerShare
		m.Hold(-bytes)
	}
}

func (m *meter) nextCase(cells int) {
	m.Done += m.share
	m.Spend(caseCost(cells))
}

// isCrowded says that what is held only to save work should make room.
// The factors of waiting worlds get all the room that can be spared, since they are what makes a case costly to repeat.
func (m *meter) isCrowded() bool {
	return m.Held-m.kept > m.MostMemory/4 || m.kept > 0 && m.Held+*m.Cached > m.MostMemory*3/4
}

// keep counts the memory of a factor that only waiting worlds have.
func (m *meter) keep(bytes int) {
	m.kept += bytes
	m.Hold(bytes)
}
