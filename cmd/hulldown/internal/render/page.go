package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Page is all that is said about one scenario.
type Page struct {
	Title  string
	Alerts []string // what must be read before any figure
	Notes  []string
	Tables []Table
}

// A Table has a title and a caption, and may have nothing else. As JSON, it is what the workbench draws.
type Table struct {
	Title     string      `json:"title"`
	Summary   string      `json:"summary,omitempty"` // a headline figure, beside the title
	Footnotes []string    `json:"-"`                 // of the summary
	Caption   string      `json:"caption,omitempty"`
	Columns   []Column    `json:"columns"`
	Rows      [][]Cell    `json:"rows"`
	Notes     []string    `json:"notes,omitempty"` // sentences below the rows
	Layout    TableLayout `json:"layout,omitempty"`
	// Scale explains the shading of the cells, and is shown only where they can be shaded.
	Scale []Cell `json:"scale,omitempty"`
}

// A TableLayout is for a table whose first column names its rows. Those names stay in view on a narrow screen,
// and a terminal keeps the table within 100 columns.
type TableLayout string

// The layouts.
const (
	Grid   TableLayout = "grid"   // every other column has a name too, and holds figures
	Roster TableLayout = "roster" // the other columns say various things of each
)

// A Column has a heading, which may be empty.
type Column struct {
	Heading string `json:"heading"`
	Kind    Kind   `json:"kind"`
	Ranks   bool   `json:"ranks,omitempty"` // the rows are weighed by it, so it stays in view on a narrow screen
}

func labelColumn(heading string) Column  { return Column{Heading: heading, Kind: Label} }
func figureColumn(heading string) Column { return Column{Heading: heading, Kind: Figure} }
func chartColumn(heading string) Column  { return Column{Heading: heading, Kind: Chart} }

func rankingColumn(heading string) Column { return Column{Heading: heading, Kind: Figure, Ranks: true} }

// A Kind says how the cells of a column are shown.
type Kind string

// The kinds of column.
const (
	Label  Kind = "label"
	Figure Kind = "figure"
	Code   Kind = "code"
	Chart  Kind = "chart" // each cell is a bar
)

// A Cell is some text or, in a chart, a bar.
type Cell struct {
	Text string `json:"text"`
	Tone Tone   `json:"tone,omitempty"`
	// Marks follow the text, and the table's notes explain them.
	Marks string `json:"marks,omitempty"`
	// Footnote is too long for the table, and is listed below the page.
	Footnote string `json:"-"`
	// Share is from 0 to 1. It is the length of a bar, or how strongly a figure is shaded.
	Share float64 `json:"share,omitempty"`
	// Detail goes below the text, in smaller type. Only a [Booklet] has it.
	Detail string `json:"-"`
	// Minor, on the first cell of a row, lets a long table do without that row in a terminal.
	Minor bool `json:"-"`
}

func label(text string) Cell { return Cell{Text: text} }
func faint(text string) Cell { return Cell{Text: text, Tone: Faint} }
func absent() Cell           { return faint("–") }

// A Tone colours a cell.
type Tone string

// The tones.
const (
	Faint Tone = "faint"
	Up    Tone = "up"
	Down  Tone = "down"
	House Tone = "house" // it comes from a house rule
	// These two shade a figure by its share, on either side of even.
	Ahead  Tone = "ahead"
	Behind Tone = "behind"
)

func (t *Table) add(row ...Cell) { t.Rows = append(t.Rows, row) }

func (t *Table) addAfter(first Cell, rest []Cell) { t.add(append([]Cell{first}, rest...)...) }

// sumUp makes the summary from some figures, with a %s for each.
func (t *Table) sumUp(format string, figures ...Cell) {
	var texts []any
	for _, figure := range figures {
		texts = append(texts, figure.Text)
		t.Footnotes = append(t.Footnotes, figure.Footnote)
	}
	t.Summary = fmt.Sprintf(format, texts...)
}

// withScaledBars turns the amounts in a table's charts into shares of the largest.
func (t Table) withScaledBars() Table {
	var bars []*Cell
	largest := 0.0
	for _, row := range t.Rows {
		for i := range row {
			if t.Columns[i].Kind == Chart {
				bars = append(bars, &row[i])
				largest = max(largest, row[i].Share)
			}
		}
	}
	for _, bar := range bars {
		bar.Share = max(bar.Share, 0) / cmp.Or(largest, 1)
	}
	return t
}

// gatherFootnotes numbers the footnotes of summaries and cells, and lists them in a last table.
func (p *Page) gatherFootnotes() {
	footnotes := Table{Title: "long fractions", Columns: []Column{{Kind: Figure}, {Kind: Code}}}
	marks := map[string]string{}
	markOf := func(footnote string) string {
		if footnote != "" && marks[footnote] == "" {
			marks[footnote] = "[" + strconv.Itoa(len(marks)+1) + "]"
			footnotes.add(label(marks[footnote]), label(footnote))
		}
		return marks[footnote]
	}
	for t, table := range p.Tables {
		for _, footnote := range table.Footnotes {
			p.Tables[t].Summary = strings.TrimSpace(p.Tables[t].Summary + " " + markOf(footnote))
		}
		for _, row := range table.Rows {
			for i, cell := range row {
				if mark := markOf(cell.Footnote); mark != "" {
					row[i].Text = mark + " " + cell.Text
				}
			}
		}
	}
	if len(marks) > 0 {
		p.Tables = append(p.Tables, footnotes)
	}
}

func (t Table) hasRows() bool { return len(t.Rows) > 0 }

func (t Table) hasHeadings() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Heading != "" })
}

// textOf gives a cell as text, with bars drawn in block characters.
func (t Table) textOf(column int, cell Cell) string {
	if t.Columns[column].Kind != Chart {
		return cell.Text + cell.Marks
	}
	const chartsWidth = 30 // shared between a table's charts
	charts := 0
	for _, c := range t.Columns {
		if c.Kind == Chart {
			charts++
		}
	}
	eighths := int(math.Round(cell.Share * float64(8*(chartsWidth/charts))))
	return strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
