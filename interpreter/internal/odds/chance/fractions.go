package chance

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// A Fraction is an exact weight. It is not kept in lowest terms, since a greatest common divisor costs
// a hundred times what a product does. The weights of one distribution share a denominator instead,
// so that nearly every sum is a sum of integers.
type Fraction struct {
	numerator   big.Int
	denominator *denominator // nil for a sum that nothing has been added to
}

// A denominator is interned, so that equal ones are the same pointer.
type denominator struct {
	big.Int
	id int
}

type denominators [2]*denominator

// A commonGround is the least common multiple of two denominators, and what each is multiplied by to get there.
type commonGround struct {
	multiple *denominator
	scales   [2]big.Int
}

// Fractions is the [Arithmetic] of [Fraction].
type Fractions struct {
	interned map[string]*denominator
	products map[denominators]*denominator
	grounds  map[denominators]*commonGround

	// A run of products nearly always has the same denominators.
	lastFactors denominators
	lastProduct *denominator

	term, scaled big.Int
}

// NewFractions makes an exact arithmetic.
func NewFractions() *Fractions {
	return &Fractions{
		interned: map[string]*denominator{},
		products: map[denominators]*denominator{},
		grounds:  map[denominators]*commonGround{},
	}
}

func (f *Fractions) intern(value *big.Int) *denominator {
	key := string(value.Bytes())
	known := f.interned[key]
	if known == nil {
		known = &denominator{id: len(f.interned)}
		known.Set(value)
		f.interned[key] = known
	}
	return known
}

func (f *Fractions) product(pair denominators) *denominator {
	if pair[0] != f.lastFactors[0] || pair[1] != f.lastFactors[1] {
		f.multiply(pair)
	}
	return f.lastProduct
}

func (f *Fractions) multiply(pair denominators) {
	if f.products[pair] == nil {
		f.products[pair] = f.intern(new(big.Int).Mul(&pair[0].Int, &pair[1].Int))
	}
	f.lastFactors = pair
	f.lastProduct = f.products[pair]
}

func (f *Fractions) ground(pair denominators) *commonGround {
	ground := f.grounds[pair]
	if ground == nil {
		ground = &commonGround{}
		divisor := new(big.Int).GCD(nil, nil, &pair[0].Int, &pair[1].Int)
		ground.scales[0].Quo(&pair[1].Int, divisor)
		ground.scales[1].Quo(&pair[0].Int, divisor)
		ground.multiple = f.intern(divisor.Mul(&pair[0].Int, &ground.scales[0]))
		f.grounds[pair] = ground
	}
	return ground
}

// Ratio implements [Arithmetic].
func (f *Fractions) Ratio(numerator, denominator int64) Fraction {
	return Fraction{*big.NewInt(numerator), f.intern(big.NewInt(denominator))}
}

// Shares implements [Arithmetic].
func (f *Fractions) Shares(parts []*big.Int, whole *big.Int) []Fraction {
	shares := make([]Fraction, len(parts))
	common := f.intern(whole)
	for i, part := range parts {
		shares[i] = Fraction{*new(big.Int).Set(part), common}
	}
	f.Reduce(shares)
	return shares
}

// Quotient implements [Arithmetic].
func (f *Fractions) Quotient(a, b Fraction) (quotient Fraction) {
	quotient.numerator.Mul(&a.numerator, &b.denominator.Int)
	quotient.denominator = f.intern(new(big.Int).Mul(&a.denominator.Int, &b.numerator))
	return quotient
}

// Product implements [Arithmetic].
func (f *Fractions) Product(a, b Fraction) (product Fraction) {
	f.AddProduct(&product, &a, &b)
	return product
}

// Add implements [Arithmetic].
func (f *Fractions) Add(sum, term *Fraction) { f.add(sum, &term.numerator, term.denominator) }

// AddProduct implements [Arithmetic].
func (f *Fractions) AddProduct(sum, a, b *Fraction) {
	f.add(sum, f.term.Mul(&a.numerator, &b.numerator), f.product(denominators{a.denominator, b.denominator}))
}

// AddScaled implements [Arithmetic].
func (f *Fractions) AddScaled(sums, terms []Fraction, by *Fraction) {
	scale := by.numerator.Bits()
	for i := range terms {
		sum := &sums[i]
		over := f.product(denominators{terms[i].denominator, by.denominator})
		if len(scale) == 1 && (sum.denominator == over || sum.denominator == nil) {
			sum.numerator.SetBits(addMultiple(sum.numerator.Bits(), terms[i].numerator.Bits(), uint(scale[0])))
			sum.denominator = over
		} else {
			f.AddProduct(sum, &terms[i], by)
		}
	}
}

// addMultiple adds a term times one word to a sum, in place. Nearly all the work on fractions
// has this form, and math/big can do it only in two passes, with a copy between them.
func addMultiple(sum, term []big.Word, scale uint) []big.Word {
	sum = append(sum, make([]big.Word, max(len(term)-len(sum), 0)+1)...)
	var carry uint
	for i, word := range term {
		high, low := bits.Mul(uint(word), scale)
		low, first := bits.Add(low, uint(sum[i]), 0)
		low, second := bits.Add(low, carry, 0)
		sum[i] = big.Word(low)
		carry = high + first + second
	}
	for i := len(term); carry != 0; i++ {
		var low uint
		low, carry = bits.Add(uint(sum[i]), carry, 0)
		sum[i] = big.Word(low)
	}
	return sum
}

// Clear implements [Arithmetic]. It keeps the memory of the numerators.
func (*Fractions) Clear(weights []Fraction) {
	for i := range weights {
		weights[i].numerator.SetInt64(0)
		weights[i].denominator = nil
	}
}

func (f *Fractions) add(sum *Fraction, numerator *big.Int, over *denominator) {
	if sum.denominator == nil {
		sum.denominator = over
	}
	if sum.denominator != over {
		ground := f.ground(denominators{sum.denominator, over})
		if ground.multiple != sum.denominator {
			sum.numerator.Set(f.scaled.Mul(&sum.numerator, &ground.scales[0]))
			sum.denominator = ground.multiple
		}
		numerator = f.scaled.Mul(numerator, &ground.scales[1])
	}
	sum.numerator.Add(&sum.numerator, numerator)
}

// Align implements [Arithmetic].
func (f *Fractions) Align(weights []Fraction) {
	common := weights[0].denominator
	for i := range weights {
		if weights[i].denominator != common {
			common = f.ground(denominators{common, weights[i].denominator}).multiple
		}
	}
	for i := range weights {
		if weights[i].denominator != common {
			aligned := Fraction{denominator: common}
			f.Add(&aligned, &weights[i])
			weights[i] = aligned
		}
	}
}

// Reduce implements [Arithmetic].
func (f *Fractions) Reduce(weights []Fraction) {
	f.Align(weights)
	common := &weights[0].denominator.Int
	divisor := new(big.Int).Set(common)
	for i := range weights {
		if divisor.GCD(nil, nil, divisor, &weights[i].numerator).BitLen() == 1 {
			return
		}
	}
	reduced := f.intern(new(big.Int).Quo(common, divisor))
	for i := range weights {
		weights[i] = Fraction{*new(big.Int).Quo(&weights[i].numerator, divisor), reduced}
	}
}

// AppendKey implements [Arithmetic].
func (*Fractions) AppendKey(key []byte, w *Fraction) []byte {
	words := w.numerator.Bits()
	key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(w.denominator.id)), uint64(len(words)))
	for _, word := range words {
		key = binary.AppendUvarint(key, uint64(word))
	}
	return key
}

func (w *Fraction) words() int { return w.denominator.BitLen()/64 + 1 }

// Cost implements [Arithmetic].
func (*Fractions) Cost(a, b *Fraction) int {
	return 40 + a.words()*b.words() + a.words() + b.words()
}

// Bytes implements [Arithmetic].
func (*Fractions) Bytes(w *Fraction) int { return 72 + 8*w.words() }

// Figure implements [Arithmetic].
func (*Fractions) Figure(w *Fraction) Figure {
	exact := new(big.Rat).SetFrac(&w.numerator, &w.denominator.Int)
	float, _ := exact.Float64()
	return Figure{Float: float, Exact: exact}
}
