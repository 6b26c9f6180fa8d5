package workbench

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/interpreter"
)

// latestEvents is how much of the story a ruling tells.
const latestEvents = 300

type refereeQuestion struct {
	work
	Answers string  `json:"answers"` // as the last ruling gave them; if blank, those of the scenario
	Answer  *string `json:"answer"`  // one more, as a player would type it
	Undo    bool    `json:"undo"`    // takes back the last or, if they do not fit, all that stand in the way
	Advice  bool    `json:"advice"`  // adds the outlook and the worths, which can take seconds
}

// A ruling is how a fight stands after some answers. If they do not fit it, it has problems and no question.
type ruling struct {
	run
	Answers  string    `json:"answers"`
	CanUndo  bool      `json:"canUndo,omitempty"`
	Question *question `json:"question,omitempty"`
	Outlook  *outlook  `json:"outlook,omitempty"`
	Refused  *refused  `json:"refused,omitempty"` // the one more answer was not taken
}

type outlook struct {
	Text   string   `json:"text"`
	Chance *float64 `json:"chance,omitempty"` // if the goal is true or false
}

// A refused answer is a slip or, if it has a rule, an illegal allocation.
type refused struct {
	Message string `json:"message"`
	Rule    string `json:"rule,omitempty"`
	Words   string `json:"words,omitempty"`
	Nearest []int  `json:"nearest,omitempty"` // as in [questionOption.Takers]
}

func (s *server) referee(ctx context.Context, q refereeQuestion) (ruling, error) {
	b := s.read(q.work)
	fight, answers, err := s.takeUp(ctx, b, q.Answers)
	if err != nil && fight != nil && q.Undo { // none of them can be read
		answers = interpreter.Answers{}
	} else if err != nil {
		return ruling{run: run{Problems: b.explain(err)}, Answers: q.Answers}, nil
	}
	options := interpreter.RefereeOptions{Advice: q.Advice}
	r, err := fight.Referee(ctx, answers, options)
	var refusedWith error
	switch {
	case q.Undo:
		r, err = undo(ctx, fight, r, err, options)
	case q.Answer != nil && err == nil:
		answers, refusedWith = r.Answer(*q.Answer)
		if refusedWith == nil {
			r, err = fight.Referee(ctx, answers, options)
		}
	}
	r.Play.Trace = r.Play.Trace[max(0, len(r.Play.Trace)-latestEvents):]
	if r.Question != nil {
		r.Play.Outcomes = nil // its measures have not been taken
		r.Play.Positions = nil
	}
	answer := ruling{
		run: b.runOf(fight, r.Play, err), Answers: r.Answers.String(),
		Question: questionOf(r), Outlook: outlookOf(r.Outlook), Refused: refusedOf(r, refusedWith),
	}
	_, answer.CanUndo = r.Undo()
	return answer, nil
}

// takeUp gives the fight, and the answers that it goes on from.
func (s *server) takeUp(ctx context.Context, b *bench, text string) (*interpreter.Fight, interpreter.Answers, error) {
	var answers interpreter.Answers
	fight, err := s.fights.setUp(ctx, b)
	switch {
	case err != nil:
	case text == "":
		answers = b.scenario.Answers()
	default:
		err = answers.UnmarshalText([]byte(text))
	}
	return fight, answers, err
}

// undo steps back from a ruling and its error, to the latest that has none.
func undo(
	ctx context.Context, fight *interpreter.Fight, r *interpreter.Ruling, err error, options interpreter.RefereeOptions,
) (*interpreter.Ruling, error) {
	for ctx.Err() == nil {
		answers, canUndo := r.Undo()
		if !canUndo && err == nil {
			break
		}
		if !canUndo {
			return fight.Referee(ctx, interpreter.Answers{}, options)
		}
		r, err = fight.Referee(ctx, answers, options)
		if err == nil {
			break
		}
	}
	return r, err
}

func outlookOf(goal *interpreter.Goal) *outlook {
	if goal == nil {
		return nil
	}
	o := &outlook{Text: render.Outlook(goal)}
	if goal.Flag {
		o.Chance = &goal.Mean.Float
	}
	return o
}

func refusedOf(r *interpreter.Ruling, err error) *refused {
	if err == nil {
		return nil
	}
	answer := &refused{Message: problemsOf(err)[0].Message}
	if illegal, is := errors.AsType[*interpreter.IllegalError](err); is {
		answer.Rule = illegal.Rule
		answer.Words = illegal.Words
		answer.Nearest = takersOf(r.Question, illegal.Nearest)
	}
	return answer
}
