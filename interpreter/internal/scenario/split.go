package scenario

import (
	"errors"
	"io"
	"regexp"

	"go.yaml.in/yaml/v4"

	"github.com/hulldown/hulldown/grammar"
)

// The library says where each document's content starts. These find the markers on either side of it.
var (
	marker  = regexp.MustCompile(`(?m)^(?:---|\.\.\.)(?:[ \t]+(?:#.*\n?|\n)?|\n|\z)`)
	between = regexp.MustCompile(`\A(?:(?:---|\.\.\.|%.*)?[ \t]*(?:#.*)?\n)*(?:---[ \t]+)?`)
)

// Split gives the text of each scenario of a file, sound or not, without the markers and directives around it.
// From the first that is not YAML, the rest of the file counts as one.
func Split(source *grammar.Source) []grammar.Span {
	whole := grammar.Span{Source: source, End: len(source.Text)}
	l := newLoader(&report{}, whole)
	if !l.screen() {
		return []grammar.Span{whole}
	}
	markers := marker.FindAllStringIndex(source.Text, -1)
	start := 0
	// around gives the text between the markers that are nearest to an offset. Offsets must not go back.
	around := func(offset int) grammar.Span {
		for ; len(markers) > 0 && markers[0][0] < offset; markers = markers[1:] {
			start = markers[0][1]
		}
		if len(markers) == 0 {
			return grammar.Span{Source: source, Start: start, End: whole.End}
		}
		return grammar.Span{Source: source, Start: start, End: markers[0][0]}
	}
	var parts []grammar.Span
	read := 0
	stream, err := l.stream()
	for err == nil {
		var document yaml.Node
		if err = stream.Load(&document); err == nil && document.Content[0].Tag != "!!null" {
			part := around(l.cursor.seek(document.Content[0].Line, document.Content[0].Column).Start)
			parts, read = append(parts, part), part.End
		}
	}
	if !errors.Is(err, io.EOF) && read < whole.End {
		rest := around(read + len(between.FindString(source.Text[read:])))
		rest.End = whole.End
		parts = append(parts, rest)
	}
	return parts
}
