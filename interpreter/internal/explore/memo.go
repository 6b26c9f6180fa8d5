package explore

import (
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A Read is the first look that some work took at a cell.
type Read struct {
	Cell  board.Cell
	Value program.Value
	By    *program.Line
}

// A Memo remembers the results of a piece of work by what it read. The work is a function of those
// values, so they also decide which cell it reads next, and the memo is a decision tree.
// The zero value is empty.
type Memo[T any] struct {
	known  bool
	cell   board.Cell // the next to read, if there are branches
	result T

	branches []branch[T]
	more     map[program.Value]*Memo[T]
	by       *program.Line
}

type branch[T any] struct {
	value program.Value
	next  *Memo[T]
}

// memoBytes is about what one node of a memo takes.
const memoBytes = 112

// fewBranches is how many are searched in turn, which beats a map.
const fewBranches = 6

func (m *Memo[T]) follow(value program.Value) *Memo[T] {
	for _, branch := range m.branches {
		if branch.value == value {
			return branch.next
		}
	}
	return m.more[value]
}

// Find looks for the result in a state that has a value for every cell.
func (m *Memo[T]) Find(state []program.Value) (result T, found bool) {
	for m.branches != nil {
		if m = m.follow(state[m.cell]); m == nil {
			return result, false
		}
	}
	return m.result, m.known
}

// Recall is like Find, for a state that has to be asked.
func (m *Memo[T]) Recall(state State) (result T, found bool) {
	for m.branches != nil {
		if m = m.follow(state.Read(m.cell, m.by)); m == nil {
			return result, false
		}
	}
	return m.result, m.known
}

// Store remembers a result, and says how much memory that took.
func (m *Memo[T]) Store(reads []Read, result T) (bytes int) {
	for _, read := range reads {
		if m.branches == nil || m.cell != read.Cell {
			*m = Memo[T]{cell: read.Cell, by: read.By}
		}
		next := m.follow(read.Value)
		if next == nil {
			next = m.grow(read.Value)
			bytes += memoBytes
		}
		m = next
	}
	*m = Memo[T]{known: true, result: result}
	return bytes
}

func (m *Memo[T]) grow(value program.Value) *Memo[T] {
	next := &Memo[T]{}
	if len(m.branches) < fewBranches {
		m.branches = append(m.branches, branch[T]{value, next})
		return next
	}
	if m.more == nil {
		m.more = map[program.Value]*Memo[T]{}
	}
	m.more[value] = next
	return next
}
