package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// retire records the outcomes that no later rule can read or change, and drops them from their factors.
// Then a weapon that may jam, say, does not double the number of pools.
func (e *engine[W]) retire(w *world[W], later program.Effects, counting bool) {
	isDone := func(cell board.Cell) bool {
		info := &e.board.Cells[cell]
		if info.Attribute == nil {
			return !counting && info.Team != program.None && cell == e.board.CellsOf[info.Team].Counted
		}
		return !later.Reads.Has(info.Attribute.ID) && !later.Writes.Has(info.Attribute.ID)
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
	if e.valuation == nil {
		e.outcomes.includeParts(factors, done)
		isInUse := func(cell board.Cell) bool { return !done[cell] }
		e.outcomes.record(w, slices.DeleteFunc(slices.Clone(e.outcomes.varying), isInUse))
	}
	w.dropLoose(factors)
	for _, f := range factors {
		e.drop(w, f, func(cell board.Cell) bool { return done[cell] }, recorded)
	}
}

// drop takes some cells out of a factor, and gives them a certain value.
func (e *engine[W]) drop(w *world[W], f *factor[W], isDropped func(board.Cell) bool, value program.Value) {
	w.install(e.updateTo(e.regroup(f.table, func(cell board.Cell) board.Cell {
		if isDropped(cell) {
			w.state[cell] = value
			return board.NoCell
		}
		return cell
	})))
}
