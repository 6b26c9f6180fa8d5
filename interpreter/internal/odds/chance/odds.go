package chance

import (
	"math"
	"math/big"
	"slices"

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
	Trials   int // that a simulation played
	// Acted and Consulted are as a machine has them, over all the plays.
	Acted, Consulted []bool
	// LossMargins is, by side, half the width of a simulation's interval for the mean points lost.
	LossMargins [2]float64
	// NetMargin is the same for the points that the defenders lose, less those that the attackers do.
	NetMargin float64
	// Goal is the mean of the board's goal. Only a simulation gives it, since otherwise it follows from the cells.
	Goal Figure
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

// Z95 is how many standard errors lie each side of an estimate in a 95% interval.
const Z95 = 1.959963984540054

// Estimate gives the chance of what happened in a share of some trials.
// Its interval is Wilson's, which stays honest near 0 and 1, where the usual one shrinks to nothing.
func Estimate(share float64, trials int) Figure {
	n := float64(trials)
	pull := Z95 * Z95 / n
	centre := (share + pull/2) / (1 + pull)
	margin := Z95 * math.Sqrt(share*(1-share)/n+pull/(4*n)) / (1 + pull)
	return Figure{Float: share, Low: min(share, max(0, centre-margin)), High: max(share, min(1, centre+margin))}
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
	return Distribution{
		Values: []program.Value{value}, Chances: []Figure{numbers.Figure(&weights[0])}, Mean: numbers.Figure(&weights[1]),
	}
}

// Distribution gives the figures of a spread whose weights add up to 1.
func (s Spread[W]) Distribution(numbers Arithmetic[W]) Distribution {
	values := s.Values()
	weights := s.Weights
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

func (f Figure) plus(other Figure) Figure {
	sum := Figure{Float: min(f.Float+other.Float, 1), Exact: other.Exact}
	if f.Exact != nil {
		sum.Exact = new(big.Rat).Add(f.Exact, other.Exact)
	}
	return sum
}

// DropFrom moves the values from a bound up into Rest, and gives their chance.
func (d *Distribution) DropFrom(bound program.Value) (dropped float64) {
	first, _ := slices.BinarySearch(d.Values, bound)
	for _, chance := range d.Chances[first:] {
		dropped += chance.Float
		d.Rest = d.Rest.plus(chance)
		d.Partial = true
	}
	d.Values = d.Values[:first]
	d.Chances = d.Chances[:first]
	return dropped
}

// LeaveOutOfJoint takes a column out of the joint distribution, and merges the rows that differed only there.
func (o *Odds) LeaveOutOfJoint(column int) {
	for i := range o.Joint {
		o.Joint[i].Values = slices.Delete(slices.Clone(o.Joint[i].Values), column, column+1)
	}
	slices.SortStableFunc(o.Joint, func(a, b Combination) int { return slices.Compare(a.Values, b.Values) })
	merged := o.Joint[:0]
	for _, row := range o.Joint {
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].Values, row.Values) {
			merged[last].Chance = merged[last].Chance.plus(row.Chance)
		} else {
			merged = append(merged, row)
		}
	}
	o.Joint = merged
}

// AddProduct adds another figure times a fraction. The sum stays exact only if both are.
func (f *Figure) AddProduct(term Figure, times *big.Rat) {
	if f.Exact == nil || term.Exact == nil {
		by, _ := times.Float64()
		*f = Figure{Float: f.Float + term.Float*by}
		return
	}
	sum := new(big.Rat).Mul(term.Exact, times)
	*f = Exactly(sum.Add(sum, f.Exact))
}

// Exactly gives the figure of a fraction.
func Exactly(fraction *big.Rat) Figure {
	nearest, _ := fraction.Float64()
	return Figure{Float: nearest, Exact: fraction}
}

// Rat gives a figure's fraction, which for a float is the very number that it is.
func (f Figure) Rat() *big.Rat {
	if f.Exact != nil {
		return f.Exact
	}
	return new(big.Rat).SetFloat64(f.Float)
}
