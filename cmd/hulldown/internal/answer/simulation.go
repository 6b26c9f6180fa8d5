package answer

import (
	"context"
	"time"

	"github.com/hulldown/hulldown/interpreter"
)

const (
	seed = 1
	work = 600 * time.Millisecond // as estimated, which leaves out much of what memory costs
)

// These are the sizes of a simulation. They are round, and so are easy to type again after --trials.
var sizes = []int{100_000, 50_000, 20_000, 10_000, 5_000, 2_000, 1_000, 500, 200, 100, 50, 20}

// Simulation turns options for exact odds into those for as many trials as take about a second.
func Simulation(ctx context.Context, options interpreter.Options, fights ...*interpreter.Fight) interpreter.Options {
	var round time.Duration
	for _, fight := range fights {
		cost, _ := fight.TrialCost(ctx) // an error is for the simulation to report
		round += cost
	}
	options.Fractions, options.Seed = false, seed
	for _, options.Trials = range sizes {
		if time.Duration(options.Trials)*round <= work {
			break
		}
	}
	return options
}

// simulating holds a token while a simulation runs.
var simulating = make(chan struct{}, 1)

// InTurn is [interpreter.Fight.Odds], but a simulation waits for any other to end.
// Each has every core at work and takes memory on each, so several at once would be larger and no faster.
func InTurn(ctx context.Context, fight *interpreter.Fight, options interpreter.Options) (*interpreter.Odds, error) {
	if options.Trials > 0 {
		select {
		case simulating <- struct{}{}:
			defer func() { <-simulating }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return fight.Odds(ctx, options)
}
