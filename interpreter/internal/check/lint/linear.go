package lint

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A linear number is a constant plus a multiple of each unknown. Its factors never end in 0.
type linear struct {
	constant program.Value
	factors  []program.Value
}

func (t linear) known() bool { return len(t.factors) == 0 }

func (t linear) factor(unknown int) program.Value {
	if unknown < len(t.factors) {
		return t.factors[unknown]
	}
	return 0
}

// weightedSum gives a*x + b*y, unless some part of that is past the language's largest number.
func weightedSum(a linear, x program.Value, b linear, y program.Value) (sum linear, ok bool) {
	ok = true
	apply := func(op program.Op, a, b program.Value) program.Value {
		result, err := op.Apply(a, b)
		ok = ok && err == nil
		return result
	}
	part := func(a, b program.Value) program.Value {
		return apply(program.Add, apply(program.Multiply, a, x), apply(program.Multiply, b, y))
	}
	sum = linear{part(a.constant, b.constant), make([]program.Value, max(len(a.factors), len(b.factors)))}
	for i := range sum.factors {
		sum.factors[i] = part(a.factor(i), b.factor(i))
	}
	for len(sum.factors) > 0 && sum.factors[len(sum.factors)-1] == 0 {
		sum.factors = sum.factors[:len(sum.factors)-1]
	}
	return sum, ok
}

// A constraint says that a linear number is at most 0.
type constraint linear

// constraintOn divides out any common factor, which is how the constraint comes to know that unknowns are whole.
func constraintOn(t linear) constraint {
	var common program.Value
	for _, factor := range t.factors {
		common = gcd(common, max(factor, -factor))
	}
	if common <= 1 {
		return constraint(t)
	}
	divided := constraint{quotient(program.DivideUp, t.constant, common), slices.Clone(t.factors)}
	for i := range divided.factors {
		divided.factors[i] /= common
	}
	return divided
}

func gcd(a, b program.Value) program.Value {
	if b == 0 {
		return a
	}
	return gcd(b, a%b)
}

func quotient(rounding program.Op, a, notZero program.Value) program.Value {
	result, _ := rounding.Apply(a, notZero)
	return result
}

func (c constraint) opposite() constraint {
	opposite := constraint{1 - c.constant, slices.Clone(c.factors)}
	for i := range opposite.factors {
		opposite.factors[i] *= -1
	}
	return opposite
}

type constraints []constraint

func (list constraints) parallel(c constraint) int {
	return slices.IndexFunc(list, func(other constraint) bool { return slices.Equal(other.factors, c.factors) })
}

func (list constraints) imply(c constraint) bool {
	i := list.parallel(c)
	return i >= 0 && list[i].constant >= c.constant
}

func (list constraints) with(c constraint) constraints {
	i := list.parallel(c)
	if i < 0 {
		return append(list, c)
	}
	list[i].constant = max(list[i].constant, c.constant)
	return list
}

// bounds hold an unknown in, and say which value to try first.
type bounds struct{ least, most, usual program.Value }

const boundless = math.MaxInt64

var (
	anyNumber   = bounds{least: -boundless, most: boundless}
	notNegative = bounds{most: boundless}
)

// A system holds the constraints that conditions have put on unknown numbers, and an example that keeps to them.
type system struct {
	constraints constraints
	example     []program.Value
	units       []program.Value // an example reads best as a whole number of these
}

func (s *system) newUnknown(within bounds, unit program.Value) linear {
	unknown := linear{factors: append(make([]program.Value, len(s.example)), 1)}
	s.example = append(s.example, min(max(within.usual, within.least), within.most))
	s.units = append(s.units, unit)
	if within.most != boundless {
		s.constraints = append(s.constraints, constraint{-within.most, unknown.factors})
	}
	if within.least != -boundless {
		s.constraints = append(s.constraints, constraint{1 - within.least, unknown.factors}.opposite())
	}
	return unknown
}

// valueOf works a linear number out for the example.
func (s *system) valueOf(t linear) (program.Value, bool) {
	sum := linear{constant: t.constant}
	ok := true
	for i := 0; i < len(t.factors) && ok; i++ {
		if t.factors[i] != 0 {
			sum, ok = weightedSum(sum, 1, linear{constant: s.example[i]}, t.factors[i])
		}
	}
	return sum.constant, ok
}

// solve moves the example as little as it can to keep to the constraints, or proves that nothing does.
// It takes the unknowns out one by one (Fourier-Motzkin), and then gives each a value in the opposite order.
func (s *system) solve(spend func(steps int)) verdict {
	on := make([]constraints, len(s.example)) // by the last unknown in them
	for _, c := range s.constraints {
		on[len(c.factors)-1] = append(on[len(c.factors)-1], c)
	}
	spend(len(s.constraints))
	for i := len(on) - 1; i >= 0; i-- {
		for _, upper := range on[i] {
			for _, lower := range on[i] {
				if upper.factors[i] < 0 || lower.factors[i] > 0 {
					continue
				}
				rest, ok := weightedSum(linear(upper), -lower.factors[i], linear(lower), upper.factors[i])
				switch {
				case !ok:
					return undecided
				case !rest.known():
					last := len(rest.factors) - 1
					on[last] = on[last].with(constraintOn(rest))
					spend(len(on[last]) * len(rest.factors))
				case rest.constant > 0:
					return impossible
				}
			}
			spend(len(on[i]))
		}
	}
	for i := range on {
		if !s.fit(i, on[i]) {
			return undecided
		}
	}
	return possible
}

// fit moves one unknown to the nearest boundary that it is outside.
func (s *system) fit(i int, on constraints) bool {
	least := program.Value(-program.LargestNumber)
	most := program.Value(program.LargestNumber)
	for _, c := range on {
		rest, ok := s.valueOf(linear{c.constant, c.factors[:i]})
		switch {
		case !ok:
			return false
		case c.factors[i] > 0:
			most = min(most, quotient(program.DivideDown, -rest, c.factors[i]))
		default:
			least = max(least, quotient(program.DivideUp, -rest, c.factors[i]))
		}
	}
	unit := s.units[i]
	low := quotient(program.DivideUp, least, unit) * unit
	high := quotient(program.DivideDown, most, unit) * unit
	if low <= high {
		least = low
		most = high
	}
	s.example[i] = min(max(s.example[i], least), most)
	return least <= most
}
