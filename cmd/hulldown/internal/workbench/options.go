package workbench

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

var errOutOfTime = errors.New("the minute that the page may take ran out. " +
	"Try fewer values at a time, or the command line, which has no such limit")

var flagInBrackets = regexp.MustCompile(` \(--set [^)]*\)`)

type optionsQuestion struct {
	work
	Vary []string `json:"vary"` // each as --vary takes it
}

// A sweepAnswer holds the tables that `odds --vary` prints, under the rules in force.
type sweepAnswer struct {
	Alerts   []string       `json:"alerts,omitempty"`
	Notes    []string       `json:"notes,omitempty"`
	Tables   []render.Table `json:"tables,omitempty"`
	Problems []problem      `json:"problems,omitempty"`
}

func (s *server) options(ctx context.Context, q optionsQuestion) (sweepAnswer, error) {
	if len(q.Vary) == 0 {
		return sweepAnswer{}, errors.New("it varies nothing")
	}
	b := s.read(q.work)
	options, err := result.Options(q.Vary, nil)
	if err = errors.Join(b.err, err); err != nil {
		return sweepAnswer{Problems: withoutFlag(problemsOf(err))}, nil
	}
	options, err = result.WithArmies(options, b.inForce().Ruleset)
	if err != nil {
		return sweepAnswer{Problems: withoutFlag(problemsOf(err))}, nil
	}
	inTime, cancel := justBefore(ctx)
	defer cancel()
	rules := b.scenario.Rules()
	if b.after != nil {
		rules = append(rules, b.house)
	}
	var store result.Store
	answer := func(fight *interpreter.Fight) (result.Result, error) {
		results, err := store.Ask(inTime, interpreter.Options{Margin: result.MarginAmong(len(options))}, fight)
		if errors.Is(err, context.DeadlineExceeded) {
			return result.Result{}, errOutOfTime
		}
		if err != nil {
			return result.Result{}, err
		}
		results[0].Rules = rules
		return results[0], nil
	}
	sweep, warnings, err := result.Vary(ctx, b.inForce().Ruleset, b.scenario, options, answer)
	problems := withoutFlag(append(failuresOf(err), problemsOf(warnings)...))
	if len(sweep) == 0 {
		return sweepAnswer{Problems: problems}, nil
	}
	page := render.SweepPage(sweep)
	for _, table := range page.Tables {
		for i, note := range table.Notes {
			table.Notes[i] = flagInBrackets.ReplaceAllString(note, "")
		}
	}
	return sweepAnswer{page.Alerts, page.Notes, page.Tables, problems}, nil
}

// failuresOf gives each reason for which options were left out, with the names of those options.
func failuresOf(err error) []problem {
	leftOut, ok := errors.AsType[*result.LeftOut](err)
	if !ok {
		return problemsOf(err)
	}
	reason := func(f result.Failure) string { return problemsOf(f.Err)[0].Message }
	name := func(f result.Failure) string {
		return strings.Join(result.Map(f.Option, func(s result.Setting) string { return s.Value }), " with ")
	}
	return result.Map(result.GroupBy(leftOut.Failures, reason), func(alike []result.Failure) problem {
		const mostNamed = 12
		names := result.Map(alike, name)
		if len(names) > mostNamed {
			names = append(names[:mostNamed], fmt.Sprintf("and %d more", len(names)-mostNamed))
		}
		p := problemsOf(alike[0].Err)[0]
		p.Message = fmt.Sprintf("Could not play %s: %s", strings.Join(names, ", "), p.Message)
		return p
	})
}

// justBefore ends a little before a request's time is up, so that the fights that are done can still be shown.
func justBefore(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline.Add(-longestWork/10))
}

// withoutFlag words problems for the page, which has no --vary.
func withoutFlag(problems []problem) []problem {
	words := strings.NewReplacer("--vary ", "", "--set or --vary", "comparison")
	for i, p := range problems {
		problems[i].Message = words.Replace(p.Message)
		if p.File == "--vary" || p.File == "--set" {
			problems[i].place = place{}
		}
	}
	return problems
}
