package chain

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
)

func TestTreesAreAMapThatCountsItsMemory(t *testing.T) {
	type edge struct{ parent, answer int32 }
	const parents, answers = 60, 100
	random := rand.New(rand.NewPCG(1, 1))
	var got trees
	var allowed budget.Budget
	want := map[edge]node{}
	for i := range int32(5000) {
		// An answer may be the number of an uncertain side, which is negative.
		key := edge{1 + random.Int32N(parents), random.Int32N(answers) - answers/2}
		child := got.child(key.parent, key.answer, &allowed)
		if *child != want[key] {
			t.Fatalf("the child at %v is %v, not %v", key, *child, want[key])
		}
		*child = node{kind: leaf, number: i}
		want[key] = *child
	}
	for parent := int32(1); parent <= parents+1; parent++ {
		for answer := int32(-answers); answer <= answers; answer++ {
			key := edge{parent, answer}
			if found := got.slot(parent, answer).node; found != want[key] {
				t.Fatalf("the slot at %v has %v, not %v", key, found, want[key])
			}
		}
	}
	if got.size != len(want) || 2*got.size > len(got.slots) {
		t.Errorf("%d children are counted as %d, in %d slots", len(want), got.size, len(got.slots))
	}
	if bytes := len(got.slots) * int(unsafe.Sizeof(slot{})); allowed.Held != bytes {
		t.Errorf("it counted %d bytes, not %d", allowed.Held, bytes)
	}
}
