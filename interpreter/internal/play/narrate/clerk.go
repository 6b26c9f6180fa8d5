package narrate

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/judge"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A clerk keeps the record of a play's choices and allocations.
type clerk struct {
	choices     []grammar.Name
	allocations []scenario.Allocation
	unusual     tally  // how many of those it takes to have every one that is not the usual
	asked       *tally // the answers before the last that a question would have been asked for

	total    *machine.Choice // that the allocation in hand leaves to a player, or nil
	question *Question
	landmark Landmark
}

// A tally counts some answers.
type tally struct{ dice, choices, allocations int }

func (t tally) of(answers scenario.Answers) scenario.Answers {
	answers.Dice = slices.Clip(answers.Dice[:t.dice])
	answers.Choices = slices.Clip(answers.Choices[:t.choices])
	answers.Allocations = slices.Clip(answers.Allocations[:t.allocations])
	return answers
}

// noteQuestion notes that the next answer is one that the players would have been asked for.
func (n *narrator) noteQuestion() { n.asked = &tally{n.handfuls, len(n.choices), len(n.allocations)} }

func (c *clerk) noteChoice(spelling string, isUnusual bool) {
	c.choices = append(c.choices, grammar.Name{Text: spelling})
	if isUnusual {
		c.unusual.choices = len(c.choices)
	}
}

// settle has people's allocation take the place of the one that was dealt, and reports whether that is another.
func (n *narrator) settle(allocator *machine.Allocator, dealings []machine.Dealing) (isOther bool) {
	total := n.total
	n.total = nil
	pool := judge.NewPool(n.game.Machine, allocator, dealings)
	deal := pool.Dealt()
	if !deal.Lands() {
		return false
	}
	n.passLandmark()
	isAsked := n.players.AreAsked && !pool.IsForced()
	if next := len(n.allocations); next < len(n.players.Allocations) {
		if isAsked {
			n.noteQuestion()
		}
		given := n.judged(pool, n.players.Allocations[next])
		isOther = !slices.Equal(given, deal)
		deal = given
		pool.Apply(deal)
	} else if isAsked && n.mustAsk() {
		n.askAllocation(allocator.Order, pool, total)
	}
	n.allocations = append(n.allocations, pool.Write(deal))
	if isOther || slices.ContainsFunc(dealings, func(d machine.Dealing) bool { return d.Problem.Quota != nil }) {
		n.unusual.allocations = len(n.allocations)
	}
	return isOther
}

func (*narrator) judged(pool *judge.Pool, given scenario.Allocation) judge.Deal {
	if len(given.Teams) == 0 {
		return pool.Dealt()
	}
	deal, err := pool.Judge(given)
	if err != nil {
		machine.Halt(err)
	}
	return deal
}

func (n *narrator) writeAnswers(story *Story) {
	given := n.players.Answers
	story.Answers = scenario.Answers{
		Dice: given.Dice, HasDice: true,
		Choices:     append(n.choices, given.Choices[min(len(n.choices), len(given.Choices)):]...),
		Allocations: append(n.allocations, given.Allocations[min(len(n.allocations), len(given.Allocations)):]...),
	}
	story.Replay = n.unusual.of(story.Answers)
	story.Replay.Dice = scenario.OneByOne(n.dice)
	if n.asked != nil {
		story.Undone = new(n.asked.of(story.Answers))
	}
}

// leftOver finds an answer that the play never came to.
func (n *narrator) leftOver() error {
	if given := n.players.Choices; len(n.choices) < len(given) {
		spare := given[len(n.choices)]
		const format = "the play took %d of the %s, and so never came to `%s`"
		all := Counted(len(given), "choice", "choices")
		return grammar.Diagnostics{
			grammar.Errorf(spare.Span, "choices-left-over", format, len(n.choices), all, spare.Text).
				WithHint("A choice is made only where there are two options or more. `hulldown run --explain` tells each."),
		}
	}
	if given := n.players.Allocations; len(n.allocations) < len(given) {
		const format = "the play took %d of the %s, and so never came to this one"
		all := Counted(len(given), "allocation", "allocations")
		return grammar.Diagnostics{
			grammar.Errorf(given[len(n.allocations)].Span, "allocations-left-over", format, len(n.allocations), all).
				WithHint("There is an allocation only where some hit has a team to go to."),
		}
	}
	return n.diceLeftOver()
}
