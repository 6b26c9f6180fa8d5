package layer

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
)

// oneLine writes a line in normal form, with no anchor.
func oneLine(line *grammar.Line) string { return named(line, grammar.Canonical(line.Body)) }

func named(line *grammar.Line, body string) string {
	if body == "" {
		return line.Name.Text
	}
	return line.Name.Text + ": " + body
}

// place gives "file:line".
func place(at grammar.Span) string {
	position := at.Position()
	return fmt.Sprintf("%s:%d", tame(position.File), position.Line)
}

// opening cuts a span down to its first line.
func opening(at grammar.Span) grammar.Span {
	first, _, _ := strings.Cut(at.Text(), "\n")
	at.End = at.Start + len(first)
	return at
}

// tame keeps a user's text, such as the name of a file, from ending a comment or acting on a terminal.
func tame(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}
