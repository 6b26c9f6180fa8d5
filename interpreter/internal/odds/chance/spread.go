package chance

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Spread is the distribution of a number, or a share of one. It does not change until it is recycled.
//
// Its values are kept as runs of consecutive numbers. A count has just one, so sums
// are tight loops over whole runs, while a number that takes scattered values costs no more than it has.
type Spread[W any] struct {
	runs    []run // ascending, and not touching
	Weights []W   // in the order of their values
}

// A run is the values from start up to, but not including, end.
type run struct{ start, end program.Value }

// Gather makes a spread from values in any order, adding up the weights of those that repeat.
func Gather[W any](numbers Arithmetic[W], values []program.Value, weights []W) Spread[W] {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	s := Spread[W]{Weights: make([]W, 0, len(values))}
	for n, i := range order {
		if n == 0 || values[order[n-1]] != values[i] {
			s.runs = extend(s.runs, run{values[i], values[i] + 1})
			s.Weights = s.Weights[:len(s.Weights)+1]
		}
		numbers.Add(&s.Weights[len(s.Weights)-1], &weights[i])
	}
	numbers.Align(s.Weights)
	return s
}

// Values lists the values in ascending order.
func (s Spread[W]) Values() []program.Value {
	values := make([]program.Value, 0, len(s.Weights))
	for _, r := range s.runs {
		for value := r.start; value < r.end; value++ {
			values = append(values, value)
		}
	}
	return values
}

// Map gives the spread of a function of the number.
func (s Spread[W]) Map(numbers Arithmetic[W], f func(program.Value) program.Value) Spread[W] {
	values := s.Values()
	for i, value := range values {
		values[i] = f(value)
	}
	return Gather(numbers, values, s.Weights)
}

// lineUp pairs each run of another spread's weights with this one's for the same values plus a shift, which it must
// have.
func (s Spread[W]) lineUp(other Spread[W], shift program.Value, pair func(own, others []W)) {
	runs := s.runs
	own := s.Weights
	others := other.Weights
	for _, r := range other.runs {
		for runs[0].end <= r.start+shift {
			own = own[runs[0].end-runs[0].start:]
			runs = runs[1:]
		}
		length := r.end - r.start
		pair(own[r.start+shift-runs[0].start:][:length], others[:length])
		others = others[length:]
	}
}

// union appends the values of a, and those of b plus each of some shifts.
func union(out, a, b []run, shifts run) []run {
	for _, r := range b {
		r = run{r.start + shifts.start, r.end + shifts.end - 1}
		for ; len(a) > 0 && a[0].start <= r.start; a = a[1:] {
			out = extend(out, a[0])
		}
		out = extend(out, r)
	}
	for _, r := range a {
		out = extend(out, r)
	}
	return out
}

// extend adds a run that starts no earlier than the last.
func extend(runs []run, r run) []run {
	if last := len(runs) - 1; last >= 0 && r.start <= runs[last].end {
		runs[last].end = max(runs[last].end, r.end)
		return runs
	}
	return append(runs, r)
}

func count(runs []run) (values int) {
	for _, r := range runs {
		values += int(r.end - r.start)
	}
	return values
}
