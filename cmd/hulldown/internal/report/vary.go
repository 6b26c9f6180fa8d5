package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// A statistic is one figure that sums up each result of a sweep.
type statistic struct {
	outcome, aspect string // as a grid's title gives them
	heading         string // of its column in a list
	isChance        bool
	of              func(Result) *interpreter.Figure // nil if the result has none, as when its play lacks the outcome
}

// cell gives the statistic of a result, with its size as the share.
func (s statistic) cell(r Result) sheet.Cell {
	figure := s.of(r)
	if figure == nil {
		return absent()
	}
	cell := r.mean(*figure)
	if s.isChance {
		cell = r.chance(*figure)
	}
	cell.Share = figure.Float
	return cell
}

func absent() sheet.Cell { return sheet.Cell{Text: "–", Tone: sheet.Faint} }

func (r Result) outcome(name string) *interpreter.Distribution {
	if at := slices.IndexFunc(r.Outcomes, func(d interpreter.Distribution) bool { return d.Name == name }); at >= 0 {
		return &r.Outcomes[at]
	}
	return nil
}

func meanStatistic(name string) statistic {
	return statistic{name, "mean", name, false, func(r Result) *interpreter.Figure { return r.meanOf(r.outcome(name)) }}
}

func valueStatistic(name, value string) statistic {
	s := statistic{name, value, value, true, func(r Result) *interpreter.Figure { return chanceIn(r.outcome(name), value) }}
	if value == "true" {
		s.aspect, s.heading = "chance", name
	}
	return s
}

func someStatistic(name string) statistic {
	return statistic{name, "at least 1", "≥1", true, func(r Result) *interpreter.Figure {
		d := r.outcome(name)
		if d == nil || d.Partial && len(d.Values) == 0 {
			return nil
		}
		return new(r.atLeast(*d, 1))
	}}
}

// statistics chooses what a sweep shows: the verdicts, such as who wins, and then the counts, the hits, and the flags of
// platoons and facts that can change. With no verdict to lead, a count also gives the chance that it is at least 1.
func (sweep Sweep) statistics() (verdicts, others []statistic) {
	var all []interpreter.Distribution
	for _, result := range sweep {
		all = append(all, slices.DeleteFunc(slices.Clone(inReadingOrder(result.Outcomes)), isOfTeam)...)
	}
	hasVerdict := slices.ContainsFunc(all, func(d interpreter.Distribution) bool { return d.Kind == interpreter.Measure && !d.Numeric })
	for i, versions := range groupBy(all, func(d interpreter.Distribution) string { return d.Name }) {
		switch d := versions[0]; {
		case d.Kind == interpreter.Measure && slices.ContainsFunc(versions, isFlag):
			verdicts = append(verdicts, valueStatistic(d.Name, "true"))
		case d.Kind == interpreter.Measure && !d.Numeric:
			for _, value := range valuesOf(versions...) {
				verdicts = append(verdicts, valueStatistic(d.Name, value))
			}
		case i > 0 && !slices.ContainsFunc(versions, isEventful):
		case d.Kind == interpreter.Measure && !hasVerdict:
			others = append(others, meanStatistic(d.Name), someStatistic(d.Name))
		case d.Kind == interpreter.Measure:
			others = append(others, meanStatistic(d.Name))
		case hasVerdict: // the table is wide enough
		case d.Numeric:
			others = append(others, meanStatistic(d.Name))
		case isFlag(d):
			others = append(others, valueStatistic(d.Name, "true"))
		}
	}
	if slices.ContainsFunc(sweep, Result.mayNotEnd) {
		verdicts = append(verdicts, statistic{"endless", "chance", "endless", true, func(r Result) *interpreter.Figure { return &r.Endless }})
	}
	return verdicts, others
}

func isOfTeam(d interpreter.Distribution) bool {
	return d.Kind == interpreter.TeamState || d.Kind == interpreter.WeaponState
}

// isEventful reports whether a total can be anything but 0, or a state can change.
func isEventful(d interpreter.Distribution) bool {
	if isState(d) {
		return !isSettled(d)
	}
	return d.Partial || slices.ContainsFunc(d.Values, func(c interpreter.Chance) bool { return c.Value != "0" })
}

func (sweep Sweep) alerts() []string {
	switch at := slices.IndexFunc(sweep, Result.mayNotEnd); {
	case at < 0:
		return nil
	case sweep[at].Trials > 0:
		return []string{fmt.Sprintf("Some trials could not end, or had not after %d turns of a loop. "+
			"Their share stands under `endless`, and those options have no means.", interpreter.MostTurns)}
	}
	return []string{"With some options the play may never end. That chance stands under `endless`, and they have no means."}
}

// setUp says what all the options assume, and then the rest for the first of them, as an example.
func (sweep Sweep) setUp() []string {
	lists := make([][]string, len(sweep))
	for i, r := range sweep {
		lists[i] = r.SetUp
	}
	shared := sharedLines(lists...)
	return among(shared, lists[0], ownLines("With "+sweep[0].option()+": ", lists[0], shared))
}

func (sweep Sweep) tables() []sheet.Table {
	var tables []sheet.Table
	verdicts, others := sweep.statistics()
	if len(sweep[0].Vary) == 1 {
		tables = append(tables, sweep.list(verdicts, others))
	} else {
		for _, s := range slices.Concat(verdicts, others) {
			tables = append(tables, sweep.grid(s))
		}
	}
	if slices.ContainsFunc(sweep, Result.hasPoints) {
		tables = append(tables, sweep.rankingTable())
	}
	return tables
}

// list has a row for each value of one setting, and charts the first statistic.
func (sweep Sweep) list(verdicts, others []statistic) sheet.Table {
	table := sheet.Table{Title: "by " + sweep[0].Vary[0].Key, Caption: "Means, and chances of at least 1.", Columns: []sheet.Column{labelColumn("")}}
	if len(verdicts) > 0 {
		var names []string
		for _, s := range verdicts {
			names = append(names, s.outcome)
		}
		table.Caption = "Chances for " + strings.Join(slices.Compact(names), " and ") + ", then means."
	}
	statistics := slices.Concat(verdicts, others)
	for _, s := range statistics {
		table.Columns = append(table.Columns, figureColumn(s.heading))
	}
	table.Columns = append(table.Columns, sheet.Column{Heading: statistics[0].heading, Kind: sheet.Chart})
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
	// Some options may be missing, so the fullest row sets the order.
	fullest := slices.MaxFunc(rows, func(a, b []Result) int { return len(a) - len(b) })
	for _, column := range groupBy(slices.Concat(fullest, sweep), func(r Result) string { return r.Vary[1].Value }) {
		table.Columns = append(table.Columns, figureColumn(column[0].Vary[1].Value))
	}
	largest := 1.0
	for _, result := range sweep {
		largest = max(largest, s.cell(result).Share)
	}
	for _, results := range rows {
		row := []sheet.Cell{label(results[0].Vary[0].Value)}
		for _, column := range table.Columns[1:] {
			cell := absent()
			if at := slices.IndexFunc(results, func(r Result) bool { return r.Vary[1].Value == column.Heading }); at >= 0 {
				cell = s.cell(results[at])
			}
			cell.Share = max(cell.Share, 0) / largest
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
