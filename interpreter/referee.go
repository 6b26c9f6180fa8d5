package interpreter

import (
	"cmp"
	"context"
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/play/referee"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// RefereeOptions say how much a ruling tells.
type RefereeOptions struct {
	// Advice works out best play, if that fits the usual budget, for the outlook and the worths of the options.
	// The fight keeps what it finds, so only the first such ruling takes long.
	Advice  bool
	Explain bool // as in [PlayOptions]
}

// A Ruling is how a fight stands after some answers, and what it needs next.
type Ruling struct {
	// Play is the play so far. Until it is over, its measures have not been taken.
	Play *Play
	// Answers are those that it was given, with any that there was no need to ask for.
	Answers Answers
	// Question is nil once the play is over, or has been cut short.
	Question *Question
	// Outlook is nil unless best play is known. Its mean is the goal's, with best play from the start of the latest
	// phase, choice or allocation. So it does not yet count the dice that have been rolled since.
	Outlook *Goal

	story narrate.Story
}

// A Question is what the players must answer next. Its texts are for people, and their wording may change.
type Question struct {
	Kind QuestionKind
	Text string
	Side string // "attackers" or "defenders", or empty if the rules do not say
	Rule string

	// Dice has an item for each die to roll: the team or the platoon that it is for, or else nothing.
	Dice  []string
	Faces []string // of each of those, from the face 1 up
	// InOrder says that it matters which of the dice is for whom.
	InOrder bool

	// Options are those of a choice. For an allocation they are some that are legal.
	Options []Option
	Best    int // the option that an empty answer takes: the best that is known, or else the usual

	// Hits are those to allocate, and Targets all the teams of the side that is struck.
	Hits    []Hit
	Targets []Target
}

// A QuestionKind says what a question asks for.
type QuestionKind string

// The kinds of question.
const (
	DiceQuestion       QuestionKind = "dice"
	ChoiceQuestion     QuestionKind = "choice"
	AllocationQuestion QuestionKind = "allocation"
)

// An Option is one way to answer a question.
type Option struct {
	Key    string // a number or a letter that takes it too, or empty if that would mean something else
	Text   string
	Answer string   // that takes it
	Worth  *float64 // the goal's mean after it, or nil if that is not known
	// Allocation is what the answer says, if the question is for one.
	Allocation Allocation
}

// A Hit is one that is to be allocated.
type Hit struct {
	By    string   // as an [Allocation] names it
	Group string   // the scorer's entry, with the weapon if By has one, which like hits share
	Reach []string // the teams that it may go to, by the `only` lines of the order
}

// A Target is a team that might take a hit.
type Target struct {
	Name  string
	State string // empty until some team has changed
}

// Referee replays some answers, and stops at the first thing that they do not settle. It keeps nothing of the play,
// so to go on is to call it again with more answers. Beside any error it returns the play so far.
func (f *Fight) Referee(ctx context.Context, answers Answers, options RefereeOptions) (*Ruling, error) {
	story, err := narrate.Play(ctx, f.board, narrate.Players{Answers: answers.given, AreAsked: true}, options.Explain)
	r := &Ruling{Play: &Play{Tactics: UsualTactics}, Answers: Answers{story.Answers}, story: story}
	if err = f.fillIn(r.Play, story, err); err != nil || story.Question == nil {
		return r, err
	}
	r.Question = f.questionOf(story.Question)
	if options.Advice && f.board.Goal != nil {
		err = f.advise(ctx, r)
	}
	return r, err
}

func (f *Fight) questionOf(asked *narrate.Question) *Question {
	q := &Question{Kind: ChoiceQuestion, Text: asked.Text, Rule: asked.Line.Rule()}
	if asked.Side != program.None {
		q.Side = program.Type{Kind: program.Side}.Format(asked.Side)
	}
	for _, option := range asked.Options {
		answer := cmp.Or(option.Spelling, option.Allocation.String())
		own := Option{Text: option.Text, Answer: answer, Allocation: allocationOf(option.Allocation)}
		q.Options = append(q.Options, own)
	}
	for i, key := range referee.Keys(asked) {
		q.Options[i].Key = key
	}
	if asked.Dice != nil {
		q.Kind = DiceQuestion
		q.Dice = asked.Dice.Owners
		q.InOrder = asked.Dice.HasManyOwners() && (asked.Dice.MayWaste || f.board.Positioned)
		q.Faces = referee.Faces(asked.Dice)
	}
	if asked.Pool != nil {
		q.Kind = AllocationQuestion
		f.listHits(q, asked)
	}
	return q
}

func (f *Fight) listHits(q *Question, asked *narrate.Question) {
	for _, hit := range asked.Pool.Landing() {
		own := Hit{By: asked.Pool.Spelling(hit), Group: asked.Pool.Group(hit)}
		for _, team := range asked.Pool.Hits[hit].Reach() {
			own.Reach = append(own.Reach, f.board.Teams[team].Name)
		}
		q.Hits = append(q.Hits, own)
	}
	for _, team := range asked.Pool.Targets() {
		q.Targets = append(q.Targets, Target{f.board.Teams[team].Name, asked.Teams[team]})
	}
}

func (f *Fight) advise(ctx context.Context, r *Ruling) error {
	plan, err := f.openPlanner.Plan(ctx, 1)
	if err != nil {
		return err
	}
	at := r.story.Question.Choice
	err = machine.Catch(func() {
		var worths []float64
		if at.Choice != nil {
			if at.IsWeighed(f.board) {
				r.Question.Best = plan.Pick(at)
			}
			worths = plan.Worths(at)
		}
		for i := range worths {
			r.Question.Options[i].Worth = &worths[i]
		}
		switch landmark := r.story.Landmark; {
		case plan.Orders != nil:
		case worths != nil:
			r.Outlook = f.newGoal(chance.Figure{Float: worths[r.Question.Best]})
		case len(landmark.Options) > 0:
			r.Outlook = f.newGoal(chance.Figure{Float: plan.Worths(landmark.Situation)[landmark.Taken]})
		default:
			r.Outlook = f.newGoal(chance.Figure{Float: plan.Worth(landmark.Situation)})
		}
	})
	// People can go where best play never would, and from there it may not fit the budget.
	if _, isOverrun := errors.AsType[*budget.Overrun](err); isOverrun {
		return nil
	}
	return err
}

// Answer gives the answers with one more, as a player would type it. The error for a slip is a [grammar.Diagnostics]
// with no place, or an [*IllegalError]. With no text it rolls the dice, or takes the best option.
//
// Dice are their faces or symbols, with or without spaces. A choice is an option or, unless those are numbers, its
// number from 1.
// An allocation is as a scenario has it, or "tank-1: scouts, scouts; tank-2: guns", or else a target for each hit in
// turn, by its name or its number from 1. A letter, from "a", takes one of its options.
func (r *Ruling) Answer(text string) (Answers, error) {
	if r.Question == nil {
		return r.Answers, errors.New("the play is over, and there is nothing to answer")
	}
	answers, err := referee.Answer(r.story, r.Question.Best, text)
	if err != nil {
		return r.Answers, publicError(err)
	}
	return Answers{answers}, nil
}

// Undo gives the answers as they were before the last question. It reports false if there was none.
func (r *Ruling) Undo() (Answers, bool) {
	if r.story.Undone == nil {
		return r.Answers, false
	}
	return Answers{*r.story.Undone}, true
}
