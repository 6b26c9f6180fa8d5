package machine

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Trail says where a play stands in its rules, and so all that is still to do. It is how a play and an engine come
// to speak of the same choice.
//
// It lists what was settled on the way in, from the outside. Each block gives its arguments. A step or a row then
// gives its ID, the item and the items to come of each `for`, the action that is running and how many more times
// that is to run. A table that has come to no row yet gives [NoRow], and then what it has rolled and chosen.
type Trail []Footprint

// A Footprint is one value of a trail.
type Footprint struct {
	Kind  program.Kind // or List for a hand of dice
	Value program.Value
}

// NoRow stands in a trail for the row of a table that is still choosing.
const NoRow = -1

// With gives a longer trail. Those that share its start are left alone.
func (t Trail) With(kind program.Kind, values ...program.Value) Trail {
	t = slices.Clip(t)
	for _, value := range values {
		t = append(t, Footprint{kind, value})
	}
	return t
}

// WithNumber adds an ID or a count.
func (t Trail) WithNumber(n int) Trail { return t.With(program.Number, program.Value(n)) }

// WithItem adds the turn of a `for` that is at the first of some items.
func (t Trail) WithItem(loop program.Loop, items []program.Value) Trail {
	return t.WithNumber(len(items)).With(loop.Type.Kind, items...)
}

// WithResult adds what the slot of a roll or a choice holds.
func (t Trail) WithResult(line *program.Line, held program.Value) Trail {
	switch {
	case line.Hand:
		return t.With(program.List, held)
	case line.Choice != nil && isUsual(held):
		return t.With(program.Number, Unrolled)
	}
	return t.With(line.Result.Type.Kind, held)
}

// After gives the rest of a trail, if it starts with another.
func (t Trail) After(start Trail) (rest Trail, starts bool) {
	isSame := func(a, b Footprint) bool { return a.Value == b.Value }
	if len(t) < len(start) || !slices.EqualFunc(t[:len(start)], start, isSame) {
		return nil, false
	}
	return t[len(start):], true
}

// Values gives its values.
func (t Trail) Values() []program.Value {
	values := make([]program.Value, len(t))
	for i, footprint := range t {
		values[i] = footprint.Value
	}
	return values
}

// A footing is how far one step or row has got.
type footing struct {
	line            *program.Line
	frame           Frame
	items           [][]program.Value // for each `for`: the item in hand, and those to come
	action, repeats int
}

// Trail gives the trail of a machine that has a [Pick], as far as the action that is running.
func (m *Machine) Trail() (trail Trail) {
	for _, f := range m.footings {
		trail = trail.withArguments(f.line.Block, f.frame).WithNumber(f.line.ID)
		for i, loop := range f.line.Loops {
			trail = trail.WithItem(loop, f.items[i])
		}
		trail = trail.WithNumber(f.action).WithNumber(f.repeats)
	}
	return trail
}

// trailOf gives the trail of a table's choice.
func (m *Machine) trailOf(choice *program.Line, f Frame) Trail {
	table := choice.Block
	trail := m.Trail().withArguments(table, f).WithNumber(NoRow)
	for _, earlier := range table.Rolls[:slices.Index(table.Rolls, choice)] {
		trail = trail.WithResult(earlier, f[earlier.Result.Slot])
	}
	return trail
}

func (t Trail) withArguments(block *program.Block, f Frame) Trail {
	for _, param := range block.Params {
		t = t.With(param.Type.Kind, f[param.Slot])
	}
	return t
}

func (m *Machine) tread(line *program.Line, f Frame) {
	if m.Pick != nil {
		m.footings = append(m.footings, footing{line: line, frame: f})
	}
}

func (m *Machine) stepBack() {
	if m.Pick != nil {
		m.footings = m.footings[:len(m.footings)-1]
	}
}

// footing gives the innermost, or nil if no trail is kept.
func (m *Machine) footing() *footing {
	if len(m.footings) == 0 {
		return nil
	}
	return &m.footings[len(m.footings)-1]
}
