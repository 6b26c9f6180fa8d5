package chance

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

type noMeter struct{}

func (noMeter) Spend(int) {}
func (noMeter) Fit(int)   {}

// plain is a spread with nothing clever about it.
type plain map[program.Value]*big.Rat

func (p plain) add(value program.Value, weight *big.Rat) {
	if p[value] == nil {
		p[value] = new(big.Rat)
	}
	p[value].Add(p[value], weight)
}

func (p plain) convolve(other plain) plain {
	sum := plain{}
	for a, first := range p {
		for b, second := range other {
			sum.add(a+b, new(big.Rat).Mul(first, second))
		}
	}
	return sum
}

// randomSpread has runs and gaps, and numerators that fill a word, so that every carry is met.
func randomSpread(random *rand.Rand, numbers *Fractions) (Spread[Fraction], plain) {
	var values []program.Value
	var weights []Fraction
	want := plain{}
	common := 1 + random.Int64N(6)
	for range 1 + random.IntN(6) {
		value := program.Value(random.IntN(7)-3) * []program.Value{1, 1, 1, 10}[random.IntN(4)]
		numerator := 1 + random.Int64()>>[]int{1, 1, 60}[random.IntN(3)]
		denominator := []int64{common, common, 7}[random.IntN(3)]
		values = append(values, value)
		weights = append(weights, numbers.Ratio(numerator, denominator))
		want.add(value, big.NewRat(numerator, denominator))
	}
	return Gather(numbers, values, weights), want
}

func TestSpreadsOfFractionsMatchPlainArithmetic(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		numbers := NewFractions()
		first, want := randomSpread(random, numbers)
		addends := []Spread[Fraction]{first}
		for range random.IntN(6) {
			other, alike := randomSpread(random, numbers)
			addends = append(addends, other)
			want = want.convolve(alike)
		}
		share, alike := randomSpread(random, numbers)
		for value, weight := range alike {
			want.add(value, weight)
		}
		calculator := Calculator[Fraction]{Numbers: numbers, Meter: noMeter{}}
		got := calculator.Add(calculator.Sum(addends), share)
		numbers.Reduce(got.Weights)
		if values := slices.Sorted(maps.Keys(want)); !slices.Equal(got.Values(), values) {
			t.Fatalf("seed %d: the values are %v, not %v", seed, got.Values(), values)
		}
		for i, value := range got.Values() {
			if weight := numbers.Figure(&got.Weights[i]).Exact; weight.Cmp(want[value]) != 0 {
				t.Fatalf("seed %d: %d has the weight %v, not %v", seed, value, weight, want[value])
			}
		}
	}
}
