package chance

import (
	"math"
	"math/big"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Odds is the answer of the exact engine or the simulator.
type Odds struct {
	// Cells holds, by cell, the distribution of each that is reported.
	Cells []Distribution
	// Joint has a value for each measure that is not Partial.
	Joint []Combination
	// Endless is the chance that the play never ends, and CutShort the number of trials that did not.
	Endless  Figure
	CutShort int
	// Acted and Consulted are as a machine has them, over all the plays.
	Acted, Consulted []bool
	// LossMargins is, by side, half the width of a simulation's interval for the mean points lost.
	LossMargins [2]float64
}

// A Distribution gives the chance of each value that can occur, in ascending order.
type Distribution struct {
	Values  []program.Value
	Chances []Figure
	Mean    Figure
	// Partial says that only the mean and the lowest values, or none, are known. Rest is the chance of all the others.
	Partial bool
	Rest    Figure
}

// A Combination is the chance of one value for each measure.
type Combination struct {
	Values []int64
	Chance Figure
}

// A Figure is a chance or a mean.
type Figure struct {
	Float     float64
	Exact     *big.Rat // with fractions
	Low, High float64  // with simulation
}

// Shares gives the figures of some chances that can occur. Rounding never makes one of them 0,
// nor 1 unless it is alone and they are a whole distribution.
func Shares[W any](numbers Arithmetic[W], weights []W, whole bool) []Figure {
	figures := make([]Figure, len(weights))
	for i := range weights {
		figures[i] = numbers.Figure(&weights[i])
		figures[i].Float = min(max(figures[i].Float, math.SmallestNonzeroFloat64), math.Nextafter(1, 0))
	}
	if whole && len(figures) == 1 {
		figures[0].Float = 1
	}
	return figures
}

// Certain gives the distribution of a value that is certain, with no rounding in it.
func Certain[W any](numbers Arithmetic[W], value program.Value) Distribution {
	weights := [...]W{numbers.Ratio(1, 1), numbers.Ratio(int64(value), 1)}
	return Distribution{Values: []program.Value{value}, Chances: []Figure{numbers.Figure(&weights[0])}, Mean: numbers.Figure(&weights[1])}
}

// Distribution gives the figures of a spread whose weights add up to 1.
func (s Spread[W]) Distribution(numbers Arithmetic[W]) Distribution {
	values, weights := s.Values(), s.Weights
	if len(values) == 1 {
		return Certain(numbers, values[0])
	}
	var mean, amount W
	for i, value := range values {
		amount = numbers.Ratio(int64(value), 1)
		numbers.AddProduct(&mean, &amount, &weights[i])
	}
	return Distribution{Values: values, Chances: Shares(numbers, weights, true), Mean: numbers.Figure(&mean)}
}
