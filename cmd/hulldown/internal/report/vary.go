package report

import (
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// A statistic is one figure that sums up each result of a sweep.
type statistic struct {
	outcome, aspect string
	of              func(interpreter.Distribution) interpreter.Figure
	write           func(Result, interpreter.Figure) sheet.Cell
}

// cell gives the statistic of a result, with its size as the share. A result may lack the outcome, as when its platoon is varied away.
func (s statistic) cell(r Result) sheet.Cell {
	at := slices.IndexFunc(r.Outcomes, func(d interpreter.Distribution) bool { return d.Name == s.outcome })
	if at < 0 {
		return absent()
	}
	figure := s.of(r.Outcomes[at])
	cell := s.write(r, figure)
	cell.Share = figure.Float
	return cell
}

func absent() sheet.Cell { return sheet.Cell{Text: "–", Tone: sheet.Faint} }

// statistics chooses what a sweep shows: the measures, the hits, and the flags of platoons and facts that can change.
func (sweep Sweep) statistics() []statistic {
	var all []interpreter.Distribution
	for _, result := range sweep {
		all = append(all, result.Outcomes...)
	}
	var statistics []statistic
	for i, versions := range groupBy(all, func(d interpreter.Distribution) string { return d.Name }) {
		d := versions[0]
		mean := statistic{d.Name, "mean", func(d interpreter.Distribution) interpreter.Figure { return d.Mean }, Result.mean}
		switch {
		case i > 0 && !slices.ContainsFunc(versions, isEventful), d.Kind == interpreter.TeamState, d.Kind == interpreter.WeaponState:
		case d.Kind == interpreter.Measure:
			some := func(d interpreter.Distribution) interpreter.Figure { return atLeast(d, 1) }
			statistics = append(statistics, mean, statistic{d.Name, "at least 1", some, Result.chance})
		case d.Numeric:
			statistics = append(statistics, mean)
		case isFlag(d):
			holds := func(d interpreter.Distribution) interpreter.Figure { return exactly(d, "true") }
			statistics = append(statistics, statistic{d.Name, "chance", holds, Result.chance})
		}
	}
	return statistics
}

// isEventful reports whether a total can be anything but 0, or a state can change.
func isEventful(d interpreter.Distribution) bool {
	if isState(d) {
		return !isSettled(d)
	}
	return len(d.Values) > 1 || d.Values[0].Value != "0"
}

func (sweep Sweep) tables() []sheet.Table {
	statistics := sweep.statistics()
	if len(sweep[0].Vary) == 1 {
		return []sheet.Table{sweep.list(statistics)}
	}
	grids := make([]sheet.Table, len(statistics))
	for i, s := range statistics {
		grids[i] = sweep.grid(s)
	}
	return grids
}

// list has a row for each value of one setting, and charts the first statistic.
func (sweep Sweep) list(statistics []statistic) sheet.Table {
	key := sweep[0].Vary[0].Key
	table := sheet.Table{Title: "by " + key, Caption: "Means, and chances of at least 1.", Columns: []sheet.Column{labelColumn("")}}
	for _, s := range statistics {
		heading := s.outcome
		if s.aspect == "at least 1" {
			heading = "≥1"
		}
		table.Columns = append(table.Columns, figureColumn(heading))
	}
	table.Columns = append(table.Columns, sheet.Column{Heading: statistics[0].outcome, Kind: sheet.Chart})
	for _, result := range sweep {
		row := []sheet.Cell{label(result.Vary[0].Value)}
		for _, s := range statistics {
			cell := s.cell(result)
			cell.Share = 0 // the columns have no common scale to shade by
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, append(row, sheet.Cell{Share: statistics[0].cell(result).Share}))
	}
	return scaleBars(table)
}

// grid has the first setting down the side, and the second along the top.
func (sweep Sweep) grid(s statistic) sheet.Table {
	down, across := sweep[0].Vary[0].Key, sweep[0].Vary[1].Key
	table := sheet.Table{Title: s.outcome, Summary: s.aspect, Caption: down + " down, " + across + " across.", Columns: []sheet.Column{labelColumn("")}}
	rows := groupBy(sweep, func(r Result) string { return r.Vary[0].Value })
	for _, result := range rows[0] {
		table.Columns = append(table.Columns, figureColumn(result.Vary[1].Value))
	}
	largest := 1.0
	for _, result := range sweep {
		largest = max(largest, s.cell(result).Share)
	}
	for _, results := range rows {
		row := []sheet.Cell{label(results[0].Vary[0].Value)}
		for _, result := range results {
			cell := s.cell(result)
			cell.Share = max(cell.Share, 0) / largest
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
