package simulate

import (
	"context"
	"time"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Roughly what a player's work takes, in nanoseconds. The explorer meters its own.
const (
	moveCost       = 80
	stepCost       = 400 // of the machine, where there is no shortcut
	regroupCost    = 300 // for each team of the side
	allocationCost = 30  // for each hit and each team that it might go to
	tallyCost      = 700 // for a value that no trial has given before
	cellCost       = 3   // to start a trial, and to count its result
)

// Cost estimates the time that one trial takes. It plays a few and counts their work, so every machine gives the same answer.
func Cost(ctx context.Context, b *board.Board) (cost time.Duration, err error) {
	const fewest, enough = 2, int(200 * time.Millisecond)
	p := newPlayer(ctx, b, Options{}, false)
	p.startBatch(0, 0)
	spent := []int{0} // after each trial
	err = machine.Catch(func() {
		for trials := 0; trials < fewest || trials < batchSize && p.work < enough; trials++ {
			tallies := p.counts.tallies
			p.playTrial()
			p.work += tallyCost * (p.counts.tallies - tallies)
			p.work += cellCost*len(b.Cells) + stepCost*p.game.StepsTaken()
			spent = append(spent, p.work)
		}
		// The first trials find the shortcuts that the later ones take.
		trials := len(spent) - 1
		cost = time.Duration((p.work - spent[trials/2]) / (trials - trials/2))
	})
	return cost, err
}
