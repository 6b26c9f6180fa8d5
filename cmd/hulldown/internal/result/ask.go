package result

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// simulating holds a token while a simulation runs.
var simulating = make(chan struct{}, 1)

// Of works out a fight's result just as the options say. The caller fills in the names that the user gave.
//
// A simulation waits for any other to end. Each has every core at work and takes memory on each,
// so several at once would be larger and no faster.
func Of(ctx context.Context, fight *interpreter.Fight, options interpreter.Options) (Result, error) {
	if options.Trials > 0 {
		select {
		case simulating <- struct{}{}:
			defer func() { <-simulating }()
		case <-ctx.Done():
			return Result{}, ctx.Err()
		}
	}
	return atOnce(ctx, fight, options)
}

// atOnce is like [Of], but waits for nothing.
func atOnce(ctx context.Context, fight *interpreter.Fight, options interpreter.Options) (Result, error) {
	odds, err := fight.Odds(ctx, options)
	if err != nil {
		return Result{}, err
	}
	setUp, err := fight.OverviewOf(ctx, odds)
	return Result{Odds: odds, SetUp: setUp, Ignored: fight.Ignored()}, err
}

// Simulation turns options for exact odds into those for a simulation that takes about a second, among some fights.
func Simulation(options interpreter.Options, fights int) interpreter.Options {
	options.Fractions = false
	options.Seed = 1
	options.Trials = 160_000 // which is enough for a quarter of a percentage point
	options.Effort = 700 * time.Millisecond / time.Duration(fights)
	return options
}

// MarginAmong gives the margin that will do for a fight that has to be simulated, among some options of a sweep.
// A large table is read to the nearest point.
func MarginAmong(options int) float64 {
	const many, point = 10, 0.01
	if options < many {
		return 0
	}
	return point
}

// A Store answers the fights of one command, until their results take too much memory. The zero Store is empty.
// It is safe for concurrent use.
type Store struct{ bytes atomic.Int64 }

// budgets holds a unit for each usual budget that a [Store] is spending, so a larger budget has fewer fights beside it.
var budgets = semaphore.NewWeighted(mostAtOnce)

const mostStored = 300 << 20 // bytes

var errStoreFull = errors.New("the results so far fill the 300 MB that one report may hold\n" +
	"  Ask for fewer scenarios or options at a time")

// Ask gives a result for each of some fights that are to be read together. If any is past the budget,
// all are simulated with the same dice, so that what they have in common does not seem to have moved.
func (s *Store) Ask(ctx context.Context, options interpreter.Options, fights ...*interpreter.Fight) ([]Result, error) {
	units := int64(min(math.Ceil(options.Budget), mostAtOnce))
	units = max(units, 1)
	if err := budgets.Acquire(ctx, units); err != nil {
		return nil, err
	}
	defer budgets.Release(units)
	if s.bytes.Load() > mostStored {
		return nil, errStoreFull
	}
	results, err := ofEach(ctx, options, fights, Of)
	overrun, pastBudget := errors.AsType[*interpreter.BudgetError](err)
	if pastBudget {
		runtime.GC() // or the simulation would pile its memory on top of the attempt's
		// This one takes only two cores, and less memory than the attempt did.
		results, err = ofEach(ctx, Simulation(options, len(fights)), fights, atOnce)
	}
	// Where a fight is too large even to simulate, the budget is part of the cause. Any other fault stands alone.
	found, _ := errors.AsType[grammar.Diagnostics](err)
	if pastBudget && len(found) > 0 && found[0].Code == "limit" {
		err = errors.Join(overrun, err)
	}
	if pastBudget && err == nil {
		overrun = asNote(overrun)
	}
	for i := range results {
		results[i].Overrun = overrun
		s.count(results[i].Odds)
	}
	return results, err
}

// asNote words an overrun for one who has been given a simulation instead. It stands at the scenario.
func asNote(overrun *interpreter.BudgetError) *interpreter.BudgetError {
	note := overrun.Diagnostic
	note.Severity = grammar.Remark
	note.Message = "these odds are simulated, as " + note.Message
	if last := len(note.Notes) - 1; last >= 0 {
		note.Span = note.Notes[last].Span
		note.Notes = nil
	}
	return &interpreter.BudgetError{Diagnostic: note}
}

func ofEach(ctx context.Context, options interpreter.Options, fights []*interpreter.Fight,
	of func(context.Context, *interpreter.Fight, interpreter.Options) (Result, error),
) ([]Result, error) {
	var results []Result
	progress := options.Progress
	for i, fight := range fights {
		if progress != nil {
			options.Progress = func(done float64) { progress((float64(i) + done) / float64(len(fights))) }
		}
		r, err := of(ctx, fight, options)
		if err != nil {
			return nil, err
		}
		// Fights that are read together get the same dice.
		if r.Trials < options.Trials {
			options.Trials = r.Trials
			if i > 0 {
				options.Effort = 0
				options.Progress = nil
				return ofEach(ctx, options, fights, of)
			}
		}
		results = append(results, r)
	}
	return results, nil
}

func (s *Store) count(odds *interpreter.Odds) {
	const outcomeBytes, chanceBytes = 300, 56
	bytes := 0
	for _, outcome := range odds.Outcomes {
		bytes += outcomeBytes + len(outcome.Name) + chanceBytes*len(outcome.Values)
	}
	for _, team := range odds.Counted {
		bytes += chanceBytes + len(team.Value)
	}
	for _, combination := range odds.Joint {
		bytes += chanceBytes * (1 + len(combination.Values))
	}
	s.bytes.Add(int64(bytes))
}
