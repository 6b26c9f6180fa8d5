// Package terminal styles and aligns text for a terminal.
package terminal

import (
	"math"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A Style colours text if it is true, and leaves it alone if it is false.
type Style bool

// Bold is for headings.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Dim is for what matters least.
func (s Style) Dim(text string) string { return s.paint("2", text) }

// Red is for faults and losses.
func (s Style) Red(text string) string { return s.paint("31", text) }

// Green is for successes and gains.
func (s Style) Green(text string) string { return s.paint("32", text) }

// Yellow is for warnings.
func (s Style) Yellow(text string) string { return s.paint("33", text) }

// Cyan is for charts and names of rules.
func (s Style) Cyan(text string) string { return s.paint("36", text) }

// Shade puts text on a ground that goes from orange at -1, through white at 0, to blue at 1. The colour-blind can tell
// those apart. It sets the text's colour too, so that it reads the same on a light screen and a dark one.
func (s Style) Shade(lean float64, text string) string {
	grounds := [...]string{"208", "215", "223", "255", "153", "111", "69"} // of the 256 that most terminals have
	middle := len(grounds) / 2
	steps := math.Round(max(-1, min(lean, 1)) * float64(middle))
	return s.paint("38;5;16;48;5;"+grounds[middle+int(steps)], text)
}

func (s Style) paint(code, text string) string {
	if !s || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Printable makes a user's text safe to print on one line: whatever could act on the terminal becomes a space.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

// PrintableLines is like [Printable], but keeps line ends.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Width counts the columns that unstyled text takes.
func Width(text string) int { return uniseg.StringWidth(text) }
