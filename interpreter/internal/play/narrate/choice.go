package narrate

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Players make the choices of a play: first as some that were given say, and then by a plan.
type Players struct {
	Given []grammar.Name
	// Plan gives the plan, and is asked only once a choice is weighed. If it is nil, the rest is done as usual.
	Plan func() Plan
}

// A Plan is a strategy that may know what each option is worth. It stops as a machine does.
type Plan interface {
	machine.Strategy
	// Worths gives the goal's mean after each option, or nil if that is not known.
	Worths(machine.Situation) []float64
}

// usual is how a list of choices asks for the usual answer, whatever that is.
const usual = "usual"

// A clerk keeps the list of a play's choices.
type clerk struct {
	players Players
	choices []string
	unusual int // how many of those it takes to have every one that is not the usual answer
}

func (n *narrator) pick(choice *machine.Choice) int {
	var picked int
	var reason string
	switch {
	case len(n.choices) < len(n.players.Given):
		picked = n.pickGiven(choice, n.players.Given[len(n.choices)])
	case n.players.Plan != nil && choice.IsWeighed(n.board):
		picked, reason = n.pickByPlan(choice)
	}
	n.choices = append(n.choices, n.spelling(choice, picked))
	if picked > 0 {
		n.unusual = len(n.choices)
	}
	isTold := picked > 0 || reason != "" || n.thorough || choice.Weighed > 1 && len(n.choices) <= len(n.players.Given)
	if isTold && n.listening() {
		text := n.chooser(choice) + " " + n.option(choice, picked) + "."
		depth := n.tellUnder(Event{Kind: Choice, Line: choice.Line, Text: text}, func(*lineRun) bool { return false })
		if reason != "" {
			n.add(Event{Kind: Reason, Depth: depth + 1, Line: choice.Line, Text: reason})
		}
	}
	return picked
}

// chooser names the very team that chooses, where advice names its entry.
func (n *narrator) chooser(choice *machine.Choice) string {
	if subject, found := machine.SubjectOf(choice.Line); found && machine.HoldsTeam(subject.Type.Kind) {
		return n.name(subject.Type, choice.Frame[subject.Slot]) + " " + verbOf(choice.Line)
	}
	return Chooser(n.board, choice.Chooser(n.board))
}

func (n *narrator) option(choice *machine.Choice, option int) string {
	return Option(n.board, choice.Line, choice.Options[option], choice.Targets)
}

func (n *narrator) spelling(choice *machine.Choice, option int) string {
	t := choice.Line.OptionType()
	if t.Kind.Optional() && choice.Options[option] == program.None {
		return usual
	}
	return n.board.Format(t, choice.Options[option])
}

func (n *narrator) pickGiven(choice *machine.Choice, given grammar.Name) int {
	spellings := make([]string, len(choice.Options))
	for option := range spellings {
		spellings[option] = n.spelling(choice, option)
	}
	typed := given.Text
	if t := choice.Line.OptionType(); !isThing(t) {
		if value, fault := scenario.ParseValue(n.board.Program, t, typed, given.Span); fault == nil {
			typed = n.board.Format(t, value)
		}
	}
	picked := slices.Index(spellings, typed)
	if picked < 0 {
		picked = slices.IndexFunc(spellings, func(text string) bool { return program.Fold(text) == program.Fold(typed) })
	}
	if picked < 0 && program.Fold(typed) != usual {
		const format = "choice number %d cannot be `%s`: %s one of %s"
		number := len(n.choices) + 1
		fault := grammar.Errorf(given.Span, "no-such-option", format, number, given.Text, n.chooser(choice), listed(spellings))
		machine.Stop(fault.WithNote(choice.Line.Span, "the rule `%s` offers it", choice.Line.Rule()))
	}
	return max(picked, 0)
}

// pickByPlan gives no reason if the options are all as good.
func (n *narrator) pickByPlan(choice *machine.Choice) (picked int, reason string) {
	m := n.game.Machine
	weighed := *choice
	weighed.Options = choice.Options[:choice.Weighed]
	at := m.Adopt(machine.Situation{Choice: &weighed, State: func() []program.Value { return n.game.State }, Machine: m})
	plan := n.players.Plan()
	picked = plan.Pick(at)
	if n.full {
		return picked, ""
	}
	worths := plan.Worths(at)
	if worths == nil {
		return picked, "by standing orders"
	}
	goal := n.board.Goal
	own := worthText(goal, worths[picked])
	var others []string
	for option, worth := range worths {
		if text := worthText(goal, worth); text != own {
			others = append(others, text+" for "+n.option(choice, option))
		}
	}
	switch {
	case others != nil:
		return picked, fmt.Sprintf("%s is then %s, against %s", goalText(goal), own, listed(others))
	case picked > 0:
		return picked, "it is a little better than what is usual"
	}
	return picked, ""
}

func (c *clerk) choicesLeftOver() error {
	if len(c.choices) >= len(c.players.Given) {
		return nil
	}
	spare := c.players.Given[len(c.choices)]
	const format = "the play took %d of the %s, and so never came to `%s`"
	given := Counted(len(c.players.Given), "choice", "choices")
	return grammar.Diagnostics{
		grammar.Errorf(spare.Span, "choices-left-over", format, len(c.choices), given, spare.Text).
			WithHint("A choice is made only where there are two options or more. `hulldown run --explain` tells each."),
	}
}
