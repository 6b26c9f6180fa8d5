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
	text     string
	number   *big.Rat // in its own unit: 12.5% is 25/2
	relation Relation
	percent  bool
	rounded  bool
	digits   int // after the point
}

var figureForm = regexp.MustCompile(`^(?:([+-]?\d+ */ *\d+)|([+-]?(?:\d+|\d*\.(\d+))(?:e-(\d{1,3}))?) *(%?))$`)

func certain() Figure { return Figure{text: "1", number: big.NewRat(1, 1)} }

// String gives the figure as it was typed.
func (f Figure) String() string { return f.text }

// IsExact reports whether only one number matches the figure.
func (f Figure) IsExact() bool { return f.relation == Exactly && !f.rounded }

// IsFraction reports whether the figure is exact, and results are shown beside it as fractions.
func (f Figure) IsFraction() bool { return f.IsExact() && !f.percent }

// Matches reports whether a result is the figure: exactly for a fraction, a whole number or a bound, and otherwise
// once rounded to the digits typed. A result exactly half way between two roundings matches both.
func (f Figure) Matches(got *big.Rat) bool {
	if f.relation != Exactly {
		return f.relation.Holds(f.inUnit(got).Cmp(f.number))
	}
	return f.Nearest(got).Cmp(got) == 0
}

// Nearest gives the result itself if it matches, and otherwise the nearer end of those that do.
func (f Figure) Nearest(got *big.Rat) *big.Rat {
	off := new(big.Rat).Sub(f.inUnit(got), f.number)
	halfStep := new(big.Rat)
	if f.relation == Exactly && f.rounded {
		steps := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(f.digits)), nil)
		halfStep.SetFrac(big.NewInt(1), steps.Lsh(steps, 1))
	}
	if new(big.Rat).Abs(off).Cmp(halfStep) <= 0 || f.relation != Exactly && f.relation.Holds(off.Sign()) {
		return got
	}
	end := halfStep.Add(f.number, halfStep.Mul(halfStep, big.NewRat(int64(off.Sign()), 1)))
	return end.Quo(end, f.inUnit(big.NewRat(1, 1)))
}

// Show writes a result in the figure's style, and to as many digits. Beside a bound, or if it is not exact, it may
// need more.
func (f Figure) Show(got *big.Rat, exact bool) string {
	number := f.inUnit(got)
	unit := ""
	if f.percent {
		unit = "%"
	}
	switch {
	case f.relation == Exactly && f.rounded:
		return number.FloatString(f.digits) + unit
	case exact && (number.IsInt() || f.IsFraction()):
		return number.RatString() + unit
	case number.Cmp(f.number) == 0:
		_, typed := CutRelation(f.text)
		return typed
	}
	// Enough digits to tell it from the figure.
	gap, _ := new(big.Rat).Sub(number, f.number).Float64()
	zeros := -math.Log10(max(math.Abs(gap), 1e-20))
	return number.FloatString(max(int(zeros)+2, f.digits, 2)) + unit
}

func (f Figure) inUnit(number *big.Rat) *big.Rat {
	if f.percent {
		return new(big.Rat).Mul(number, big.NewRat(100, 1))
	}
	return number
}

func (r *report) figure(n *node, wanted string) Figure {
	bare := *n
	relation, rest := CutRelation(n.text)
	if figureForm.MatchString(plain(rest)) {
		bare.text = rest
	}
	parts := r.match(&bare, wanted, figureForm, notFigure)
	if parts == nil {
		return certain()
	}
	fraction := parts[1]
	digits := parts[2]
	decimals := parts[3]
	exponent := parts[4]
	percent := parts[5]
	number, ok := new(big.Rat).SetString(strings.ReplaceAll(fraction, " ", "") + digits)
	if !ok {
		r.fail(zeroDivisor, n.span, n.text)
		return certain()
	}
	shift, _ := strconv.Atoi(exponent) // 0 if there is none
	f := Figure{text: n.text, relation: relation, number: number, percent: percent != "", digits: len(decimals) + shift}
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

// A Relation is how a result must stand to the number that follows it.
type Relation string

// The relations, as messages write them.
const (
	Exactly  Relation = ""
	AtLeast  Relation = "at least"
	AtMost   Relation = "at most"
	MoreThan Relation = "more than"
	LessThan Relation = "less than"
)

var relationForms = []struct {
	relation Relation
	form     *regexp.Regexp
}{
	{AtLeast, regexp.MustCompile(`(?i)^(?:(?:at[ _-]*least[ _]*|>= *|≥ *)(.+)|(.+?) +or +more|(\d+)\+)$`)},
	{AtMost, regexp.MustCompile(`(?i)^(?:(?:at[ _-]*most[ _]*|<= *|≤ *)(.+)|(.+?) +or +(?:less|fewer))$`)},
	{MoreThan, regexp.MustCompile(`(?i)^(?:more +than|>) *(.+)$`)},
	{LessThan, regexp.MustCompile(`(?i)^(?:less +than|fewer +than|<) *(.+)$`)},
}

// CutRelation takes the words such as "at least" from a number.
func CutRelation(text string) (Relation, string) {
	for _, known := range relationForms {
		if parts := known.form.FindStringSubmatch(text); parts != nil {
			return known.relation, strings.Join(parts[1:], "")
		}
	}
	return Exactly, text
}

// Holds reports whether a result stands so, given how it compares with the number.
func (r Relation) Holds(comparison int) bool {
	switch {
	case comparison < 0:
		return r == AtMost || r == LessThan
	case comparison > 0:
		return r == AtLeast || r == MoreThan
	}
	return r != MoreThan && r != LessThan
}

// Before writes the relation with its number.
func (r Relation) Before(number string) string { return strings.TrimSpace(string(r) + " " + number) }
