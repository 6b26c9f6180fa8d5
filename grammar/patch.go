package grammar

import (
	"cmp"
	"slices"
	"strings"
)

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
