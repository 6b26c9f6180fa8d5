package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// methodFlags say how odds are worked out and written.
type methodFlags struct {
	Format    render.Format `enum:"text,json,markdown,csv,html" default:"text" help:"One of text, json, markdown, csv and html."`
	Fractions bool          `help:"Give exact fractions."`
	Trials    *int          `placeholder:"N" help:"Simulate N plays instead, with 95% intervals."`
	Seed      *uint64       `placeholder:"N" help:"Repeat a simulation. If left out, one is chosen and printed."`
	Budget    *float64      `placeholder:"X" help:"Let exact odds take X times the usual work and memory."`
	outputFlag
}

func (f methodFlags) check() error {
	switch {
	case f.Trials != nil && *f.Trials < 1:
		return errors.New("--trials must be at least 1")
	case f.Budget != nil && *f.Budget <= 0:
		return errors.New("--budget must be a number above 0")
	case f.Trials != nil && f.Fractions:
		return errors.New("--fractions is for exact odds, so it cannot go with --trials")
	case f.Trials == nil && f.Seed != nil:
		return errors.New("--seed needs --trials: exact odds roll no dice")
	}
	return nil
}

func (f methodFlags) options() interpreter.Options {
	options := interpreter.Options{Fractions: f.Fractions}
	if f.Budget != nil {
		options.Budget = *f.Budget
	}
	if f.Trials != nil {
		options.Trials = *f.Trials
		options.Seed = seedFrom(f.Seed)
	}
	return options
}

// seedFrom gives the value of --seed or else picks one, which is short enough to type again.
func seedFrom(flag *uint64) uint64 {
	if flag != nil {
		return *flag
	}
	return rand.Uint64N(1_000_000)
}

func (e *env) output(format render.Format) render.Output {
	return render.Output{Writer: e.stdout, Format: format, Style: e.stdout.style}
}

// A job works through some fights, under one progress bar.
type job struct {
	env      *env
	options  interpreter.Options
	store    result.Store
	fights   int
	started  time.Time
	said     map[string]bool
	failures []error

	progress sync.Mutex
	done     float64                  // fights, with a share of each that is in hand
	bar      *progressbar.ProgressBar // nil while none is shown
}

func (e *env) startJob(flags methodFlags) *job {
	return &job{env: e, options: flags.options(), started: time.Now(), said: map[string]bool{}}
}

// answer answers some fights that are to be read together, as one step of the progress bar.
// It alone is safe for concurrent use. The caller passes the results to [job.noteOverruns], in their order.
func (j *job) answer(fights ...*interpreter.Fight) ([]result.Result, error) {
	options := j.options
	if j.env.stderr.isTerminal {
		options.Progress = j.newStep()
		options.Progress(0)
		defer options.Progress(1)
	}
	return j.store.Ask(j.env.ctx, options, fights...)
}

// noteOverruns keeps what is to be told below the results that had to be simulated.
func (j *job) noteOverruns(results []result.Result) {
	for _, r := range results {
		if r.Overrun != nil {
			j.fail(r.Overrun)
		}
	}
}

// ask is [job.answer] and [job.noteOverruns], for fights that are answered in turn.
func (j *job) ask(fights ...*interpreter.Fight) ([]result.Result, error) {
	results, err := j.answer(fights...)
	j.noteOverruns(results)
	return results, err
}

func (j *job) fail(err error) {
	if j.isNews(err.Error()) {
		j.failures = append(j.failures, err)
	}
}

// newStep gives the function that one step of the progress bar tells what share of it is done.
func (j *job) newStep() func(share float64) {
	var told float64
	return func(share float64) {
		j.progress.Lock()
		defer j.progress.Unlock()
		j.done += share - told
		told = share
		j.showProgress()
	}
}

func (j *job) showProgress() {
	const steps = 1000
	if time.Since(j.started) < time.Second {
		return
	}
	if j.bar == nil {
		j.bar = progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(j.env.stderr), progressbar.OptionSetWidth(30),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionUseANSICodes(true)) // without which, on Windows, clearing the bar leaves it there
	}
	done := j.done / float64(j.fights)
	_ = j.bar.Set(min(int(steps*done), steps-1)) // the odds matter, and the bar does not
}

func (j *job) clearProgress() {
	j.progress.Lock()
	defer j.progress.Unlock()
	if j.bar != nil {
		_ = j.bar.Clear()
		j.bar = nil
	}
}

// notify prints a message on standard error, unless it has been printed already.
func (j *job) notify(message string) {
	if j.isNews(message) {
		fmt.Fprintln(j.env.stderr, message)
	}
}

func (j *job) isNews(message string) bool {
	known := j.said[message]
	if !known {
		j.said[message] = true
		j.clearProgress()
	}
	return !known
}

// rules loads a scenario's rules, and passes on their warnings.
func (j *job) rules(s *interpreter.Scenario, flags rulesFlags) (*interpreter.Ruleset, error) {
	ruleset, err := j.env.rulesFor(s, flags)
	if err != nil {
		return nil, err
	}
	j.warn(ruleset.Warnings())
	return ruleset, nil
}

func (j *job) warn(warnings grammar.Diagnostics) {
	for _, warning := range warnings {
		if j.isNews(warning.String()) {
			j.env.report(grammar.Diagnostics{warning})
		}
	}
}

// each works on every scenario, so that one that fails does not cost the results of the rest.
// The job keeps the failures.
func each[T any](j *job, scenarios []*interpreter.Scenario, work func(*interpreter.Scenario) (T, error)) []T {
	defer j.clearProgress()
	var results []T
	for _, s := range scenarios {
		done, err := work(s)
		switch {
		case j.env.ctx.Err() != nil:
			return nil
		case err == nil:
			results = append(results, done)
		default:
			j.fail(err)
		}
	}
	return results
}

// finish reports the failures, below any results, and picks the exit status: unusable input outranks the budget.
func (j *job) finish() error {
	if err := j.env.ctx.Err(); err != nil {
		return err
	}
	for _, failure := range j.failures {
		j.env.report(failure)
	}
	if slices.ContainsFunc(j.failures, isOverBudget) {
		const advice = "Add --trials N to simulate as many plays as you like, " +
			"or --budget %.6g to allow exact odds ten times the work and memory.\n"
		fmt.Fprintf(j.env.stderr, advice, 10*cmp.Or(j.options.Budget, 1))
	}
	switch {
	case len(j.failures) == 0:
		return nil
	case slices.ContainsFunc(j.failures, func(err error) bool { return !isOverBudget(err) }):
		return errUnusable
	}
	return errOverBudget
}

func isOverBudget(err error) bool {
	_, is := errors.AsType[*interpreter.BudgetError](err)
	return is
}
