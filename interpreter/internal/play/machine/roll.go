package machine

import (
	"cmp"
	"math"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Unrolled is what a roll's slot holds until a row reads it.
const Unrolled program.Value = math.MinInt64

// rolled gives the result of a roll: its total, whether it passed, or its one symbol.
func (m *Machine) rolled(e *program.Expr, f Frame) program.Value {
	line := e.Roll()
	held := m.open(e, f)
	if !line.Hand {
		return held
	}
	throw := m.Dice.Throw(held)
	switch {
	case throw.Explodes != 0 && throw.Kept() > 0 && m.Dice.Shown(held) == nil:
		return m.exploded(e, f)
	case line.Symbols != nil:
		return m.symbol(line, throw, m.ask(e, f, highest(throw)))
	}
	return throw.Result(m.ask(e, f, throw.Total()))
}

// open makes a roll if that is still to do, and gives what its slot holds.
func (m *Machine) open(e *program.Expr, f Frame) program.Value {
	if f[e.Slot] != Unrolled {
		return f[e.Slot]
	}
	return m.roll(e.Roll(), f)
}

func (m *Machine) roll(line *program.Line, f Frame) program.Value {
	readingLine := m.Line
	m.countStep(line)
	throw := m.throw(line, f)
	var held program.Value
	switch {
	case line.Hand:
		held = m.World.Draw(line, m.Dice.Open(line.ID, throw))
		m.Forget() // the same hand may now show other dice
	case line.Symbols != nil:
		held = m.symbol(line, throw, m.result(line, throw))
	default:
		held = m.result(line, throw)
	}
	f[line.Result.Slot] = held
	m.Acted[line.ID] = true
	m.Line = readingLine
	if m.Observer != nil {
		m.Observer.Rolled(line, f, throw)
	}
	return held
}

func (m *Machine) result(line *program.Line, throw dice.Throw) program.Value {
	if throw.Foregone() {
		return throw.Least()
	}
	return m.World.Draw(line, m.Dice.Result(throw))
}

func highest(throw dice.Throw) dice.Question {
	question := throw.Total()
	question.Greatest = true
	return question
}

func (m *Machine) symbol(line *program.Line, throw dice.Throw, face program.Value) program.Value {
	if throw.Kept() == 0 {
		m.failInRule(line.Span, "absent", "`%s` has no dice here, so it shows no symbol", line.Name)
	}
	return line.Shown(face)
}

func (m *Machine) throw(line *program.Line, f Frame) dice.Throw {
	var t dice.Throw
	if len(line.Operands) > 1 {
		t.Test = true
		t.Needed = m.Eval(line.Operands[1], f)
	}
	t.Count, t.Sides, t.Bonus = m.Eval(line.Operands[0], f).Dice()
	for i := range line.Rerolls {
		m.addReroll(&t, line, &line.Rerolls[i], f)
	}
	if line.Explodes && line.ExplodingFace <= t.Sides {
		t.Explodes = cmp.Or(line.ExplodingFace, t.Sides)
	}
	if line.Keep != nil {
		kept := m.Eval(line.Keep, f)
		if kept < 0 {
			m.failInRule(line.Keep.Span, "arithmetic", "a roll cannot keep %d dice", kept)
		}
		dropped := int(max(program.Value(t.Count)-kept, 0))
		if line.KeepsLowest {
			t.DropHighest = dropped
		} else {
			t.DropLowest = dropped
		}
	}
	return t
}

func (m *Machine) addReroll(t *dice.Throw, line *program.Line, reroll *program.Reroll, f Frame) {
	if each := reroll.Each; each != nil {
		outer := f[each.Slot] // this roll may have been read by another's condition
		for face := t.Sides; face > 0; face-- {
			m.countStep(line)
			f[each.Slot] = line.Shown(program.Value(face))
			if m.Holds(reroll.If, f) {
				t.RerollFaces = t.RerollFaces.With(face)
			}
		}
		f[each.Slot] = outer
	} else if m.Holds(reroll.If, f) {
		t.RerollPasses = t.RerollPasses || reroll.Passes
		t.RerollFailures = t.RerollFailures || reroll.Failures
		for _, face := range reroll.Faces {
			t.RerollFaces = t.RerollFaces.With(face)
		}
	}
}

// Times works out how many times an action is to run, and rolls for it if that is given as dice.
func (m *Machine) Times(line *program.Line, action *program.Action, f Frame) int {
	m.Line = line
	times := m.Eval(action.Times, f)
	if action.Times.Type.Kind == program.Dice {
		var throw dice.Throw
		throw.Count, throw.Sides, throw.Bonus = times.Dice()
		times = m.result(line, throw)
		if m.Observer != nil {
			m.Observer.Rolled(line, f, throw)
		}
	}
	return m.Repeats(action, times)
}

// mayRoll reports whether the next turn of a repeated action could learn something of its table's rolls.
func mayRoll(line *program.Line, action *program.Action, f Frame, isFirstTurn bool) bool {
	if len(line.Block.Rolls) == 0 {
		return false
	}
	// A turn asks the same of a hand as the last did, unless it reads something that the turns can change.
	varies := isFirstTurn || action.Then != nil || action.Else != nil
	var unrolled, asks bool
	for e := range program.All[*program.Expr](action) {
		switch e.Op {
		case program.Rolled:
			unrolled = unrolled || f[e.Slot] == Unrolled
			asks = asks || e.Roll().Hand
		case program.Read:
			varies = varies || e.Attribute.State
		case program.Call, program.Mounted, program.Distance, program.AheadOf, program.AheadOfCentre, program.Bearing:
			varies = true
		default:
		}
	}
	return unrolled || asks && varies
}
