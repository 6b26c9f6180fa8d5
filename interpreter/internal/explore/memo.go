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
	value  program.Value // that leads here from the node above
	cell   board.Cell    // to read next, if there is a child
	known  bool
	result T

	// The first few children are a list, which is quicker than a map.
	child, sibling *Memo[T]
	more           map[program.Value]*Memo[T]
	by             *program.Line
}

const (
	memoBytes   = 64 // about what one node takes
	fewChildren = 6
)

func (m *Memo[T]) follow(value program.Value) *Memo[T] {
	for child := m.child; child != nil; child = child.sibling {
		if child.value == value {
			return child
		}
	}
	return m.more[value]
}

// Find looks for the result in a state that has a value for every cell.
func (m *Memo[T]) Find(state []program.Value) (result T, found bool) {
	for m.child != nil {
		if m = m.follow(state[m.cell]); m == nil {
			return result, false
		}
	}
	return m.result, m.known
}

// Recall is like Find, for a state that has to be asked.
func (m *Memo[T]) Recall(state Reader) (result T, found bool) {
	for m.child != nil {
		if m = m.follow(state.Read(m.cell, m.by)); m == nil {
			return result, false
		}
	}
	return m.result, m.known
}

// Store remembers a result, and says how much memory that took.
func (m *Memo[T]) Store(reads []Read, result T) (bytes int) {
	var fresh []Memo[T]
	for i, read := range reads {
		if m.child == nil || m.cell != read.Cell {
			m.cell, m.by, m.child, m.more = read.Cell, read.By, nil, nil
		}
		next := m.follow(read.Value)
		if next == nil {
			if fresh == nil {
				fresh = make([]Memo[T], len(reads)-i)
				bytes = memoBytes * len(fresh)
			}
			next, fresh = &fresh[0], fresh[1:]
			next.value = read.Value
			m.adopt(next)
		}
		m = next
	}
	m.known, m.result, m.child, m.more = true, result, nil, nil
	return bytes
}

func (m *Memo[T]) adopt(child *Memo[T]) {
	link := &m.child
	for range fewChildren {
		if *link == nil {
			*link = child
			return
		}
		link = &(*link).sibling
	}
	if m.more == nil {
		m.more = map[program.Value]*Memo[T]{}
	}
	m.more[child.value] = child
}
