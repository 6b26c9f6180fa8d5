package explore

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// A Change changes a cell, in the sense of [board.CellInfo.Apply].
type Change struct {
	Cell board.Cell
	By   program.Value
}

// A Transition lists the ways in which a step can end, with the chance of each.
type Transition[W any] struct {
	Changes [][]Change // each in the order of its cells
	Weights []W
}

// Transition explores one run of a step, within [Explorer.Watch]. Equal transitions are the same pointer.
func (x *Explorer[W]) Transition(step *script.Step) *Transition[W] {
	var ends endings[W]
	x.enumerate(nil, &x.one, func() { step.Run(x.Machine) }, &ends)
	x.numbers.Reduce(ends.Weights)
	return x.intern(&ends)
}

func (x *Explorer[W]) intern(ends *endings[W]) *Transition[W] {
	x.key = x.key[:0]
	for i, changes := range ends.Changes {
		x.key = x.numbers.AppendKey(appendKey(x.key, changes), &ends.Weights[i])
	}
	known := x.transitions[string(x.key)]
	if known == nil {
		known = &Transition[W]{ends.Changes, ends.Weights}
		x.transitions[string(x.key)] = known
		x.Bytes += ends.bytes
	}
	return known
}

func appendKey(key []byte, changes []Change) []byte {
	key = binary.AppendUvarint(key, uint64(len(changes)))
	for _, change := range changes {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(change.Cell)), int64(change.By))
	}
	return key
}

// endings is a transition being gathered.
type endings[W any] struct {
	Transition[W]
	index chance.Index
	bytes int
}

// A path is the choices of the run in progress. A run makes the same ones as the last, as far as they go.
type path[W any] struct {
	choices []choice[W]
	next    int
}

// A choice is among the results of a roll, or the overlays that a loop can end with.
type choice[W any] struct {
	weights  []W
	results  []program.Value
	overlays [][]Change
	taken    int
}

func (p *path[W]) atEnd() bool { return p.next == len(p.choices) }

func (p *path[W]) add(c choice[W]) { p.choices = append(p.choices, c) }

func (p *path[W]) follow() *choice[W] {
	p.next++
	return &p.choices[p.next-1]
}

// advance goes on to the next path, like an odometer, and reports whether there is one.
func (p *path[W]) advance() bool {
	for p.next = 0; len(p.choices) > 0; p.choices = p.choices[:len(p.choices)-1] {
		last := &p.choices[len(p.choices)-1]
		if last.taken++; last.taken < len(last.weights) {
			return true
		}
	}
	return false
}

// enumerate runs a body along every path, from an overlay that has a weight.
func (x *Explorer[W]) enumerate(from []Change, weight *W, body func(), ends *endings[W]) {
	outer := x.path
	x.path = path[W]{choices: outer.choices[len(outer.choices):]} // in the outer path's spare room
	for more := true; more; more = x.path.advance() {
		x.overlay = append(x.overlay[:0], from...)
		x.Machine.Forget()
		body()
		product := *weight
		for i := range x.path.choices {
			made := &x.path.choices[i]
			product = x.numbers.Product(product, made.weights[made.taken])
		}
		x.end(product, ends)
	}
	x.path = outer
}

func (x *Explorer[W]) end(weight W, ends *endings[W]) {
	x.weight = weight
	x.meter.Spend(150 + 15*len(x.overlay) + (1+len(x.path.choices))*x.numbers.Cost(&x.weight, &x.one))
	x.key = appendKey(x.key[:0], x.overlay)
	i, isNew := ends.index.Number(x.key)
	if isNew {
		var zero W
		ends.Changes, ends.Weights = append(ends.Changes, slices.Clone(x.overlay)), append(ends.Weights, zero)
		ends.bytes += 96 + 24*len(x.overlay) + x.numbers.Bytes(&x.weight)
		x.meter.Fit(2 * ends.bytes)
	}
	x.numbers.Add(&ends.Weights[i], &x.weight)
}

// fold runs a loop a turn at a time, merging the paths after each. That is sound
// because nothing but the overlay passes from one turn to the next.
func (x *Explorer[W]) fold(n int, body func(int)) Transition[W] {
	sofar := Transition[W]{[][]Change{slices.Clone(x.overlay)}, []W{x.one}}
	for turn := range n {
		var ends endings[W]
		for i, from := range sofar.Changes {
			x.enumerate(from, &sofar.Weights[i], func() { body(turn) }, &ends)
		}
		x.numbers.Align(ends.Weights)
		sofar = ends.Transition
	}
	return sofar
}
