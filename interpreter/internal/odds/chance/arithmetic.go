// Package chance does the sums of probability, in floats or in exact fractions.
//
// A weight is a chance, or a share of one, in the numbers of some [Arithmetic]. A [Spread] gives a weight to each
// value of a number. A [Figure] is a finished weight or mean, and [Odds] are all the figures that an engine gives.
//
// The engines only ever multiply chances, divide them and add them. They never subtract, so floats
// lose no precision to cancellation. And they keep a value in a distribution because it can occur,
// not because its weight is above zero, so a chance too small for a float is still known not to be nil.
package chance

import (
	"encoding/binary"
	"math"
	"math/big"
)

// Arithmetic works on weights of type W, whose zero value is 0. A weight may be added to until it
// is first copied or used as an operand. An Arithmetic is for one goroutine.
type Arithmetic[W any] interface {
	Ratio(numerator, denominator int64) W
	// Shares gives each part over the whole, reduced.
	Shares(parts []*big.Int, whole *big.Int) []W
	Product(a, b W) W
	Quotient(a, b W) W
	Add(sum, term *W)
	AddProduct(sum, a, b *W)
	// AddScaled adds to each sum its term times a weight. None of them may be negative.
	AddScaled(sums, terms []W, by *W)
	// Clear makes weights 0 again. No copy of them may be in use.
	Clear([]W)
	// Align readies weights that will be used together, and Reduce also makes them as short as it can.
	// Neither changes a value.
	Align([]W)
	Reduce([]W)

	// AppendKey gives equal bytes only for equal weights.
	AppendKey([]byte, *W) []byte
	// Cost estimates the nanoseconds of one AddProduct, and Bytes the memory of a weight.
	Cost(a, b *W) int
	Bytes(*W) int
	Figure(*W) Figure
}

// Floats is the [Arithmetic] of float64.
type Floats struct{}

// Ratio implements [Arithmetic].
func (Floats) Ratio(numerator, denominator int64) float64 {
	return float64(numerator) / float64(denominator)
}

// Shares implements [Arithmetic].
func (Floats) Shares(parts []*big.Int, whole *big.Int) []float64 {
	shares := make([]float64, len(parts))
	divisor := new(big.Float).SetInt(whole)
	var part, quotient big.Float
	for i := range parts {
		shares[i], _ = quotient.SetPrec(53).Quo(part.SetPrec(0).SetInt(parts[i]), divisor).Float64()
	}
	return shares
}

// Product implements [Arithmetic].
func (Floats) Product(a, b float64) float64 { return a * b }

// Add implements [Arithmetic].
func (Floats) Add(sum, term *float64) { *sum += *term }

// AddProduct implements [Arithmetic].
func (Floats) AddProduct(sum, a, b *float64) {
	*sum += float64(*a * *b) // the conversion forbids fusing, so every processor gives the same bits
}

// AddScaled implements [Arithmetic].
func (Floats) AddScaled(sums, terms []float64, by *float64) {
	scale := *by
	sums = sums[:len(terms)]
	for i, term := range terms {
		sums[i] += float64(term * scale)
	}
}

// Clear implements [Arithmetic].
func (Floats) Clear(weights []float64) { clear(weights) }

// Align implements [Arithmetic].
func (Floats) Align([]float64) {}

// Reduce implements [Arithmetic].
func (Floats) Reduce([]float64) {}

// AppendKey implements [Arithmetic].
func (Floats) AppendKey(key []byte, w *float64) []byte {
	return binary.LittleEndian.AppendUint64(key, math.Float64bits(*w))
}

// Cost implements [Arithmetic].
func (Floats) Cost(_, _ *float64) int { return 1 }

// Bytes implements [Arithmetic].
func (Floats) Bytes(*float64) int { return 8 }

// Figure implements [Arithmetic].
func (Floats) Figure(w *float64) Figure { return Figure{Float: *w} }

// WeightOf gives a fraction in some numbers.
func WeightOf[W any](numbers Arithmetic[W], fraction *big.Rat) W {
	return numbers.Shares([]*big.Int{fraction.Num()}, fraction.Denom())[0]
}
