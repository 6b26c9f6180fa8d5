package machine

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// Unrolled is what a roll's slot holds until a row reads it.
const Unrolled program.Value = math.MinInt64

// A Throw is a roll with everything worked out but the dice.
type Throw struct {
	Count, Sides int
	Bonus        program.Value
	// A test gives 1 if the total is at least Needed, and 0 if not. Any other throw gives the total.
	Test   bool
	Needed program.Value

	// If the first total calls for it, all the dice are rolled again. If not, those that show one of RerollFaces are.
	RerollPasses, RerollFailures bool
	RerollFaces                  []int
}

// Result reads a total of the dice, before the bonus.
func (t Throw) Result(total int) program.Value {
	if t.Test {
		return program.FlagOf(program.Value(total)+t.Bonus >= t.Needed)
	}
	return program.Value(total) + t.Bonus
}

// Foregone reports whether the throw can go only one way, and so rolls no dice.
func (t Throw) Foregone() bool {
	return t.Count == 0 || t.Test && t.Result(t.Count) == t.Result(t.Count*t.Sides)
}

// RerollsAll reports whether a first total has all the dice rolled again.
func (t Throw) RerollsAll(total int) bool {
	if t.Result(total) != 0 {
		return t.RerollPasses
	}
	return t.RerollFailures
}

// Roll makes the throw die by die.
func (t Throw) Roll(die func(sides int) int) program.Value {
	total, kept, toReroll := 0, 0, 0
	for range t.Count {
		face := die(t.Sides)
		total += face
		if slices.Contains(t.RerollFaces, face) {
			toReroll++
		} else {
			kept += face
		}
	}
	if t.RerollsAll(total) {
		kept, toReroll = 0, t.Count
	}
	for range toReroll {
		kept += die(t.Sides)
	}
	return t.Result(kept)
}

func (m *Machine) rolled(e *program.Expr, f Frame) program.Value {
	if f[e.Slot] != Unrolled {
		return f[e.Slot]
	}
	line, readingLine := e.Block.Rolls[e.Slot-len(e.Block.Params)], m.Line
	m.step(line)
	throw := m.throw(line, f)
	result := throw.Result(throw.Count)
	if !throw.Foregone() {
		result = m.World.Roll(line, throw)
	}
	f[e.Slot], m.Acted[line.ID], m.Line = result, true, readingLine
	if m.Observer != nil {
		m.Observer.Rolled(line, f, throw, result)
	}
	return result
}

func (m *Machine) throw(line *program.Line, f Frame) Throw {
	var t Throw
	if t.Test = len(line.Operands) > 1; t.Test {
		t.Needed = m.Eval(line.Operands[1], f)
	}
	t.Count, t.Sides, t.Bonus = m.Eval(line.Operands[0], f).Dice()
	for _, reroll := range line.Rerolls {
		if m.Holds(reroll.If, f) {
			t.RerollPasses = t.RerollPasses || reroll.Passes
			t.RerollFailures = t.RerollFailures || reroll.Failures
			t.RerollFaces = append(t.RerollFaces, reroll.Faces...)
		}
	}
	return t
}

// mayRoll reports whether an action names a roll of its table that has not been made yet.
func mayRoll(action *program.Action, f Frame) bool {
	if action == nil {
		return false
	}
	var isUnrolled func(*program.Expr) bool
	isUnrolled = func(e *program.Expr) bool {
		return e != nil && (e.Op == program.Rolled && f[e.Slot] == Unrolled || slices.ContainsFunc(e.Args, isUnrolled))
	}
	return isUnrolled(action.Times) || slices.ContainsFunc(action.Operands, isUnrolled) || mayRoll(action.Then, f) || mayRoll(action.Else, f)
}
