package machine

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A recall is the last answer of a value that loops. Such a value is often asked the same thing
// many times running, once for each shot or each target. It reads only its arguments and the state,
// so the answer stands until the state changes.
type recall struct {
	epoch  uint64
	args   []program.Value
	answer program.Value
}

// worthRemembering is the size from which a value with no loop costs more to work out than to look up.
const worthRemembering = 24

func (m *Machine) call(e *program.Expr, caller Frame) program.Value {
	block := e.Block
	callingLine := m.Line
	f := m.push(block, e.Args, caller)
	args := f[:len(e.Args)]
	last := &m.recalled[block.ID]
	var answer program.Value
	switch {
	case !block.Effects.Loops && (m.Memory == nil || block.Effects.Size < worthRemembering):
		answer = m.value(e, f)
	case m.Memory != nil:
		answer = m.Memory.Answer(partOfBlock(block), args, func() program.Value { return m.value(e, f) })
	case last.epoch == m.epoch && slices.Equal(last.args, args):
		answer = last.answer
	default:
		answer = m.value(e, f)
		*last = recall{m.epoch, append(last.args[:0], args...), answer}
	}
	m.pop(f)
	m.Line = callingLine
	return answer
}

func (m *Machine) value(call *program.Expr, f Frame) program.Value {
	block := call.Block
	for _, line := range block.Lines {
		if answer, matches := m.Answer(line, f); matches {
			m.Acted[line.ID] = true
			for _, adjustment := range block.Adjustments {
				answer = m.adjust(adjustment, answer, f)
			}
			return answer
		}
	}
	if !block.Type.Kind.Optional() {
		m.failNoMatch(block, f, call.Span)
	}
	return program.None
}

// Answer gives what one line of a value says, and whether the line matches.
func (m *Machine) Answer(line *program.Line, f Frame) (program.Value, bool) {
	m.countStep(line)
	if len(line.Loops) > 0 {
		return m.gather(line, f)
	}
	if !m.Holds(line.When, f) {
		return 0, false
	}
	return m.Eval(line.Operands[0], f), true
}

// gather works out a line of a value that has loops.
func (m *Machine) gather(line *program.Line, f Frame) (answer program.Value, matches bool) {
	switch line.Form {
	case grammar.Any:
		return program.FlagOf(m.find(line, f, true)), true
	case grammar.All:
		return program.FlagOf(!m.find(line, f, false)), true
	case grammar.First:
		if !m.find(line, f, true) {
			return 0, false
		}
		return m.Eval(line.Operands[0], f), true
	case grammar.Count, grammar.Sum:
		total, _ := m.fold(line, program.Add, f)
		return total, true
	case grammar.Lowest:
		return m.fold(line, program.Min, f)
	case grammar.Highest:
		return m.fold(line, program.Max, f)
	default:
		panic("machine: a value cannot loop in a line of the form " + line.Form)
	}
}

// find stops a line's loops at the first combination for which its condition comes out one way,
// and reports whether there is one.
func (m *Machine) find(line *program.Line, f Frame, way bool) bool {
	return !m.Visit(line, f, func() bool { return m.Holds(line.When, f) != way })
}

// fold combines a line's operand over the combinations that meet its condition, and reports whether any did.
func (m *Machine) fold(line *program.Line, op program.Op, f Frame) (result program.Value, found bool) {
	if m.Guide != nil {
		return m.Guide.Fold(line, op, f)
	}
	operand := line.Operands[0]
	m.Visit(line, f, func() bool {
		if !m.Holds(line.When, f) {
			return true
		}
		next := m.Eval(operand, f)
		if found {
			next = m.apply(operand, op, result, next)
		}
		result = next
		found = true
		return true
	})
	return result, found
}

// Visit sets a line's loop variables to each combination in turn, until visit returns false.
// It reports whether it got to the end. A search may pass over copies: see roster.go.
func (m *Machine) Visit(line *program.Line, f Frame, visit func() bool) bool {
	return m.visitFrom(line, line.Loops, f, visit)
}

func (m *Machine) visitFrom(line *program.Line, loops []program.Loop, f Frame, visit func() bool) bool {
	m.countStep(line)
	if len(loops) == 0 {
		return visit()
	}
	stopsAt := func(item program.Value) bool {
		f[loops[0].Slot] = item
		return !m.visitFrom(line, loops[1:], f, visit)
	}
	if !m.maySift(loops[0].List) || !skipsCopies(line) {
		return !slices.ContainsFunc(m.List(loops[0].List, f), stopsAt)
	}
	r := m.rosterOf(m.Members(loops[0].List, f))
	for n := 0; m.original(r, n) != program.None; n++ {
		if stopsAt(m.original(r, n)) {
			return false
		}
	}
	return true
}

func (m *Machine) adjust(line *program.Line, value program.Value, f Frame) program.Value {
	m.Visit(line, f, func() bool {
		if m.Holds(line.When, f) {
			m.Acted[line.ID] = true
			value = m.Adjusted(line, value, m.Eval(line.Operands[0], f))
		}
		return true
	})
	return value
}

// Adjusted applies one `plus`, `minus`, `at least` or `at most`.
func (m *Machine) Adjusted(line *program.Line, value, amount program.Value) program.Value {
	at := line.Operands[0]
	onDice := line.Block.Type.Kind == program.Dice
	switch {
	case line.Form == grammar.AtLeast:
		return max(value, amount)
	case line.Form == grammar.AtMost:
		return min(value, amount)
	case line.Form == grammar.Plus && onDice:
		return m.apply(at, program.AddDice, value, amount)
	case line.Form == grammar.Plus:
		return m.apply(at, program.Add, value, amount)
	case line.Form == grammar.Minus && onDice:
		return m.apply(at, program.AddDice, value, m.apply(at, program.ToDice, -amount, 0))
	case line.Form == grammar.Minus:
		return m.apply(at, program.Subtract, value, amount)
	}
	panic("machine: unknown adjustment " + line.Form)
}
