package scenario

import (
	"regexp"
	"strconv"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

const (
	decimalPattern = `([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)`
	lengthPattern  = decimalPattern + ` *(|"|in|inch|inches|cm|см|mm|мм)`

	widestAngle = float64(program.LargestNumber / program.Degree)
)

var (
	lengthForm = regexp.MustCompile(`^` + lengthPattern + `(?: */ *` + lengthPattern + `)?$`)
	angleForm  = regexp.MustCompile(`^` + decimalPattern + ` *(?:|°|deg|degrees?)$`)

	metricUnits = map[string]float64{"cm": 1, "см": 1, "mm": 10, "мм": 10} // how many make a centimetre
)

// decimal reads digits that match decimalPattern. Too many give an infinity, which no bound lets through.
func decimal(digits string) float64 {
	number, _ := strconv.ParseFloat(digits, 64)
	return number
}

// inches reads a length. A card's form gives it twice, in inches and in metric, and the two must agree.
func (r *reader) inches(n *node, least float64) float64 {
	parts := r.match(n, "a distance", lengthForm, notLength)
	if parts == nil {
		return 1
	}
	inches, metric := r.toInches(parts[1], parts[2])
	if parts[3] != "" {
		other, otherMetric := r.toInches(parts[3], parts[4])
		if metric {
			inches, other = other, inches
		}
		// Both units are needed: 1/2cm is a fraction.
		if metric == otherMetric || parts[2] == "" || parts[4] == "" {
			r.fail(notLength, n.span, n.text)
			return 1
		}
		if program.LengthOf(inches) != program.LengthOf(other) {
			r.fail(lengthsDiffer, n.span, n.text, inches, inches*r.program.CentimetresPerInch)
			return 1
		}
	}
	return r.bounded(n, inches, least, program.LongestLength, "in")
}

func (r *reader) toInches(digits, unit string) (inches float64, metric bool) {
	perCentimetre, metric := metricUnits[unit]
	if !metric {
		return decimal(digits), false
	}
	return decimal(digits) / perCentimetre / r.program.CentimetresPerInch, true
}

func (r *report) degrees(n *node) float64 {
	parts := r.match(n, "an angle", angleForm, notAngle)
	if parts == nil {
		return 0
	}
	return r.bounded(n, decimal(parts[1]), -widestAngle, widestAngle, "deg")
}

func (r *report) bounded(n *node, number, least, most float64, unit string) float64 {
	switch {
	case number >= least && number <= most:
		return number
	case number < least:
		r.fail(tooSmall, n.span, n.text, strconv.FormatFloat(least, 'f', -1, 64)+unit)
	default:
		r.fail(tooLarge, n.span, n.text, strconv.FormatFloat(most, 'f', -1, 64)+unit)
	}
	return 1
}

func (r *reader) size(n *node) program.Value {
	first, second, ok := r.pair(n, "a size such as [2, 1.25]")
	if !ok {
		return 0
	}
	width := program.LengthOf(r.inches(first, 0))
	depth := program.LengthOf(r.inches(second, 0))
	if width == 0 || depth == 0 {
		r.fail(noExtent, n.span)
	}
	return program.SizeOf(width, depth)
}

func (r *reader) point(n *node) tabletop.Point {
	x, y, ok := r.pair(n, "a point such as [24, 14]")
	if !ok {
		return tabletop.Point{}
	}
	return tabletop.Point{X: r.inches(x, -program.LongestLength), Y: r.inches(y, -program.LongestLength)}
}
