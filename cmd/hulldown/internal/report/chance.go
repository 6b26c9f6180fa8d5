package report

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// zero is exact, so that it can be added to figures of either kind.
func zero() interpreter.Figure { return interpreter.Figure{Exact: new(big.Rat)} }

func plus(a, b interpreter.Figure) interpreter.Figure {
	sum := interpreter.Figure{Float: a.Float + b.Float, Low: a.Low + b.Low, High: a.High + b.High}
	if a.Exact != nil && b.Exact != nil {
		sum.Exact = new(big.Rat).Add(a.Exact, b.Exact)
	}
	return sum
}

func exactly(d interpreter.Distribution, value string) interpreter.Figure {
	if at := slices.IndexFunc(d.Values, func(c interpreter.Chance) bool { return c.Value == value }); at >= 0 {
		return d.Values[at].Figure
	}
	return zero()
}

// within adds up the chances of some numbers. As in any figure, the sum is 1 only if it is certain.
func (r Result) within(d interpreter.Distribution, s span) interpreter.Figure {
	sum, certain := zero(), !r.mayNotEnd()
	for _, chance := range d.Values {
		if n := number(chance.Value); s.low <= n && n <= s.high {
			sum = plus(sum, chance.Figure)
		} else {
			certain = false
		}
	}
	if d.Partial && s.high == unbounded {
		sum = plus(sum, d.Rest)
	} else if d.Partial {
		certain = false
	}
	if sum.Float = min(sum.Float, math.Nextafter(1, 0)); certain {
		sum.Float = 1
	}
	return sum
}

func (r Result) atLeast(d interpreter.Distribution, low int64) interpreter.Figure {
	return r.within(d, span{low, unbounded})
}

// number reads a value of a numeric outcome.
func number(value string) int64 {
	n, _ := strconv.ParseInt(value, 10, 64) // the interpreter wrote it
	return n
}

// chance writes a chance as the result was asked for: as a percentage, with a fraction, or with a margin.
func (r Result) chance(f interpreter.Figure) sheet.Cell {
	cell := sheet.Cell{Text: figures.Percent(f.Float)}
	switch {
	case r.Trials > 0:
		cell.Text += " " + figures.Margin(100*margin(f.Float, r.Trials), 1)
	case f.Exact != nil && !f.Exact.IsInt():
		cell = withFraction(cell.Text, f.Exact)
	}
	if f.Float == 0 {
		cell.Tone = sheet.Faint
	}
	return cell
}

// mean is like chance, for a mean.
func (r Result) mean(f interpreter.Figure) sheet.Cell {
	text := figures.Mean(f.Float)
	switch {
	case r.Trials > 0:
		text += " " + figures.Margin(max(f.High-f.Float, f.Float-f.Low), 2)
	case f.Exact != nil && f.Exact.IsInt():
		text = f.Exact.RatString()
	case f.Exact != nil:
		return withFraction(text, f.Exact)
	}
	return label(text)
}

// withFraction puts a fraction beside its rounded figure or, if it is long, in a footnote.
func withFraction(rounded string, exact *big.Rat) sheet.Cell {
	const longestInline = 31
	fraction := exact.RatString()
	if len(fraction) > longestInline {
		return sheet.Cell{Text: rounded, Footnote: fraction}
	}
	return label(fraction + " (" + rounded + ")")
}

// margin is the longer arm of Wilson's 95% interval. The interpreter gives intervals for single values, but not for sums of them.
func margin(chance float64, trials int) float64 {
	const z = 1.959964
	n := float64(trials)
	centre := (chance*n + z*z/2) / (n + z*z)
	return math.Abs(centre-chance) + z*math.Sqrt(n*chance*(1-chance)+z*z/4)/(n+z*z)
}

// A span is the values that share a row of a chart.
type span struct{ low, high int64 }

const unbounded = math.MaxInt64

func (s span) String() string {
	low, high := strconv.FormatInt(s.low, 10), strconv.FormatInt(s.high, 10)
	switch {
	case s.low == s.high:
		return low
	case s.high == unbounded:
		return low + " or more"
	case s.low < 0:
		return low + " to " + high
	}
	return low + "–" + high
}

// caption gives the first sentence of a comment.
func caption(doc string) string {
	first, _, cut := strings.Cut(strings.Join(strings.Fields(doc), " "), ". ")
	if cut {
		first += "."
	}
	return first
}
