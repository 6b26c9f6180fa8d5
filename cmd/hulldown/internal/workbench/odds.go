package workbench

import (
	"context"
	"errors"
	"fmt"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render/picture"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// An effort asks for a simulation whose size suits the fight.
type effort string

const (
	quick effort = "quick" // to show while exact odds are worked out
	full  effort = "full"  // that which the command line gives past the budget
)

// glance is the budget for best play in such a simulation. Exact odds are on their way or have failed,
// so a second long attempt would only hold it up.
const glance = 0.01

type oddsQuestion struct {
	work
	Trials   int    `json:"trials"` // 0 for exact odds
	Seed     uint64 `json:"seed"`
	Simulate effort `json:"simulate,omitempty"` // in place of those two
}

func (q oddsQuestion) options() interpreter.Options {
	options := interpreter.Options{Trials: q.Trials, Seed: q.Seed, TrackRules: true, Advice: true}
	if q.Simulate != "" {
		options = result.Simulation(options, 1)
		options.Budget = glance
	}
	if q.Simulate == quick {
		options.Trials = 1000
		options.Effort /= 10
	}
	return options
}

type odds struct {
	SetUp []string `json:"setUp,omitempty"` // what the figures assume, in a few lines
	// Endless is the chance that the play never ends or, in a simulation, that it was stopped.
	Endless *row    `json:"endless,omitempty"`
	Charts  []chart `json:"charts,omitzero"`  // empty if no play ends
	Points  []chart `json:"points,omitempty"` // each side's mean loss, where teams have points
	// Tactics says how the sides play and what each should do, under the rules in force.
	Tactics []render.Table `json:"tactics,omitempty"`
	Forces  forces         `json:"forces,omitzero"`
	// Compared says that each row has two figures: without the house rule, and with it.
	Compared bool      `json:"compared,omitempty"`
	Ignored  []string  `json:"ignored,omitempty"` // attributes that only one of those declares
	Trials   int       `json:"trials,omitempty"`
	Acted    []string  `json:"acted,omitempty"`
	Picture  string    `json:"picture,omitempty"`  // SVG, where teams have positions
	Warnings []problem `json:"warnings,omitempty"` // what the scenario gives to no effect

	OverBudget bool `json:"overBudget,omitempty"`
	// Problems that come with charts are those of the fight without its house rule.
	Problems []problem `json:"problems,omitempty"`
}

func (s *server) odds(ctx context.Context, q oddsQuestion) (odds, error) {
	switch {
	case q.Trials < 0 || q.Trials > mostTrials:
		return odds{}, fmt.Errorf("the workbench simulates at most %d plays", mostTrials)
	case q.Simulate != "" && q.Simulate != quick && q.Simulate != full:
		return odds{}, fmt.Errorf("simulate is %q or %q", quick, full)
	}
	b := s.read(q.work)
	fight, err := b.setUp(ctx)
	if err != nil {
		return b.noOdds(err), nil
	}
	options := q.options()
	after, err := result.Of(ctx, fight, options)
	if err != nil {
		return b.noOdds(err), nil
	}
	o := odds{SetUp: after.SetUp, Ignored: after.Ignored, Trials: after.Trials, Acted: after.Acted}
	summary := after.Summary()
	warnings := after.Warnings
	if b.before != nil && b.after != nil {
		options.Trials = after.Trials // so that both have the same dice
		options.Effort = 0
		options.Advice = false
		before, err := b.resultBefore(ctx, options)
		failed := b.noOdds(err)
		switch {
		case failed.OverBudget:
			return failed, nil
		case err != nil:
			o.Problems = failed.Problems
		default:
			o.Compared = true
			o.Ignored = append(o.Ignored, before.Ignored...)
			summary = result.Compare(before, after).Summary
			warnings = result.WarningsOfChange(before.Warnings, after.Warnings)
		}
	}
	o.Charts = chartsOf(summary)
	o.Points = pointsOf(summary)
	o.Tactics = render.TacticsTables(after)
	o.Forces = forcesOf(after.Outcomes)
	o.Warnings = b.explain(warnings)
	if summary.MayNotEnd() {
		o.Endless = new(rowOf("", result.Map(summary.Results, result.Result.EndlessChance)))
	}
	drawn, err := picture.Odds(fight, after.Odds)
	if err == nil { // it fails where teams have no positions
		o.Picture = string(drawn)
	}
	return o, nil
}

func (b *bench) noOdds(err error) odds {
	_, overBudget := errors.AsType[*interpreter.BudgetError](err)
	return odds{OverBudget: overBudget, Problems: b.explain(err)}
}

func (b *bench) resultBefore(ctx context.Context, options interpreter.Options) (result.Result, error) {
	fight, err := b.before.SetUpBeside(ctx, b.scenario, b.after.Ruleset)
	if err != nil {
		return result.Result{}, err
	}
	return result.Of(ctx, fight, options)
}
