package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

const luck = " A smaller change may be luck."

// page sets the two sides of a comparison beside each other.
func (c Comparison) page() sheet.Page {
	page := sheet.Page{Title: c.After.Name, Notes: slices.Concat(sidesOf(c), []string{c.method()}, c.ignored())}
	for _, p := range c.pairs {
		if p.after.Kind == interpreter.Measure || p.after.Kind == interpreter.HitCount && p.shift > 0 {
			page.Tables = append(page.Tables, c.chart(p))
		}
	}
	if states := c.stateTable(); len(states.Rows) > 0 {
		page.Tables = append(page.Tables, states)
	}
	page.Tables = append(page.Tables, c.changeTable())
	return page
}

func (c Comparison) method() string {
	switch {
	case c.After.Trials > 0:
		return c.After.method("") + luck
	case c.moved():
		return c.After.method("") + " Changes in a chance are in percentage points."
	}
	return c.After.method("") + " Nothing moved."
}

func (c Comparison) ignored() []string {
	var notes []string
	for i, side := range []Result{c.Before, c.After} {
		if len(side.Ignored) > 0 {
			notes = append(notes, fmt.Sprintf("Ignored %s, as not declared by %s: %s.", [...]string{"before", "after"}[i], side.rules(), strings.Join(side.Ignored, ", ")))
		}
	}
	return notes
}

// change writes how far a figure moved, times a scale.
func change(before, after interpreter.Figure, scale float64, decimals int) sheet.Cell {
	difference := figures.Minus(after, before).Float
	cell := sheet.Cell{Text: figures.Change(scale*difference, decimals), Tone: sheet.Faint}
	if difference > 0 {
		cell.Tone = sheet.Up
	} else if difference < 0 {
		cell.Tone = sheet.Down
	}
	return cell
}

func (c Comparison) chances(before, after interpreter.Figure) []sheet.Cell {
	return []sheet.Cell{c.Before.chance(before), c.After.chance(after), change(before, after, 100, 1)}
}

func (c Comparison) means(p pair) []sheet.Cell {
	return []sheet.Cell{c.Before.mean(p.before.Mean), c.After.mean(p.after.Mean), change(p.before.Mean, p.after.Mean, 1, 2)}
}

func sideColumns() []sheet.Column {
	return []sheet.Column{figureColumn("before"), figureColumn("after"), figureColumn("change")}
}

func (c Comparison) chart(p pair) sheet.Table {
	table := c.After.heading(p.after)
	if p.shift == 0 {
		table.Summary += ", unchanged"
		return table
	}
	means := c.means(p)
	table.Summary = fmt.Sprintf("mean %s → %s, %s", means[0].Text, means[1].Text, means[2].Text)
	table.Footnotes = []string{means[0].Footnote, means[1].Footnote}
	if p.after.Kind == interpreter.HitCount {
		return table
	}
	table.Columns = slices.Concat([]sheet.Column{figureColumn("")}, sideColumns(),
		[]sheet.Column{{Heading: "before", Kind: sheet.Chart}, {Heading: "after", Kind: sheet.Chart}})
	for _, s := range spansOf(p.before, p.after) {
		before, after := within(p.before, s), within(p.after, s)
		bars := []sheet.Cell{{Share: before.Float, Tone: sheet.Faint}, {Share: after.Float}}
		table.Rows = append(table.Rows, slices.Concat([]sheet.Cell{label(s.String())}, c.chances(before, after), bars))
	}
	return scaleBars(table)
}

// stateTable lists the states that moved: the mean of a number, the chance of a flag, and otherwise the chance of each value.
func (c Comparison) stateTable() sheet.Table {
	var rows [][]sheet.Cell
	for _, p := range c.pairs {
		add := func(what string, cells []sheet.Cell) {
			rows = append(rows, append([]sheet.Cell{label(p.after.Owner), label(what)}, cells...))
		}
		switch {
		case p.shift == 0 || !isState(p.after):
		case p.after.Numeric:
			add("mean "+p.after.Attribute, c.means(p))
		case isFlag(p.before) && isFlag(p.after):
			add(p.after.Attribute, c.chances(exactly(p.before, "true"), exactly(p.after, "true")))
		default:
			for _, value := range valuesOf(p.before, p.after) {
				if before, after := exactly(p.before, value), exactly(p.after, value); value != p.after.Start && figures.Minus(after, before).Float != 0 {
					add(p.after.Attribute+" "+value, c.chances(before, after))
				}
			}
		}
	}
	table := sheet.Table{Title: "fates that moved", Columns: append([]sheet.Column{labelColumn(""), labelColumn("")}, sideColumns()...)}
	for _, alike := range groupBy(rows, func(row []sheet.Cell) string { return row[1].Text }) {
		table.Rows = append(table.Rows, fold(alike)...)
	}
	return table
}

func (c Comparison) changeTable() sheet.Table {
	used := c.used()
	table := sheet.Table{
		Title: "changed lines used", Summary: fmt.Sprintf("%d of %d", len(used), len(c.changes)),
		Columns: []sheet.Column{{Kind: sheet.Code}},
	}
	if len(c.changes) == 0 {
		table.Summary = "none, as both sides have the same rules"
	}
	for _, change := range used {
		table.Rows = append(table.Rows, []sheet.Cell{label(describe(change))})
		if change.Verb != grammar.Add {
			table.Rows = append(table.Rows, []sheet.Cell{{Text: "  was  " + change.Before, Tone: sheet.Down}})
		}
		if change.Verb != grammar.Remove {
			table.Rows = append(table.Rows, []sheet.Cell{{Text: "  now  " + change.After, Tone: sheet.Up}})
		}
	}
	return table
}
