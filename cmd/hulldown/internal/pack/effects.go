package pack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
)

// This file lays out what the house rules do to the standard fights.

// effectsTable has a row for each fight that a rule moves.
func (p *Pack) effectsTable(rule int) render.Table {
	table := render.Table{Columns: columns(render.Label, "What it does to", "On its own", "With the rest")}
	var needing, still []string
	for _, b := range p.balances {
		g, moved := firstMoved(b.alone[rule], b.last[rule])
		switch {
		case b.last[rule] == nil:
			needing = append(needing, b.All.Name)
		case moved:
			fight := render.Cell{Text: b.All.Name, Detail: g.name}
			table.Rows = append(table.Rows, []render.Cell{fight, g.shift(b.alone[rule]), g.shift(b.last[rule])})
		case b.IsSimulated():
			still = append(still, b.All.Name)
		}
	}
	if len(p.house.Rules) == 1 {
		table.Columns = columns(render.Label, "What it does to", "Before and after")
		table.Rows = result.Map(table.Rows, func(row []render.Cell) []render.Cell { return row[:2] })
	}
	if len(needing) > 0 {
		table.Notes = append(table.Notes, "Cannot be played without it: "+strings.Join(needing, "; ")+".")
	}
	if len(still) > 0 {
		table.Notes = append(table.Notes, "Any change is too small for a simulation to show: "+strings.Join(still, "; ")+".")
	}
	switch rest := len(p.balances) - len(table.Rows) - len(needing) - len(still); {
	case rest == len(p.balances):
		table.Notes = append(table.Notes, "It changes none of the standard fights.")
	case rest > 0:
		table.Notes = append(table.Notes, "It changes no other standard fight.")
	}
	return table
}

// shift gives a gauge before and after, with its change below.
func (g gauge) shift(c *result.Comparison) render.Cell {
	if c == nil {
		return render.Cell{Text: "The fight needs another rule", Tone: render.Faint}
	}
	figures := g.read(c.Topics)
	return render.Cell{Text: written(figures[0]) + " → " + written(figures[1]), Detail: g.change(c)}
}

func (g gauge) change(c *result.Comparison) string {
	figures := g.read(c.Topics)
	switch change := result.Change(figures[0], figures[1]); {
	case change == nil:
		return ""
	case g.moves(c):
		return render.WriteChange(change)
	case figures[0].Simulated || figures[1].Simulated:
		return "no clear change"
	}
	return "no change"
}

func written(f *result.Figure) string {
	if f == nil {
		return "–"
	}
	w := render.Write(f)
	return strings.TrimSpace(w.Text + " " + w.Margin)
}

// balanceChapter says what all the rules together do to each fight.
func (p *Pack) balanceChapter() render.Chapter {
	chapter := render.Chapter{Title: "The standard fights", Layout: render.Prose}
	if len(p.balances) == 0 {
		return chapter
	}
	table := render.Table{Columns: columns(render.Label, "Fight", "All the house rules", "Moved by")}
	for _, b := range p.balances {
		table.Rows = append(table.Rows, p.balanceRow(b))
	}
	if len(p.house.Rules) == 0 {
		table.Columns = columns(render.Label, "Fight", "Odds")
		table.Rows = result.Map(table.Rows, func(row []render.Cell) []render.Cell { return row[:2] })
	}
	table.Notes = p.method()
	chapter.Articles = []render.Article{{Tables: []render.Table{table}}}
	return chapter
}

func (p *Pack) balanceRow(b Balance) []render.Cell {
	fight := cell(b.All.Name)
	var odds render.Cell
	g, moved := firstMoved(b.together)
	own := result.Compare(b.All, b.All).Topics
	if gauges := gaugesOf(own); !moved && len(gauges) > 0 {
		g = gauges[0]
	}
	fight.Detail = g.name
	switch {
	case len(p.house.Rules) == 0:
		odds = cell(written(g.read(own)[0]))
	case b.together == nil:
		odds = render.Cell{Text: written(g.read(own)[0]), Detail: "it needs the house rules"}
	default:
		odds = g.shift(b.together)
	}
	var movers []string
	for i := range p.house.Rules {
		if _, moves := firstMoved(b.alone[i], b.last[i]); moves || b.last[i] == nil {
			movers = append(movers, p.numberOf(i))
		}
	}
	if movers == nil {
		return []render.Cell{fight, odds, absent()}
	}
	return []render.Cell{fight, odds, cell(capital(ruleNumbers(movers)))}
}

func ruleNumbers(numbers []string) string {
	if len(numbers) == 1 {
		return "rule " + numbers[0]
	}
	return "rules " + strings.Join(numbers, ", ")
}

// method says how the figures are to be read.
func (p *Pack) method() []string {
	var notes []string
	if len(p.house.Rules) > 0 {
		notes = append(notes, "Each pair of figures is without and with. A change in a chance is in percentage points.")
	}
	for _, b := range p.balances {
		if b.beside != nil {
			notes = append(notes, fmt.Sprintf("%s is also played by %s, both without the house rules and with them.",
				b.All.Name, strings.Join(b.beside, " and ")))
		}
		if b.All.MayNotEnd() {
			notes = append(notes, fmt.Sprintf("%s: the chance that it never ends is %s.", b.All.Name,
				written(b.All.EndlessChance())))
		}
	}
	if slices.ContainsFunc(p.balances, Balance.IsSimulated) {
		return append(notes, "Figures with ± are simulated, and ± covers the 95% interval. The others are exact.")
	}
	return append(notes, "The figures are exact: every roll of the dice is counted.")
}
