// Package report decides what `odds` and `compare` say, in every format.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/interpreter"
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

// An Output is where a report goes, and in what form.
type Output struct {
	io.Writer
	Format Format
	Style  terminal.Style
}

// A Result is the odds of one scenario under one set of rules.
type Result struct {
	*interpreter.Odds
	Overrun              *interpreter.BudgetError // why it is a simulation, if none was asked for
	SetUp                []string                 // what was assumed
	Attackers, Defenders interpreter.Stake
	Ignored              []string // the attributes that these rules do not declare

	Name  string
	Rules []string
	Set   []string  // the assignments of --set
	Vary  []Setting // one for each --vary

	rank int // among the options of its sweep, or 0
}

// A Setting is one value of a --vary.
type Setting struct{ Key, Value string }

func (o Output) writePages(pages []sheet.Page) error {
	for i := range pages {
		pages[i].GatherFootnotes("long fractions")
	}
	var err error
	switch o.Format {
	case HTML:
		err = sheet.WriteHTML(o, pages)
	case Markdown:
		_, err = io.WriteString(o, sheet.Markdown(pages))
	default:
		_, err = io.WriteString(o, sheet.Text(pages, o.Style))
	}
	return err
}

// writeLines writes each item as one line of JSON.
func writeLines[Item, Shape any](w io.Writer, items []Item, shape func(Item) Shape) error {
	for _, item := range items {
		if err := figures.WriteJSON(w, shape(item)); err != nil {
			return err
		}
	}
	return nil
}

func (r Result) mayNotEnd() bool { return r.Endless.Float > 0 }

func (r Result) hasMean(d interpreter.Distribution) bool { return d.Numeric && !r.mayNotEnd() }

func (r Result) rules() string { return strings.Join(r.Rules, " + ") }

func (r Result) outcomes(kind interpreter.OutcomeKind) []interpreter.Distribution {
	var found []interpreter.Distribution
	for _, outcome := range inReadingOrder(r.Outcomes) {
		if outcome.Kind == kind {
			found = append(found, outcome)
		}
	}
	return found
}

// inReadingOrder keeps the report's order but for one thing. Under a verdict, the measure that counts the defenders' losses
// is the first of the counts, though a play's own report comes before the common one that has it.
func inReadingOrder(outcomes []interpreter.Distribution) []interpreter.Distribution {
	first := slices.IndexFunc(outcomes, func(d interpreter.Distribution) bool { return d.Numeric })
	losses := slices.IndexFunc(outcomes, func(d interpreter.Distribution) bool { return d.Counting && d.Numeric })
	if first <= 0 || losses <= first {
		return outcomes
	}
	return slices.Concat(outcomes[:first], outcomes[losses:losses+1], outcomes[first:losses], outcomes[losses+1:])
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func label(text string) sheet.Cell { return sheet.Cell{Text: text} }

func labelColumn(heading string) sheet.Column {
	return sheet.Column{Heading: heading, Kind: sheet.Label}
}

func figureColumn(heading string) sheet.Column {
	return sheet.Column{Heading: heading, Kind: sheet.Figure}
}

func chartColumn() sheet.Column { return sheet.Column{Kind: sheet.Chart} }

// scaleBars turns the amounts in a table's charts into shares of the largest.
func scaleBars(table sheet.Table) sheet.Table {
	var bars []*sheet.Cell
	largest := 0.0
	for _, row := range table.Rows {
		for i := range row {
			if table.Columns[i].Kind == sheet.Chart {
				bars, largest = append(bars, &row[i]), max(largest, row[i].Share)
			}
		}
	}
	for _, bar := range bars {
		if bar.Share = max(bar.Share, 0); largest > 0 {
			bar.Share /= largest
		}
	}
	return table
}
