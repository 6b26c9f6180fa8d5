package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
)

// Written is a figure as people read it, in every format.
type Written struct {
	Number float64 `json:"number"`
	Text   string  `json:"text"`
	Margin string  `json:"margin,omitempty"` // of a simulation, at 95%
}

// Write rounds a figure.
func Write(f *result.Figure) Written {
	w := Written{Number: f.Float, Text: Mean(f.Float)}
	if f.IsChance {
		w.Text = percent(f.Float)
	}
	if f.Simulated {
		w.Margin = margin(inUnitsOf(f, f.Margin()))
	}
	return w
}

// WriteChange rounds what [result.Change] gives.
func WriteChange(change *result.Figure) string { return signed(inUnitsOf(change, change.Float)) }

// inUnitsOf gives a difference as it is written: in percentage points, if it is one of chances.
func inUnitsOf(f *result.Figure, difference float64) (scaled float64, decimals int) {
	if f.IsChance {
		return 100 * difference, 1
	}
	return difference, 2
}

// figureCell writes a figure as it was asked for: rounded, with a fraction, or with a margin.
func figureCell(f *result.Figure) Cell {
	const longestInline = 31
	if f == nil {
		return absent()
	}
	written := Write(f)
	cell := label(written.Text)
	switch {
	case f.Simulated:
		cell.Text += " " + written.Margin
	case f.Exact == nil || f.Exact.IsInt() && f.IsChance:
		// rounded alone
	case f.Exact.IsInt():
		cell.Text = f.Exact.RatString()
	case len(f.Exact.RatString()) > longestInline:
		cell.Footnote = f.Exact.RatString()
	default:
		cell.Text = f.Exact.RatString() + " (" + cell.Text + ")"
	}
	if f.IsChance && f.Float == 0 {
		cell.Tone = Faint
	}
	return cell
}

// shadedCell is like figureCell, with the figure as its share.
func shadedCell(f *result.Figure) Cell {
	cell := figureCell(f)
	cell.Share = bar(f).Share
	return cell
}

func bar(f *result.Figure) Cell {
	if f == nil {
		return Cell{}
	}
	return Cell{Share: f.Float}
}

func changeCell(change *result.Figure) Cell {
	switch {
	case change == nil:
		return absent()
	case change.Float > 0:
		return Cell{Text: WriteChange(change), Tone: Up}
	case change.Float < 0:
		return Cell{Text: WriteChange(change), Tone: Down}
	}
	return faint("0")
}

// percent writes a chance to one decimal place. Only the impossible is "0%", and only the certain is "100%".
func percent(chance float64) string {
	switch {
	case chance == 0:
		return "0%"
	case chance == 1:
		return "100%"
	case chance < 0.001:
		return "<0.1%"
	case chance > 0.999:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*chance)
}

// Mean writes a mean to two decimal places. Only zero is "0".
func Mean(mean float64) string {
	switch {
	case mean == 0:
		return "0"
	case mean > 0 && mean < 0.01:
		return "<0.01"
	case mean < 0 && mean > -0.01:
		return ">-0.01"
	}
	return fmt.Sprintf("%.2f", mean)
}

// margin writes the half-width of an interval, as in "±0.3". It rounds up, so that it never claims too much.
func margin(halfWidth float64, decimals int) string {
	scale := math.Pow10(decimals)
	return fmt.Sprintf("±%.*f", decimals, math.Ceil(halfWidth*scale)/scale)
}

// signed writes a difference with its sign. One that would round to zero is written as less than the last place.
func signed(difference float64, decimals int) string {
	if difference == 0 {
		return "0"
	}
	text := fmt.Sprintf("%+.*f", decimals, difference)
	if strings.Trim(text, "+-0.") == "" {
		return fmt.Sprintf("%s<%.*f", text[:1], decimals, math.Pow10(-decimals))
	}
	return text
}
