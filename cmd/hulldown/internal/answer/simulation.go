package answer

import (
	"context"

	"github.com/hulldown/hulldown/interpreter"
)

const (
	seed = 1

	// A simulation may take this many events in all, which is about a second of work.
	events = 10_000_000
	pilots = 3
)

// These are the sizes of a simulation. They are round, and so are easy to type again after --trials.
var sizes = []int{100_000, 50_000, 20_000, 10_000, 5_000, 2_000, 1_000, 500, 200, 100}

// simulation turns options for exact odds into those for as many trials as take about a second.
// It judges by a few seeded plays and never by the clock, so that every machine gives the same answer.
func simulation(ctx context.Context, options interpreter.Options, fights ...*interpreter.Fight) interpreter.Options {
	cost := 0
	for _, fight := range fights {
		for pilot := range uint64(pilots) {
			// An error is for the simulation to report.
			if play, _ := fight.Play(ctx, interpreter.PlayOptions{Seed: pilot}); play != nil {
				cost += len(play.Trace) + len(play.Outcomes)
			}
		}
	}
	options.Fractions, options.Seed = false, seed
	for _, options.Trials = range sizes {
		if options.Trials*cost <= events*pilots {
			break
		}
	}
	return options
}
