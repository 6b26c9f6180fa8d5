package render

// This file keeps a table that has a [TableLayout] within the width of a terminal.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

func (t Table) writeFitted(out *strings.Builder, style terminal.Style) {
	title := t.titleLine(style)
	if terminal.Width(t.titleLine(false)) > screenWidth {
		title = Table{Title: t.Title, Summary: t.Summary}.titleLine(style)
		for _, line := range wrap(t.Caption, screenWidth-len(gutter)) {
			title += "\n" + gutter + style.Dim(line)
		}
	}
	fmt.Fprintf(out, "\n%s\n", title)
	t.Rows = t.alignedRows()
	if t.Layout == Grid {
		t.writeGrid(out, style)
	} else {
		t.writeRoster(out, style)
	}
	if style && len(t.Scale) > 0 {
		out.WriteString(gutter)
		for _, cell := range t.Scale {
			out.WriteString(t.paint(0, Cell{Text: " " + cell.Text + " ", Tone: cell.Tone, Share: cell.Share}, style))
		}
		out.WriteString("\n")
	}
	t.writeNotes(out)
}

// alignedRows joins the marks to the figures, with room enough in each column that the digits stay in line.
func (t Table) alignedRows() [][]Cell {
	room := make([]int, len(t.Columns))
	for _, row := range t.Rows {
		for i, cell := range row {
			room[i] = max(room[i], terminal.Width(cell.Marks))
		}
	}
	var rows [][]Cell
	for _, row := range t.Rows {
		row = slices.Clone(row)
		for i, cell := range row {
			row[i].Text = terminal.Printable(cell.Text) + cell.Marks + spaces(room[i]-terminal.Width(cell.Marks))
			row[i].Marks = ""
		}
		rows = append(rows, row)
	}
	return rows
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// widest gives the width of the widest cell of each column.
func (t Table) widest() []int {
	widths := make([]int, len(t.Columns))
	for _, row := range t.Rows {
		for i, cell := range row {
			widths[i] = max(widths[i], terminal.Width(cell.Text))
		}
	}
	return widths
}

// withHeadings is like widest, but leaves room for the headings, and gives the width of the whole table too.
func (t Table) withHeadings() (wider []int, total int) {
	widths := t.widest()
	for i, column := range t.Columns {
		wider = append(wider, max(widths[i], terminal.Width(terminal.Printable(column.Heading))))
		total += len(gutter) + wider[i]
	}
	return wider, total
}

// writeRoster writes the columns in as many bands as they need. One with no heading stays with the one before it.
func (t Table) writeRoster(out *strings.Builder, style terminal.Style) {
	from := 1
	to := 1
	for end := 2; end <= len(t.Columns); end++ {
		if end < len(t.Columns) && t.Columns[end].Heading == "" {
			continue
		}
		if _, total := t.band(from, end).withHeadings(); total > screenWidth && from < to {
			band := t.band(from, to)
			band.writeRows(out, band.Rows, style)
			fmt.Fprintln(out)
			from = to
		}
		to = end
	}
	band := t.band(from, to)
	band.writeRows(out, band.Rows, style)
}

// band keeps the names of the rows, and some columns.
func (t Table) band(from, to int) Table {
	cut := func(row []Cell) []Cell { return slices.Concat(row[:1], row[from:to]) }
	return Table{Columns: slices.Concat(t.Columns[:1], t.Columns[from:to]), Rows: result.Map(t.Rows, cut)}
}

// writeGrid has the headings in one line if they fit. If not they stand in steps, each ending above its column,
// and the columns go in as many bands as they need.
func (t Table) writeGrid(out *strings.Builder, style terminal.Style) {
	if wider, total := t.withHeadings(); total < screenWidth {
		line := gutter + spaces(wider[0])
		for i := 1; i < len(wider); i++ {
			line += gutter + rightAligned(terminal.Printable(t.Columns[i].Heading), wider[i])
		}
		fmt.Fprintln(out, style.Dim(line))
		t.writeBand(out, wider, 1, len(wider), style)
		return
	}
	widths := t.widest()
	cell := slices.Max(widths[1:])
	step := len(gutter) + cell
	for i := 1; i < len(widths); i++ {
		widths[i] = cell
		// The names of the rows leave room for the first heading of any band.
		widths[0] = max(widths[0], terminal.Width(terminal.Printable(t.Columns[i].Heading))-cell)
	}
	inBand := max((screenWidth-1-len(gutter)-widths[0])/step, 1)
	for from := 1; from < len(widths); from += inBand {
		to := min(from+inBand, len(widths))
		if from > 1 {
			fmt.Fprintln(out)
		}
		for i := to - 1; i >= from; i-- {
			end := len(gutter) + widths[0] + (i-from+1)*step
			heading := rightAligned(terminal.Printable(t.Columns[i].Heading), end-len(" ")-1)
			fmt.Fprintln(out, heading+style.Dim(" ┐"+strings.Repeat(spaces(step-1)+"│", to-1-i)))
		}
		t.writeBand(out, widths, from, to, style)
	}
}

func rightAligned(text string, width int) string { return spaces(width-terminal.Width(text)) + text }

// writeBand writes the names of the rows, and some columns. A cell's shade takes in the gaps on either side of it.
func (t Table) writeBand(out *strings.Builder, widths []int, from, to int, style terminal.Style) {
	for _, row := range t.Rows {
		line := gutter + row[0].Text + spaces(widths[0]-terminal.Width(row[0].Text)+1)
		for i := from; i < to; i++ {
			cell := row[i]
			cell.Text = " " + rightAligned(cell.Text, widths[i]) + " "
			line += t.paint(i, cell, style)
		}
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}
