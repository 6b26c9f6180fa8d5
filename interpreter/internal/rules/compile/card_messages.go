package compile

// The wording of diagnostics about labels, armies and notations.

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func unknownLabel(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "a card has no label `%s`", name.Text).
		WithHint("Text in quotes goes after `name`, `nation` or `kind`.")
}

func unquotedLabel(line *grammar.Line) diagnostic {
	return grammar.Errorf(line.Body, "wrong-line", "a label is text in quotes").
		WithHint("Write `%s: %q`.", line.Name.Text, brief(line.Body))
}

func alteredPlatoon(line *grammar.Line) diagnostic {
	return grammar.Errorf(line.Body, "wrong-line", "an army takes its platoons as they are").
		WithHint("Declare `platoon NAME like %s { ... }`, and name that here.", line.Base.Text)
}

func countWithoutPlatoon(line *grammar.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "this needs both a count and a platoon").
		WithHint("Write `%s: %d %[1]s`.", line.Name.Text, line.Value.Number)
}

func nothingToLeaveOut(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "this army inherits no line `%s` to leave out", name.Text)
}

func profileInArmy(name grammar.Name, profile *grammar.Block) diagnostic {
	return wrongBlock(name, profile, []grammar.Kind{grammar.Platoon}).
		WithHint("Declare `platoon NAME { teams: 1 %s }`, and name that here.", name.Text)
}

func overLimit(at grammar.Span, army *program.Army) diagnostic {
	return grammar.Warningf(at, "army-points", "`%s` comes to %d points, which is %d over its limit of %d",
		army.Name, army.Points, army.Points-army.Limit, army.Limit)
}

func unpricedPlatoon(at grammar.Span, army *program.Army, platoon *program.Roster) diagnostic {
	return grammar.Warningf(at, "army-points", "`%s` has no price, so the total of `%s` leaves it out",
		platoon.Name, army.Name).
		WithHint("Give the platoon `points`.").WithNote(platoon.Span, "it is declared here")
}
