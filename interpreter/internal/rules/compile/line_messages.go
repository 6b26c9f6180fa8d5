package compile

// The wording of diagnostics about blocks and their lines.

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

var examples = map[grammar.Kind]string{
	grammar.Enum: "An enum only lists words, as in `enum weight { light, heavy }`.",
	grammar.Attributes: "An attribute reads `name: TYPE`, `name: TYPE = DEFAULT`, " +
		"`name: state TYPE = START` or `name: local TYPE = START`.",
	grammar.Profile: "A profile's line reads `attribute: VALUE`, " +
		"`name: weapon { attribute: VALUE }` or `name: SHARED_WEAPON`.",
	grammar.SharedWeapon: "A weapon's line reads `attribute: VALUE`.",
	grammar.Platoon: "A platoon's line reads `name: COUNT PROFILE`, " +
		"`name: COUNT PROFILE in CARRIER` or `attribute: VALUE`.",
	grammar.Army:     "An army's line reads `PLATOON`, `name: PLATOON`, `name: COUNT PLATOON` or `points: LIMIT`.",
	grammar.Notation: "A notation's line lists attributes, as in `armour: [front, side, top]`.",
	grammar.Value: "A value's line reads `name: ANSWER when CONDITION` or `name: plus 1 when CONDITION`, " +
		"or it uses count, sum, any, all, first, lowest or highest.",
	grammar.Table: "A table's line reads `name: roll DICE`, `name: choose from LIST by SIDE usually ANSWER`, " +
		"`name: when CONDITION -> ACTION` or `name: otherwise -> ACTION`.",
	grammar.Order: "An order's line starts with only, spread evenly, prefer, lowest or highest, " +
		"or with usually or choose by if it is left to a player.",
	grammar.Placement: "A placement's line starts with within, no closer to, clear of or take off.",
	grammar.Sequence:  "A step reads `name: ACTION for x in LIST when CONDITION`.",
	grammar.Report: "A measure reads `name: count team in LIST when CONDITION`, " +
		"`name: sum NUMBER for team in LIST` or `name: VALUE`.",
	grammar.Goals:    "A goal reads `name: VALUE`, in terms of the measures, as in `win: winner == attackers`.",
	grammar.Cautions: "A caution reads `name: MEASURE > NUMBER`, with >, >=, < or <=, as in `long: turns > 8`.",
	grammar.Require:  "A requirement reads `name: \"message\" for team in LIST when SOMETHING IS WRONG`.",
}

func wrongForm(line *grammar.Line, kind grammar.Kind) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "this kind of line does not belong in `%s`", kind).
		WithHint("%s", examples[kind])
}

func wrongClause(at grammar.Span, clause string, kind grammar.Kind) diagnostic {
	d := grammar.Errorf(at, "wrong-line", "this line cannot have `%s`", clause)
	if clause == "otherwise" {
		return d.WithHint("`otherwise` marks the last answer of a value or the last row of a table. Here, " +
			"write `when not (...)`.")
	}
	if kind == grammar.Table && clause == "when" {
		return d.WithHint("A roll is made when a row first reads it. A re-roll takes its condition after `if`.")
	}
	return d.WithHint("%s", examples[kind])
}

func missingCount(line *grammar.Line, profile string) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "this needs both a count and a profile").
		WithHint("Write it like `%s: 1 %s`.", line.Name.Text, profile)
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
	return grammar.Errorf(at, "wrong-type", "an inch must be from 1cm to 10cm").
		WithHint("Write `inch = 2.5cm` or `inch = 2.54cm`.")
}

func emptyBlock(block *grammar.Block) diagnostic {
	lacks := map[grammar.Kind]string{
		grammar.Enum: "values", grammar.Value: "line that gives an answer", grammar.Table: "rows", grammar.Platoon: "teams",
		grammar.Army: "platoons",
	}
	return grammar.Errorf(block.Name.Span, "empty-block", "the %s `%s` has no %s", block.Kind, block.Name.Text,
		lacks[block.Kind.Like()]).
		WithHint("%s", examples[block.Kind])
}

func wrongParams(block *grammar.Block, usage string) diagnostic {
	bare := grammar.Block{Kind: block.Kind, Name: block.Name}
	return grammar.Errorf(block.Name.Span, "wrong-line", "this must be declared as `%s%s`", bare.Heading(), usage)
}

func unreachable(line, always *program.Line) diagnostic {
	d := grammar.Errorf(line.Span, "unreachable-line",
		"`%s` can never be reached, because `%s` always matches first", line.Name, always.Name).
		WithNote(always.Span, "`%s` is here", always.Name)
	if always.Span.Source != always.Block.Span.Source && line.Span.Source == line.Block.Span.Source {
		return d.WithHint("Give `%s` a `when`, or remove `%s`.", always.Name, line.Name)
	}
	d = d.WithHint("Put it first. In an amendment, write `add %s before %s: ...`.", line.Name, always.Name)
	if isOrdered(line.Block.Type) {
		d.Hint += " If it is a modifier, start it with `plus` or `minus` instead."
	}
	return d
}

func signedAnswer(line *program.Line) diagnostic {
	verb := grammar.Plus
	amount := strings.TrimSpace(strings.TrimLeft(brief(line.Operands[0].Span), "+-"))
	if line.Body.Text()[0] == '-' {
		verb = grammar.Minus
	}
	return grammar.Errorf(line.Body, "signed-answer",
		"this looks like a modifier, but it would be the whole of `%s`", line.Block.Name).
		WithHint("To adjust the value, write `%s %s`. If it is the whole value, put it in brackets.", verb, amount)
}

func secondSpread(line, first *program.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "an order can spread hits in this way only once").
		WithNote(first.Span, "it already does so here")
}

func noReach(block *program.Block) diagnostic {
	return grammar.Errorf(block.Span, "wrong-line", "the placement `%s` does not say how far a team may move", block.Name).
		WithHint("Add a line such as `move: within 4in`.")
}

func notTheOther(at grammar.Span, line *program.Line) diagnostic {
	return grammar.Errorf(at, "wrong-line",
		"`%s` is followed by the placement's second parameter, which stands for every other team", line.Form)
}

func takeOffDoesNothing(line *program.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "`take off` must say what becomes of the team").
		WithHint("End it with `->` and an action after which `clear of` no longer applies to the team.")
}

func notAnAction(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "this is not an action").
		WithHint("An action runs a table or a sequence, or starts with set, score hit, allocate, place or nothing.")
}

func notState(target *program.Expr) diagnostic {
	d := grammar.Errorf(target.Span, "not-state", "`%s` cannot change during a play", brief(target.Span))
	if target.Op != program.Read || slices.Contains([]program.Kind{program.Dice, program.Size}, target.Type.Kind) {
		return d.WithHint("Only an attribute that is marked `state`, `temporary` or `local` can change.")
	}
	return d.WithHint("Declare it as `%s: state %s = ...`.", target.Attribute.Name, target.Type).
		WithNote(target.Attribute.Span, "it is declared here")
}

func misplacedAllocation(at grammar.Span, where string) diagnostic {
	return grammar.Errorf(at, "wrong-line", "hits cannot be allocated from %s", where).
		WithHint("Set a state here, and allocate in a later step `when` that state holds.")
}

func misplacedLoop(at grammar.Span, where string) diagnostic {
	return grammar.Errorf(at, "wrong-line", "`repeat until` cannot be reached from %s", where).
		WithHint("Write `repeat N times`. Or set a state here, and repeat in a later step `when` that state holds.")
}

func duringNeedsLocal(sequence grammar.Name, attribute *program.Attribute) diagnostic {
	return grammar.Errorf(sequence.Span, "wrong-line", "only a `local` attribute can last `during` a sequence").
		WithHint("Write `%s: local %s = ... during %s`.", attribute.Name, attribute.Type, sequence.Text)
}

func givenLocal(name grammar.Name, attribute *program.Attribute) diagnostic {
	return grammar.Errorf(name.Span, "wrong-line", "`%s` is local to the rules, so a profile cannot give it", name.Text).
		WithHint("Declare it as a `state`, or have it start from another attribute.").
		WithNote(attribute.Span, "it is declared here")
}

func unknownSequence(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "there is no sequence called `%s`", name.Text)
}

func notAPlay(name grammar.Name, sequence *program.Block) diagnostic {
	return grammar.Errorf(name.Span, "wrong-line", "`%s` needs arguments, so it cannot be played", name.Text).
		WithNote(sequence.Span, "it is declared here")
}

func measuredTooLate(read *program.Expr) diagnostic {
	return grammar.Errorf(read.Span, "wrong-line",
		"`%s` has gone back to its start by the time that a measure is taken", read.Attribute.Name).
		WithHint("To keep it to the end of the play, leave out its `during`.").
		WithNote(read.Attribute.Span, "it is declared here")
}

func missingDefault(param grammar.Name) diagnostic {
	return grammar.Errorf(param.Span, "wrong-line",
		"`%s` needs a default, since the parameter before it has one", param.Text).
		WithHint("Put the parameters that have defaults last.")
}

func cannotMeasure(term *program.Expr) diagnostic {
	return grammar.Errorf(term.Span, "wrong-type", "a measure cannot be %s", term.Type.Describe()).
		WithHint("A measure gives a whole number, a score, true or false, a value of an enum, or a side.")
}

func idleAmendment(at grammar.Span, name string) diagnostic {
	return grammar.Warningf(at, "idle-amendment", "this changes `%s`, which nothing uses, so it has no effect", name)
}

func overruled(at, later grammar.Span) diagnostic {
	return grammar.Warningf(at, "idle-amendment", "this has no effect, because the same file changes it again").
		WithHint("Keep one of the two.").WithNote(later, "this is the change that counts")
}

func rerollNeedsTest(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "only a test has passes and failures").
		WithHint("Roll a score, such as `roll 4+`, or re-roll given faces, such as `reroll 1`.")
}

func noSuchFace(at grammar.Span, sides int) diagnostic {
	return grammar.Errorf(at, "wrong-line", "this die has only the faces 1 to %d", sides)
}

func mixedRerolls(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line",
		"`%s` cannot go with re-rolls both of single dice and of the whole test", brief(at)).
		WithHint("Take one of the re-rolls away, and make it a second roll that a later row reads.")
}

func explodingList(rolled *program.Expr, line *program.Line) diagnostic {
	return grammar.Errorf(rolled.Span, "wrong-type",
		"`%s` explodes, so it is read only as a whole, and not die by die", line.Name).
		WithHint("For a die that earns another die, roll one at a time with `repeat until`.").
		WithNote(line.Span, "it is rolled here")
}

func symbolsExplode(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "dice with symbols have no total, so they cannot explode").
		WithHint("For a die that earns another die, roll one at a time with `repeat until`.")
}

func symbolsHaveNoNumbers(at grammar.Span, enum *program.Enum) diagnostic {
	return grammar.Errorf(at, "wrong-line", "the faces of `%s` are symbols, not numbers", enum.Name).
		WithHint("Write `reroll each face if face == %s`.", enum.Values[0])
}

func badSymbolDie(at grammar.Span, enum *program.Enum) diagnostic {
	return grammar.Errorf(at, "bad-dice",
		"`%s` cannot be rolled: a die has from 1 to %d faces", enum.Name, program.MostSides).
		WithNote(enum.Span, "its faces are counted here")
}

func badFaceCount(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line",
		"an enum lists words, each perhaps with a number of faces from 0 to %d", program.MostSides).
		WithHint("Write `enum weight { light, heavy }`, or for a die `enum red { blank: 3, strike: 2, critical: 1 }`.")
}

func misplacedUsually(line *grammar.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "this line cannot be left to a player").
		WithHint("In an order, `usually` goes before prefer, lowest, highest or spread evenly.")
}

func misplacedOnce(line *grammar.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "`at least once` goes only after `usually prefer` and its condition")
}

func cannotChoose(options *program.Expr) diagnostic {
	return grammar.Errorf(options.Span, "wrong-type", "a player cannot choose from %s", options.Type.Describe()).
		WithHint("Options are numbers, flags, values of an enum, teams, entries, weapons or platoons.")
}

func notAChoice(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-type", "`as_usual` takes the name of one of its table's choices")
}

func readsLater(read *program.Expr, line *program.Line) diagnostic {
	const message = "`%s` is made before `%s`, and cannot read it"
	return grammar.Errorf(read.Span, "wrong-line", message, line.Name, read.Roll().Name).
		WithHint("A table's rolls and choices are made from the top down, as far as its last choice.")
}

func explodesBeforeChoice(roll *program.Line) diagnostic {
	return grammar.Errorf(roll.Span, "wrong-line", "a total with no upper bound cannot stand above a choice").
		WithHint("Cap it, and hand that to a table that has the choice.")
}

func readsAfterChoice(read *program.Expr) diagnostic {
	return grammar.Errorf(read.Span, "wrong-line", "a row cannot read `%s` once it has run a choice", read.Roll().Name).
		WithHint("Hand it to a sequence that does the rest.")
}

func misplacedChoice(at grammar.Span, where string) diagnostic {
	return grammar.Errorf(at, "wrong-line", "a player's choice cannot be reached from %s", where)
}

func secondChoice(line, first *program.Line) diagnostic {
	return grammar.Errorf(line.Span, "wrong-line", "an order can have only one line with `choose`").
		WithNote(first.Span, "it already has one here")
}

func choiceBeyondTarget(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "a line with `choose` can ask only about `hit.target`").
		WithHint("The player picks how many hits go to such teams, whoever scored them.")
}

func chooserVaries(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "the side that allocates cannot depend on an attribute or a value").
		WithHint("Write `hit.target.friends` for the side that is hit, or `hit.by.friends` for the other.")
}

func goalBeyondMeasures(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "a goal can read only the measures of the report").
		WithHint("Add a measure for this, and name it here.")
}

func goalTiesMeasures(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "a goal can add measures up, but cannot combine them in any other way").
		WithHint("Add one measure that works this out, and name it here.")
}

func cannotBeGoal(goal *program.Expr) diagnostic {
	const message = "a goal is true or false, or a whole number, and this is %s"
	return grammar.Errorf(goal.Span, "wrong-type", message, goal.Type.Describe()).
		WithHint("%s", examples[grammar.Goals])
}

func notACaution(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "a caution compares one whole-number measure with a fixed number").
		WithHint("%s", examples[grammar.Cautions])
}
