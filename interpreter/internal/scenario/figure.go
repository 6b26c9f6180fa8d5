package scenario

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// A Figure is a chance or a mean as it was typed, which also says how closely it must be met.
type Figure struct {
	text    string
	number  *big.Rat // in its own unit: 12.5% is 25/2
	percent bool
	rounded bool
	digits  int // after the point
}

var figureForm = regexp.MustCompile(`^(?:([+-]?\d+ */ *\d+)|([+-]?(?:\d+|\d*\.(\d+))(?:e-(\d{1,3}))?) *(%?))$`)

func certain() Figure { return Figure{text: "1", number: big.NewRat(1, 1)} }

// String gives the figure as it was typed.
func (f Figure) String() string { return f.text }

// Matches reports whether a result is the figure: exactly for a fraction or a whole number, and otherwise
// once rounded to the digits typed. A result exactly half way between two roundings matches both.
func (f Figure) Matches(got *big.Rat) bool {
	off := new(big.Rat).Sub(f.inUnit(got), f.number)
	if !f.rounded {
		return off.Sign() == 0
	}
	steps := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(f.digits)), nil)
	halfStep := new(big.Rat).SetFrac(big.NewInt(1), steps.Lsh(steps, 1))
	return off.Abs(off).Cmp(halfStep) <= 0
}

// Show writes a result in the figure's style, and to as many digits.
func (f Figure) Show(got *big.Rat) string {
	switch {
	case f.percent && !f.rounded && !got.IsInt():
		return showApart(f.inUnit(got)) + "%"
	case f.percent:
		return f.inUnit(got).FloatString(f.digits) + "%"
	case f.rounded:
		return got.FloatString(f.digits)
	default:
		return got.RatString()
	}
}

// showApart writes a percentage with enough digits to tell it from 0 and from 100.
func showApart(percent *big.Rat) string {
	nearest, _ := percent.Float64()
	gap, _ := new(big.Rat).Sub(big.NewRat(100, 1), percent).Float64()
	zeros := -math.Log10(max(min(math.Abs(nearest), math.Abs(gap)), 1e-20))
	return percent.FloatString(max(int(zeros), -1) + 2)
}

func (f Figure) inUnit(number *big.Rat) *big.Rat {
	if f.percent {
		return new(big.Rat).Mul(number, big.NewRat(100, 1))
	}
	return number
}

func (r *report) figure(n *node, wanted string) Figure {
	parts := r.match(n, wanted, figureForm, notFigure)
	if parts == nil {
		return certain()
	}
	fraction, digits, decimals, exponent, percent := parts[1], parts[2], parts[3], parts[4], parts[5]
	number, ok := new(big.Rat).SetString(strings.ReplaceAll(fraction, " ", "") + digits)
	if !ok {
		r.fail(zeroDivisor, n.span, n.text)
		return certain()
	}
	shift, _ := strconv.Atoi(exponent) // 0 if there is none
	f := Figure{text: n.text, number: number, percent: percent != "", digits: len(decimals) + shift}
	// 0% and 100% are kept for the impossible and the certain, as they are in the odds.
	f.rounded = f.digits > 0 || f.percent && number.Sign() != 0 && number.Cmp(big.NewRat(100, 1)) != 0
	return f
}

func (r *report) chance(n *node) Figure {
	f := r.figure(n, "a chance")
	if f.number.Sign() < 0 || f.number.Cmp(f.inUnit(big.NewRat(1, 1))) > 0 {
		r.fail(notChance, n.span, n.text)
	}
	return f
}

func (r *report) mean(n *node) Figure {
	f := r.figure(n, "a mean")
	if f.percent {
		r.fail(percentMean, n.span)
	}
	return f
}
