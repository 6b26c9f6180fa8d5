package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A row lists some terms that can occur, with the chance of each. It never changes.
//
// A term is a value for each of some cells. Terms are numbered, and so is the join of any two, so the sums of a long
// fight are loops over numbers and tables, with no hashing and no look at what a term says.
type row[W any] struct {
	terms   []int32
	weights []W
}

// terms numbers terms, and adds rows up.
type terms[W any] struct {
	numbered chance.Tuples    // each is cells, in ascending order, with a value after each
	joins    []*window[int32] // by the second term, and then by the first: 1 more than their join
	slots    []int32          // by term: 1 more than its place in the sum, or 0
	sum      row[W]

	// Scratch space.
	entry []program.Value
	at    []int32
	ids   []int32
}

func (e *engine[W]) term(entries []program.Value) int32 {
	number, isNew := e.numbered.Number(entries)
	if isNew {
		e.joins = append(chance.WithRoom(e.joins, 1), nil)
		e.slots = append(chance.WithRoom(e.slots, 1), 0)
		e.budget.Hold(48 + 12*len(entries))
	}
	return int32(number)
}

func (e *engine[W]) entries(term int32) []program.Value { return e.numbered.At(int(term)) }

// surely gives the row that has just one term.
func (e *engine[W]) surely(term int32) row[W] { return row[W]{[]int32{term}, e.certain} }

func (e *engine[W]) bytesOf(r row[W]) int { return len(r.terms) * (4 + e.numbers.Bytes(&r.weights[0])) }

// join puts two terms together. Where both have a cell, censuses and counters add up, and otherwise the second wins.
func (e *engine[W]) join(first, second int32) int32 {
	a := e.entries(first)
	b := e.entries(second)
	joined := e.entry[:0]
	for ; len(b) > 0; b = b[2:] {
		for ; len(a) > 0 && a[0] < b[0]; a = a[2:] {
			joined = append(joined, a[:2]...)
		}
		value := b[1]
		if len(a) > 0 && a[0] == b[0] {
			if info := &e.board.Cells[b[0]]; info.Role == board.Census {
				value = e.Union(a[1], value)
			} else if info.Update == program.Counter {
				value += a[1]
			}
			a = a[2:]
		}
		joined = append(joined, b[0], value)
	}
	e.entry = append(joined, a...)
	e.budget.Spend(300)
	return e.term(e.entry)
}

// joinEach replaces each of some terms by its join with another.
func (e *engine[W]) joinEach(terms []int32, with int32) {
	if e.joins[with] == nil {
		e.joins[with] = &window[int32]{}
	}
	table := e.joins[with]
	for i, term := range terms {
		joined := table.at(term)
		if joined == 0 {
			joined = 1 + e.join(term, with)
			e.budget.Hold(4 * table.put(term, joined))
		}
		terms[i] = joined - 1
	}
	e.budget.Spend(2 * len(terms))
}

// product gives the joint chances of two independent rows. The first may be empty, for nothing.
func (e *engine[W]) product(a, b row[W]) row[W] {
	if a.terms == nil {
		return b
	}
	for i, term := range b.terms {
		e.ids = append(e.ids[:0], a.terms...)
		e.joinEach(e.ids, term)
		e.add(row[W]{e.ids, a.weights}, &b.weights[i])
	}
	return e.total()
}

// add adds a row times a weight to the sum. Only one sum is made at a time.
func (e *engine[W]) add(r row[W], weight *W) {
	e.at = slices.Grow(e.at[:0], len(r.terms))
	places := e.at[:len(r.terms)]
	for i, term := range r.terms {
		if e.slots[term] == 0 {
			var zero W
			e.sum.terms = append(e.sum.terms, term)
			e.sum.weights = append(e.sum.weights, zero)
			e.slots[term] = int32(len(e.sum.terms))
		}
		places[i] = e.slots[term] - 1
	}
	e.budget.Spend(10 + len(places)*(2+e.numbers.Cost(weight, &r.weights[0])))
	e.numbers.Scatter(e.sum.weights, places, r.weights, weight)
}

// total gives the sum, and starts another.
func (e *engine[W]) total() row[W] {
	for _, term := range e.sum.terms {
		e.slots[term] = 0
	}
	total := row[W]{slices.Clone(e.sum.terms), slices.Clone(e.sum.weights)}
	e.sum = row[W]{e.sum.terms[:0], e.sum.weights[:0]}
	return total
}
