package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// isLive reports whether some later rules may read a cell.
func (e *engine[W]) isLive(cell board.Cell, later program.Effects) bool {
	attribute := e.board.Cells[cell].Attribute
	return attribute != nil && later.Reads.Has(attribute.ID)
}

// defers reports whether a step's change to a cell is only noted, without looking the cell up. That is sound for a
// latch or a counter, whose changes give the same result in any order, so long as they are gathered before it is read.
// A team's own cell that will be read is changed at once: it is in the team's factor anyway.
func (r *reader[W]) defers(cell board.Cell) bool {
	e := r.engine
	switch info := &e.board.Cells[cell]; {
	case info.Update == program.Overwrite:
		return false
	case !e.isLive(cell, r.site.Later):
		return true
	default:
		return info.Team == program.None && e.probedBy[cell] != e.readers
	}
}

// Read implements [explore.Reader] for a memo. Nothing is remembered of a scattered cell, so that matches no entry.
func (w *world[W]) Read(cell board.Cell, _ *program.Line) program.Value {
	if slices.Contains(w.scattered, cell) {
		return firstMark // which no factor has
	}
	return w.state[cell]
}

// gather makes the deferred changes to a cell that a node reads. That joins every factor that has some.
// But if the reader comes late, as the report does, most of their columns can be retired first.
func (e *engine[W]) gather(w *world[W], cell board.Cell, site *script.Site) {
	later := site.Later
	later.Include(site.Line.Effects)
	e.retire(w, later, site.Counting)
	factors := slices.DeleteFunc(w.factors(), func(f *factor[W]) bool { return f.find(cell) < 0 })
	joined := table[W]{weights: []W{e.one}}
	if !isMark(w.state[cell]) {
		joined.columns = []column{{cell, true}}
		joined.values = []program.Value{w.state[cell]}
	}
	e.budget.Spend(len(w.state) + 20*len(w.loose))
	for _, f := range factors {
		e.budget.suspect(tie{by: site.Line, in: site.Line}, float64(joined.size()*f.size()))
		joined = e.join(joined, f.table)
	}
	w.dropLoose(factors)
	w.install(e.updateTo(joined))
	w.scattered = slices.DeleteFunc(slices.Clone(w.scattered), func(other board.Cell) bool { return other == cell })
}
