package compile

// The wording of diagnostics about labels, armies and notations.

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/notation"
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

func noNotation(line *grammar.Line) diagnostic {
	d := line.Fault()
	d.Hint = strings.TrimSpace("These rules have no notation for `" + line.Name.Text + "`. " + d.Hint)
	return d
}

func unreadablePart(line *grammar.Line, part notation.Part) diagnostic {
	return grammar.Errorf(line.Body, "wrong-type", "`%s` needs %s, and `%s` is not one",
		part.Attribute.Name, part.Attribute.Type.Describe(), part.Text)
}

func ratingClash(a, b program.Rating) diagnostic {
	return grammar.Errorf(b.Span, "clash", "two files give `%s` different values on one card", b.Attribute.Name).
		WithHint("Write a file that uses both, and replaces `%s` with the value that you want.", b.Span.Text()).
		WithNote(a.Span, "the other is here")
}

func unknownNotation(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "`%s` is neither a rating nor something that has ratings", name.Text)
}

func ownersAlike(block *grammar.Block) diagnostic {
	return grammar.Errorf(block.Base.Span, "wrong-line", "only a notation that lists words can be like another")
}

func wrongGloss(line *grammar.Line, glossary *program.Glossary) diagnostic {
	d := grammar.Errorf(line.Span, "wrong-line", "this does not say what a word of `%s` stands for", glossary.Key).
		WithHint("Write `%s: %s { attribute: VALUE }`", line.Name.Text, glossary.Owner)
	if glossary.Attribute != nil {
		d.Hint += ", or give it " + glossary.Attribute.Type.Describe()
	}
	d.Hint += "."
	return d
}
