package chain

import "unsafe"

// A window is a table by number that has room only from the lowest number that it holds to the highest.
// Numbers are given out as things are found, so those that one table meets tend to lie close together.
type window[T any] struct {
	first int32
	items []T
}

// at gives the item for a number, which is the zero value unless one has been put there.
func (w *window[T]) at(number int32) (item T) {
	if i := uint(number - w.first); i < uint(len(w.items)) {
		return w.items[i]
	}
	return item
}

// covers reports whether it has room for a number.
func (w *window[T]) covers(number int32) bool { return uint(number-w.first) < uint(len(w.items)) }

// slot gives the place of a number's item, and how much memory that took.
func (w *window[T]) slot(number int32) (item *T, bytes int) {
	size := int32(len(w.items))
	if size == 0 {
		w.first = number
	}
	first := w.first
	end := w.first + size
	if number < first {
		first = min(number, first-size/2)
	} else if number >= end {
		end = max(number+1, end+size/2)
	}
	if end-first > size {
		items := make([]T, end-first)
		copy(items[w.first-first:], w.items)
		w.first = first
		w.items = items
	}
	return &w.items[number-w.first], (len(w.items) - int(size)) * int(unsafe.Sizeof(w.items[0]))
}

// put puts an item in place, and gives how much memory that took.
func (w *window[T]) put(number int32, item T) (bytes int) {
	slot, bytes := w.slot(number)
	*slot = item
	return bytes
}

// A table is like a window, for numbers that come in clusters far apart. It has room only for the clusters.
type table[T any] struct{ clusters window[*[clusterSize]T] }

const (
	clusterBits = 5
	clusterSize = 1 << clusterBits
)

func (t *table[T]) at(number int32) (item T) {
	if cluster := t.clusters.at(number >> clusterBits); cluster != nil {
		return cluster[number&(clusterSize-1)]
	}
	return item
}

func (t *table[T]) put(number int32, item T) (bytes int) {
	cluster, bytes := t.clusters.slot(number >> clusterBits)
	if *cluster == nil {
		*cluster = new([clusterSize]T)
		bytes += int(unsafe.Sizeof(**cluster))
	}
	(*cluster)[number&(clusterSize-1)] = item
	return bytes
}
