package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// A Source is the decoded text of one file, with "\n" for every line end.
type Source struct {
	Name string
	Text string

	lineStarts []int
}

// NewSource indexes text that is already decoded. Use [Decode] for the bytes of a file.
func NewSource(name, text string) *Source {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return &Source{Name: name, Text: text, lineStarts: starts}
}

// Offset turns a line and a column, both counted from 1, into a byte offset.
// A place past the end of its line or file becomes that end.
func (s *Source) Offset(line, column int) int {
	if line > len(s.lineStarts) {
		return len(s.Text)
	}
	offset := s.lineStarts[max(line, 1)-1]
	for ; column > 1 && offset < len(s.Text) && s.Text[offset] != '\n'; column-- {
		_, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
	}
	return offset
}

// Position finds the line and column of a byte offset.
func (s *Source) Position(offset int) Position {
	line := sort.SearchInts(s.lineStarts, offset+1)
	column := utf8.RuneCountInString(s.Text[s.lineStarts[line-1]:offset]) + 1
	return Position{File: s.Name, Line: line, Column: column}
}

// Line returns a line of the text, counted from 1, without its line end.
func (s *Source) Line(line int) string {
	text, _, _ := strings.Cut(s.Text[s.Offset(line, 1):], "\n")
	return text
}

// A Position is a place in a file. Lines and columns count from 1, and columns count characters.
type Position struct {
	File   string
	Line   int
	Column int
}

// String gives "file:line:column".
func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Span is a stretch of a source, in bytes. The zero Span is nowhere.
type Span struct {
	Source     *Source
	Start, End int
}

// Position gives the place where the span starts, or the zero Position if it is nowhere.
func (s Span) Position() Position {
	if s.Source == nil {
		return Position{}
	}
	return s.Source.Position(s.Start)
}

// Text gives the source text that the span covers.
func (s Span) Text() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Text[s.Start:s.End]
}

// A Patch puts text in place of a span. One whose span is empty inserts its text.
type Patch struct {
	Span Span
	Text string
}

// Before gives the patch that inserts text ahead of the span.
func (s Span) Before(text string) Patch { return Patch{Span{s.Source, s.Start, s.Start}, text} }

// After gives the patch that inserts text behind the span.
func (s Span) After(text string) Patch { return Patch{Span{s.Source, s.End, s.End}, text} }

// Contains reports whether another span lies within this one.
func (s Span) Contains(inner Span) bool {
	return s.Source == inner.Source && s.Start <= inner.Start && inner.End <= s.End
}

// Patched gives the source's text with patches applied. They may come in any order, but must not overlap.
func (s *Source) Patched(patches []Patch) string {
	patches = slices.Clone(patches)
	slices.SortStableFunc(patches, func(a, b Patch) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	var text strings.Builder
	done := 0
	for _, patch := range patches {
		text.WriteString(s.Text[done:patch.Span.Start])
		text.WriteString(patch.Text)
		done = patch.Span.End
	}
	text.WriteString(s.Text[done:])
	return text.String()
}
