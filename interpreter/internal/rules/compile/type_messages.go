package compile

// The wording of diagnostics about types.

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// brief gives an expression as a message quotes it: on one row, and cut short if it is long.
func brief(at grammar.Span) string {
	const longest = 60
	if at.Text() == "." {
		return "#" // the item in `.attribute`
	}
	letters := []rune(strings.Join(strings.Fields(at.Text()), " "))
	if len(letters) > longest {
		return string(letters[:longest]) + "..."
	}
	return string(letters)
}

func wrongType(e *program.Expr, wanted program.Type) diagnostic {
	written := brief(e.Span)
	d := grammar.Errorf(e.Span, "wrong-type",
		"%s is needed here, but `%s` is %s", wanted.Describe(), written, e.Type.Describe())
	switch {
	case e.Type == text && wanted.Kind == program.Word:
		return d.WithHint("Write the value without quotes: %s.", strings.Trim(written, `"'`))
	case wanted.Kind == program.Word:
		return d.Suggesting("", wanted.Enum.Values)
	case e.Type == number && wanted == length:
		return d.WithHint("Give a distance its unit, as in 16in or 40cm.")
	case e.Type == dice:
		return d.WithHint("Dice give a number only when a table rolls them, as in `die: roll d6`.")
	case wanted == flag && e.Type.Kind == program.Word && e.Op == program.Const:
		return d.WithHint("Say what is compared with it. To allow several values, write `in [..., %s]`.", written)
	case wanted == flag && isOrdered(e.Type) && e.Op == program.Const:
		return d.WithHint("Write true or false. A roll of a score is also true or false: to get the number on the die, " +
			"write `roll d6`.")
	case wanted == flag && isOrdered(e.Type):
		return d.WithHint("Compare it with something, as in `%s > 0`.", written)
	}
	return d
}

func wrongOperand(e *grammar.Expr, t program.Type) diagnostic {
	d := grammar.Errorf(e.Word, "wrong-type", "`%s` does not work on %s", e.Text, t.Describe())
	switch t.Kind {
	case program.Dice:
		return d.WithHint("Roll the dice in a table first, as in `die: roll d6`, and then use `die`.")
	case program.Flag:
		return d.WithHint("A roll of a score is already a pass or a failure: write `when save` or `when not save`.")
	default:
		return d
	}
}

func noMembers(e *grammar.Expr, owner *program.Expr) diagnostic {
	return grammar.Errorf(e.Word, "wrong-type",
		"`%s` is %s, so it has no `%s`", brief(owner.Span), owner.Type.Describe(), e.Text)
}

func notAList(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "a list is needed here, but `%s` is %s", brief(e.Span), e.Type.Describe()).
		WithHint("The lists are attackers, defenders, teams, platoons, hits, team.weapons, " +
			"team.passengers and platoon.teams, and ranges such as 1..3.")
}

func listAsValue(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-type", "a list cannot stand here").
		WithHint("Square brackets go after `in` in a condition, round a list of numbers or sides where a list is needed, " +
			"or round the width and depth of a base.")
}

func derivedLoop(e *grammar.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "`for` cannot go through what `%s` gives", e.Text).
		WithHint("Go through the list itself, and choose among its items with `when`.")
}

func notIndexed(e *grammar.Expr, list *program.Expr) diagnostic {
	return grammar.Errorf(e.Word, "unsupported", "an item cannot be taken from %s by its position", list.Type.Describe()).
		WithHint("Pick it with a line such as `first x in list when ...`.")
}

func nothingToSum(e *grammar.Expr, list *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type",
		"`%s` is %s, which cannot be added up", brief(list.Span), list.Type.Describe()).
		WithHint("Say what to add for each item, as in `sum(defenders, .points)`.")
}

func cannotList(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "`map` cannot list `%s`, which is %s", brief(e.Span), e.Type.Describe()).
		WithHint("It lists numbers, distances, angles, true or false, sides and the values of an enum.")
}

func noItem(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "unsupported", "`#` stands for an item of a list, and there is no list here").
		WithHint("A `value` of this name hides the built-in function. Give the value another name to use both.")
}

func cannotGive(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "a value cannot be %s", e.Type.Describe())
}

func cannotAdjust(line *program.Line) diagnostic {
	return grammar.Errorf(line.Body, "wrong-type",
		"`%s` cannot adjust %s, which is %s", line.Form, line.Block.Name, line.Block.Type.Describe())
}

func cannotAddTo(target *program.Expr) diagnostic {
	return grammar.Errorf(target.Span, "wrong-type",
		"`%s` is %s, so nothing can be added to it or taken from it", brief(target.Span), target.Type.Describe()).
		WithHint("Give it its new value with `=`.")
}

func notAKind(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "hits cannot be sorted into kinds by %s", e.Type.Describe()).
		WithHint("Name something that hits have in common, such as `hit.weapon.name`.")
}

func cannotRoll(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type",
		"only dice or a score can be rolled, but `%s` is %s", brief(e.Span), e.Type.Describe()).
		WithHint("Write `roll 4+` for a test, or `roll d6` for a number. A value that gives a score writes it with a plus.")
}

func badHas(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type",
		"`has` asks about an attribute, a team or a weapon, but `%s` is always there", brief(e.Span))
}

func notConstant(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "not-constant", "this must be a fixed value").
		WithHint("Use a `value` block for something that depends on the fight.")
}

func belowLeast(e *program.Expr, least string) diagnostic {
	return grammar.Errorf(e.Span, "out-of-range", "`%s` is too small: the least is %s", brief(e.Span), least)
}

func badArithmetic(at grammar.Span, cause error) diagnostic {
	return grammar.Errorf(at, "arithmetic", "%v", cause)
}
