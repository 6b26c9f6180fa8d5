package workbench

import (
	"context"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render/picture"
	"github.com/hulldown/hulldown/interpreter"
)

type runQuestion struct {
	work
	Seed    uint64 `json:"seed"`
	Explain bool   `json:"explain"`
}

// A run is one play under the rules in force. If an error stopped it, it holds the play so far.
type run struct {
	Play *render.Story `json:"play,omitempty"`
	// Results holds the measures, the hits, and the states that changed.
	Results  []finalValue `json:"results,omitempty"`
	Picture  string       `json:"picture,omitempty"` // SVG, where teams have positions
	Problems []problem    `json:"problems,omitempty"`
}

type finalValue struct {
	Name      string `json:"name"`
	Owner     string `json:"owner,omitempty"`
	Attribute string `json:"attribute,omitempty"`
	Value     string `json:"value"`
}

func (s *server) run(ctx context.Context, q runQuestion) (run, error) {
	b := s.read(q.work)
	fight, err := b.setUp(ctx)
	if err != nil {
		return run{Problems: b.explain(err)}, nil
	}
	play, err := fight.Play(ctx, interpreter.PlayOptions{Seed: q.Seed, Explain: q.Explain})
	return b.runOf(fight, play, err), nil
}

// runOf tells a play, and the error that stopped it if one did.
func (b *bench) runOf(fight *interpreter.Fight, play *interpreter.Play, err error) run {
	answer := run{Play: new(render.StoryOf(b.scenario.Name(), play)), Problems: b.explain(err)}
	for _, outcome := range play.Outcomes {
		if outcome.Value != outcome.Start {
			final := finalValue{outcome.Name, outcome.Owner, outcome.Attribute, outcome.Value}
			answer.Results = append(answer.Results, final)
		}
	}
	if play.Positions != nil {
		drawn, err := picture.Play(fight, play)
		answer.Picture = string(drawn)
		answer.Problems = problemsOf(err)
	}
	return answer
}
