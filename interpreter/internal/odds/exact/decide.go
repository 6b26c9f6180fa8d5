package exact

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A decision says how the answer to a question depends on the uncertain cells of a world.
// It leaves out any cell that is read but makes no difference.
type decision[T comparable] struct {
	answer T // if it is made

	cell   board.Cell
	by     *program.Line
	values []program.Value // ascending
	next   []*decision[T]
}

func (d *decision[T]) isMade() bool { return d.next == nil }

func (d *decision[T]) equals(other *decision[T]) bool {
	return d.answer == other.answer && d.cell == other.cell && slices.Equal(d.values, other.values) &&
		slices.EqualFunc(d.next, other.next, (*decision[T]).equals)
}

// after gives the rest of the decision once its cell has a value, or nil if earlier cells rule that value out.
func (d *decision[T]) after(value program.Value) *decision[T] {
	if i, possible := slices.BinarySearch(d.values, value); possible {
		return d.next[i]
	}
	return nil
}

func (d *decision[T]) walk(visit func(*decision[T])) {
	visit(d)
	for _, next := range d.next {
		next.walk(visit)
	}
}

// readsMost gives the line that reads the most cells on the way to the first answer, or nil if none is read.
func (d *decision[T]) readsMost() (most *program.Line) {
	reads := map[*program.Line]int{}
	for ; !d.isMade(); d = d.next[0] {
		reads[d.by]++
		if reads[d.by] >= reads[most] {
			most = d.by
		}
	}
	return most
}

// A reader shows a world to a question as if it were one state. It picks a value for an
// uncertain cell when that is first read, from the rows that agree with the earlier picks.
type reader[W any] struct {
	engine *engine[W]
	world  *world[W]
	site   *script.Site
	picks  []pick[W]
	tried  int // combinations
	// probes lists each cell that was looked at, with what the world's state has there.
	probes []explore.Read
	// stopsAt, if set, names the factors that are not to be picked from. The decision is then just the cell that was read.
	stopsAt func(*factor[W]) bool
}

type stop struct {
	cell board.Cell
	by   *program.Line
}

func (*stop) Error() string { return "the world must be split first" }

type pick[W any] struct {
	cell   board.Cell
	by     *program.Line
	factor *factor[W]
	values []program.Value
	rows   [][]int32 // for each value
	taken  int
}

// newReader starts a question. The last reader is used up.
func (e *engine[W]) newReader(w *world[W], site *script.Site) *reader[W] {
	if e.budget.cachesAreFull() {
		e.memos = nil
		clear(e.factors)
		e.explorer.Forget()
	}
	e.budget.at = site.Line
	e.readers++
	e.reader = reader[W]{engine: e, world: w, site: site, picks: e.reader.picks[:0], probes: e.reader.probes[:0]}
	return &e.reader
}

func (r *reader[W]) probe(cell board.Cell) program.Value {
	value := r.world.state[cell]
	if e := r.engine; e.probedBy[cell] != e.readers {
		e.probedBy[cell] = e.readers
		r.probes = append(r.probes, explore.Read{Cell: cell, Value: value})
	}
	return value
}

// AnySource implements [explore.State].
func (r *reader[W]) AnySource() program.Value {
	if source := r.probe(board.SourceInHand); !isMark(source) {
		return source
	}
	f := r.world.owners[board.SourceInHand]
	return f.at(int(r.rowsLeft(f)[0]), f.find(board.SourceInHand))
}

// rowsLeft lists the rows of a factor that agree with the picks so far.
func (r *reader[W]) rowsLeft(f *factor[W]) []int32 {
	for _, earlier := range slices.Backward(r.picks) {
		if earlier.factor == f {
			return earlier.rows[earlier.taken]
		}
	}
	rows := make([]int32, f.size())
	for row := range rows {
		rows[row] = int32(row)
	}
	return rows
}

func (r *reader[W]) Read(cell board.Cell, by *program.Line) program.Value {
	r.engine.budget.Spend(30 + 2*len(r.picks))
	if cell == board.TwinsListed || cell == board.SourcesListed {
		r.engine.cutApart(cell == board.SourcesListed, r.world.classes...) // there is no picking among all the hits at once
	}
	if slices.Contains(r.world.scattered, cell) {
		machine.Halt(&stop{cell, by})
	}
	if value := r.probe(cell); !isMark(value) {
		return value
	}
	f := r.world.owners[cell]
	if r.stopsAt != nil && r.stopsAt(f) {
		machine.Halt(&stop{cell, by})
	}
	for i := range r.picks {
		if earlier := &r.picks[i]; earlier.cell == cell {
			return earlier.values[earlier.taken]
		}
	}
	r.picks = append(r.picks, r.newPick(cell, by, f, r.rowsLeft(f)))
	return r.picks[len(r.picks)-1].values[0]
}

func (r *reader[W]) newPick(cell board.Cell, by *program.Line, f *factor[W], rows []int32) pick[W] {
	r.engine.budget.Spend(200 + 25*len(rows))
	p := pick[W]{cell: cell, by: by, factor: f}
	column := f.find(cell)
	for _, row := range rows {
		value := f.at(int(row), column)
		i, known := slices.BinarySearch(p.values, value)
		if !known {
			p.values = slices.Insert(p.values, i, value)
			p.rows = slices.Insert(p.rows, i, nil)
		}
		p.rows[i] = append(p.rows[i], row)
	}
	return p
}

// decide asks a question for each combination of the values that it reads.
func decide[T comparable, W any](r *reader[W], ask func(explore.State) T) *decision[T] {
	var from func(depth int, first T) *decision[T]
	// first is the answer with every pick from depth on at its first value.
	from = func(depth int, first T) *decision[T] {
		if depth == len(r.picks) {
			r.tried++
			r.engine.budget.Fit(r.tried * decisionBytes)
			if depth > 1 {
				r.engine.budget.suspect(tie{by: r.picks[depth-1].by, in: r.site.Line}, float64(r.tried))
			}
			return &decision[T]{answer: first}
		}
		p := r.picks[depth]
		d := &decision[T]{cell: p.cell, by: p.by, values: p.values, next: []*decision[T]{from(depth+1, first)}}
		for taken := 1; taken < len(p.values); taken++ {
			r.picks = r.picks[:depth+1]
			r.picks[depth].taken = taken
			d.next = append(d.next, from(depth+1, ask(r)))
		}
		if slices.ContainsFunc(d.next[1:], func(other *decision[T]) bool { return !other.equals(d.next[0]) }) {
			return d
		}
		return d.next[0]
	}
	var d *decision[T]
	err := machine.Catch(func() { d = from(0, ask(r)) })
	if stopped, is := errors.AsType[*stop](err); is && slices.Contains(r.world.scattered, stopped.cell) {
		r.engine.gather(r.world, stopped.cell, r.site)
		stopsAt := r.stopsAt
		r = r.engine.newReader(r.world, r.site)
		r.stopsAt = stopsAt
		return decide(r, ask)
	} else if is {
		return &decision[T]{cell: stopped.cell, by: stopped.by, next: []*decision[T]{}}
	}
	if _, isFault := errors.AsType[grammar.Diagnostics](err); isFault {
		r.cutPicked()
	}
	if err != nil {
		machine.Halt(err)
	}
	cutWhereSourcesDiffer(r.engine, r.world, d)
	return d
}

// decisionBytes is about the memory of a decision, for each of its answers.
const decisionBytes = 192
