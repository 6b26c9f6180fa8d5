package exact

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/explore"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// apply runs a step once in a world.
func (e *engine[W]) apply(step *script.Step, w *world[W]) {
	e.budget.Spend(40)
	e.gather(w, &step.Site)
	memos := e.memosAt(&step.Site)
	u, found := memos.updates.Find(w.state)
	if !found {
		e.cutWhereLinesDiffer(w, &step.Site, func() { e.explorer.Transition(step) })
		r := e.newReader(w, &step.Site)
		u = e.updateFor(r, decide(r, func(state explore.State) *explore.Transition[W] {
			return e.explorer.TransitionFrom(state, step, &memos.transitions)
		}))
		if u.owner == nil || u.owner.size() <= largestRemembered {
			e.explorer.Bytes += memos.updates.Store(r.probes, u) + e.bytesOf(u)
		}
	}
	w.install(u)
	w.defers = w.defers || u.defers
	if len(u.loose) > 0 {
		e.budget.Fit(100 * len(w.loose))
	}
}

// updateFor works out the one table that replaces the factors which a step depends on or changes.
func (e *engine[W]) updateFor(r *reader[W], d *decision[*explore.Transition[W]]) *update[W] {
	written := cellsWritten(d)
	if len(written) == 0 {
		return &update[W]{}
	}
	before := e.joinFor(r, d, written)
	after, blank := e.newTable(slices.Clone(before.columns)), make([]program.Value, len(before.columns))
	for _, cell := range written {
		switch {
		case before.find(cell) >= 0:
		case e.isDeferred(cell, r.site):
			after.columns, blank = append(after.columns, column{cell, false}), append(blank, 0)
		default:
			after.columns, blank = append(after.columns, column{cell, true}), append(blank, r.world.state[cell])
		}
	}
	row := slices.Clone(blank)
	for i := range before.size() {
		copy(blank, before.row(i))
		made := d
		for !made.isMade() {
			made = made.after(blank[before.find(made.cell)])
		}
		for branch, changes := range made.answer.Changes {
			copy(row, blank)
			for _, change := range changes {
				at := after.find(change.Cell)
				row[at] = e.changed(after.columns[at], row[at], change.By)
			}
			after.add(row, &before.weights[i], &made.answer.Weights[branch])
		}
	}
	u := e.updateTo(after.finish())
	u.defers = slices.ContainsFunc(after.columns, func(c column) bool { return e.awaitsGathering(c, r.site.Later) })
	return u
}

// cellsWritten lists, in order, the cells that any of a decision's transitions changes.
func cellsWritten[W any](d *decision[*explore.Transition[W]]) []board.Cell {
	var cells []board.Cell
	d.walk(func(d *decision[*explore.Transition[W]]) {
		if !d.isMade() {
			return
		}
		for _, changes := range d.answer.Changes {
			for _, change := range changes {
				if i, listed := slices.BinarySearch(cells, change.Cell); !listed {
					cells = slices.Insert(cells, i, change.Cell)
				}
			}
		}
	})
	return cells
}

// joinFor joins the factors that a decision depends on, and those that own the cells to be written.
func (e *engine[W]) joinFor(r *reader[W], d *decision[*explore.Transition[W]], written []board.Cell) table[W] {
	var factors []*factor[W]
	rows := 1.0
	include := func(cell board.Cell) {
		if f := r.world.owners[cell]; isMark(r.probe(cell)) && !slices.Contains(factors, f) {
			factors, rows = append(factors, f), rows*float64(f.size())
		}
	}
	for _, cell := range written {
		if !e.isDeferred(cell, r.site) {
			include(cell)
		}
	}
	d.walk(func(d *decision[*explore.Transition[W]]) {
		if !d.isMade() {
			include(d.cell)
		}
	})
	if len(factors) == 0 {
		return table[W]{weights: []W{e.one}}
	}
	// Any large factor was made by the steps that joined factors, or gave one a new cell.
	if rows > e.budget.worstCases && (len(factors) > 1 || slices.ContainsFunc(written, func(cell board.Cell) bool {
		return !e.isDeferred(cell, r.site) && factors[0].find(cell) < 0
	})) {
		e.budget.suspect(tie{by: cmp.Or(d.readsMost(), r.site.Line), in: r.site.Line}, rows)
	}
	joined := factors[0].table
	for _, f := range factors[1:] {
		joined = e.join(joined, f.table)
	}
	return joined
}
