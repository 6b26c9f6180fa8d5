package layer

import (
	"iter"
	"slices"
)

// slots is the order of a body's lines: a ring that holds every place where a line has ever been.
type slots struct {
	end   *slot // holds no line
	clock int
}

// A slot is a place that one or more files gave to a line.
type slot struct {
	line       *line
	authors    []*file
	gap        *gap // where it was put; nil for a block's own line
	time       int  // when it was put there
	prev, next *slot

	before, after *gap // nil until some file names them
}

// A gap is one side of a slot. Each line put there goes right beside the slot, and so passes the earlier ones.
type gap struct {
	anchor *slot
	after  bool
	newest map[*file]int // the time of the last slot that each file put there
	given  map[*line]*visits
}

// visits holds every slot that a line has had in one gap, even if it has since left.
type visits struct {
	slots  []*slot
	reader *file
	read   int // how many the reader has been through
}

// nextUnknownTo pairs a file's visits, one by one, with those of files that it cannot see.
func (v *visits) nextUnknownTo(f *file) *slot {
	if v.reader != f {
		v.reader = f
		v.read = 0
	}
	for v.read < len(v.slots) {
		v.read++
		if at := v.slots[v.read-1]; !at.knownTo(f) {
			return at
		}
	}
	return nil
}

func newSlots() *slots {
	end := &slot{}
	end.prev = end
	end.next = end
	return &slots{end: end}
}

func (s *slots) all() iter.Seq[*slot] {
	return func(yield func(*slot) bool) {
		at := s.end.next
		for at != s.end && yield(at) {
			at = at.next
		}
	}
}

func (s *slots) declare(l *line) *slot {
	at := &slot{line: l, authors: []*file{origin}}
	at.linkAfter(s.end.prev)
	return at
}

func (s *slots) beside(anchor *slot, after bool) *gap {
	side := &anchor.before
	if after {
		side = &anchor.after
	}
	if *side == nil {
		*side = &gap{anchor: anchor, after: after, newest: map[*file]int{}, given: map[*line]*visits{}}
	}
	return *side
}

// place gives a line a slot in a gap. Unrelated files that put it in the same gap
// share one slot, as long as that keeps each file's lines in the order that it gave them.
func (s *slots) place(f *file, l *line, where *gap) *slot {
	at := &slot{line: l, gap: where}
	if where.given[l] == nil {
		where.given[l] = &visits{}
	}
	duplicate := where.given[l].nextUnknownTo(f)
	switch {
	case duplicate == nil:
		s.insert(at)
	case !duplicate.passedBy(f.sees):
		at = duplicate
	case !duplicate.passedBy(duplicate.knownTo) && duplicate.before == nil && duplicate.after == nil:
		at = duplicate
		at.unlink()
		s.insert(at)
	default:
		s.insert(at)
	}
	if at != duplicate {
		where.given[l].slots = append(where.given[l].slots, at)
	}
	at.authors = append(at.authors, f)
	where.newest[f] = at.time
	return at
}

func (s *slots) insert(at *slot) {
	s.clock++
	at.time = s.clock
	if at.gap.after {
		at.linkAfter(at.gap.anchor)
	} else {
		at.linkAfter(at.gap.anchor.prev)
	}
}

func (at *slot) linkAfter(prev *slot) {
	at.prev = prev
	at.next = prev.next
	at.prev.next = at
	at.next.prev = at
}

func (at *slot) unlink() {
	at.prev.next = at.next
	at.next.prev = at.prev
}

// passedBy reports whether one of the chosen files has since put another line in the slot's gap.
func (at *slot) passedBy(chosen func(*file) bool) bool {
	for f, time := range at.gap.newest {
		if time > at.time && chosen(f) {
			return true
		}
	}
	return false
}

func (at *slot) knownTo(f *file) bool { return slices.ContainsFunc(at.authors, f.sees) }

// filledFor reports whether a file sees the slot's line in it.
func (at *slot) filledFor(f *file) bool { return at.line.existsFor(f) && at.line.slotFor(f) == at }

// placing returns the edit that holds the line in a filled slot.
func (at *slot) placing() *edit { return at.line.places.heads(everyone)[0] }
