package review

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// tell gives the dice of some number of attacks like this one.
func (a *attack) tell(times int) string {
	if len(a.rolls) == 0 {
		return a.count(times, 1, "hit", "hits") + " with no roll"
	}
	opening := a.rolls[0]
	var together, later []roll // with the opening roll in its table, and in the tables after it
	for _, r := range a.rolls {
		if r.line.Block == opening.line.Block {
			together = append(together, r)
		} else if len(r.scores) > 0 && len(later) < mostLaterRolls {
			later = append(later, r)
		}
	}
	isBarrage := a.team == program.None && times == 1 && a.times.Count == 0 && len(later) > 0 && later[0].targets > 0
	neverPasses := opening.throw.Test && opening.throw.Foregone() && opening.throw.Least() == 0
	switch {
	case len(opening.scores) == 0 && len(later) == 0:
		return a.purposes(together, times)
	case len(opening.scores) == 0:
		return a.purposes(together, times) + "; then " + named(later...)
	case isBarrage:
		return a.tellBarrage(opening, later)
	case len(later) > 0:
		return a.dice(opening, times) + "; " + named(opening) + ", then " + named(later...)
	case neverPasses && len(a.rolls) == 1:
		return a.dice(opening, times) + ", needing " + opening.needed() + ", which cannot be rolled"
	}
	return a.dice(opening, times) + opening.needing()
}

// tellBarrage tells of an attack whose opening roll only decides whether dice are rolled for each target.
func (a *attack) tellBarrage(opening roll, later []roll) string {
	text := named(opening) + ", then "
	tries := triesOf(opening.line)
	if tries > 1 {
		table := narrate.Words(opening.line.Block.Name)
		text = fmt.Sprintf("%s %s, with %d tries; if the first passes, ", table, opening.needed(), tries)
	}
	text += a.dice(later[0], later[0].targets) + later[0].needing()
	if len(later) > 1 {
		text += "; then " + named(later[1:]...)
	}
	return text
}

// purposes says what some rolls are for, where no score can be given.
func (a *attack) purposes(rolls []roll, times int) string {
	var items []string
	for _, r := range rolls {
		item := a.dice(r, times)
		if a.side != program.None || r.name() != narrate.Words(r.line.Block.Name) { // or else the line starts with that name
			item += " for " + r.name()
		}
		items = append(items, item+r.rerolls())
	}
	return narrate.Series(items)
}

func named(rolls ...roll) string {
	var items []string
	for _, r := range rolls {
		items = append(items, r.name()+" "+r.needed()+r.rerolls())
	}
	return strings.Join(items, ", ")
}

// name is the roll's own, unless that says no more than that it is a roll. Then it is its table's.
func (r roll) name() string {
	if saysNothing.MatchString(r.line.Name) {
		return narrate.Words(r.line.Block.Name)
	}
	return narrate.Words(r.line.Name)
}

var saysNothing = regexp.MustCompile(`^(die|dice|rolls?|throw|result|total|test|d\d*)$`)

func (r roll) needed() string { return strings.Join(r.scores, "/") }

func (r roll) needing() string { return ", needing " + r.needed() + r.rerolls() }

// dice counts single six-sided dice, and those of a pool, as plain dice. Any other roll is spelt out.
func (a *attack) dice(r roll, times int) string {
	t := r.throw
	if len(r.scores) > 0 {
		t.Bonus = 0 // the score allows for it
	}
	if t.Bonus == 0 && (t.Sides == 6 || r.line.Symbols != nil) && (t.Count == 1 || r.line.Hand && !t.Test) {
		return a.count(times, t.Count, "die", "dice")
	}
	if times == 1 && a.times.Count == 0 {
		return diceText(t)
	}
	return a.count(times, 1, "roll", "rolls") + " of " + diceText(t)
}

// count counts what some attacks like this one have so many each of.
func (a *attack) count(times, each int, one, many string) string {
	if a.times.Count == 0 {
		return narrate.Counted(times*each, one, many)
	}
	if times*each == 1 {
		return diceText(a.times) + " " + many
	}
	if a.times.Bonus == 0 {
		return fmt.Sprintf("%d × %s %s", times*each, diceText(a.times), many)
	}
	return fmt.Sprintf("%d × (%s) %s", times*each, diceText(a.times), many)
}

func diceText(t dice.Throw) string {
	return program.Type{Kind: program.Dice}.Format(program.DiceOf(t.Count, t.Sides, t.Bonus))
}

func (r roll) rerolls() string {
	var again []string
	if r.throw.RerollFailures {
		again = append(again, "failures")
	}
	if r.throw.RerollPasses {
		again = append(again, "passes")
	}
	for _, face := range r.throw.RerolledFaces() {
		again = append(again, fmt.Sprintf("%ds", face))
	}
	if len(again) == 0 {
		return ""
	}
	return " (re-rolling " + narrate.Series(again) + ")"
}
