package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

const (
	screenWidth = 100
	gutter      = "  " // before each column
)

// textOf lays pages out for a terminal.
func textOf(pages []Page, style terminal.Style) string {
	var out strings.Builder
	for i, page := range pages {
		if i > 0 {
			out.WriteString("\n\n")
		}
		fmt.Fprintln(&out, style.Bold(terminal.Printable(page.Title)))
		for _, alert := range page.Alerts {
			fmt.Fprintln(&out, style.Yellow(terminal.Printable(alert)))
		}
		for _, note := range page.Notes {
			fmt.Fprintln(&out, style.Dim(terminal.Printable(note)))
		}
		for _, table := range page.Tables {
			if table.Layout != "" {
				table.writeFitted(&out, style)
				continue
			}
			fmt.Fprintf(&out, "\n%s\n", table.titleLine(style))
			rows := abridged(table.Rows)
			table.writeRows(&out, rows, style)
			if len(rows) < len(table.Rows) {
				fmt.Fprintln(&out, style.Dim("  Every other --format has the rows that "+gapMark+" stands for."))
			}
			table.writeNotes(&out)
		}
	}
	return out.String()
}

func (t Table) titleLine(style terminal.Style) string {
	line := style.Bold(terminal.Printable(t.Title))
	if t.Summary != "" {
		line += ": " + terminal.Printable(t.Summary)
	}
	if t.Caption != "" {
		line += "  " + style.Dim("("+terminal.Printable(strings.TrimSuffix(t.Caption, "."))+")")
	}
	return line
}

func (t Table) writeNotes(out *strings.Builder) {
	for _, note := range t.Notes {
		for _, line := range wrap(note, screenWidth-len(gutter)) {
			fmt.Fprintln(out, gutter+line)
		}
	}
}

const gapMark = "⋮"

// abridged puts one mark for each long run of minor rows, if a table would otherwise push the charts off the screen.
func abridged(rows [][]Cell) [][]Cell {
	const longTable, longRun = 24, 3
	if len(rows) <= longTable {
		return rows
	}
	var kept [][]Cell
	for len(rows) > 0 {
		run := slices.IndexFunc(rows, func(row []Cell) bool { return !row[0].Minor })
		if run >= longRun {
			kept = append(kept, []Cell{{Text: gapMark, Tone: Faint}})
			rows = rows[run:]
		} else {
			kept = append(kept, rows[0])
			rows = rows[1:]
		}
	}
	return kept
}

func (t Table) writeRows(out *strings.Builder, body [][]Cell, style terminal.Style) {
	var rows [][]Cell
	if t.hasHeadings() && t.hasRows() {
		rows = append(rows, nil)
		for _, column := range t.Columns {
			rows[0] = append(rows[0], Cell{Text: terminal.Printable(column.Heading), Tone: Faint})
		}
	}
	for _, row := range body {
		row = slices.Clone(row)
		for i, cell := range row {
			row[i].Text = terminal.Printable(t.textOf(i, cell))
		}
		rows = append(rows, row)
	}
	widths := Table{Columns: t.Columns, Rows: rows}.widest()
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			text := t.paint(i, cell, style)
			gap := spaces(widths[i] - terminal.Width(cell.Text))
			if t.Columns[i].Kind == Figure {
				line += gutter + gap + text
			} else {
				line += gutter + text + gap
			}
		}
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}

func (t Table) paint(column int, cell Cell, style terminal.Style) string {
	switch {
	case cell.Tone == Faint:
		return style.Dim(cell.Text)
	case cell.Tone == Up:
		return style.Green(cell.Text)
	case cell.Tone == Down:
		return style.Red(cell.Text)
	case cell.Tone == Ahead:
		return style.Shade(cell.Share, cell.Text)
	case cell.Tone == Behind:
		return style.Shade(-cell.Share, cell.Text)
	case t.Columns[column].Kind == Chart:
		return style.Cyan(cell.Text)
	}
	return cell.Text
}
