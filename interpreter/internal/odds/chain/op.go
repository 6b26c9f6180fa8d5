package chain

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An op is some work on the variables, which is remembered by those that it has ever touched.
type op[W any] struct {
	run func()
	// probes says that it asks the other side by probes. To remember it by that side's variables would undo their use.
	probes bool
	// delegates says that it just runs other ops, and so is worth remembering only where it is a mixture.
	delegates bool

	cells       []board.Cell // that it has read or changed
	needs       []board.Cell // those of them that it cannot work on unless they are certain
	coordinates coordinates
	uses        []usage // by variable
	memory[W]
}

// memory is what an op has done since it last touched a new cell.
type memory[W any] struct {
	before  chance.Tuples
	results []result // by those
	afters  []program.Value
	context chance.Tuples
	kernels []*kernel[W] // by those
}

// A result is what an op did from some values of its cells. It has no pointers, as there are very many.
type result struct {
	after  int32 // 1 more than where the values of its cells start in the afters, or else 0 or idle
	earned int32 // as an index into the engine's earnings
}

const idle = -1

// A usage says which of an op's lists a variable is in.
type usage uint8

const (
	touched usage = 1 << iota
	needed
)

// note notes that an op uses a variable.
func (e *engine[W]) note(o *op[W], cell board.Cell, use usage) {
	if o.uses == nil {
		o.uses = make([]usage, len(e.state))
	}
	fresh := use &^ o.uses[cell]
	o.uses[cell] |= use
	if fresh&touched != 0 {
		o.cells = include(slices.Clone(o.cells), cell)
		o.coordinates |= e.coordinateOf[cell]
		o.memory = memory[W]{}
	}
	if fresh&needed != 0 {
		o.needs = append(o.needs, cell)
	}
}

// apply does an op, from memory if it can.
func (e *engine[W]) apply(o *op[W]) {
	e.budget.Work += 40
	if known := e.remembered(o, e.state); known == nil || known.after == 0 {
		e.workOut(o)
	} else {
		if known.after != idle {
			for i, cell := range o.cells {
				e.state[cell] = o.afters[int(known.after)-1+i]
			}
		}
		e.use(o.coordinates)
		e.earned = e.plus(e.earned, known.earned)
	}
	if o.coordinates&bothSides == bothSides {
		e.station.first.stopsFor |= bothSides
	}
	if e.op != nil && e.op != o {
		for _, cell := range o.cells {
			e.note(e.op, cell, touched)
		}
	}
}

// remembered gives the place for an op's result from a state, or nil if that is not to be remembered.
func (e *engine[W]) remembered(o *op[W], state []program.Value) *result {
	if o.probes || o.delegates && e.markAmong(o.needs, state) == 0 {
		return nil
	}
	number, isNew := o.before.Number(e.valuesOf(o.cells, state))
	if isNew {
		o.results = append(chance.WithRoom(o.results, 1), result{})
	}
	return &o.results[number]
}

// valuesOf gives the values of some variables. They last until the next call.
func (e *engine[W]) valuesOf(cells []board.Cell, state []program.Value) []program.Value {
	e.key = e.key[:0]
	for _, cell := range cells {
		e.key = append(e.key, state[cell])
	}
	return e.key
}

// markAmong gives the first mark that some variables hold, or 0.
func (*engine[W]) markAmong(cells []board.Cell, state []program.Value) program.Value {
	for _, cell := range cells {
		if isMark(state[cell]) {
			return state[cell]
		}
	}
	return 0
}

// workOut does an op that is not in its memory. If it turns out to need a variable that is uncertain, it starts again.
func (e *engine[W]) workOut(o *op[W]) {
	outer := e.op
	earned := e.earned
	before := e.save()
	for {
		e.op = o
		e.earned = 0
		var err error
		if mark := e.markAmong(o.needs, e.state); mark != 0 {
			e.mix(o, e.factorOf(mark))
		} else {
			err = machine.Catch(o.run)
		}
		if err == nil {
			break
		}
		if !errors.Is(err, errUncertain) {
			machine.Halt(err)
		}
		e.sweep = nil
		e.hidden = 0
		copy(e.state, before)
	}
	if place := e.remembered(o, before); place != nil {
		*place = result{idle, e.earned}
		e.budget.Hold(40 + 12*len(o.cells))
		if !slices.Equal(e.state, before) {
			place.after = 1 + int32(len(o.afters))
			o.afters = append(chance.WithRoom(o.afters, len(o.cells)), e.valuesOf(o.cells, e.state)...)
			e.budget.Hold(12 * len(o.cells))
		}
	}
	e.budget.Spend(400)
	e.release(before)
	e.op = outer
	e.earned = e.plus(earned, e.earned)
}

// save gives a copy of the variables, which lasts until it is released.
func (e *engine[W]) save() []program.Value {
	last := len(e.spare) - 1
	if last < 0 {
		return slices.Clone(e.state)
	}
	saved := e.spare[last]
	e.spare = e.spare[:last]
	copy(saved, e.state)
	return saved
}

func (e *engine[W]) release(saved []program.Value) { e.spare = append(e.spare, saved) }

// A kernel is a matrix: what an op does to each term of some factors, all else being the same.
// Mixing the saves for each number of hits is the inner loop of a long fight, and this makes it a loop over rows.
type kernel[W any] struct {
	first   []program.Value // the values of the op's cells after the first term
	varying []board.Cell    // the cells that some other term has left otherwise
	changes bool            // some term has been changed, or has had an effect of its own on another cell
	lines   table[*kernelLine[W]]
}

// A kernelLine is the chances of a kernel's varying cells after one term.
type kernelLine[W any] struct {
	row[W]
	earned int32
}

// mix does an op for each term of a factor, and adds up the results.
func (e *engine[W]) mix(o *op[W], f *factor[W]) {
	if e.samples() {
		e.uncertain = f.cells[0]
		machine.Halt(errUndrawn)
	}
	for _, cell := range f.cells {
		e.note(o, cell, touched)
	}
	e.use(f.coordinates)
	before := e.save()
	k := e.kernelFor(o, f)
	for i := 0; i < len(f.terms); i++ {
		if k.lines.at(f.terms[i]) == nil && !e.extend(k, o, f, f.terms[i], before) {
			if k.first == nil {
				k = e.kernelFor(o, f)
			}
			i = -1
		}
	}
	e.release(before)
	var earned []W
	e.lines = e.lines[:0]
	for i, term := range f.terms {
		line := k.lines.at(term)
		e.lines = append(e.lines, line.row)
		if line.earned != 0 {
			earned = e.addEarnings(earned, e.earnings[line.earned], &f.weights[i])
		}
	}
	e.earned = e.noteEarnings(earned)
	for i, cell := range o.cells {
		if k.changes || !slices.Contains(f.cells, cell) {
			e.state[cell] = k.first[i]
		}
	}
	if k.changes {
		e.become(k.varying, e.sumOf(e.lines, f.weights))
	}
}

func (e *engine[W]) kernelFor(o *op[W], f *factor[W]) *kernel[W] {
	if o.probes {
		return &kernel[W]{}
	}
	e.use(o.coordinates)
	const hole = lastMark
	context := e.valuesOf(o.cells, e.state)
	for i, value := range context {
		if value == e.state[f.cells[0]] {
			context[i] = hole
		}
	}
	number, isNew := o.context.Number(context)
	if isNew {
		o.kernels = append(o.kernels, &kernel[W]{})
		e.budget.Hold(140 + 20*len(o.cells))
	}
	return o.kernels[number]
}

// extend adds a term's line to a kernel. It reports false if that has put the other lines out of date.
func (e *engine[W]) extend(k *kernel[W], o *op[W], f *factor[W], term int32, before []program.Value) bool {
	defer copy(e.state, before)
	cells := len(o.cells)
	e.assume(term)
	e.earned = 0
	e.apply(o)
	if len(o.cells) > cells {
		k.first = nil
		return false
	}
	if k.first == nil {
		k.first = slices.Clone(e.valuesOf(o.cells, e.state))
	}
	varied := len(k.varying)
	for i, cell := range o.cells {
		if at, known := slices.BinarySearch(k.varying, cell); !known && e.state[cell] != k.first[i] {
			k.varying = slices.Insert(slices.Clone(k.varying), at, cell)
			k.changes = k.changes || !slices.Contains(f.cells, cell)
		}
	}
	for entry := range slices.Chunk(e.entries(term), 2) {
		k.changes = k.changes || e.state[entry[0]] != entry[1]
	}
	if len(k.varying) > varied {
		k.lines = table[*kernelLine[W]]{}
	}
	line := &kernelLine[W]{e.chancesOf(k.varying), e.earned}
	e.budget.Hold(90 + k.lines.put(term, line))
	return len(k.varying) == varied
}
