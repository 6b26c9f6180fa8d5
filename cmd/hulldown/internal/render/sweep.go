package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
)

// SweepPage lays a sweep out: all of its one result or, if anything varies, a summary of each.
func SweepPage(sweep result.Sweep) Page {
	first := sweep[0]
	if len(first.Vary) == 0 {
		return oddsPage(first)
	}
	if matchup := sweep.Matchup(); matchup != nil {
		return matchupPage(matchup)
	}
	page := Page{Title: first.Name, Alerts: sweepAlerts(sweep), Notes: sweepNotes(sweep)}
	verdicts, others := sweep.Statistics()
	if len(first.Vary) == 1 {
		page.Tables = []Table{listTable(sweep, verdicts, others)}
	} else {
		for _, s := range slices.Concat(verdicts, others) {
			page.Tables = append(page.Tables, gridTable(sweep, s))
		}
	}
	if slices.ContainsFunc(sweep, result.Result.HasPoints) {
		page.Tables = append(page.Tables, ranksTable(sweep))
	}
	return page
}

// optionOf names the values of --vary that a result is for.
func optionOf(r result.Result) string {
	return strings.Join(result.Map(r.Vary, func(s result.Setting) string { return s.Value }), ", ")
}

// listTable has a row for each value of one key, and charts the first statistic.
func listTable(sweep result.Sweep, verdicts, others []result.Statistic) Table {
	table := Table{Title: "by " + sweep[0].Vary[0].Key, Caption: "Means, and chances of at least 1."}
	if len(verdicts) > 0 {
		names := result.Map(verdicts, func(s result.Statistic) string { return s.Outcome })
		table.Caption = "Chances for " + strings.Join(slices.Compact(names), " and ") + ", then means."
	}
	statistics := slices.Concat(verdicts, others)
	table.Columns = []Column{labelColumn("")}
	for _, s := range statistics {
		table.Columns = append(table.Columns, figureColumn(s.Label))
	}
	table.Columns = append(table.Columns, chartColumn(statistics[0].Label))
	for i, r := range sweep {
		cells := result.Map(statistics, func(s result.Statistic) Cell { return figureCell(s.Figures[i]) })
		table.addAfter(label(optionOf(r)), append(cells, bar(statistics[0].Figures[i])))
	}
	return table.withScaledBars()
}

// gridTable has the first key down the side, and the second along the top.
func gridTable(sweep result.Sweep, s result.Statistic) Table {
	type square struct{ down, across string }
	cells := map[square]Cell{}
	largest := 1.0
	for i, r := range sweep {
		cell := shadedCell(s.Figures[i])
		cells[square{r.Vary[0].Value, r.Vary[1].Value}] = cell
		largest = max(largest, cell.Share)
	}
	keys := sweep[0].Vary
	table := Table{Title: s.Outcome, Summary: s.Aspect, Caption: keys[0].Key + " down, " + keys[1].Key + " across."}
	table.Columns = []Column{labelColumn("")}
	rows := result.GroupBy(sweep, func(r result.Result) string { return r.Vary[0].Value })
	// Some options may be missing, so the fullest row sets the order.
	fullest := slices.MaxFunc(rows, func(a, b []result.Result) int { return len(a) - len(b) })
	across := func(r result.Result) string { return r.Vary[1].Value }
	for _, column := range result.GroupBy(slices.Concat(fullest, sweep), across) {
		table.Columns = append(table.Columns, figureColumn(across(column[0])))
	}
	for _, row := range rows {
		down := row[0].Vary[0].Value
		table.addAfter(label(down), result.Map(table.Columns[1:], func(column Column) Cell {
			cell := cmp.Or(cells[square{down, column.Heading}], absent())
			cell.Share = max(cell.Share, 0) / largest
			return cell
		}))
	}
	return table
}

// ranksTable weighs the options in points, with the best for the attackers first.
func ranksTable(sweep result.Sweep) Table {
	const alwaysShown = 10
	table := Table{Title: "in points"}
	table.Caption = "What each side is worth, then means. Net is destroyed less lost." + unpricedIn(sweep)
	table.Columns = []Column{
		figureColumn(""), labelColumn(""), figureColumn("worth"), figureColumn("facing"),
		figureColumn("destroyed"), figureColumn("lost"), rankingColumn("net"), chartColumn("net"),
	}
	last := len(sweep) + 1 // the place of those with no rank
	ranked := slices.Clone(sweep)
	slices.SortStableFunc(ranked, func(a, b result.Result) int { return cmp.Or(a.Rank, last) - cmp.Or(b.Rank, last) })
	for i, r := range ranked {
		rank := absent()
		var net *result.Figure
		if r.Rank > 0 {
			table.Summary = "the best for the attackers first"
			rank = label(strconv.Itoa(r.Rank))
			net = r.NetPoints()
		}
		rank.Minor = i >= alwaysShown && i < len(ranked)-1
		table.add(rank, label(optionOf(r)), worthCell(r.Attackers), worthCell(r.Defenders),
			figureCell(r.PointsDestroyed()), figureCell(r.PointsLost()), figureCell(net), bar(net))
	}
	return table.withScaledBars()
}
