package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

const luck = " A smaller change may be luck."

// page sets the two sides of a comparison beside each other, in the order in which `odds` would give them.
func (c Comparison) page() sheet.Page {
	shared := sharedLines(c.Before.SetUp, c.After.SetUp)
	page := sheet.Page{Title: c.After.Name, Alerts: c.alerts(), Notes: slices.Concat(
		sidesOf(c), []string{c.method()}, c.ignored(),
		among(shared, c.Before.SetUp, slices.Concat(ownLines("Before: ", c.Before.SetUp, shared), ownLines("After:  ", c.After.SetUp, shared))),
	)}
	var verdicts, charts []sheet.Table
	var counts []pair
	for _, p := range c.pairs {
		switch {
		case p.Kind == interpreter.Measure && !p.Numeric:
			verdicts = append(verdicts, c.verdict(p))
		case p.Kind == interpreter.Measure:
			counts = append(counts, p)
			charts = append(charts, c.chart(p))
		case p.Kind == interpreter.HitCount && p.moved && !c.mayNotEnd():
			charts = append(charts, c.chart(p))
		}
	}
	points := c.pointsTable()
	if len(verdicts) > 0 && len(counts) > 1 {
		verdicts, points = append(verdicts, c.meansTable(counts), points), sheet.Table{}
		charts = slices.DeleteFunc(charts, func(chart sheet.Table) bool { return len(chart.Rows) == 0 })
	}
	page.Tables = slices.Concat(verdicts, charts, []sheet.Table{points, c.stateTable(), c.changeTable()})
	page.Tables = slices.DeleteFunc(page.Tables, func(t sheet.Table) bool { return len(t.Rows) == 0 && t.Summary == "" })
	return page
}

func (c Comparison) alerts() (alerts []string) {
	if c.Before.mayNotEnd() {
		alerts = append(alerts, "Before: "+c.Before.alert())
	}
	if c.After.mayNotEnd() {
		alerts = append(alerts, "After:  "+c.After.alert())
	}
	return alerts
}

// sharedSet gives the changes to the scenario that both sides have.
func (c Comparison) sharedSet() []string { return sharedLines(c.Before.Set, c.After.Set) }

func (c Comparison) method() string {
	method := c.After.method("", c.sharedSet())
	switch {
	case c.After.Trials > 0:
		return method + luck
	case c.moved():
		return method + " Changes in a chance are in percentage points."
	}
	return method + " Nothing moved."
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

// beside writes a figure before and after, and its change. Either may be nil.
func (c Comparison) beside(before, after *interpreter.Figure, write func(Result, interpreter.Figure) sheet.Cell, scale float64, decimals int) []sheet.Cell {
	cells := []sheet.Cell{absent(), absent(), absent()}
	if before != nil {
		cells[0] = write(c.Before, *before)
	}
	if after != nil {
		cells[1] = write(c.After, *after)
	}
	if before != nil && after != nil {
		cells[2] = change(*before, *after, scale, decimals)
	}
	return cells
}

func (c Comparison) chances(before, after *interpreter.Figure) []sheet.Cell {
	return c.beside(before, after, Result.chance, 100, 1)
}

func (c Comparison) chancesOf(p pair, value string) []sheet.Cell {
	return c.chances(chanceIn(p.before, value), chanceIn(p.after, value))
}

func (c Comparison) means(p pair) []sheet.Cell {
	return c.beside(c.Before.meanOf(p.before), c.After.meanOf(p.after), Result.mean, 1, 2)
}

func sideColumns() []sheet.Column {
	return []sheet.Column{figureColumn("before"), figureColumn("after"), figureColumn("change")}
}

func chartColumns(first sheet.Column) []sheet.Column {
	return slices.Concat([]sheet.Column{first}, sideColumns(), []sheet.Column{{Heading: "before", Kind: sheet.Chart}, {Heading: "after", Kind: sheet.Chart}})
}

func (c Comparison) chartRow(name string, before, after *interpreter.Figure) []sheet.Cell {
	nothing := &interpreter.Figure{}
	bars := []sheet.Cell{{Share: cmp.Or(before, nothing).Float, Tone: sheet.Faint}, {Share: cmp.Or(after, nothing).Float}}
	return slices.Concat([]sheet.Cell{label(name)}, c.chances(before, after), bars)
}

// verdict charts a measure that is a side, an enum or a flag.
func (c Comparison) verdict(p pair) sheet.Table {
	table := sheet.Table{Title: p.Name, Caption: caption(p.Doc), Columns: chartColumns(labelColumn(""))}
	for _, value := range p.values() {
		table.Rows = append(table.Rows, c.chartRow(value, chanceIn(p.before, value), chanceIn(p.after, value)))
	}
	return scaleBars(table)
}

func (c Comparison) meansTable(counts []pair) sheet.Table {
	table := sheet.Table{Title: "on average", Columns: append([]sheet.Column{labelColumn("")}, sideColumns()...)}
	for _, p := range counts {
		if c.Before.meanOf(p.before) != nil || c.After.meanOf(p.after) != nil {
			table.Rows = append(table.Rows, append([]sheet.Cell{label(p.Name)}, c.means(p)...))
		}
	}
	return table
}

func (c Comparison) pointsTable() sheet.Table {
	table := sheet.Table{Title: "points", Caption: "Means." + unpriced(c.Before, c.After), Columns: append([]sheet.Column{labelColumn("")}, sideColumns()...)}
	add := func(name string, before, after interpreter.Stake) {
		if before.Points+after.Points > 0 {
			table.Rows = append(table.Rows, append([]sheet.Cell{label(name)}, c.beside(lossOf(before), lossOf(after), Result.mean, 1, 2)...))
		}
	}
	add("destroyed", c.Before.Defenders, c.After.Defenders)
	add("lost", c.Before.Attackers, c.After.Attackers)
	return table
}

func (c Comparison) chart(p pair) sheet.Table {
	switch {
	case p.before == nil:
		return remarked(c.After.heading(*p.after), "after only")
	case p.after == nil:
		return remarked(c.Before.heading(*p.before), "before only")
	case !p.moved:
		return remarked(c.After.heading(*p.after), "unchanged")
	}
	table := sheet.Table{Title: p.Name, Caption: caption(p.Doc)}
	if means := c.means(p); !c.mayNotEnd() {
		table.Summary = fmt.Sprintf("mean %s → %s, %s", means[0].Text, means[1].Text, means[2].Text)
		table.Footnotes = []string{means[0].Footnote, means[1].Footnote}
	}
	if p.Kind == interpreter.HitCount {
		return table
	}
	table.Columns = chartColumns(figureColumn(""))
	for _, s := range spansOf(*p.before, *p.after) {
		table.Rows = append(table.Rows, c.chartRow(s.String(), new(c.Before.within(*p.before, s)), new(c.After.within(*p.after, s))))
	}
	return scaleBars(table)
}

func remarked(table sheet.Table, remark string) sheet.Table {
	table.Summary = strings.TrimPrefix(table.Summary+", "+remark, ", ")
	return table
}

// stateTable lists the states that moved: the mean of a number, the chance of a flag, and otherwise the chance of each value.
func (c Comparison) stateTable() sheet.Table {
	var rows []stateRow
	for _, p := range c.pairs {
		add := func(what string, cells []sheet.Cell) {
			rows = append(rows, stateRow{p.Outcome, append([]sheet.Cell{label(what)}, cells...)})
		}
		switch {
		case !p.moved || !isState(*p.after):
		case p.Numeric && !c.mayNotEnd():
			add("mean "+p.Attribute, c.means(p))
		case isFlag(*p.before) && isFlag(*p.after):
			add(p.Attribute, c.chancesOf(p, "true"))
		default:
			for _, value := range p.values() {
				if value != p.Start && figures.Minus(exactly(*p.after, value), exactly(*p.before, value)).Float != 0 {
					add(p.Attribute+" "+value, c.chancesOf(p, value))
				}
			}
		}
	}
	table := sheet.Table{Title: "fates that moved", Columns: append([]sheet.Column{labelColumn(""), labelColumn("")}, sideColumns()...)}
	for _, alike := range groupBy(rows, func(row stateRow) string { return row.cells[0].Text }) {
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
