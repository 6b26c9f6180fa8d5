package board

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// NoHits is the number of the empty list.
const NoHits program.Value = 0

// HitLists numbers lists of sources, so that one cell can say which hits a team has taken.
// The zero value knows only the empty list.
type HitLists struct {
	lists   []hitList
	numbers map[extension]program.Value
}

// An extension is a list and then one more source.
type extension struct{ shorter, source int32 }

type hitList struct {
	extension
	length  int
	sources []int32 // once they have been asked for
}

// With gives the number of a list with one more source.
func (h *HitLists) With(list program.Value, source int) program.Value {
	if h.lists == nil {
		h.lists = make([]hitList, 1, 64)
		h.numbers = map[extension]program.Value{}
	}
	longer := extension{int32(list), int32(source)}
	number, known := h.numbers[longer]
	if !known {
		number = program.Value(len(h.lists))
		h.lists = append(h.lists, hitList{extension: longer, length: h.lists[list].length + 1})
		h.numbers[longer] = number
	}
	return number
}

// Of gives the number of a list.
func (h *HitLists) Of(sources []int) program.Value {
	list := NoHits
	for _, source := range sources {
		list = h.With(list, source)
	}
	return list
}

// Len counts the sources on a list that is not empty.
func (h *HitLists) Len(list program.Value) int { return h.lists[list].length }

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
func (h *HitLists) Bytes() int { return 96 * len(h.lists) }
