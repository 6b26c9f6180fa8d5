package chance

// A Hash sums up some numbers. The zero value is for none.
type Hash uint64

// With takes in another number.
func (h Hash) With(number int64) Hash {
	const goldenRatio = 0x9E3779B97F4A7C15
	return (h<<23 | h>>41 + Hash(number) + 1) * goldenRatio
}

// An Index numbers keys in the order in which they first come, so that weights can be gathered by key
// with no map order in the result. The caller keeps the keys, which is what makes it several times quicker
// than a map from strings. The zero value is empty.
type Index struct {
	slots []slot // open addressing, at most half full
	size  int
}

type slot struct {
	hash   uint32
	number int32 // 1 more than the key's, or 0 if the slot is free
}

// Number gives a key's number, and says whether the key is new. Matches says whether it is the key with a number.
func (x *Index) Number(hash Hash, matches func(number int) bool) (number int, isNew bool) {
	if 2*x.size >= len(x.slots) {
		x.grow()
	}
	short := uint32(hash >> 32)
	mask := uint32(len(x.slots) - 1)
	for at := short & mask; ; at = (at + 1) & mask {
		s := &x.slots[at]
		if s.number == 0 {
			x.size++
			*s = slot{short, int32(x.size)}
			return x.size - 1, true
		}
		if s.hash == short && matches(int(s.number-1)) {
			return int(s.number - 1), false
		}
	}
}

func (x *Index) grow() {
	old := x.slots
	x.slots = make([]slot, max(8, 4*len(old)))
	mask := uint32(len(x.slots) - 1)
	for _, s := range old {
		if s.number != 0 {
			at := s.hash & mask
			for x.slots[at].number != 0 {
				at = (at + 1) & mask
			}
			x.slots[at] = s
		}
	}
}

// Clear empties the index. It keeps its memory, unless clearing that would cost more than the keys did.
func (x *Index) Clear() {
	if len(x.slots) > 512+64*x.size {
		x.slots = nil
	}
	clear(x.slots)
	x.size = 0
}
