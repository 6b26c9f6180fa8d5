package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// adviceTable tells a side what each option is worth at first, and then what to do where the answer changes.
func adviceTable(r result.Result, advice result.SideAdvice) Table {
	table := Table{Title: "what the " + advice.Side + " should do"}
	table.Columns = []Column{labelColumn("at first"), labelColumn(""), figureColumn(measureOf(r.Goal)), labelColumn("")}
	for _, counsel := range advice.Choices {
		thumb := thumbOf(r, counsel)
		table.addOpenings(r, counsel, thumb != "")
		if thumb != "" {
			table.Notes = append(table.Notes, thumb)
		}
	}
	cost, isNoticeable := costOf(r.Worth(advice.Cost))
	if len(table.Notes) > 0 || table.hasRows() && isNoticeable {
		table.Notes = append(table.Notes, "Keeping to this, in place of perfect play, costs "+cost+".")
	}
	return table
}

// addOpenings gives options that read alike one row, and adds none if they all do.
func (t *Table) addOpenings(r result.Result, counsel interpreter.Counsel, hasThumb bool) {
	reading := func(o interpreter.Opening) string { return Write(r.Worth(o.Worth)).Text }
	groups := result.GroupBy(counsel.Openings, reading)
	// The best option can hang on the dice even in the first turn, and then no one option is worth as much.
	depends := interpreter.Opening{Option: "it depends: see below", Worth: counsel.Worth}
	if hasThumb && len(groups) > 0 && reading(groups[0][0]) != reading(depends) {
		groups = slices.Insert(groups, 0, []interpreter.Opening{depends})
	}
	if len(groups) < 2 {
		return
	}
	for i, alike := range groups {
		options := strings.Join(result.Map(alike, func(o interpreter.Opening) string { return o.Option }), " or ")
		if i == 0 {
			t.add(label(counsel.Chooser), label(options), label(reading(alike[0])), Cell{Text: "← best", Tone: Up})
		} else {
			t.add(Cell{}, label(options), label(reading(alike[0])), Cell{})
		}
	}
}

// thumbOf gives a rule of thumb as a sentence, or nothing if it only repeats the best opening.
func thumbOf(r result.Result, counsel interpreter.Counsel) string {
	openings := counsel.Openings
	isLater := len(openings) == 0 || r.Worth(openings[0].Worth-openings[len(openings)-1].Worth).Float == 0
	switch {
	case len(counsel.Thumb) == 1 && isLater:
		return "Later, " + orderOf(counsel) + "."
	case len(counsel.Thumb) == 1 && counsel.Thumb[0].Option == openings[0].Option:
		return ""
	}
	return "Rule of thumb: " + orderOf(counsel) + "."
}

// orderOf puts the cases of a rule of thumb, or a standing order, in one clause.
func orderOf(counsel interpreter.Counsel) string {
	text := counsel.Chooser
	if counsel.Occasion != "" {
		text = "where " + counsel.Occasion + ", " + text
	}
	for i, c := range counsel.Thumb {
		switch {
		case i == 0:
			text += " " + c.Option
		case len(c.If) == 0:
			text += "; otherwise " + c.Option
		case c.Option == counsel.Thumb[i-1].Option:
			text += ", or"
		default:
			text += "; " + c.Option
		}
		if len(c.If) > 0 {
			text += " if " + strings.Join(c.If, " and ")
		}
	}
	return text
}

func costOf(cost *result.Figure) (text string, isNoticeable bool) {
	amount, decimals := inUnitsOf(cost, cost.Float)
	text = fmt.Sprintf("%.*f", decimals, amount)
	switch {
	case strings.Trim(text, "0.") == "":
		return "next to nothing", false
	case cost.IsChance:
		return text + " percentage points", true
	}
	return text + " on average", true
}

func ordersTable(advice result.SideAdvice) Table {
	table := Table{Title: "the " + advice.Side + "' orders", Caption: "Each takes the first that it can make use of."}
	table.Notes = result.Map(advice.Choices, func(c interpreter.Counsel) string { return orderOf(c) + "." })
	return table
}
