package machine

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/dice"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// Unrolled is what a roll's slot holds until a row reads it.
const Unrolled program.Value = math.MinInt64

func (m *Machine) rolled(e *program.Expr, f Frame) program.Value {
	if f[e.Slot] != Unrolled {
		return f[e.Slot]
	}
	line, readingLine := e.Block.Rolls[e.Slot-len(e.Block.Params)], m.Line
	m.step(line)
	throw := m.throw(line, f)
	result := throw.Least()
	if !throw.Foregone() {
		result = m.World.Draw(line, m.Dice.Result(throw))
	}
	f[e.Slot], m.Acted[line.ID], m.Line = result, true, readingLine
	if m.Observer != nil {
		m.Observer.Rolled(line, f, throw, result)
	}
	return result
}

func (m *Machine) throw(line *program.Line, f Frame) dice.Throw {
	var t dice.Throw
	if t.Test = len(line.Operands) > 1; t.Test {
		t.Needed = m.Eval(line.Operands[1], f)
	}
	t.Count, t.Sides, t.Bonus = m.Eval(line.Operands[0], f).Dice()
	for _, reroll := range line.Rerolls {
		if m.Holds(reroll.If, f) {
			t.RerollPasses = t.RerollPasses || reroll.Passes
			t.RerollFailures = t.RerollFailures || reroll.Failures
			for _, face := range reroll.Faces {
				t.RerollFaces = t.RerollFaces.With(face)
			}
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
