package workbench

import (
	"context"
	"errors"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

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
	rules := b.scenario.Rules()
	if b.after != nil {
		rules = append(rules, b.house)
	}
	var store result.Store
	answer := func(fight *interpreter.Fight) (result.Result, error) {
		results, err := store.Ask(ctx, interpreter.Options{Margin: result.MarginAmong(len(options))}, fight)
		if err != nil {
			return result.Result{}, err
		}
		results[0].Rules = rules
		return results[0], nil
	}
	sweep, warnings, err := result.Vary(ctx, b.inForce().Ruleset, b.scenario, options, answer)
	if err != nil {
		return sweepAnswer{Problems: withoutFlag(problemsOf(err))}, nil
	}
	page := render.SweepPage(sweep)
	return sweepAnswer{page.Alerts, page.Notes, page.Tables, withoutFlag(problemsOf(warnings))}, nil
}

// withoutFlag words problems for the page, which has no --vary.
func withoutFlag(problems []problem) []problem {
	words := strings.NewReplacer("--vary ", "", "--set or --vary", "comparison")
	for i, p := range problems {
		problems[i].Message = words.Replace(p.Message)
		if p.File == "--vary" {
			problems[i].place = place{}
		}
	}
	return problems
}
