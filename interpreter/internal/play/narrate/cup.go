package narrate

import (
	"fmt"
	"math/rand/v2"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A dealer hands out the dice of a play.
type dealer struct {
	random   *rand.Rand
	dice     []int // those rolled so far
	handfuls int   // how many of those that were given have been taken up
	held     []*heldDice
	probe    *probe // nil unless the play is only looking ahead

	throw    dice.Throw // the one being made
	firstDie int        // its first die, as an index into dice
}

func (n *narrator) nextDie(roll *program.Line, sides int) int {
	var face int
	if n.players.HasDice || n.players.AreAsked {
		face = n.nextGiven(roll, sides)
	} else {
		face = 1 + n.random.IntN(sides)
	}
	n.dice = append(n.dice, face)
	return face
}

func (n *narrator) nextGiven(roll *program.Line, sides int) int {
	face, isHeld := n.takeHeld(roll)
	switch {
	case isHeld:
	case n.handfuls < len(n.players.Dice):
		face = n.takeUp(roll)
	case n.probe != nil:
		return n.probeDie(roll, sides)
	case n.players.AreAsked:
		n.askDice(roll)
	default:
		const format = "the dice ran out after %d: next is %s"
		n.stopAt(roll, grammar.Errorf(n.players.DiceSpan, "dice-ran-out", format, len(n.dice), n.awaited(roll)).
			WithHint("Roll it and add it to the list, or go on with `hulldown referee`."))
	}
	if face < 1 || face > sides {
		const format = "die number %d cannot be a %d: it is %s"
		n.stopAt(roll, grammar.Errorf(n.players.DiceSpan, "no-such-face", format, len(n.dice)+1, face, n.awaited(roll)))
	}
	return face
}

// awaited describes the die that is about to be rolled.
func (n *narrator) awaited(roll *program.Line) string {
	text := fmt.Sprintf("a d%d", n.throw.Sides)
	rolled := len(n.dice) - n.firstDie
	switch {
	case rolled >= n.throw.Count && n.throw.Explodes != 0:
		text = fmt.Sprintf("a further d%d", n.throw.Sides)
	case rolled >= n.throw.Count:
		text = fmt.Sprintf("the re-roll of a d%d", n.throw.Sides)
	case n.throw.Count > 1:
		text = fmt.Sprintf("die %d of %dd%d", rolled+1, n.throw.Count, n.throw.Sides)
	}
	if roll.Symbols != nil {
		text += " (" + symbolKey(roll.Symbols) + ")"
	}
	text += fmt.Sprintf(" for %q", Words(roll.Name))
	if subject := n.subject(); subject != "" {
		text += " (" + subject + ")"
	}
	return text + n.prospects(roll)
}

// prospects says what a throw that is still to be made adds and needs.
func (n *narrator) prospects(roll *program.Line) string {
	n.shadow.Forget()
	needs := n.needs(roll, n.throw, n.siteOf(roll, n.running().frame))
	if n.throw.Bonus != 0 {
		return fmt.Sprintf(", adding %d%s", n.throw.Bonus, needs)
	}
	return needs
}

// stopAt ends the story with a roll that cannot be made.
func (n *narrator) stopAt(roll *program.Line, fault grammar.Diagnostic) {
	n.tellAwaited(roll)
	machine.Stop(fault.WithNote(roll.Span, "the rule `%s` rolls it", roll.Rule()))
}

// tellAwaited tells a roll that is still to be made, so that the player sees what lies behind it.
func (n *narrator) tellAwaited(roll *program.Line) {
	if n.listening() {
		depth := n.tell(Event{Kind: Roll, Line: roll, Text: title(roll.Name) + ": to be rolled next" + n.prospects(roll)})
		n.giveReasons(roll, depth, n.siteOf(roll, n.running().frame))
	}
}

func (n *narrator) diceLeftOver() error {
	left := scenario.Answers{Dice: n.players.Dice[n.handfuls:]}.Faces()
	if len(left) == 0 {
		return nil
	}
	spare := make([]string, len(left))
	for i, face := range left {
		spare[i] = fmt.Sprint(face)
	}
	given := len(n.players.Faces())
	const format = "the play took %d of the %s, which leaves %s over"
	at := n.players.DiceSpan
	return grammar.Diagnostics{
		grammar.Errorf(at, "dice-left-over", format, given-len(left), Counted(given, "die", "dice"), listed(spare)).
			WithHint("A die is rolled only when a rule needs it. `hulldown run` shows what each was used for."),
	}
}
