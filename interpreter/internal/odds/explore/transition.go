package explore

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Change changes a cell, in the sense of [board.CellInfo.Apply].
type Change struct {
	Cell board.Cell
	By   program.Value
}

// Unchanged is in a transition where one of its endings leaves a cell alone.
const Unchanged program.Value = math.MinInt64

// A Transition lists the ways in which a step can end, with the chance of each. It never changes.
type Transition[W any] struct {
	Cells   []board.Cell    // that some ending changes
	Changes []program.Value // to each of those, ending after ending
	Weights []W
}

// Row gives the changes of one ending.
func (t *Transition[W]) Row(ending int) []program.Value {
	return t.Changes[ending*len(t.Cells):][:len(t.Cells)]
}

func (t *Transition[W]) swapped(swap board.Swap) *Transition[W] {
	if swap.A == nil {
		return t
	}
	cells := make([]board.Cell, len(t.Cells))
	for i, cell := range t.Cells {
		cells[i] = swap.Cell(cell)
	}
	return &Transition[W]{cells, t.Changes, t.Weights}
}

func (x *Explorer[W]) intern(t *Transition[W]) *Transition[W] {
	x.key = binary.AppendUvarint(x.key[:0], uint64(len(t.Cells)))
	for _, cell := range t.Cells {
		x.key = binary.AppendUvarint(x.key, uint64(cell))
	}
	for i := range t.Weights {
		for _, by := range t.Row(i) {
			x.key = binary.AppendVarint(x.key, int64(by))
		}
		x.key = x.numbers.AppendKey(x.key, &t.Weights[i])
	}
	known := x.transitions[string(x.key)]
	if known == nil {
		known = t
		x.transitions[string(x.key)] = t
		x.Bytes += len(x.key) + x.bytesOf(t)
	}
	return known
}

func (x *Explorer[W]) bytesOf(t *Transition[W]) int {
	return 160 + 8*len(t.Changes) + len(t.Weights)*x.numbers.Bytes(&t.Weights[0])
}

// explore finds every way in which a body can end, in a scope that has just been opened.
func (x *Explorer[W]) explore(s *scope[W], body func()) *Transition[W] {
	ends := x.newEndings()
	x.enumerate(s, nil, &x.one, body, ends)
	t := &Transition[W]{Weights: slices.Clone(ends.weights)}
	x.numbers.Reduce(t.Weights)
	for _, change := range ends.changes {
		if i, listed := slices.BinarySearch(t.Cells, change.Cell); !listed {
			t.Cells = slices.Insert(t.Cells, i, change.Cell)
		}
	}
	x.Spend(2 * len(t.Cells) * len(t.Weights))
	x.meter.Fit(8 * len(t.Cells) * len(t.Weights))
	t.Changes = slices.Repeat([]program.Value{Unchanged}, len(t.Cells)*len(t.Weights))
	for ending := range t.Weights {
		row := t.Row(ending)
		for _, change := range ends.at(ending) {
			i, _ := slices.BinarySearch(t.Cells, change.Cell)
			row[i] = change.By
		}
	}
	x.spare = append(x.spare, ends)
	return t
}
