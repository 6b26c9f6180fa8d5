package program

// Effects sums up what a line or a block may do, the blocks that it calls included.
type Effects struct {
	Reads, Writes AttributeSet
	Rolls         bool
	Scores        bool
	Aims          bool // it scores a hit on a named team
	Allocates     bool
	Chooses       bool // it leaves something to a player that best play weighs
	Places        bool
	ReadsHits     bool
	Loops         bool
	Open          bool // it contains an open-ended loop
	// Names and Compares are the ways in which it can tell teams apart without reading their state: by using a team's
	// name or sorting hits by who scored them, and by asking whether two teams or weapons are the same one.
	Names, Compares bool
	Entries         bool // it can tell the teams of one entry from those of another
	// Size counts the expressions and lines that one run may visit, with each loop taken once.
	Size int64
}

// Include adds what another part may do.
func (e *Effects) Include(part Effects) {
	const largest = 1 << 40
	e.Reads = e.Reads.Union(part.Reads)
	e.Writes = e.Writes.Union(part.Writes)
	e.Rolls = e.Rolls || part.Rolls
	e.Scores = e.Scores || part.Scores
	e.Aims = e.Aims || part.Aims
	e.Allocates = e.Allocates || part.Allocates
	e.Chooses = e.Chooses || part.Chooses
	e.Entries = e.Entries || part.Entries
	e.Places = e.Places || part.Places
	e.ReadsHits = e.ReadsHits || part.ReadsHits
	e.Loops = e.Loops || part.Loops
	e.Open = e.Open || part.Open
	e.Names = e.Names || part.Names
	e.Compares = e.Compares || part.Compares
	e.Size = min(e.Size+part.Size, largest)
}

// An AttributeSet is an immutable set of attribute IDs. The zero value is empty, and equal sets are ==.
type AttributeSet struct{ bits string }

// Has reports whether the set holds an ID.
func (s AttributeSet) Has(id int) bool { return id>>3 < len(s.bits) && s.bits[id>>3]>>(id&7)&1 == 1 }

// Meets reports whether the sets share an ID.
func (s AttributeSet) Meets(other AttributeSet) bool {
	for i := range min(len(s.bits), len(other.bits)) {
		if s.bits[i]&other.bits[i] != 0 {
			return true
		}
	}
	return false
}

// With returns the set with an ID added.
func (s AttributeSet) With(id int) AttributeSet {
	if s.Has(id) {
		return s
	}
	return s.Union(AttributeSet{string(append(make([]byte, id>>3), 1<<(id&7)))})
}

// Union returns the IDs that are in either set.
func (s AttributeSet) Union(other AttributeSet) AttributeSet {
	if len(other.bits) > len(s.bits) {
		s, other = other, s
	}
	bits := []byte(s.bits)
	for i := range len(other.bits) {
		bits[i] |= other.bits[i]
	}
	if string(bits) == s.bits {
		return s
	}
	return AttributeSet{string(bits)}
}
