// Package sheet lays pages of tables out for a terminal, as Markdown and as HTML.
// All that it is given is plain text, and each writer keeps it so.
package sheet

import (
	"math"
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

// A Table has a title and a caption, and may have nothing else.
type Table struct {
	Title     string
	Summary   string   // a headline figure, beside the title
	Footnotes []string // of the summary
	Caption   string
	Columns   []Column
	Rows      [][]Cell
}

// A Column has a heading, which may be empty.
type Column struct {
	Heading string
	Kind    Kind
}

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
	Text string
	Tone Tone
	// Footnote is too long for the table. See [Page.GatherFootnotes].
	Footnote string
	// Share is from 0 to 1. It is the length of a bar, or how strongly a figure is shaded in HTML.
	Share float64
	// Minor, on the first cell of a row, lets a long table do without that row in a terminal.
	Minor bool
}

// A Tone colours a cell.
type Tone string

// The tones.
const (
	Faint Tone = "faint"
	Up    Tone = "up"
	Down  Tone = "down"
)

// GatherFootnotes numbers the footnotes of summaries and cells, and lists them in a last table.
func (p *Page) GatherFootnotes(title string) {
	footnotes := Table{Title: title, Columns: []Column{{Kind: Figure}, {Kind: Code}}}
	marks := map[string]string{}
	markOf := func(footnote string) string {
		if footnote != "" && marks[footnote] == "" {
			marks[footnote] = "[" + strconv.Itoa(len(marks)+1) + "]"
			footnotes.Rows = append(footnotes.Rows, []Cell{{Text: marks[footnote]}, {Text: footnote}})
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

func (t Table) hasHeadings() bool {
	for _, column := range t.Columns {
		if column.Heading != "" {
			return true
		}
	}
	return false
}

// textOf gives a cell as text, with bars drawn in block characters.
func (t Table) textOf(column int, cell Cell) string {
	if t.Columns[column].Kind != Chart {
		return cell.Text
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
