package chance

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A Spread is the distribution of a number, or a share of one. It is immutable.
type Spread[W any] struct {
	Values  []program.Value // ascending
	Weights []W
}

// Point makes a spread with one value.
func Point[W any](value program.Value, weight W) Spread[W] {
	return Spread[W]{[]program.Value{value}, []W{weight}}
}

// Gather makes a spread from values in any order, adding up the weights of those that repeat.
func Gather[W any](numbers Arithmetic[W], values []program.Value, weights []W) Spread[W] {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	var s Spread[W]
	var zero W
	for _, i := range order {
		if len(s.Values) == 0 || s.Values[len(s.Values)-1] != values[i] {
			s.Values, s.Weights = append(s.Values, values[i]), append(s.Weights, zero)
		}
		numbers.Add(&s.Weights[len(s.Weights)-1], &weights[i])
	}
	numbers.Align(s.Weights)
	return s
}

// Map gives the spread of a function of the number.
func (s Spread[W]) Map(numbers Arithmetic[W], f func(program.Value) program.Value) Spread[W] {
	values := make([]program.Value, len(s.Values))
	for i, value := range s.Values {
		values[i] = f(value)
	}
	return Gather(numbers, values, s.Weights)
}

// Plus adds two shares of one distribution.
func (s Spread[W]) Plus(numbers Arithmetic[W], other Spread[W]) Spread[W] {
	sum := Spread[W]{Values: union(nil, s.Values, other.Values, 0)}
	sum.Weights = make([]W, len(sum.Values))
	for _, share := range [...]Spread[W]{s, other} {
		at := 0
		for i, value := range share.Values {
			for sum.Values[at] != value {
				at++
			}
			numbers.Add(&sum.Weights[at], &share.Weights[i])
		}
	}
	numbers.Align(sum.Weights)
	return sum
}

// A Meter is told of work before it is done, and stops it with a panic if it is too much.
type Meter interface {
	Spend(nanoseconds int)
	// Fit asks for memory that will be given back.
	Fit(bytes int)
}

// Convolve gives the spread of the sum of two independent numbers.
func Convolve[W any](numbers Arithmetic[W], meter Meter, long, short Spread[W]) Spread[W] {
	if len(short.Values) > len(long.Values) {
		long, short = short, long
	}
	a, b := &long.Weights[0], &short.Weights[0]
	meter.Spend(len(long.Values) * len(short.Values) * numbers.Cost(a, b))
	var values, spare []program.Value
	for _, shift := range short.Values {
		meter.Spend(len(values))
		meter.Fit(len(values) * (16 + 2*max(numbers.Bytes(a), numbers.Bytes(b))))
		values, spare = union(spare[:0], values, long.Values, shift), values
	}
	weights := make([]W, len(values))
	for j, shift := range short.Values {
		at, _ := slices.BinarySearch(values, long.Values[0]+shift)
		for i, value := range long.Values {
			for values[at] != value+shift {
				at++
			}
			numbers.AddProduct(&weights[at], &long.Weights[i], &short.Weights[j])
		}
	}
	return Spread[W]{values, weights}
}

// union appends, in order and each once, the values of a and the shifted values of b.
func union(out, a, b []program.Value, shift program.Value) []program.Value {
	out = slices.Grow(out, max(len(a), len(b))+len(b)/8+4)
	for _, value := range b {
		value += shift
		for len(a) > 0 && a[0] <= value {
			if a[0] < value {
				out = append(out, a[0])
			}
			a = a[1:]
		}
		out = append(out, value)
	}
	return append(out, a...)
}
