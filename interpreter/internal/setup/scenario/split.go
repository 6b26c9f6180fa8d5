package scenario

import (
	"regexp"

	"github.com/hulldown/hulldown/grammar"
)

// YAML lets a marker start a line nowhere but between documents, so a file can be cut up without being read.
var (
	marker    = regexp.MustCompile(`(?m)^(?:---|\.\.\.)(?:[ \t]+(?:#.*\n?|\n)?|\n|\z)`)
	firstWord = regexp.MustCompile(`(?m)^(?:[ \t]+%|[ \t]*[^\s#%])`) // of a line that is no comment or directive
)

// Split gives the text of each scenario of a file, sound or not, without the markers and directives around it.
func Split(source *grammar.Source) []grammar.Span {
	whole := grammar.Span{Source: source, End: len(source.Text)}
	if countMarks(source.Text) > MostMarks {
		return []grammar.Span{whole}
	}
	var parts []grammar.Span
	start := 0
	for _, found := range append(marker.FindAllStringIndex(source.Text, -1), []int{whole.End, whole.End}) {
		part := grammar.Span{Source: source, Start: start, End: found[0]}
		if firstWord.MatchString(part.Text()) {
			parts = append(parts, part)
		}
		start = found[1]
	}
	return parts
}
