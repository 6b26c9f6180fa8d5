package chance

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
)

// A Field is an [Arithmetic] that can also solve a Markov chain. Its weights may be copied and then added to.
type Field[W any] interface {
	Arithmetic[W]
	// Scatter adds each term times a weight to the sum at its index.
	Scatter(sums []W, at []int32, terms []W, by *W)
	// Mix scatters each list of terms times its weight, with their indexes one list after another.
	Mix(sums []W, at []int32, terms [][]W, by []W)
	// Dot gives the total of each term times the value at its index.
	Dot(values []W, at []int32, terms []W) W
	// Compare is 0 for weights that are equal or, if they are rounded, within a tolerance.
	Compare(a, b *W, tolerance float64) int
	// AddSum adds the total of some terms.
	AddSum(sum *W, terms []W)
	// Agree reports whether two lists of weights differ by no more than the rounding of the same sums in another order.
	Agree(a, b []W) bool
	// Digest gives a number that is nearly always the same for weights that agree.
	Digest(*W) int64
}

// Quotient implements [Arithmetic].
func (Floats) Quotient(a, b float64) float64 { return a / b }

// Scatter implements [Field].
func (Floats) Scatter(sums []float64, at []int32, terms []float64, by *float64) {
	scale := *by
	terms = terms[:len(at)]
	for i, index := range at {
		sums[index] += float64(terms[i] * scale)
	}
}

// Mix implements [Field].
func (f Floats) Mix(sums []float64, at []int32, terms [][]float64, by []float64) {
	for i, list := range terms {
		f.Scatter(sums, at[:len(list)], list, &by[i])
		at = at[len(list):]
	}
}

// Dot implements [Field].
func (Floats) Dot(values []float64, at []int32, terms []float64) (total float64) {
	terms = terms[:len(at)]
	for i, index := range at {
		total += float64(terms[i] * values[index])
	}
	return total
}

// Compare implements [Field].
func (Floats) Compare(a, b *float64, tolerance float64) int {
	if math.Abs(*a-*b) <= tolerance {
		return 0
	}
	return cmp.Compare(*a, *b)
}

// AddSum implements [Field].
func (Floats) AddSum(sum *float64, terms []float64) {
	total := *sum
	for _, term := range terms {
		total += term
	}
	*sum = total
}

// Agree implements [Field].
func (Floats) Agree(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= math.Abs(x)*0x1p-48 })
}

// Digest implements [Field].
// Round fractions such as 1/2 lie just where digits roll over, so it moves them first.
func (Floats) Digest(w *float64) int64 { return int64(math.Float64bits(*w*math.Pi) >> 32) }

// Rationals is the [Field] of fractions in lowest terms, with nil for 0. None is ever changed. They are much
// slower than [Fractions], whose shared denominators are no use once chances are divided by one another.
type Rationals struct{}

// Ratio implements [Arithmetic].
func (Rationals) Ratio(numerator, denominator int64) *big.Rat {
	return big.NewRat(numerator, denominator)
}

// Shares implements [Arithmetic].
func (Rationals) Shares(parts []*big.Int, whole *big.Int) []*big.Rat {
	shares := make([]*big.Rat, len(parts))
	for i, part := range parts {
		shares[i] = new(big.Rat).SetFrac(part, whole)
	}
	return shares
}

// Product implements [Arithmetic].
func (Rationals) Product(a, b *big.Rat) *big.Rat {
	switch {
	case a == nil || b == nil:
		return nil
	case isOne(a):
		return b
	case isOne(b):
		return a
	}
	return new(big.Rat).Mul(a, b)
}

func isOne(r *big.Rat) bool { return r.IsInt() && r.Num().IsInt64() && r.Num().Int64() == 1 }

// Quotient implements [Arithmetic].
func (Rationals) Quotient(a, b *big.Rat) *big.Rat {
	if a == nil {
		return nil
	}
	return new(big.Rat).Quo(a, b)
}

// Add implements [Arithmetic].
func (Rationals) Add(sum, term **big.Rat) {
	if *sum == nil {
		*sum = *term
	} else if *term != nil {
		*sum = new(big.Rat).Add(*sum, *term)
	}
}

// AddProduct implements [Arithmetic].
func (r Rationals) AddProduct(sum, a, b **big.Rat) {
	product := r.Product(*a, *b)
	r.Add(sum, &product)
}

// AddScaled implements [Arithmetic].
func (r Rationals) AddScaled(sums, terms []*big.Rat, by **big.Rat) {
	for i := range terms {
		r.AddProduct(&sums[i], &terms[i], by)
	}
}

// Scatter implements [Field].
func (r Rationals) Scatter(sums []*big.Rat, at []int32, terms []*big.Rat, by **big.Rat) {
	for i, index := range at {
		r.AddProduct(&sums[index], &terms[i], by)
	}
}

// Mix implements [Field].
func (r Rationals) Mix(sums []*big.Rat, at []int32, terms [][]*big.Rat, by []*big.Rat) {
	for i, list := range terms {
		r.Scatter(sums, at[:len(list)], list, &by[i])
		at = at[len(list):]
	}
}

// Dot implements [Field].
func (r Rationals) Dot(values []*big.Rat, at []int32, terms []*big.Rat) (total *big.Rat) {
	for i, index := range at {
		r.AddProduct(&total, &terms[i], &values[index])
	}
	return total
}

// Compare implements [Field].
func (Rationals) Compare(a, b **big.Rat, _ float64) int {
	var zero big.Rat
	return cmp.Or(*a, &zero).Cmp(cmp.Or(*b, &zero))
}

// AddSum implements [Field].
func (r Rationals) AddSum(sum **big.Rat, terms []*big.Rat) {
	for i := range terms {
		r.Add(sum, &terms[i])
	}
}

// Agree implements [Field].
func (Rationals) Agree(a, b []*big.Rat) bool {
	return slices.EqualFunc(a, b, func(x, y *big.Rat) bool {
		if x == nil || y == nil {
			return x == y
		}
		return x.Num().Cmp(y.Num()) == 0 && x.Denom().Cmp(y.Denom()) == 0
	})
}

// Digest implements [Field].
func (Rationals) Digest(w **big.Rat) int64 {
	if *w == nil || (*w).Sign() == 0 {
		return 0
	}
	return int64((*w).Num().Bits()[0])
}

// Clear implements [Arithmetic].
func (Rationals) Clear(weights []*big.Rat) { clear(weights) }

// Align implements [Arithmetic].
func (Rationals) Align([]*big.Rat) {}

// Reduce implements [Arithmetic].
func (Rationals) Reduce([]*big.Rat) {}

// AppendKey implements [Arithmetic].
func (Rationals) AppendKey(key []byte, w **big.Rat) []byte {
	for _, part := range []*big.Int{(*w).Num(), (*w).Denom()} {
		bytes := part.Bytes()
		key = append(binary.AppendUvarint(key, uint64(len(bytes))), bytes...)
	}
	return key
}

func wordsOf(r *big.Rat) int {
	if r == nil {
		return 0
	}
	return len(r.Denom().Bits())
}

// Cost implements [Arithmetic]. Nearly all of it is finding greatest common divisors.
func (Rationals) Cost(a, b **big.Rat) int {
	words := wordsOf(*a) + wordsOf(*b)
	return 300 + 350*words + 8*words*words
}

// Bytes implements [Arithmetic].
func (Rationals) Bytes(w **big.Rat) int { return 140 + 16*wordsOf(*w) }

// Figure implements [Arithmetic].
func (Rationals) Figure(w **big.Rat) Figure {
	exact := new(big.Rat)
	if *w != nil {
		exact.Set(*w)
	}
	float, _ := exact.Float64()
	return Figure{Float: float, Exact: exact}
}
