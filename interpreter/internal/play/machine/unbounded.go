package machine

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An UnboundedError says that the totals of exploding dice would all have to be tried. Real dice can still be rolled.
type UnboundedError struct {
	Fault grammar.Diagnostic
	// PastListing says that a higher [board.Board.Listing] would mend it.
	PastListing bool
}

func (e *UnboundedError) Error() string { return e.Fault.String() }

func (e *UnboundedError) Unwrap() error { return grammar.Diagnostics{e.Fault} }

func (m *Machine) unbounded(at grammar.Span, hint, format string, args ...any) *UnboundedError {
	fault := m.inRule(at, "unbounded-roll", format, args...)
	return &UnboundedError{Fault: fault.WithHint("%s A simulation (`--trials`) needs no change.", hint)}
}

// exploded gives as much of the total of hidden exploding dice as matters where it is read.
func (m *Machine) exploded(e *program.Expr, f Frame) program.Value {
	line := e.Roll()
	ceiling := e.Ceiling
	if ceiling == nil || ceiling.Averaged && m.Board.Listing == 0 {
		hint := "Compare it with a number, cap it as in `min(" + line.Name + ", 30)`, " +
			"or add it to a state that only the report reads."
		Halt(m.unbounded(e.Span, hint,
			"`%s` explodes and so has no greatest value, which exact odds need here", line.Name))
	}
	m.countStep(m.Line)
	at := m.Eval(ceiling.At, f)
	total, draw, ok := m.Dice.UpTo(f[e.Slot], at)
	if !ok {
		err := m.unbounded(e.Span, "Read it here first, and add it to the state afterwards.",
			"exact odds cannot look at so high a total of `%s` once it has been added to a state", line.Name)
		err.PastListing = true
		Halt(err)
	}
	if draw != nil {
		f[e.Slot] = m.World.Draw(line, draw)
		total, _, _ = m.Dice.UpTo(f[e.Slot], at)
	}
	if !ceiling.Averaged {
		return total
	}
	total, draw = m.Dice.Averaged(f[e.Slot])
	if draw != nil {
		f[e.Slot] = m.World.Draw(line, draw)
		total, _ = m.Dice.Averaged(f[e.Slot])
	}
	return total
}

// checkUnbounded refuses the changes to an unbounded state
// after which a stand-in for a high total could make a difference.
func (m *Machine) checkUnbounded(action *program.Action, cell board.Cell, change program.Value) {
	if !action.Attribute.Unbounded || m.Board.Listing == 0 {
		return
	}
	name := action.Attribute.Name
	switch {
	case change < 0:
		Halt(m.unbounded(action.Span, "Give it at least 0, as in `max(amount, 0)`.",
			"`%s` takes exploding dice, so exact odds cannot also give it %d", name, change))
	case m.Board.Cells[cell].Role == board.SortKey:
		Halt(m.unbounded(action.Span, "Only ever add to it, with `+=`.",
			"`%s` takes exploding dice, and in a play with a loop it would decide the order of like teams", name))
	}
}
