package chain

import (
	"unsafe"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
)

// A node belongs to the decision tree of a place. An inner node takes a look, and a leaf says where a leg ends.
type node struct {
	kind nodeKind
	side int8 // that is looked at or, in a leaf, that has been used; control for neither

	probe   int32 // that is asked, or 0 if the look is at the side's number
	number  int32 // of an inner node itself or, in a leaf, of the side at the end
	control int32
	earned  int32
}

type nodeKind uint8

const (
	missing nodeKind = iota
	inner
	leaf
)

// trees has the children of all inner nodes, in one table with open addressing. A built-in map takes several
// times as long, and this is the inner loop of both exact odds and sampling.
type trees struct {
	slots  []slot // at most half full
	size   int
	inners int32
}

type slot struct {
	parent, answer int32 // the parent is 0 if the slot is free
	node
}

// slot gives the slot of a child or, if there is no such child, the free one that it would take.
func (t *trees) slot(parent, answer int32) *slot {
	// Neighbouring answers get neighbouring slots, as they tend to be wanted together.
	const scatter, together = 0x9E3779B97F4A7C15, 2
	key := uint64(parent)<<32 | uint64(answer)>>together
	mask := uint64(len(t.slots) - 1)
	for at := key*scatter>>32 + uint64(answer)%(1<<together); ; at++ {
		if s := &t.slots[at&mask]; s.parent == parent && s.answer == answer || s.parent == 0 {
			return s
		}
	}
}

// child gives the place for a child. It lasts until the next call.
func (t *trees) child(parent, answer int32, allowed *budget.Budget) *node {
	if 2*t.size >= len(t.slots) {
		old := t.slots
		t.slots = make([]slot, max(256, 2*len(old)))
		allowed.Hold((len(t.slots) - len(old)) * int(unsafe.Sizeof(slot{})))
		for _, s := range old {
			if s.parent != 0 {
				*t.slot(s.parent, s.answer) = s
			}
		}
	}
	s := t.slot(parent, answer)
	if s.parent == 0 {
		t.size++
		*s = slot{parent: parent, answer: answer}
	}
	return &s.node
}
