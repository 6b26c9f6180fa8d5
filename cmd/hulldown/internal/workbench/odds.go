package workbench

import (
	"context"
	"errors"
	"fmt"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/picture"
	"github.com/hulldown/hulldown/interpreter"
)

type oddsQuestion struct {
	work
	Trials int    `json:"trials"` // 0 for exact odds
	Seed   uint64 `json:"seed"`
}

type odds struct {
	Charts []chart `json:"charts,omitempty"`
	// Compared says that each row has two figures: without the house rule, and with it.
	Compared bool     `json:"compared,omitempty"`
	Ignored  []string `json:"ignored,omitempty"` // attributes that only one of those declares
	Trials   int      `json:"trials,omitempty"`
	Acted    []string `json:"acted,omitempty"`
	Picture  string   `json:"picture,omitempty"` // SVG, where teams have positions

	OverBudget bool `json:"overBudget,omitempty"`
	// Problems that come with charts are those of the fight without its house rule.
	Problems []problem `json:"problems,omitempty"`
}

func (s *server) odds(ctx context.Context, q oddsQuestion) (odds, error) {
	if q.Trials < 0 || q.Trials > mostTrials {
		return odds{}, fmt.Errorf("the workbench simulates at most %d plays", mostTrials)
	}
	options := interpreter.Options{Trials: q.Trials, Seed: q.Seed, TrackRules: true}
	b := s.read(q.work)
	fight, err := b.setUp(ctx)
	if err != nil {
		return refusal(err), nil
	}
	found, err := fight.Odds(ctx, options)
	if err != nil {
		return refusal(err), nil
	}
	answer, sides := odds{Ignored: fight.Ignored(), Trials: found.Trials, Acted: found.Acted}, []*interpreter.Odds{found}
	if b.before != nil && b.after != nil {
		before, ignored, err := b.oddsBefore(ctx, options)
		switch failed := refusal(err); {
		case failed.OverBudget:
			return failed, nil
		case err != nil:
			answer.Problems = failed.Problems
		default:
			answer.Compared, answer.Ignored, sides = true, append(answer.Ignored, ignored...), []*interpreter.Odds{before, found}
		}
	}
	answer.Charts = chartsOf(sides)
	if drawn, err := picture.Odds(fight, found); err == nil { // it fails where teams have no positions
		answer.Picture = string(drawn)
	}
	return answer, nil
}

func refusal(err error) odds {
	_, overBudget := errors.AsType[*interpreter.BudgetError](err)
	return odds{OverBudget: overBudget, Problems: problemsOf(err)}
}

func (b *bench) oddsBefore(ctx context.Context, options interpreter.Options) (found *interpreter.Odds, ignored []string, err error) {
	fight, err := b.before.SetUpBeside(ctx, b.scenario, b.after)
	if err != nil {
		return nil, nil, err
	}
	found, err = fight.Odds(ctx, options)
	return found, fight.Ignored(), err
}
