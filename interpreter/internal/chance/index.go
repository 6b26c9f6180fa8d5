package chance

import "bytes"

// An Index numbers keys in the order in which they first come, so that weights can be gathered by key
// with no map order in the result. Most hold only a few keys, and those are searched without a map.
// The zero value is empty.
type Index struct {
	few     []byte
	fewEnds [12]int32
	many    map[string]int
	size    int
}

// Number gives a key's number, and says whether the key is new.
func (x *Index) Number(key []byte) (number int, isNew bool) {
	start := int32(0)
	for i, end := range x.fewEnds[:min(x.size, len(x.fewEnds))] {
		if bytes.Equal(x.few[start:end], key) {
			return i, false
		}
		start = end
	}
	if x.size < len(x.fewEnds) {
		if x.few == nil {
			x.few = make([]byte, 0, 32)
		}
		x.few = append(x.few, key...)
		x.fewEnds[x.size] = int32(len(x.few))
	} else if number, known := x.many[string(key)]; known {
		return number, false
	} else if x.many == nil {
		x.many = map[string]int{string(key): x.size}
	} else {
		x.many[string(key)] = x.size
	}
	x.size++
	return x.size - 1, true
}
