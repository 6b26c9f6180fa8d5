package result

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A Sweep is one scenario's results: one for each option, with the last key varying fastest.
type Sweep []Result

// The tables of a sweep have a figure for each option and each word that a verdict gives under any option.
const mostFigures = 1_000_000

var errTooWide = fmt.Errorf("the tables for these options would have more than %d figures\n"+
	"  Ask for fewer options, or report a measure with fewer values", mostFigures)

// A word is one value of a verdict.
type word struct{ measure, value string }

// A lexicon holds the words that a sweep has given so far. It is safe for concurrent use.
type lexicon struct {
	lock  sync.Mutex
	words map[word]bool
}

// add takes in the words of a result, and says how many there now are.
func (l *lexicon) add(r Result) int {
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, outcome := range r.Outcomes {
		if outcome.Kind != interpreter.Measure || outcome.Numeric {
			continue
		}
		for _, chance := range outcome.Values {
			l.words[word{outcome.Name, chance.Value}] = true
		}
	}
	return len(l.words)
}

// Vary sets a fight up for each option, and has work answer it. It also gives the warnings that are worth reading.
// An option that fails does not cost the results of the rest: it is left out, and the error is a [*LeftOut].
//
// The options are answered on every core, so work must be safe for concurrent use.
func Vary(ctx context.Context, rules *interpreter.Ruleset, s *interpreter.Scenario, options []Option,
	work func(*interpreter.Fight) (Result, error),
) (Sweep, grammar.Diagnostics, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	type answer struct {
		Result
		err error
	}
	words := lexicon{words: map[word]bool{}}
	answers := MapOnEveryCore(options, func(option Option) (a answer) {
		fight, err := option.setUp(ctx, rules, s)
		if err != nil {
			return answer{err: err}
		}
		a.Result, a.err = work(fight)
		if a.err == nil && option.isPairing() {
			a.err = a.examine(ctx, fight)
		}
		if a.err == nil && words.add(a.Result)*len(options) > mostFigures {
			stop(errTooWide)
		}
		return a
	})
	if errors.Is(context.Cause(ctx), errTooWide) {
		return nil, nil, errTooWide
	}
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	var (
		sweep    Sweep
		warnings []grammar.Diagnostics
		failures []Failure
	)
	for i, option := range options {
		if err := answers[i].err; err != nil {
			failures = append(failures, Failure{option, err})
			continue
		}
		r := answers[i].Result
		r.Name = s.Name()
		r.Vary = option
		sweep = append(sweep, r)
		warnings = append(warnings, Relabel(r.Warnings, "--vary", option.Assignments()))
	}
	var err error
	if failures != nil {
		err = &LeftOut{failures, len(options)}
	}
	if len(sweep) == 0 {
		return nil, nil, err
	}
	sweep.rank()
	return sweep, CommonWarnings(warnings...), err
}

// A Failure is an option that could not be played, and the reason.
type Failure struct {
	Option Option
	Err    error
}

// LeftOut is the error of a sweep in which some options failed. It reads as that of the first.
type LeftOut struct {
	Failures []Failure
	options  int // how many were tried
}

func (e *LeftOut) Error() string { return e.Unwrap().Error() }

func (e *LeftOut) Unwrap() error {
	first := e.Failures[0].Option.blame(e.Failures[0].Err)
	if len(e.Failures) == e.options {
		return first
	}
	const format = "%w\n  The results leave out %d of the %d options, which could not be played"
	return fmt.Errorf(format, first, len(e.Failures), e.options)
}

func (o Option) setUp(ctx context.Context, rules *interpreter.Ruleset, s *interpreter.Scenario,
) (*interpreter.Fight, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, err := Set(s, o.Assignments())
	if err != nil {
		return nil, err
	}
	return rules.SetUp(ctx, s)
}

// Set applies assignments such as those of --set.
func Set(s *interpreter.Scenario, assignments []string) (*interpreter.Scenario, error) {
	for _, assignment := range assignments {
		changed, err := s.Set(assignment)
		if err != nil {
			return nil, err
		}
		s = changed
	}
	return s, nil
}

// Assignments gives the settings as --set would take them.
func (o Option) Assignments() []string {
	return Map(o, func(s Setting) string { return s.Key + "=" + s.Value })
}

// blame says in an error which values were being tried.
func (o Option) blame(err error) error {
	if len(o) == 0 {
		return err
	}
	if found, ok := errors.AsType[grammar.Diagnostics](err); ok {
		varied := Relabel(found, "--vary", o.Assignments())
		if varied[0].Span != found[0].Span {
			return varied
		}
	}
	return fmt.Errorf("%w\n  (when --vary gives %s)", err, strings.Join(o.Assignments(), " and "))
}

// rank places the options from 1, by their net points. Equals share a place. An option has none if
// there is nothing to weigh it by, or no other to weigh it against.
func (sweep Sweep) rank() {
	canRank := func(r Result) bool { return r.Defenders.Points > 0 }
	nets := Map(Filter(sweep, canRank), func(r Result) float64 { return r.Net.Float })
	slices.Sort(nets)
	for i, r := range sweep {
		if canRank(r) && len(nets) > 1 {
			const agreement = 1e-9 // two sums of the same terms may round differently
			notBetter, _ := slices.BinarySearch(nets, r.Net.Float+agreement)
			sweep[i].Rank = 1 + len(nets) - notBetter
		}
	}
}

// A Statistic is one figure that sums up each result of a sweep.
type Statistic struct {
	Outcome, Aspect string    // such as "destroyed" and "mean"
	Label           string    // a short name that tells it from the other statistics
	Figures         []*Figure // by result
}

func chanceStatistic(t Topic, value string) Statistic {
	if t.Flag {
		return Statistic{t.Name, "chance", t.Name, t.Chances(value)}
	}
	return Statistic{t.Name, value, value, t.Chances(value)}
}

// Statistics chooses what a sweep shows: the verdicts, and then the counts. With no verdict to lead, there is room
// for the chance that a count is at least 1, for the hits, and for the states of platoons and facts that can change.
func (sweep Sweep) Statistics() (verdicts, others []Statistic) {
	topics := topicsOf(Map(sweep, func(r Result) []*Distribution {
		return Filter(r.Distributions(), func(d *Distribution) bool {
			return d.Kind != interpreter.TeamState && d.Kind != interpreter.WeaponState
		})
	})...)
	hasRoom := !slices.ContainsFunc(topics, Topic.IsVerdict)
	for i, t := range topics {
		switch {
		case t.IsVerdict() && t.Flag:
			verdicts = append(verdicts, chanceStatistic(t, "true"))
		case t.IsVerdict():
			for _, value := range Values(t) {
				verdicts = append(verdicts, chanceStatistic(t, value))
			}
		case i > 0 && !t.isEventful(), !t.IsCount() && !hasRoom:
			continue
		case t.Numeric:
			others = append(others, Statistic{t.Name, "mean", t.Name, t.Means()})
			if t.IsCount() && hasRoom {
				others = append(others, Statistic{t.Name, "at least 1", "≥1", t.AtLeast("1")})
			}
		case t.Flag:
			others = append(others, chanceStatistic(t, "true"))
		}
	}
	if slices.ContainsFunc(sweep, Result.MayNotEnd) {
		verdicts = append(verdicts, Statistic{"endless", "chance", "endless", Map(sweep, Result.EndlessChance)})
	}
	return verdicts, others
}
