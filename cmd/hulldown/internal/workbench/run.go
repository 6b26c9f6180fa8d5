package workbench

import (
	"context"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/picture"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/story"
	"github.com/hulldown/hulldown/interpreter"
)

type runQuestion struct {
	work
	Seed    uint64 `json:"seed"`
	Explain bool   `json:"explain"`
}

// A run is one play under the rules in force. If an error stopped it, it holds the play so far.
type run struct {
	Play *story.Report `json:"play,omitempty"`
	// Results holds the measures, the hits, and the states that changed.
	Results  []result  `json:"results,omitempty"`
	Picture  string    `json:"picture,omitempty"` // SVG, where teams have positions
	Problems []problem `json:"problems,omitempty"`
}

type result struct {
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
	answer := run{Play: new(story.JSON(b.scenario.Name(), play)), Problems: b.explain(err)}
	for _, outcome := range play.Outcomes {
		if outcome.Value != outcome.Start {
			answer.Results = append(answer.Results, result{outcome.Name, outcome.Owner, outcome.Attribute, outcome.Value})
		}
	}
	if play.Positions != nil {
		drawn, err := picture.Play(fight, play)
		answer.Picture, answer.Problems = string(drawn), problemsOf(err)
	}
	return answer, nil
}
