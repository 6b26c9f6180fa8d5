// Package render writes results and plays in every format. What is worth saying is for package result to decide.
//
// JSON and CSV are for programs, and list every figure. The formats for people go through a [Page]: some notes and
// tables of plain text, laid out once, which a terminal, Markdown, HTML and the workbench each show in their own way.
// So a new kind of table is one function here, and users' text is escaped in one place for each format.
//
// The story is the telling of a single play.
package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

// A Format is a value of --format.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	HTML     Format = "html"
)

// An Output is where results go, and in what form.
type Output struct {
	io.Writer
	Format Format
	Style  terminal.Style
}

// WriteOdds writes what `odds` prints.
func (o Output) WriteOdds(sweeps []result.Sweep) error {
	switch o.Format {
	case JSON:
		return writeLines(o, slices.Concat(sweeps...), oddsJSONOf)
	case CSV:
		return writeOddsCSV(o, slices.Concat(sweeps...))
	default:
		return o.writePages(result.Map(sweeps, SweepPage))
	}
}

// WriteComparisons writes what `compare` prints, with the scenario that moved furthest first.
func (o Output) WriteComparisons(comparisons []result.Comparison) error {
	ranked := slices.Clone(comparisons)
	slices.SortStableFunc(ranked, func(a, b result.Comparison) int { return cmp.Compare(b.Shift, a.Shift) })
	switch {
	case o.Format == JSON:
		return writeLines(o, ranked, comparisonJSONOf)
	case o.Format == CSV:
		return writeComparisonsCSV(o, ranked)
	case len(ranked) == 1:
		return o.writePages([]Page{comparisonPage(ranked[0])})
	}
	pages := []Page{rankingPage(ranked)}
	if o.Format == Text {
		pages[0].Notes = append(pages[0].Notes, "Add --name to see one scenario in full.")
		return o.writePages(pages)
	}
	moved := result.Filter(ranked, result.Comparison.Moved)
	return o.writePages(append(pages, result.Map(moved, comparisonPage)...))
}

func (o Output) writePages(pages []Page) error {
	for i := range pages {
		pages[i].gatherFootnotes()
	}
	switch o.Format {
	case HTML:
		return writeHTML(o, pages)
	case Markdown:
		_, err := io.WriteString(o, markdownOf(pages))
		return err
	default:
		_, err := io.WriteString(o, textOf(pages, o.Style))
		return err
	}
}

// Count writes a number of things, as in "1 trial" or "2 trials".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
