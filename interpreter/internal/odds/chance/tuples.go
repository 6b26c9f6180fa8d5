package chance

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Tuples numbers lists of values in the order in which they first come. The zero value is empty.
type Tuples struct {
	values []program.Value // tuple after tuple
	ends   []int32
	index  Index
}

// HashOf sums up some values.
func HashOf(values []program.Value) (hash Hash) {
	for _, value := range values {
		hash = hash.With(int64(value))
	}
	return hash
}

// Number gives a tuple's number, and says whether the tuple is new.
func (t *Tuples) Number(tuple []program.Value) (number int, isNew bool) {
	number, isNew = t.index.Number(HashOf(tuple), func(i int) bool { return slices.Equal(t.At(i), tuple) })
	if isNew {
		t.values = append(WithRoom(t.values, len(tuple)), tuple...)
		t.ends = append(WithRoom(t.ends, 1), int32(len(t.values)))
	}
	return number, isNew
}

// At gives the tuple with a number. The caller must not change it.
func (t *Tuples) At(number int) []program.Value {
	if number == 0 {
		return t.values[:t.ends[0]]
	}
	return t.values[t.ends[number-1]:t.ends[number]]
}

// Len counts the tuples.
func (t *Tuples) Len() int { return len(t.ends) }

// WithRoom doubles a list that is full. Append alone grows a long one by a quarter, and so copies it five times over.
func WithRoom[T any](list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return slices.Grow(list, len(list)+more)
}
