package program

import "math/big"

// Effects sums up what a line or a block may do, the blocks that it calls included.
type Effects struct {
	Reads, Writes AttributeSet
	Allocates     bool
	Places        bool
	ReadsHits     bool
	Loops         bool
	// Size counts the expressions and lines that one run may visit, with each loop taken once.
	Size int64
}

// Include adds what another part may do.
func (e *Effects) Include(part Effects) {
	const largest = 1 << 40
	e.Reads = e.Reads.Union(part.Reads)
	e.Writes = e.Writes.Union(part.Writes)
	e.Allocates = e.Allocates || part.Allocates
	e.Places = e.Places || part.Places
	e.ReadsHits = e.ReadsHits || part.ReadsHits
	e.Loops = e.Loops || part.Loops
	e.Size = min(e.Size+part.Size, largest)
}

// An AttributeSet is an immutable set of attribute IDs. The zero value is empty.
type AttributeSet struct{ bits *big.Int }

// Has reports whether the set holds an ID.
func (s AttributeSet) Has(id int) bool { return s.bits != nil && s.bits.Bit(id) == 1 }

// With returns the set with an ID added.
func (s AttributeSet) With(id int) AttributeSet {
	if s.Has(id) {
		return s
	}
	return s.Union(AttributeSet{new(big.Int).SetBit(new(big.Int), id, 1)})
}

// Union returns the IDs that are in either set.
func (s AttributeSet) Union(other AttributeSet) AttributeSet {
	switch {
	case other.bits == nil || other.bits == s.bits:
		return s
	case s.bits == nil:
		return other
	}
	return AttributeSet{new(big.Int).Or(s.bits, other.bits)}
}
