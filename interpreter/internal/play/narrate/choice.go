package narrate

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Plan is a strategy that may know what each option is worth. It stops as a machine does.
type Plan interface {
	machine.Strategy
	// Worths gives the goal's mean after each option, or nil if that is not known.
	Worths(machine.Situation) []float64
}

func (n *narrator) pick(choice *machine.Choice) int {
	if choice.Line.Block.Kind == grammar.Order {
		return n.pickTotal(choice)
	}
	var picked int
	var reason string
	isGiven := len(n.choices) < len(n.players.Choices)
	switch {
	case isGiven:
		n.noteQuestion()
		picked = n.pickGiven(choice, n.players.Choices[len(n.choices)])
	case n.mustAsk():
		n.askChoice(choice)
	case n.players.Plan != nil && choice.IsWeighed(n.board):
		picked, reason = n.pickByPlan(choice)
	}
	n.passChoice(choice, picked)
	n.noteChoice(n.spelling(choice, picked), picked > 0)
	if picked > 0 || reason != "" || n.thorough || choice.Weighed > 1 && isGiven {
		n.tellChoice(choice, picked, reason)
	}
	return picked
}

// pickTotal leaves an order's choice to the allocation, if people make that.
func (n *narrator) pickTotal(choice *machine.Choice) int {
	n.total = choice
	if len(n.allocations) < len(n.players.Allocations) || n.players.Plan == nil || !choice.IsWeighed(n.board) {
		return 0
	}
	picked, reason := n.pickByPlan(choice)
	if picked > 0 || reason != "" || n.thorough {
		n.tellChoice(choice, picked, reason)
	}
	return picked
}

func (n *narrator) tellChoice(choice *machine.Choice, picked int, reason string) {
	if !n.listening() {
		return
	}
	text := n.chooser(choice) + " " + n.option(choice, picked) + "."
	depth := n.tellUnder(Event{Kind: Choice, Line: choice.Line, Text: text}, func(*lineRun) bool { return false })
	if reason != "" {
		n.add(Event{Kind: Reason, Depth: depth + 1, Line: choice.Line, Text: reason})
	}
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
		return scenario.Usual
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
	if picked < 0 && program.Fold(typed) != scenario.Usual {
		const format = "choice number %d cannot be `%s`: %s one of %s"
		number := len(n.choices) + 1
		options := listed(spellings)
		fault := grammar.Errorf(given.Span, "no-such-option", format, number, given.Text, n.chooser(choice), options)
		machine.Stop(fault.WithNote(choice.Line.Span, "the rule `%s` offers it", choice.Line.Rule()))
	}
	return max(picked, 0)
}

// situation gives a choice with a copy of the state as it is now, in the terms of the engines.
func (n *narrator) situation(choice *machine.Choice) machine.Situation {
	m := n.game.Machine
	return m.Adopt(machine.Situation{Choice: choice, State: func() []program.Value { return n.game.State }, Machine: m})
}

// pickByPlan gives no reason if the options are all as good.
func (n *narrator) pickByPlan(choice *machine.Choice) (picked int, reason string) {
	weighed := *choice
	weighed.Options = choice.Options[:choice.Weighed]
	at := n.situation(&weighed)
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
