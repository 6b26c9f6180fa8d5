package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// ranking sums up many comparisons, which are already in order.
func ranking(ranked []Comparison) sheet.Page {
	moved := sheet.Table{
		Title: "moved", Caption: "Shift is the most that any chance moved, in percentage points.",
		Columns: slices.Concat([]sheet.Column{figureColumn("shift"), labelColumn("scenario"), labelColumn("")}, sideColumns()),
	}
	still := sheet.Table{Title: "did not move", Columns: []sheet.Column{labelColumn(""), labelColumn("")}}
	var alerts, notes []string
	var results []Result
	var used []interpreter.Change
	for _, c := range ranked {
		notes, used = append(notes, c.ignored()...), append(used, c.used()...)
		results = append(results, c.After)
		for _, alert := range c.alerts() {
			alerts = append(alerts, c.After.Name+". "+alert)
		}
		if c.moved() {
			what, cells := c.headline()
			shift := sheet.Cell{Text: strings.TrimPrefix(figures.Change(100*c.shift, 1), "+"), Share: c.shift}
			moved.Rows = append(moved.Rows, append([]sheet.Cell{shift, label(c.After.Name), label(what)}, cells...))
		} else {
			still.Rows = append(still.Rows, []sheet.Cell{label(c.After.Name), {Text: c.file, Tone: sheet.Faint}})
		}
	}
	method := methodOf(results, "", ranked[0].sharedSet())
	if slices.ContainsFunc(results, func(r Result) bool { return r.Trials > 0 }) {
		method += luck
	}
	page := sheet.Page{
		Title:  fmt.Sprintf("%d of %s moved", len(moved.Rows), count(len(ranked), "scenario")),
		Alerts: alerts,
		Notes:  slices.Concat(sidesOf(ranked...), []string{method}, slices.Compact(slices.Sorted(slices.Values(notes)))),
	}
	page.Tables = slices.DeleteFunc([]sheet.Table{moved, still, usedTable(used)}, func(t sheet.Table) bool { return len(t.Rows) == 0 })
	return page
}

// headline picks the first total that moved, or the very first if none did. It gives its mean, or else the chance of its first value.
func (c Comparison) headline() (what string, cells []sheet.Cell) {
	p := c.pairs[max(0, slices.IndexFunc(c.pairs, func(p pair) bool { return p.Attribute == "" && p.moved }))]
	values := p.values()
	switch {
	case c.mayNotEnd():
		return "endless", c.chances(&c.Before.Endless, &c.After.Endless)
	case p.Numeric:
		return "mean " + p.Name, c.means(p)
	case values[0] == "true" || values[0] == "false":
		return p.Name, c.chancesOf(p, "true")
	}
	return p.Name + " " + values[0], c.chancesOf(p, values[0])
}

// usedTable says how many scenarios used each changed line.
func usedTable(used []interpreter.Change) sheet.Table {
	table := sheet.Table{Title: "changed lines used", Columns: []sheet.Column{{Kind: sheet.Code}, labelColumn("")}}
	for _, uses := range groupBy(used, describe) {
		table.Rows = append(table.Rows, []sheet.Cell{label(describe(uses[0])), {Text: "in " + count(len(uses), "scenario"), Tone: sheet.Faint}})
	}
	return table
}

// describe gives, say, "club.rules:4: moved to_hit.distant".
func describe(change interpreter.Change) string {
	at := change.Span.Position()
	return fmt.Sprintf("%s:%d: %sed %s", at.File, at.Line, strings.TrimSuffix(string(change.Verb), "e"), change.Rule)
}

// sidesOf says which rules were compared, and what was set on one side alone.
func sidesOf(comparisons ...Comparison) []string {
	first := comparisons[0]
	before, after := first.Before.rules(), first.After.rules()
	if slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.After.rules() != after }) {
		after = "those" + strings.TrimPrefix(after, before) // --with added to each
	}
	if slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.Before.rules() != before }) {
		before = "each scenario's own rules"
	}
	with := func(r Result) string { return strings.Join(ownLines(", with ", r.Set, first.sharedSet()), "") }
	return []string{"Before: " + before + with(first.Before), "After:  " + after + with(first.After)}
}
