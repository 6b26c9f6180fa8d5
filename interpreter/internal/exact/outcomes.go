package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// outcomes gathers what the worlds end with.
//
// In one world, a cell's last value is a sum of independent parts: its certain value, if it has one,
// and a column from each factor that owns or changes it. A latch is set if that sum is not 0.
type outcomes[W any] struct {
	*engine[W]
	reported []board.Cell
	mixtures []*mixture[W] // by cell; nil if it is not reported
	joint    mixture[W]
}

func newOutcomes[W any](e *engine[W]) *outcomes[W] {
	o := &outcomes[W]{engine: e, reported: e.board.Reported(), mixtures: make([]*mixture[W], len(e.board.Cells))}
	for _, cell := range o.reported {
		o.mixtures[cell] = &mixture[W]{}
	}
	return o
}

func (o *outcomes[W]) recordAll(w *world[W]) {
	factors := w.factors()
	o.record(w, factors, func(cell board.Cell) bool { return w.state[cell] != recorded })
	if o.options.Joint {
		for _, f := range factors {
			o.joint.include(o.partsOf(f)[len(f.columns)])
		}
		o.addTerm(&o.joint, 0, &w.weight)
	}
}

// record notes the last values of some cells of a world, given all the factors that have them.
func (o *outcomes[W]) record(w *world[W], factors []*factor[W], wanted func(board.Cell) bool) {
	o.budget.Spend(len(o.reported)*(10+o.numbers.Cost(&w.weight, &o.one)) + 100*len(factors))
	for _, f := range factors {
		for i, part := range o.partsOf(f)[:len(f.columns)] {
			if cell := f.columns[i].cell; part != nil && wanted(cell) {
				o.mixtures[cell].include(part)
			}
		}
	}
	for _, cell := range o.reported {
		if !wanted(cell) {
			continue
		}
		var certain program.Value
		if !isMark(w.state[cell]) {
			certain = o.addend(cell, w.state[cell])
		}
		o.addTerm(o.mixtures[cell], certain, &w.weight)
	}
}

// addend gives what a cell's value adds to its sum.
func (o *outcomes[W]) addend(cell board.Cell, value program.Value) program.Value {
	if info := &o.board.Cells[cell]; info.Update == program.Latch {
		return program.FlagOf(value == info.Latched)
	}
	return value
}

// partsOf gives what a factor adds to each of its cells that is reported, and then to the joint distribution.
func (o *outcomes[W]) partsOf(f *factor[W]) []*part[W] {
	if f.parts != nil {
		return f.parts
	}
	f.parts = make([]*part[W], len(f.columns)+1)
	for i, c := range f.columns {
		if o.mixtures[c.cell] != nil {
			f.parts[i] = o.project(f, []board.Cell{c.cell})
		}
	}
	if o.options.Joint && slices.ContainsFunc(o.board.Measures, func(cell board.Cell) bool { return f.find(cell) >= 0 }) {
		f.parts[len(f.columns)] = o.project(f, o.board.Measures)
	}
	return f.parts
}

// project gives a factor's joint distribution of what it adds to some cells.
func (o *outcomes[W]) project(f *factor[W], cells []board.Cell) *part[W] {
	t, row := o.newTable(make([]column, len(cells))), make([]program.Value, len(cells))
	for r := range f.size() {
		for i, cell := range cells {
			if at := f.find(cell); at >= 0 {
				if row[i] = f.at(r, at); f.columns[at].owned {
					row[i] = o.addend(cell, row[i])
				}
			}
		}
		t.add(row, &f.weights[r], &o.one)
	}
	return o.internPart(t.table)
}

func (o *outcomes[W]) odds() *chance.Odds {
	o.budget.summing()
	odds := &chance.Odds{Cells: make([]chance.Distribution, len(o.board.Cells))}
	for _, cell := range o.reported {
		sum := o.sum(o.mixtures[cell], []program.Value{1})
		if info := &o.board.Cells[cell]; info.Update == program.Latch {
			sum = sum.Map(o.numbers, func(sets program.Value) program.Value { return info.Apply(info.Start, sets) })
		}
		odds.Cells[cell] = sum.Distribution(o.numbers)
	}
	if o.options.Joint {
		odds.Joint = o.combinations(odds)
	}
	return odds
}

// combinations sums the joint distribution as one number, with a digit for each measure.
// Each digit has room for just the values that its measure is known to take.
func (o *outcomes[W]) combinations(odds *chance.Odds) []chance.Combination {
	measures := o.board.Measures
	strides, lowest := make([]program.Value, len(measures)), make([]program.Value, len(measures))
	var stride, origin program.Value = 1, 0
	reach := 0.0
	for i, cell := range slices.Backward(measures) {
		values := odds.Cells[cell].Values
		span := values[len(values)-1] - values[0] + 1
		if reach += float64(stride) * float64(span+max(values[0], -values[0])); reach > 1<<60 {
			o.budget.failJoint()
		}
		strides[i], lowest[i] = stride, values[0]
		origin, stride = origin+values[0]*stride, stride*span
	}
	sum := o.sum(&o.joint, strides)
	combinations := make([]chance.Combination, len(sum.Values))
	for c, figure := range chance.Chances(o.numbers, sum.Weights) {
		digits := sum.Values[c] - origin
		for i, stride := range strides {
			combinations[c].Values = append(combinations[c].Values, int64(lowest[i]+digits/stride))
			digits %= stride
		}
		combinations[c].Chance = figure
	}
	return combinations
}
