package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// retire records the outcomes that no later rule can read or change, and drops them from their factors.
// Then a weapon that may jam, say, does not double the number of pools.
func (e *engine[W]) retire(w *world[W], later program.Effects) {
	isDone := func(cell board.Cell) bool {
		attribute := e.board.Cells[cell].Attribute
		return attribute != nil && !later.Reads.Has(attribute.ID) && !later.Writes.Has(attribute.ID)
	}
	done := make([]bool, len(w.state))
	factors := slices.DeleteFunc(w.factors(), func(f *factor[W]) bool {
		some := false
		for _, c := range f.columns {
			done[c.cell] = isDone(c.cell)
			some = some || done[c.cell]
		}
		return !some
	})
	if len(factors) == 0 {
		return
	}
	e.outcomes.includeParts(factors, done)
	e.outcomes.record(w, slices.DeleteFunc(slices.Clone(e.outcomes.varying), func(cell board.Cell) bool { return !done[cell] }))
	w.dropLoose(factors)
	for _, f := range factors {
		w.install(e.updateTo(e.regroup(f.table, func(cell board.Cell) board.Cell {
			if done[cell] {
				w.state[cell] = recorded
				return board.NoCell
			}
			return cell
		})))
	}
}
