package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// isDeferred reports whether a change to a cell is only noted, without looking the cell up. That is sound for
// a latch or a counter, whose changes give the same result in any order, so long as they are gathered before it is read.
// A team's own cell that will be read is changed at once: it is in the team's factor anyway.
func (e *engine[W]) isDeferred(cell board.Cell, site *script.Site) bool {
	switch info := &e.board.Cells[cell]; {
	case info.Update == program.Overwrite:
		return false
	case info.Attribute == nil || !site.Later.Reads.Has(info.Attribute.ID):
		return true
	default:
		return info.Team == program.None && !site.Line.Effects.Reads.Has(info.Attribute.ID)
	}
}

// awaitsGathering reports whether a column holds changes to a cell that a reader needs.
func (e *engine[W]) awaitsGathering(c column, reader program.Effects) bool {
	attribute := e.board.Cells[c.cell].Attribute
	return !c.owned && attribute != nil && reader.Reads.Has(attribute.ID)
}

// gather makes the deferred changes to the cells that a node may read. That joins every factor that has some.
// But if the reader comes late, as the report does, most of their columns have been retired by then.
func (e *engine[W]) gather(w *world[W], site *script.Site) {
	if !w.defers || !site.Line.Effects.Reads.Meets(e.sharedTotals) {
		return
	}
	later, retired := site.Later, false
	later.Include(site.Line.Effects)
	for {
		cell, found := e.nextToGather(w, site.Line.Effects)
		switch {
		case !found:
			_, w.defers = e.nextToGather(w, later)
			return
		case retired:
			e.gatherCell(w, cell, site.Line)
		default:
			e.retire(w, later, site.Counting)
			retired = true
		}
	}
}

func (e *engine[W]) nextToGather(w *world[W], reader program.Effects) (board.Cell, bool) {
	e.budget.Spend(len(w.state) + 20*len(w.loose))
	for _, f := range w.factors() {
		if i := slices.IndexFunc(f.columns, func(c column) bool { return e.awaitsGathering(c, reader) }); i >= 0 {
			return f.columns[i].cell, true
		}
	}
	return board.NoCell, false
}

func (e *engine[W]) gatherCell(w *world[W], cell board.Cell, by *program.Line) {
	factors := slices.DeleteFunc(w.factors(), func(f *factor[W]) bool { return f.find(cell) < 0 })
	joined := table[W]{weights: []W{e.one}}
	if !isMark(w.state[cell]) {
		joined.columns, joined.values = []column{{cell, true}}, []program.Value{w.state[cell]}
	}
	for _, f := range factors {
		e.budget.suspect(tie{by: by, in: by}, float64(joined.size()*f.size()))
		joined = e.join(joined, f.table)
	}
	w.dropLoose(factors)
	w.install(e.updateTo(joined))
}

// sharedTotalsOf lists the latches and counters of platoons and of the scenario.
func sharedTotalsOf(b *board.Board) (shared program.AttributeSet) {
	for _, info := range b.Cells[:b.Shared] {
		if info.Attribute != nil && info.Update != program.Overwrite {
			shared = shared.With(info.Attribute.ID)
		}
	}
	return shared
}
