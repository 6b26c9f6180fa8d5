package explore

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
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
	// Most nodes have one child. Any others are in a hash table.
	child *Memo[T]
	more  *children[T]
	by    *program.Line
}

// children is a table with open addressing, at most half full.
type children[T any] struct {
	slots []childSlot[T]
	size  int
}

type childSlot[T any] struct {
	value program.Value
	node  *Memo[T]
}

const memoBytes = 48 // about what one node takes

func (c *children[T]) slot(value program.Value) *childSlot[T] {
	mask := uint64(len(c.slots) - 1)
	for at := uint64(chance.Hash(0).With(int64(value))) >> 32; ; at++ {
		if s := &c.slots[at&mask]; s.node == nil || s.value == value {
			return s
		}
	}
}

func (c *children[T]) add(node *Memo[T]) {
	c.size++
	if 2*c.size > len(c.slots) {
		old := c.slots
		c.slots = make([]childSlot[T], max(2, 2*len(old)))
		for _, s := range old {
			if s.node != nil {
				*c.slot(s.value) = s
			}
		}
	}
	*c.slot(node.value) = childSlot[T]{node.value, node}
}

func (m *Memo[T]) follow(value program.Value) *Memo[T] {
	if m.child.value == value {
		return m.child
	}
	if m.more == nil {
		return nil
	}
	return m.more.slot(value).node
}

// Find looks for the result in a state that has a value for every cell.
func (m *Memo[T]) Find(state []program.Value) (result T, found bool) {
	for m.child != nil {
		m = m.follow(state[m.cell])
		if m == nil {
			return result, false
		}
	}
	return m.result, m.known
}

// Recall is like Find, for a state that has to be asked.
func (m *Memo[T]) Recall(state Reader) (result T, found bool) {
	for m.child != nil {
		m = m.follow(state.Read(m.cell, m.by))
		if m == nil {
			return result, false
		}
	}
	return m.result, m.known
}

// Store remembers a result, and says how much memory that took.
func (m *Memo[T]) Store(reads []Read, result T) (bytes int) {
	for len(reads) > 0 && m.child != nil && m.cell == reads[0].Cell {
		next := m.follow(reads[0].Value)
		if next == nil {
			break
		}
		m = next
		reads = reads[1:]
	}
	fresh := make([]Memo[T], len(reads))
	for i, read := range reads {
		next := &fresh[i]
		next.value = read.Value
		if m.child == nil || m.cell != read.Cell {
			m.cell = read.Cell
			m.by = read.By
			m.child = next
			m.more = nil
			m.known = false
		} else if m.more == nil {
			m.more = &children[T]{}
		}
		if m.child != next {
			m.more.add(next)
		}
		m = next
	}
	m.known = true
	m.result = result
	m.child = nil
	m.more = nil
	return memoBytes * (1 + len(fresh))
}
