package compile

// All the wording of this phase's diagnostics, where it can be read as a whole.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

type diagnostic = grammar.Diagnostic

// Names.

func unknownName(e *grammar.Expr) diagnostic {
	return grammar.Errorf(e.Span, "unknown-name", "nothing here is called `%s`", e.Text)
}

func unknownWord(e *grammar.Expr, enum *program.Enum) diagnostic {
	return grammar.Errorf(e.Span, "unknown-name", "`%s` is not a value of %s", e.Text, enum.Name)
}

func unknownType(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "`%s` is not a type that can be used here", name.Text).
		WithHint("Write the name and then its type, as in `%s: team` or `%s: int`.", name.Text, name.Text)
}

func unknownOwner(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "`%s` cannot have attributes", name.Text)
}

func unknownAttribute(name grammar.Name, owner program.Kind) diagnostic {
	if owner == program.Facts {
		return grammar.Errorf(name.Span, "unknown-name", "there is no fact `%s`", name.Text)
	}
	return grammar.Errorf(name.Span, "unknown-name", "a %s has no `%s`", owner, name.Text)
}

func unknownBlock(name grammar.Name, kinds []grammar.Kind) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "there is no %s called `%s`", either(kinds), name.Text)
}

func removedBlock(name grammar.Name, removal grammar.Span) diagnostic {
	return grammar.Errorf(name.Span, "removed-name", "`%s` is used here, but it has been removed", name.Text).
		WithNote(removal, "it was removed here")
}

func ambiguousWord(e *grammar.Expr, enums []*program.Enum) diagnostic {
	return grammar.Errorf(e.Span, "ambiguous-name", "`%s` could be a value of %s or of %s", e.Text, enums[0].Name, enums[1].Name).
		WithHint("Rename one of them.")
}

func hidesWord(name grammar.Name, enum *program.Enum) diagnostic {
	return grammar.Errorf(name.Span, "duplicate-name", "`%s` is already a value of %s", name.Text, enum.Name).
		WithHint("Choose another name.").WithNote(enum.Span, "%s is declared here", enum.Name)
}

func duplicate(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "duplicate-name", "the name `%s` is already in use here", name.Text)
}

func builtInName(name grammar.Name, what string) diagnostic {
	return grammar.Errorf(name.Span, "duplicate-name", "`%s` is a built-in %s", name.Text, what).WithHint("Choose another name.")
}

// Types.

func wrongType(e *program.Expr, wanted program.Type) diagnostic {
	written := e.Span.Text()
	d := grammar.Errorf(e.Span, "wrong-type", "%s is needed here, but `%s` is %s", wanted.Describe(), written, e.Type.Describe())
	switch {
	case e.Type == text && wanted.Kind == program.Word:
		return d.WithHint("Write the value without quotes: %s.", strings.Trim(written, `"'`))
	case wanted.Kind == program.Word:
		return d.WithHint("The choices are: %s.", strings.Join(wanted.Enum.Values, ", "))
	case e.Type == number && wanted == length:
		return d.WithHint("Give a distance its unit, as in 16in or 40cm.")
	case e.Type == dice:
		return d.WithHint("Dice give a number only when a table rolls them, as in `die: roll d6`.")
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
	return grammar.Errorf(e.Word, "wrong-type", "`%s` is %s, so it has no `%s`", owner.Span.Text(), owner.Type.Describe(), e.Text)
}

func notAList(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "a list is needed here, but `%s` is %s", e.Span.Text(), e.Type.Describe()).
		WithHint("The lists are attackers, defenders, teams, platoons, hits, team.weapons, team.passengers and platoon.teams.")
}

func listAsValue(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-type", "a list cannot stand here").
		WithHint("Square brackets go after `in` in a condition, or round the width and depth of a base.")
}

func cannotGive(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "a value cannot be %s", e.Type.Describe())
}

func cannotAdjust(line *program.Line) diagnostic {
	return grammar.Errorf(line.Body, "wrong-type", "`%s` cannot adjust %s, which is %s", line.Form, line.Block.Name, line.Block.Type.Describe())
}

func cannotRoll(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "only dice or a score can be rolled, but `%s` is %s", e.Span.Text(), e.Type.Describe()).
		WithHint("Write `roll 4+` for a test, or `roll d6` for a number. A value that gives a score writes it with a plus.")
}

func badHas(e *program.Expr) diagnostic {
	return grammar.Errorf(e.Span, "wrong-type", "`has` asks about an attribute, a team or a weapon, but `%s` is always there", e.Span.Text())
}

func notConstant(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "not-constant", "this must be a fixed value").WithHint("Use a `value` block for something that depends on the fight.")
}

func badArithmetic(at grammar.Span, cause error) diagnostic {
	return grammar.Errorf(at, "arithmetic", "%v", cause)
}

// Calls.

func either(kinds []grammar.Kind) string {
	words := make([]string, len(kinds))
	for i, kind := range kinds {
		words[i] = string(kind)
	}
	return strings.Join(words, " or ")
}

func signature(block *program.Block) string {
	names := make([]string, len(block.Params))
	for i, param := range block.Params {
		names[i] = param.Name
	}
	return fmt.Sprintf("%s(%s)", block.Name, strings.Join(names, ", "))
}

func notCalled(e *grammar.Expr, block *grammar.Block) diagnostic {
	names := make([]string, len(block.Params))
	for i, param := range block.Params {
		names[i] = param.Name.Text
	}
	return grammar.Errorf(e.Span, "wrong-call", "the %s `%s` needs brackets after its name", block.Kind, e.Text).
		WithHint("Write `%s(%s)`.", e.Text, strings.Join(names, ", "))
}

func wrongBlock(name grammar.Name, found *grammar.Block, kinds []grammar.Kind) diagnostic {
	return grammar.Errorf(name.Span, "wrong-call", "the %s `%s` cannot be used here, where only the name of any %s can", found.Kind, name.Text, either(kinds)).
		WithNote(found.Name.Span, "it is declared here")
}

func wrongArity(call *grammar.Expr, usage string) diagnostic {
	return grammar.Errorf(call.Span, "wrong-call", "`%s` is given the wrong number of things in its brackets", call.Text).
		WithHint("It is used as `%s`.", usage)
}

func cycle(at grammar.Span, through []*declaration) diagnostic {
	names := make([]string, len(through))
	for i, d := range through {
		names[i] = d.Syntax.Name.Text
	}
	return grammar.Errorf(at, "cycle", "`%s` uses itself: %s", names[0], strings.Join(append(names, names[0]), " -> ")).
		WithHint("Rules cannot go round in a circle, so that every play ends.")
}

func rollCycle(e *grammar.Expr) diagnostic {
	return grammar.Errorf(e.Span, "cycle", "the roll `%s` needs its own result", e.Text)
}

func defaultCycle(at grammar.Span, attribute *program.Attribute) diagnostic {
	return grammar.Errorf(at, "cycle", "the default of `%s` needs `%[1]s` itself", attribute.Name)
}

// Blocks and lines.

var examples = map[grammar.Kind]string{
	grammar.Enum:       "An enum only lists words, as in `enum size { small, large }`.",
	grammar.Attributes: "An attribute reads `name: TYPE`, `name: TYPE = DEFAULT` or `name: state TYPE = START`.",
	grammar.Profile:    "A profile's line reads `attribute: VALUE` or `name: weapon { attribute: VALUE }`.",
	grammar.Value:      "A value's line reads `name: ANSWER when CONDITION` or `name: plus 1 when CONDITION`, or it uses count, sum, any, all, first, lowest or highest.",
	grammar.Table:      "A table's line reads `name: roll DICE`, `name: when CONDITION -> ACTION` or `name: otherwise -> ACTION`.",
	grammar.Order:      "An order's line starts with only, spread evenly, prefer, lowest or highest.",
	grammar.Placement:  "A placement's line starts with within, no closer to, clear of or take off.",
	grammar.Sequence:   "A step reads `name: ACTION for x in LIST when CONDITION`.",
	grammar.Report:     "A measure reads `name: count team in LIST when CONDITION` or `name: sum NUMBER for team in LIST`.",
	grammar.Require:    "A requirement reads `name: \"message\" for team in LIST when SOMETHING IS WRONG`.",
}

func wrongForm(line *grammar.Line, kind grammar.Kind) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "this kind of line does not belong in `%s`", kind).WithHint("%s", examples[kind])
}

func wrongClause(at grammar.Span, clause string, kind grammar.Kind) diagnostic {
	d := grammar.Errorf(at, "wrong-line", "this line cannot have `%s`", clause)
	if kind == grammar.Table && clause == "when" {
		return d.WithHint("A roll is made when a row first reads it. A re-roll takes its condition after `if`.")
	}
	return d.WithHint("%s", examples[kind])
}

func missingLoop(line *grammar.Line) diagnostic {
	return grammar.Errorf(line.Body, "wrong-line", "`%s` needs something to go through", line.Form).
		WithHint("Add a loop, such as `for team in defenders`.")
}

func missingType(at grammar.Span, name string) diagnostic {
	return grammar.Errorf(at, "wrong-line", "`%s` needs a type", name).WithHint("%s", examples[grammar.Attributes])
}

func badAttribute(attribute *program.Attribute, problem string) diagnostic {
	return grammar.Errorf(attribute.Span, "wrong-line", "`%s` %s", attribute.Name, problem)
}

func badInch(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-type", "an inch must be from 1cm to 10cm").WithHint("Write `inch = 2.5cm` or `inch = 2.54cm`.")
}

func emptyBlock(block *grammar.Block) diagnostic {
	return grammar.Errorf(block.Name.Span, "empty-block", "the %s `%s` has no line that gives a result", block.Kind, block.Name.Text).
		WithHint("%s", examples[block.Kind])
}

func wrongParams(block *grammar.Block, usage string) diagnostic {
	return grammar.Errorf(block.Name.Span, "wrong-line", "this must be declared as `%s %s%s`", block.Kind, block.Name.Text, usage)
}

func unreachable(line, always *program.Line) diagnostic {
	d := grammar.Errorf(line.Span, "unreachable-line", "`%s` can never be reached, because `%s` always matches first", line.Name, always.Name).
		WithNote(always.Span, "`%s` is here", always.Name)
	if always.Span.Source != always.Block.Span.Source && line.Span.Source == line.Block.Span.Source {
		return d.WithHint("Give `%s` a `when`, or remove `%s`.", always.Name, line.Name)
	}
	return d.WithHint("Put it first. In an amendment, write `add %s before %s: ...`.", line.Name, always.Name)
}

func secondSpread(line, first *program.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "an order can spread hits in this way only once").WithNote(first.Span, "it already does so here")
}

func noReach(block *program.Block) diagnostic {
	return grammar.Errorf(block.Span, "wrong-line", "the placement `%s` does not say how far a team may move", block.Name).
		WithHint("Add a line such as `move: within 4in`.")
}

func notTheOther(at grammar.Span, line *program.Line) diagnostic {
	return grammar.Errorf(at, "wrong-line", "`%s` is followed by the placement's second parameter, which stands for every other team", line.Form)
}

func takeOffDoesNothing(line *program.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "`take off` must say what becomes of the team").
		WithHint("End it with `->` and an action after which `clear of` no longer applies to the team.")
}

func rerollNeedsTest(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "only a test has passes and failures").WithHint("Roll a score, such as `roll 4+`, or re-roll given faces, such as `reroll 1`.")
}

func noSuchFace(at grammar.Span, sides int) diagnostic {
	return grammar.Errorf(at, "wrong-line", "this die has only the faces 1 to %d", sides)
}

func notAnAction(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "this is not an action").
		WithHint("An action runs a table or a sequence, or starts with set, score hit, allocate, place or nothing.")
}

func notState(target *program.Expr) diagnostic {
	d := grammar.Errorf(target.Span, "not-state", "`%s` cannot change during a play", target.Span.Text())
	if target.Op != program.Read || slices.Contains([]program.Kind{program.Dice, program.Size}, target.Type.Kind) {
		return d.WithHint("Only an attribute that is marked `state` can be set.")
	}
	return d.WithHint("Declare it as `%s: state %s = ...`.", target.Attribute.Name, target.Type).WithNote(target.Attribute.Span, "it is declared here")
}

func misplacedAllocation(at grammar.Span, where string) diagnostic {
	return grammar.Errorf(at, "wrong-line", "hits cannot be allocated from %s", where).
		WithHint("Set a state here, and allocate in a later step `when` that state holds.")
}

func idleAmendment(at grammar.Span, name string) diagnostic {
	return grammar.Warningf(at, "idle-amendment", "this changes `%s`, which nothing uses, so it has no effect", name)
}

// Limits.

func tooDeep(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "limit", "blocks use one another more than %d deep", deepestCalls)
}

func tooLarge(block *program.Block) diagnostic {
	return grammar.Errorf(block.Span, "limit", "`%s` fans out into more than %d steps, with the blocks that it uses", block.Name, largestBlock)
}

func tooManyAttributes(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "limit", "a ruleset may have at most %d attributes", mostAttributes)
}
