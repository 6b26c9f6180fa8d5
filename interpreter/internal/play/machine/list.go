package machine

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// longestRange limits a range such as 1..n.
const longestRange = 20_000

// List works out a list for a rule that goes through it in order. The caller must not change it.
func (m *Machine) List(e *program.Expr, f Frame) []program.Value {
	items := m.Members(e, f)
	if e.IsRoster() {
		return m.InOrder(items)
	}
	if e.Op == program.PassengersOf {
		return m.passengersInOrder(items)
	}
	return items
}

// Members works out a list for a rule that cannot tell the order of its teams.
func (m *Machine) Members(e *program.Expr, f Frame) []program.Value {
	b := m.Board
	switch e.Op {
	case program.Teams:
		return b.AllTeams
	case program.Attackers:
		return b.Attackers
	case program.Defenders:
		return b.Defenders
	case program.Platoons:
		return b.AllPlatoons
	case program.Hits:
		return m.Hits()
	case program.TeamsOn:
		return b.TeamsOn(m.owner(e, f))
	case program.PlatoonsOn:
		return b.PlatoonsOn[m.owner(e, f)]
	case program.EntriesOn:
		return b.EntriesOn[m.owner(e, f)]
	case program.WeaponsOf:
		return b.WeaponsOf[m.owner(e, f)]
	case program.PassengersOf:
		return b.PassengersOf[m.owner(e, f)]
	case program.TeamsOf:
		return b.TeamsIn(e.Args[0].Type.Kind, m.owner(e, f))
	case program.FacesOf:
		return m.faces(e.Args[0], f)
	case program.Range:
		return m.numbers(e, m.Eval(e.Args[0], f), m.Eval(e.Args[1], f))
	case program.ListOf:
		return convertEach(e.Args, func(item *program.Expr) program.Value { return m.Eval(item, f) })
	case program.Filter, program.Map:
		return convertEach(m.operate(e, f).([]any), valueOf)
	default:
		panic(unknownOp(e))
	}
}

func convertEach[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (m *Machine) numbers(e *program.Expr, first, last program.Value) []program.Value {
	if last-first >= longestRange {
		m.failInRule(e.Span, "limit", "this range has %d numbers, and the limit is %d", last-first+1, longestRange)
	}
	numbers := make([]program.Value, max(last-first+1, 0))
	for i := range numbers {
		m.countStep(m.Line)
		numbers[i] = first + program.Value(i)
	}
	return numbers
}

// askList works out a term that is about a whole list.
func (m *Machine) askList(e *program.Expr, f Frame) program.Value {
	switch e.Op {
	case program.Contains:
		item := m.Eval(e.Args[0], f)
		list := m.Members(e.Args[1], f)
		return program.FlagOf(slices.Contains(list, item))
	case program.Len:
		return program.Value(len(m.Members(e.Args[0], f)))
	case program.Index:
		list := m.List(e.Args[0], f)
		return list[m.position(e, len(list), m.Eval(e.Args[1], f))]
	case program.Least:
		return slices.Min(m.nonEmpty(e.Args[0], f))
	case program.Greatest:
		return slices.Max(m.nonEmpty(e.Args[0], f))
	default:
		panic(unknownOp(e))
	}
}

// position checks the index of an item in a list, and counts it from the start.
func (m *Machine) position(e *program.Expr, length int, index program.Value) int {
	size := program.Value(length)
	if index < -size || index >= size {
		list := e.Args[0].Span.Text()
		Stop(m.inRule(e.Span, "absent", "there is no item %d in `%s`, whose length is %d here", index, list, size).
			WithHint("The first item is 0, and the last is -1. Ask `len(...)` first."))
	}
	return int((index + size) % size)
}

func (m *Machine) nonEmpty(e *program.Expr, f Frame) []program.Value {
	list := m.List(e, f)
	if len(list) == 0 {
		m.failEmpty(e)
	}
	return list
}

func (m *Machine) failEmpty(list *program.Expr) {
	Stop(m.inRule(list.Span, "absent", "`%s` is empty here, so it has no least or greatest item", list.Span.Text()).
		WithHint("Ask `len(...) > 0` first."))
}
