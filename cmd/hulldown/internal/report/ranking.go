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
		Columns: slices.Concat([]sheet.Column{figureColumn("shift"), labelColumn("scenario"), labelColumn("mean of")}, sideColumns()),
	}
	still := sheet.Table{Title: "did not move", Columns: []sheet.Column{labelColumn(""), labelColumn("")}}
	var notes []string
	var used []interpreter.Change
	for _, c := range ranked {
		notes, used = append(notes, c.ignored()...), append(used, c.used()...)
		if c.moved() {
			p := c.headline()
			shift := sheet.Cell{Text: strings.TrimPrefix(figures.Change(100*c.shift, 1), "+"), Share: c.shift}
			moved.Rows = append(moved.Rows, append([]sheet.Cell{shift, label(c.After.Name), label(p.after.Name)}, c.means(p)...))
		} else {
			still.Rows = append(still.Rows, []sheet.Cell{label(c.After.Name), {Text: c.file, Tone: sheet.Faint}})
		}
	}
	method := ranked[0].After.method("")
	if ranked[0].After.Trials > 0 {
		method += luck
	}
	page := sheet.Page{
		Title: fmt.Sprintf("%d of %s moved", len(moved.Rows), count(len(ranked), "scenario")),
		Notes: slices.Concat(sidesOf(ranked...), []string{method}, slices.Compact(slices.Sorted(slices.Values(notes)))),
	}
	page.Tables = slices.DeleteFunc([]sheet.Table{moved, still, usedTable(used)}, func(t sheet.Table) bool { return len(t.Rows) == 0 })
	return page
}

// headline picks the first total that moved, or the very first if none did.
func (c Comparison) headline() pair {
	return c.pairs[max(0, slices.IndexFunc(c.pairs, func(p pair) bool { return !isState(p.after) && p.shift > 0 }))]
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

// sidesOf says which rules were compared.
func sidesOf(comparisons ...Comparison) []string {
	first := comparisons[0]
	before, after := first.Before.rules(), first.After.rules()
	if slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.After.rules() != after }) {
		after = "those" + strings.TrimPrefix(after, before) // --with added to each
	}
	if slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.Before.rules() != before }) {
		before = "each scenario's own rules"
	}
	return []string{"Before: " + before, "After:  " + after}
}
