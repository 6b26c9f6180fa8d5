package exact

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// apply runs a step once in a world.
func (e *engine[W]) apply(step *script.Step, w *world[W]) {
	e.budget.Spend(40)
	memos := e.memosAt(&step.Site)
	u, found := memos.updates.Find(w.state)
	if found && len(w.scattered) > 0 {
		u, found = memos.updates.Recall(w)
	}
	if !found {
		r, d := e.decideStep(step, w)
		u = e.updateFor(r, d)
		if u.owner == nil || u.owner.size() <= largestRemembered {
			e.explorer.Bytes += memos.updates.Store(r.probes, u) + 200*(1+len(u.loose)) + 16*len(u.settings)
		}
	}
	w.install(u)
	if len(u.scattered) > 0 {
		w.scattered = include(slices.Clone(w.scattered), u.scattered...)
	}
	if len(u.loose) > 0 {
		e.budget.Fit(100 * len(w.loose))
	}
}

func (e *engine[W]) decideStep(step *script.Step, w *world[W]) (*reader[W], *decision[*explore.Transition[W]]) {
	e.cutWhereLinesDiffer(w, &step.Task, step.Run)
	r := e.newReader(w, &step.Site)
	return r, decide(r, func(state explore.State) *explore.Transition[W] { return e.explorer.Transition(step, state) })
}

// updateFor works out the one table that replaces the factors which a step depends on or changes.
func (e *engine[W]) updateFor(r *reader[W], d *decision[*explore.Transition[W]]) *update[W] {
	var written []board.Cell
	d.walk(func(d *decision[*explore.Transition[W]]) {
		if d.isMade() {
			written = include(written, d.answer.Cells...)
		}
	})
	if len(written) == 0 {
		return &update[W]{}
	}
	before := e.joinFor(r, d, written)
	columns := slices.Clip(before.columns)
	blank := make([]program.Value, len(columns), len(columns)+len(written))
	var scattered []board.Cell
	for _, cell := range written {
		if r.defers(cell) && e.isLive(cell, r.site.Later) {
			scattered = append(scattered, cell)
		}
		switch {
		case before.find(cell) >= 0:
		case r.defers(cell):
			columns = append(columns, column{cell, false})
			blank = append(blank, 0)
		default:
			columns = append(columns, column{cell, true})
			blank = append(blank, r.world.state[cell])
		}
	}
	u := e.updateTo(e.advance(before, d, columns, blank))
	u.scattered = scattered
	return u
}

// include adds cells to a list that is in ascending order, unless it has them.
func include(list []board.Cell, cells ...board.Cell) []board.Cell {
	for _, cell := range cells {
		if i, listed := slices.BinarySearch(list, cell); !listed {
			list = slices.Insert(list, i, cell)
		}
	}
	return list
}

// advance takes each row of a table through a step. The result has some more columns, which start as in a blank row.
func (e *engine[W]) advance(
	before table[W], d *decision[*explore.Transition[W]], columns []column, blank []program.Value,
) table[W] {
	after := e.newTable(columns)
	row := slices.Clone(blank)
	for i, c := range columns {
		e.columnOf[c.cell] = i
	}
	for i := range before.size() {
		made := d
		for !made.isMade() {
			made = made.after(before.at(i, before.find(made.cell)))
		}
		taken := made.answer
		copy(blank, before.row(i))
		after.expect(len(taken.Weights), &before.weights[i], &taken.Weights[0])
		for ending := range taken.Weights {
			copy(row, blank)
			for j, by := range taken.Row(ending) {
				if at := e.columnOf[taken.Cells[j]]; by != explore.Unchanged {
					row[at] = e.changed(columns[at], row[at], by)
				}
			}
			after.add(row, &before.weights[i], &taken.Weights[ending])
		}
	}
	return after.finish()
}

// joinFor joins the factors that a decision depends on, and those that own the cells to be written.
func (e *engine[W]) joinFor(r *reader[W], d *decision[*explore.Transition[W]], written []board.Cell) table[W] {
	var factors []*factor[W]
	rows := 1.0
	join := func(cell board.Cell) {
		if f := r.world.owners[cell]; isMark(r.probe(cell)) && !slices.Contains(factors, f) {
			factors = append(factors, f)
			rows *= float64(f.size())
		}
	}
	for _, cell := range written {
		if !r.defers(cell) {
			join(cell)
		}
	}
	d.walk(func(d *decision[*explore.Transition[W]]) {
		if !d.isMade() {
			join(d.cell)
		}
	})
	if len(factors) == 0 {
		return table[W]{weights: []W{e.one}}
	}
	// Any large factor was made by the steps that joined factors, or gave one a new cell.
	if rows > e.budget.worstCases && (len(factors) > 1 || slices.ContainsFunc(written, func(cell board.Cell) bool {
		return !r.defers(cell) && factors[0].find(cell) < 0
	})) {
		e.budget.suspect(tie{by: cmp.Or(d.readsMost(), r.site.Line), in: r.site.Line}, rows)
	}
	joined := factors[0].table
	for _, f := range factors[1:] {
		joined = e.join(joined, f.table)
	}
	return joined
}
