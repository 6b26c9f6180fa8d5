package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// outcomes gathers what the worlds end with.
//
// In one world, a cell's last value is a sum of independent parts: its certain value, if it has one,
// and a column from each factor that owns or changes it. A latch is set if that sum is not 0.
type outcomes[W any] struct {
	*engine[W]
	reported []bool // by cell

	// Most cells end the same in every world. Until one does not, it is just compared with
	// the first world's, and one running total of weight serves them all.
	steady     []board.Cell
	firstState []program.Value
	worlds     int
	total      W

	varying  []board.Cell
	mixtures []*mixture[W] // by cell, for those that vary
	joint    mixture[W]
}

func newOutcomes[W any](e *engine[W]) *outcomes[W] {
	cells := len(e.board.Cells)
	o := &outcomes[W]{engine: e, reported: make([]bool, cells), mixtures: make([]*mixture[W], cells)}
	for _, outcome := range e.board.Reported() {
		o.reported[outcome.Cell] = true
		o.steady = append(o.steady, outcome.Cell)
	}
	return o
}

// recordAll notes how a world ends.
func (o *outcomes[W]) recordAll(w *world[W]) {
	factors := w.factors()
	o.includeParts(factors, nil)
	if o.firstState == nil {
		o.firstState = slices.Clone(w.state)
	}
	steady := o.steady[:0]
	for _, cell := range o.steady {
		if w.state[cell] != o.firstState[cell] {
			o.mixtureOf(cell)
		} else if o.mixtures[cell] == nil {
			steady = append(steady, cell)
		}
	}
	o.steady = steady
	o.record(w, o.varying)
	o.numbers.Add(&o.total, &w.weight)
	o.worlds++
	if o.options.Joint {
		for _, f := range factors {
			o.joint.include(o.partsOf(f)[len(f.columns)])
		}
		o.joint.include(o.certainMeasures(w))
		o.addTerm(&o.joint, 0, &w.weight)
	}
}

// certainMeasures gives what a world's state adds to the joint distribution, or nil if that is nothing.
func (o *outcomes[W]) certainMeasures(w *world[W]) *part[W] {
	measures := o.board.Measures
	if !slices.ContainsFunc(measures, func(cell board.Cell) bool { return w.state[cell] != 0 }) {
		return nil
	}
	t := table[W]{columns: make([]column, len(measures)), weights: []W{o.one}}
	for _, cell := range measures {
		t.values = append(t.values, w.state[cell])
	}
	return o.internPart(t)
}

// mixtureOf gives the mixture of a cell, which from now on is not steady.
func (o *outcomes[W]) mixtureOf(cell board.Cell) *mixture[W] {
	if o.mixtures[cell] == nil {
		o.mixtures[cell] = &mixture[W]{}
		o.varying = append(o.varying, cell)
		if o.worlds > 0 {
			o.addTerm(o.mixtures[cell], o.addend(cell, o.firstState[cell]), &o.total)
		}
	}
	return o.mixtures[cell]
}

// includeParts readies what some factors add to their cells, or to just those that are marked, for [outcomes.record].
func (o *outcomes[W]) includeParts(factors []*factor[W], only []bool) {
	o.budget.Spend(len(o.reported) + 100*len(factors))
	for _, f := range factors {
		for i, part := range o.partsOf(f)[:len(f.columns)] {
			if cell := f.columns[i].cell; part != nil && (only == nil || only[cell]) {
				o.mixtureOf(cell).include(part)
			}
		}
	}
}

// record notes the last values of some cells that vary, unless they are on record already.
func (o *outcomes[W]) record(w *world[W], cells []board.Cell) {
	o.budget.Spend(len(cells) * (30 + o.numbers.Cost(&w.weight, &o.one)))
	for _, cell := range cells {
		if value := w.state[cell]; isMark(value) {
			o.addTerm(o.mixtures[cell], 0, &w.weight)
		} else if value != recorded {
			o.addTerm(o.mixtures[cell], o.addend(cell, value), &w.weight)
		}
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
		if o.reported[c.cell] {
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
	t := o.newTable(make([]column, len(cells)))
	row := make([]program.Value, len(cells))
	t.expect(f.size(), &f.weights[0], &o.one)
	for r := range f.size() {
		for i, cell := range cells {
			if at := f.find(cell); at >= 0 {
				row[i] = f.at(r, at)
				if f.columns[at].owned {
					row[i] = o.addend(cell, row[i])
				}
			}
		}
		t.add(row, &f.weights[r], &o.one)
	}
	return o.internPart(t.finish())
}

func (o *outcomes[W]) odds() *chance.Odds {
	o.budget.Done = 1
	odds := &chance.Odds{Cells: make([]chance.Distribution, len(o.board.Cells))}
	certain := map[program.Value]chance.Distribution{}
	for _, cell := range o.steady {
		value := o.firstState[cell]
		if _, known := certain[value]; !known {
			certain[value] = chance.Certain(o.numbers, value)
		}
		odds.Cells[cell] = certain[value]
	}
	for _, cell := range o.varying {
		odds.Cells[cell] = o.distribution(cell)
	}
	if o.options.Joint {
		odds.Joint = o.combinations(odds)
	}
	return odds
}

func (o *outcomes[W]) distribution(cell board.Cell) chance.Distribution {
	sum := o.sum(o.mixtures[cell], []program.Value{1})
	defer o.calculator.Recycle(sum)
	if info := &o.board.Cells[cell]; info.Update == program.Latch {
		sum = sum.Map(o.numbers, func(sets program.Value) program.Value { return info.Apply(info.Start, sets) })
	}
	return sum.Distribution(o.numbers)
}

// farthestJoint keeps the number that stands for a combination, and every sum on the way to it, inside 64 bits.
const farthestJoint = 1 << 60

// combinations sums the joint distribution as one number, with a digit for each measure.
// Each digit has room for just the values that its measure is known to take.
func (o *outcomes[W]) combinations(odds *chance.Odds) []chance.Combination {
	measures := o.board.Measures
	strides := make([]program.Value, len(measures))
	lowest := make([]program.Value, len(measures))
	var stride, origin program.Value = 1, 0
	reach := 0.0
	for i, cell := range slices.Backward(measures) {
		values := odds.Cells[cell].Values
		span := values[len(values)-1] - values[0] + 1
		reach += float64(stride) * float64(span+max(values[0], -values[0]))
		if reach > farthestJoint {
			o.budget.failJoint()
		}
		strides[i] = stride
		lowest[i] = values[0]
		origin += values[0] * stride
		stride *= span
	}
	if o.joint.reach(strides) > farthestJoint {
		o.budget.failJoint()
	}
	sum := o.sum(&o.joint, strides)
	values := sum.Values()
	combinations := make([]chance.Combination, len(values))
	flat := make([]int64, 0, len(values)*len(measures))
	for c, figure := range chance.Shares(o.numbers, sum.Weights, true) {
		digits := values[c] - origin
		for i, stride := range strides {
			flat = append(flat, int64(lowest[i]+digits/stride))
			digits %= stride
		}
		combinations[c] = chance.Combination{Values: slices.Clip(flat[c*len(measures):]), Chance: figure}
	}
	return combinations
}
