package exact

import (
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A class is a run of sources, next to each other in the tie order, whose hits are counted together.
//
// That is sound only if no rule tells them apart, which cannot be known until the rules have run.
// So a class starts as wide as the order allows. A hit of the class is shown to each step as one whose
// source is uncertain. If the step's result ever depends on it, the class is cut there, and the work starts again.
type class[W any] struct {
	members []program.Value
	inHand  *update[W]
}

var errClassCut = errors.New("a rule told pooled sources apart")

func (e *engine[W]) classOf(members []program.Value) *class[W] {
	key := string(appendValues(e.key[:0], members))
	if e.classes[key] == nil {
		// The weights are never used, since no decision that depends on this factor is ever acted on.
		t := table[W]{columns: []column{{board.TwinInHand, true}, {board.SourceInHand, true}}, weights: make([]W, len(members))}
		for _, source := range members {
			t.values = append(t.values, program.Value(e.board.Sources[source].Twin), source)
		}
		e.classes[key] = &class[W]{members: members, inHand: e.updateTo(t)}
	}
	return e.classes[key]
}

// takeInHand makes a class the source of the hit in hand, or puts the hit down if the class is nil.
func (w *world[W]) takeInHand(c *class[W]) {
	if c == nil {
		w.state[board.TwinInHand], w.state[board.SourceInHand] = 0, 0
	} else {
		w.install(c.inHand)
	}
}

func cutWhereSourcesDiffer[T comparable, W any](e *engine[W], w *world[W], d *decision[T]) {
	cut := false
	d.walk(func(d *decision[T]) {
		if d.isMade() || d.cell != board.TwinInHand && d.cell != board.SourceInHand {
			return
		}
		f := w.owners[d.cell]
		var last *decision[T]
		for row := range f.size() {
			if next := d.after(f.at(row, f.find(d.cell))); next != nil {
				if last != nil && !next.equals(last) {
					e.startsClass[f.at(row, f.find(board.SourceInHand))], cut = true, true
				}
				last = next
			}
		}
		e.budget.cutBy = d.by
	})
	if cut {
		machine.Halt(errClassCut)
	}
}

// cutListed cuts classes as finely as a step needs that asks for the twins, or the sources, of all the hits at once.
func (e *engine[W]) cutListed(w *world[W], asked board.Cell) {
	cut := false
	for _, c := range w.classes {
		for i := 1; c != nil && i < len(c.members); i++ {
			if asked == board.SourcesListed || e.board.Sources[c.members[i]].Twin != e.board.Sources[c.members[i-1]].Twin {
				e.startsClass[c.members[i]], cut = true, true
			}
		}
	}
	if cut {
		machine.Halt(errClassCut)
	}
}
