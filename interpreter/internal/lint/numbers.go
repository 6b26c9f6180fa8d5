package lint

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A term is a constant plus a multiple of each unknown. Its factors never end in 0.
type term struct {
	constant program.Value
	factors  []program.Value
}

func (t term) known() bool { return len(t.factors) == 0 }

func (t term) factor(unknown int) program.Value {
	if unknown < len(t.factors) {
		return t.factors[unknown]
	}
	return 0
}

// mix gives a*x + b*y, unless some part of that is past the language's largest number.
func mix(a term, x program.Value, b term, y program.Value) (sum term, ok bool) {
	ok = true
	apply := func(op program.Op, a, b program.Value) program.Value {
		result, err := op.Apply(a, b)
		ok = ok && err == nil
		return result
	}
	part := func(a, b program.Value) program.Value {
		return apply(program.Add, apply(program.Multiply, a, x), apply(program.Multiply, b, y))
	}
	sum = term{part(a.constant, b.constant), make([]program.Value, max(len(a.factors), len(b.factors)))}
	for i := range sum.factors {
		sum.factors[i] = part(a.factor(i), b.factor(i))
	}
	for len(sum.factors) > 0 && sum.factors[len(sum.factors)-1] == 0 {
		sum.factors = sum.factors[:len(sum.factors)-1]
	}
	return sum, ok
}

// A limit says that a term is at most 0.
type limit term

// limitOn divides out any common factor, which is how the limit comes to know that unknowns are whole.
func limitOn(t term) limit {
	var common program.Value
	for _, factor := range t.factors {
		for factor = max(factor, -factor); factor != 0; {
			common, factor = factor, common%factor
		}
	}
	if common <= 1 {
		return limit(t)
	}
	divided := limit{quotient(program.DivideUp, t.constant, common), slices.Clone(t.factors)}
	for i := range divided.factors {
		divided.factors[i] /= common
	}
	return divided
}

func quotient(rounding program.Op, a, notZero program.Value) program.Value {
	result, _ := rounding.Apply(a, notZero)
	return result
}

func (l limit) opposite() limit {
	opposite := limit{1 - l.constant, slices.Clone(l.factors)}
	for i := range opposite.factors {
		opposite.factors[i] *= -1
	}
	return opposite
}

type limits []limit

func (list limits) parallel(l limit) int {
	return slices.IndexFunc(list, func(other limit) bool { return slices.Equal(other.factors, l.factors) })
}

func (list limits) state(l limit) bool {
	i := list.parallel(l)
	return i >= 0 && list[i].constant >= l.constant
}

func (list limits) with(l limit) limits {
	i := list.parallel(l)
	if i < 0 {
		return append(list, l)
	}
	list[i].constant = max(list[i].constant, l.constant)
	return list
}

// bounds hold an unknown in, and say which value to try first.
type bounds struct{ least, most, usual program.Value }

const boundless = math.MaxInt64

var (
	anyNumber   = bounds{least: -boundless, most: boundless}
	notNegative = bounds{most: boundless}
)

// numbers holds the limits that conditions have put on unknown numbers, and an example that keeps to them.
type numbers struct {
	limits  limits
	example []program.Value
	units   []program.Value // an example reads best as a whole number of these
}

func (n *numbers) newUnknown(within bounds, unit program.Value) term {
	unknown := term{factors: append(make([]program.Value, len(n.example)), 1)}
	n.example, n.units = append(n.example, min(max(within.usual, within.least), within.most)), append(n.units, unit)
	if within.most != boundless {
		n.limits = append(n.limits, limit{-within.most, unknown.factors})
	}
	if within.least != -boundless {
		n.limits = append(n.limits, limit{1 - within.least, unknown.factors}.opposite())
	}
	return unknown
}

// valueOf works a term out for the example.
func (n *numbers) valueOf(t term) (program.Value, bool) {
	sum, ok := term{constant: t.constant}, true
	for i := 0; i < len(t.factors) && ok; i++ {
		if t.factors[i] != 0 {
			sum, ok = mix(sum, 1, term{constant: n.example[i]}, t.factors[i])
		}
	}
	return sum.constant, ok
}

// solve moves the example as little as it can to keep to the limits, or proves that nothing does.
// It takes the unknowns out one by one (Fourier-Motzkin), and then gives each a value in the opposite order.
func (n *numbers) solve(spend func(steps int)) verdict {
	on := make([]limits, len(n.example)) // by the last unknown in them
	for _, l := range n.limits {
		on[len(l.factors)-1] = append(on[len(l.factors)-1], l)
	}
	spend(len(n.limits))
	for i := len(on) - 1; i >= 0; i-- {
		for _, upper := range on[i] {
			for _, lower := range on[i] {
				if upper.factors[i] < 0 || lower.factors[i] > 0 {
					continue
				}
				switch rest, ok := mix(term(upper), -lower.factors[i], term(lower), upper.factors[i]); {
				case !ok:
					return undecided
				case !rest.known():
					last := len(rest.factors) - 1
					on[last] = on[last].with(limitOn(rest))
					spend(len(on[last]) * len(rest.factors))
				case rest.constant > 0:
					return never
				}
			}
			spend(len(on[i]))
		}
	}
	for i := range on {
		if !n.fit(i, on[i]) {
			return undecided
		}
	}
	return found
}

// fit moves one unknown to the nearest boundary that it is outside.
func (n *numbers) fit(i int, on limits) bool {
	least, most := program.Value(-program.LargestNumber), program.Value(program.LargestNumber)
	for _, l := range on {
		switch rest, ok := n.valueOf(term{l.constant, l.factors[:i]}); {
		case !ok:
			return false
		case l.factors[i] > 0:
			most = min(most, quotient(program.DivideDown, -rest, l.factors[i]))
		default:
			least = max(least, quotient(program.DivideUp, -rest, l.factors[i]))
		}
	}
	unit := n.units[i]
	if low, high := quotient(program.DivideUp, least, unit)*unit, quotient(program.DivideDown, most, unit)*unit; low <= high {
		least, most = low, high
	}
	n.example[i] = min(max(n.example[i], least), most)
	return least <= most
}
