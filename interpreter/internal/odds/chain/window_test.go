package chain

import (
	"math/rand/v2"
	"testing"
	"unsafe"
)

// A store is a window or a table.
type store interface {
	at(number int32) int64
	put(number int32, item int64) (bytes int)
}

// holdToMap puts items in a store as their numbers spread both ways from a centre. It gives the memory they took.
func holdToMap(t *testing.T, got store, centre int32) (bytes int) {
	t.Helper()
	const puts = 150
	random := rand.New(rand.NewPCG(uint64(centre), 1))
	want := map[int32]int64{}
	for spread := range int32(puts) {
		number := centre + random.Int32N(2*spread+1) - spread
		want[number] = random.Int64()
		bytes += got.put(number, want[number])
		for asked := centre - 3*puts; asked <= centre+3*puts; asked++ {
			if got.at(asked) != want[asked] {
				t.Fatalf("after a put at %d, %d has %d, not %d", number, asked, got.at(asked), want[asked])
			}
		}
	}
	return bytes
}

// The numbers of uncertain positions are negative.
var centres = []int32{0, -1, 77, -1_000_000, 1_000_000}

func TestAWindowIsAMapThatCountsItsMemory(t *testing.T) {
	for _, centre := range centres {
		var w window[int64]
		if bytes := holdToMap(t, &w, centre); bytes != 8*len(w.items) {
			t.Errorf("around %d, it counted %d bytes for %d items", centre, bytes, len(w.items))
		}
	}
}

func TestATableIsAMapThatCountsItsMemory(t *testing.T) {
	for _, centre := range centres {
		var clustered table[int64]
		bytes := holdToMap(t, &clustered, centre)
		want := 0
		for _, cluster := range clustered.clusters.items {
			want += int(unsafe.Sizeof(cluster))
			if cluster != nil {
				want += 8 * len(cluster)
			}
		}
		if bytes != want {
			t.Errorf("around %d, it counted %d bytes, not %d", centre, bytes, want)
		}
	}
}

func TestAWindowSeldomGrowsAndStaysNearItsNumbers(t *testing.T) {
	const first, count = 1_000_000, 10_000
	for _, step := range []int32{1, -1} {
		var w window[int64]
		growths := 0
		for i := range int32(count) {
			if w.put(first+i*step, 1) > 0 {
				growths++
			}
		}
		if growths > 30 || len(w.items) > 2*count {
			t.Errorf("by steps of %d, it grew %d times, to %d items", step, growths, len(w.items))
		}
	}
}

func TestATableHasNoRoomBetweenItsClusters(t *testing.T) {
	const far = 100_000
	var clustered table[int64]
	bytes := clustered.put(0, 1) + clustered.put(far, 2)
	if asWindow := 8 * far; bytes > asWindow/10 {
		t.Errorf("two items take %d bytes", bytes)
	}
}
