package workbench

import (
	"context"

	"github.com/hulldown/hulldown/interpreter"
)

// A saveQuestion asks for a refereed fight as a scenario, which belongs in the folder of the work's own.
type saveQuestion struct {
	work
	Answers string `json:"answers"`
	// Forward asks for the fight as it now stands, in place of one that replays the answers.
	Forward bool `json:"forward"`
}

// saved has no text if it has problems. Like the work's scenario, the text leaves the house rule out.
type saved struct {
	Text     string    `json:"text,omitempty"`
	Problems []problem `json:"problems,omitempty"`
}

func (s *server) save(ctx context.Context, q saveQuestion) (saved, error) {
	b := s.read(q.work)
	text, err := s.scenarioAfter(ctx, b, q)
	return saved{string(text), b.explain(err)}, nil
}

func (s *server) scenarioAfter(ctx context.Context, b *bench, q saveQuestion) ([]byte, error) {
	fight, answers, err := s.takeUp(ctx, b, q.Answers)
	if err != nil {
		return nil, err
	}
	if !q.Forward {
		return b.scenario.WithAnswers(answers, interpreter.SaveOptions{})
	}
	r, err := fight.Referee(ctx, answers, interpreter.RefereeOptions{})
	if err != nil {
		return nil, err
	}
	return fight.CarryForward(r.Play, interpreter.SaveOptions{})
}
