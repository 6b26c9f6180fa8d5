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
	numbered chance.Tuples   // each is cells, in ascending order, with a value after each
	joins    []*table[int32] // by the second term, and then by the first: 1 more than their join
	slots    []int32         // by term: 1 more than its place in the sum that is being made, or 0

	// Scratch space.
	entry          []program.Value
	ids, found, at []int32
	lines          []row[W]
	addends        [][]W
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

// valueIn gives the value that the entries of a term have for a cell, if they have one.
func valueIn(entries []program.Value, cell board.Cell) (value program.Value, found bool) {
	for i := 0; i < len(entries); i += 2 {
		if entries[i] == program.Value(cell) {
			return entries[i+1], true
		}
	}
	return 0, false
}

// without takes some cells out of a term.
func (e *engine[W]) without(term int32, isLeftOut func(board.Cell) bool) int32 {
	e.entry = e.entry[:0]
	for entry := range slices.Chunk(e.entries(term), 2) {
		if !isLeftOut(board.Cell(entry[0])) {
			e.entry = append(e.entry, entry...)
		}
	}
	return e.term(e.entry)
}

// surely gives the row that has just one term.
func (e *engine[W]) surely(term int32) row[W] { return row[W]{[]int32{term}, e.certain} }

func (e *engine[W]) bytesOf(r row[W]) int { return len(r.terms) * (4 + e.numbers.Bytes(&r.weights[0])) }

func (e *engine[W]) agree(a, b row[W]) bool {
	return slices.Equal(a.terms, b.terms) && e.numbers.Agree(a.weights, b.weights)
}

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
	joined = append(joined, a...)
	e.entry = joined
	e.budget.Spend(300)
	return e.term(e.entry)
}

// joinEach replaces each of some terms by its join with another.
func (e *engine[W]) joinEach(terms []int32, with int32) {
	if e.joins[with] == nil {
		e.joins[with] = &table[int32]{}
	}
	joins := e.joins[with]
	for i, term := range terms {
		joined := joins.at(term)
		if joined == 0 {
			joined = 1 + e.join(term, with)
			e.budget.Hold(joins.put(term, joined))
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
	e.ids = e.ids[:0]
	for _, term := range b.terms {
		e.ids = append(e.ids, a.terms...)
		e.joinEach(e.ids[len(e.ids)-len(a.terms):], term)
	}
	e.lines = e.lines[:0]
	for terms := range slices.Chunk(e.ids, len(a.terms)) {
		e.lines = append(e.lines, row[W]{terms, a.weights})
	}
	return e.sumOf(e.lines, b.weights)
}

// sumOf adds up some rows, each times a weight.
func (e *engine[W]) sumOf(rows []row[W], by []W) row[W] {
	terms := e.found[:0]
	places := e.at[:0]
	weights := e.addends[:0]
	slots := e.slots
	for _, r := range rows {
		for _, term := range r.terms {
			if slots[term] == 0 {
				terms = append(terms, term)
				slots[term] = int32(len(terms))
			}
			places = append(places, slots[term]-1)
		}
		weights = append(weights, r.weights)
	}
	for _, term := range terms {
		slots[term] = 0
	}
	e.found = terms
	e.at = places
	e.addends = weights
	e.budget.Spend(100 + 8*len(rows) + len(places)*(2+e.numbers.Cost(&by[0], &weights[0][0])))
	sum := row[W]{slices.Clone(terms), make([]W, len(terms))}
	e.numbers.Mix(sum.weights, places, weights, by)
	return sum
}

// gather gives the row of some terms that may repeat, adding up their weights.
func (e *engine[W]) gather(terms []int32, weights []W) row[W] {
	e.lines = append(e.lines[:0], row[W]{terms, weights})
	return e.sumOf(e.lines, e.certain)
}
