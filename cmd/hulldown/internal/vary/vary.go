// Package vary tries a scenario with each of some values, as `odds --vary` does.
package vary

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/answer"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/report"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// An Option is one value for each key that varies.
type Option []report.Setting

// The tables of a sweep have a figure for each option and each word that a measure gives under any option.
const mostFigures = 1_000_000

var errTooWide = fmt.Errorf("the tables for these options would have more than %d figures\n"+
	"  Ask for fewer options, or report a measure with fewer values", mostFigures)

// A word is one value of a measure that is no number.
type word struct{ measure, value string }

func noteWords(words map[word]bool, odds *interpreter.Odds) {
	for _, outcome := range odds.Outcomes {
		if outcome.Kind != interpreter.Measure || outcome.Numeric {
			continue
		}
		for _, chance := range outcome.Values {
			words[word{outcome.Name, chance.Value}] = true
		}
	}
}

// Run sets a fight up for each option, and has work answer it. Beside the results, it gives the warnings that are worth reading.
// An option that fails does not cost the results of the rest: it is left out, and the error is that of the first such.
func Run(ctx context.Context, rules *interpreter.Ruleset, s *interpreter.Scenario, options []Option,
	work func(*interpreter.Fight) (report.Result, error),
) (report.Sweep, grammar.Diagnostics, error) {
	var (
		sweep    report.Sweep
		warnings []grammar.Diagnostics
		first    error
	)
	words := map[word]bool{}
	for _, option := range options {
		var result report.Result
		fight, err := option.setUp(ctx, rules, s)
		if err == nil {
			result, err = work(fight)
		}
		switch {
		case ctx.Err() != nil:
			return nil, nil, ctx.Err()
		case err != nil:
			if first == nil {
				first = option.blame(err)
			}
		default:
			noteWords(words, result.Odds)
			if len(words)*len(options) > mostFigures {
				return nil, nil, errTooWide
			}
			result.Name, result.Vary = s.Name(), option
			sweep, warnings = append(sweep, result), append(warnings, option.relabel(result.Warnings))
		}
	}
	switch failed := len(options) - len(sweep); {
	case len(sweep) == 0:
		return nil, nil, first
	case failed > 0:
		first = fmt.Errorf("%w\n  The results leave out %d of the %d options, which could not be played", first, failed, len(options))
	}
	return sweep, answer.Common(warnings...), first
}

func (o Option) setUp(ctx context.Context, rules *interpreter.Ruleset, s *interpreter.Scenario) (_ *interpreter.Fight, err error) {
	for _, assignment := range o.assignments() {
		if s, err = s.Set(assignment); err != nil {
			return nil, err
		}
	}
	return rules.SetUp(ctx, s)
}

func (o Option) assignments() []string {
	assignments := make([]string, len(o))
	for i, setting := range o {
		assignments[i] = setting.Key + "=" + setting.Value
	}
	return assignments
}

// blame says in an error which values were being tried.
func (o Option) blame(err error) error {
	if len(o) == 0 {
		return err
	}
	if found, ok := errors.AsType[grammar.Diagnostics](err); ok {
		if varied := o.relabel(found); varied[0].Span != found[0].Span {
			return varied
		}
	}
	return fmt.Errorf("%w\n  (when --vary gives %s)", err, strings.Join(o.assignments(), " and "))
}

func (o Option) relabel(found grammar.Diagnostics) grammar.Diagnostics {
	return answer.Relabel(found, "--vary", o.assignments())
}
