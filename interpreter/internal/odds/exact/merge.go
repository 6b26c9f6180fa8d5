package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A junction is where worlds wait after a split, so that those which have come to the same state go on as one.
// That is what makes the cost of several rounds follow their states, and not their histories.
type junction[W any] struct {
	site   *script.Site
	next   script.Node
	worlds []*world[W]
	index  chance.Index
	bytes  int // of the worlds themselves
	kept   int // bytes of the large factors that they were the first to keep
}

// wait leaves a copy of a world at the junction of a site.
func (e *engine[W]) wait(site *script.Site, next script.Node, w *world[W]) {
	byPath := func(j *junction[W], path []int32) int { return slices.Compare(j.site.Path, path) }
	at, found := slices.BinarySearchFunc(e.waiting, site.Path, byPath)
	if !found {
		e.waiting = slices.Insert(e.waiting, at, &junction[W]{site: site, next: next})
	}
	j := e.waiting[at]
	later := site.Later
	later.Include(site.Line.Effects)
	e.simplify(w, later)
	e.budget.Spend(6 * len(w.state))
	i, isNew := j.index.Number(chance.HashOf(w.state), func(i int) bool { return w.equals(j.worlds[i]) })
	if isNew {
		j.worlds = append(j.worlds, &world[W]{})
		j.worlds[i].splitFrom(w)
		bytes := 16*len(w.state) + 8*len(w.loose) + 200
		j.bytes += bytes
		e.budget.Hold(bytes)
		j.kept += e.keep(w)
	}
	e.numbers.Add(&j.worlds[i].weight, &w.weight)
	j.worlds[i].scattered = include(slices.Clone(j.worlds[i].scattered), w.scattered...)
	// Merging only saves work, so a junction that has grown large may as well be emptied.
	if e.budget.isCrowded() && j.bytes+j.kept > e.budget.MostMemory/64 {
		e.runJunction(at)
	}
}

// keep counts the large factors that a waiting world keeps in memory, and gives what that added.
// The small ones are counted as they are made.
func (e *engine[W]) keep(w *world[W]) (bytes int) {
	for _, f := range w.largeFactors() {
		if f.waiters == 0 {
			bytes += e.bytesOf(f.table)
		}
		f.waiters++
	}
	e.budget.keep(bytes)
	return bytes
}

// letGo undoes [engine.keep].
func (e *engine[W]) letGo(w *world[W]) {
	for _, f := range w.largeFactors() {
		f.waiters--
		if f.waiters == 0 {
			e.budget.keep(-e.bytesOf(f.table))
		}
	}
}

func (w *world[W]) largeFactors() []*factor[W] {
	return slices.DeleteFunc(w.factors(), func(f *factor[W]) bool { return f.size() <= largestRemembered })
}

func (w *world[W]) equals(other *world[W]) bool {
	return slices.Equal(w.state, other.state) && slices.Equal(w.loose, other.loose)
}

// simplify clears away what tells worlds apart to no purpose: dead cells, and certain changes that are still deferred.
func (e *engine[W]) simplify(w *world[W], later program.Effects) {
	w.loose = slices.DeleteFunc(w.loose, func(f *factor[W]) bool {
		c := f.columns[0]
		if f.size() > 1 || e.isScore(c) || w.state[c.cell] <= lastMark {
			return false
		}
		w.state[c.cell] = e.board.Cells[c.cell].Apply(w.state[c.cell], f.values[0])
		return true
	})
	for cell, value := range w.state {
		info := &e.board.Cells[cell]
		a := info.Attribute
		if a != nil && (a.Local || a.ID == program.HitsTaken) && !later.Reads.Has(a.ID) && value > lastMark {
			w.state[cell] = info.Start
		}
	}
	if w.state[board.Struck.Of(program.Attacking)] == 0 && w.state[board.Struck.Of(program.Defending)] == 0 {
		w.state[board.TwinsListed] = 0
	}
}

// runWaiting plays on from each junction in turn. Worlds only come to later ones, so each is full by then.
func (e *engine[W]) runWaiting() {
	for len(e.waiting) > 0 {
		e.runJunction(0)
	}
}

func (e *engine[W]) runJunction(at int) {
	j := e.waiting[at]
	e.waiting = slices.Delete(e.waiting, at, at+1)
	e.budget.suspect(tie{by: j.site.Line, in: j.site.Line}, float64(len(j.worlds)))
	for i, w := range j.worlds {
		e.letGo(w)
		e.run(j.next, w)
		j.worlds[i] = nil
		e.budget.Hold(-j.bytes / len(j.worlds))
	}
}
