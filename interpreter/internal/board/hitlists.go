package board

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// NoHits is the number of the empty list.
const NoHits program.Value = 0

// HitLists numbers lists of sources, so that one cell can say which hits a team has taken.
// The zero value knows only the empty list.
type HitLists struct {
	lists []hitList
}

type hitList struct {
	shorter, source int32 // the list is a shorter one and then a source
	longer, sibling int32 // the first list that extends this one, and the next that extends the shorter
	sources         []int32
}

// With gives the number of a list with one more source.
func (h *HitLists) With(list program.Value, source int) program.Value {
	if h.lists == nil {
		h.lists = make([]hitList, 1, 64)
	}
	first := h.lists[list].longer
	for next := first; next != 0; next = h.lists[next].sibling {
		if h.lists[next].source == int32(source) {
			return program.Value(next)
		}
	}
	h.lists[list].longer = int32(len(h.lists))
	h.lists = append(h.lists, hitList{shorter: int32(list), source: int32(source), sibling: first})
	return program.Value(len(h.lists) - 1)
}

// Sources gives the sources on a list. The caller must not change them.
func (h *HitLists) Sources(list program.Value) []int32 {
	if list == NoHits {
		return nil
	}
	if known := h.lists[list].sources; known != nil {
		return known
	}
	var sources []int32
	for at := int32(list); at != 0; at = h.lists[at].shorter {
		sources = append(sources, h.lists[at].source)
	}
	slices.Reverse(sources)
	h.lists[list].sources = sources
	return sources
}

// Bytes is about how much memory the lists take.
func (h *HitLists) Bytes() int { return 64 * len(h.lists) }
