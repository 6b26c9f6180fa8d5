package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/interpreter"
)

// A record is a row of CSV. Its keys are the columns, and it is blank in those that it lacks.
type record map[string]string

// writeCSV writes the columns that are always there, and then each of the others that some row has.
func writeCSV(w io.Writer, records []record, always []string, others ...string) error {
	columns := slices.Concat(always, slices.DeleteFunc(others, func(column string) bool {
		return !slices.ContainsFunc(records, func(r record) bool { _, has := r[column]; return has })
	}))
	rows := make([][]string, 1+len(records))
	for _, column := range columns {
		rows[0] = append(rows[0], csvText(strings.TrimPrefix(column, variedColumn)))
		for i, r := range records {
			rows[1+i] = append(rows[1+i], r[column])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// variedColumn sets the key of a --vary apart from a fixed column of the same name.
const variedColumn = "--vary "

// restValue stands for all the values of an outcome that are not listed.
const restValue = "more"

// writeOddsCSV writes a row for each value of each outcome, and for each combination of the measures.
func writeOddsCSV(w io.Writer, results []Result) error {
	columns := []string{"scenario"}
	for _, setting := range results[0].Vary {
		columns = append(columns, variedColumn+setting.Key)
	}
	var records []record
	for _, r := range results {
		for _, row := range slices.Concat(r.outcomeRecords(), r.jointRecords()) {
			r.describe(row)
			records = append(records, row)
		}
	}
	return writeCSV(w, records, append(columns, "outcome", "value", "chance", "at_least", "mean"),
		"chance_low", "chance_high", "mean_low", "mean_high", "trials", "seed", "endless", "points_destroyed", "points_lost", "rank")
}

// describe adds what all the rows of a result share.
func (r Result) describe(row record) {
	row["scenario"] = csvText(r.Name)
	for _, setting := range r.Vary {
		row[variedColumn+setting.Key] = csvText(setting.Value)
	}
	r.addTrials(row)
	if r.mayNotEnd() {
		row["endless"] = csvFigure(r.Endless)
	}
	if r.Defenders.Points > 0 {
		row["points_destroyed"] = csvFigure(r.Defenders.Lost)
	}
	if r.Attackers.Points > 0 {
		row["points_lost"] = csvFigure(r.Attackers.Lost)
	}
	if r.rank > 0 {
		row["rank"] = strconv.Itoa(r.rank)
	}
}

func (r Result) addTrials(row record) {
	if r.Trials > 0 {
		row["trials"], row["seed"] = strconv.Itoa(r.Trials), strconv.FormatUint(r.Seed, 10)
	}
}

// addFigure fills in a column and, for a simulation, the two that bound it.
func (r Result) addFigure(row record, column string, f interpreter.Figure) {
	if row[column] = csvFigure(f); r.Trials > 0 {
		row[column+"_low"], row[column+"_high"] = csvFloat(f.Low), csvFloat(f.High)
	}
}

func (r Result) outcomeRecords() []record {
	var records []record
	for _, d := range r.Outcomes {
		add := func(value string, chance, least interpreter.Figure) {
			row := record{"outcome": csvText(d.Name), "value": csvText(value)}
			r.addFigure(row, "chance", chance)
			if d.Numeric {
				row["at_least"] = csvFigure(least)
			}
			if r.hasMean(d) {
				r.addFigure(row, "mean", d.Mean)
			}
			records = append(records, row)
		}
		for _, chance := range d.Values {
			least := chance.Figure
			if d.Numeric {
				least = r.atLeast(d, number(chance.Value))
			}
			add(chance.Value, chance.Figure, least)
		}
		if d.Partial {
			add(restValue, d.Rest, d.Rest)
		}
	}
	if len(records) == 0 { // it never ends, which one row must say
		records = append(records, record{})
	}
	return records
}

func (r Result) jointRecords() []record {
	var names []string
	for _, measure := range figures.JointMeasures(r.Odds) {
		names = append(names, measure.Name)
	}
	var records []record
	for _, c := range r.Joint {
		row := record{"outcome": "(" + strings.Join(names, ", ") + ")", "value": "(" + strings.Join(c.Texts, ", ") + ")"}
		r.addFigure(row, "chance", c.Figure)
		records = append(records, row)
	}
	return records
}

// writeComparisonsCSV writes a row for each value of each outcome, and one for each mean.
func writeComparisonsCSV(w io.Writer, comparisons []Comparison) error {
	var records []record
	for _, c := range comparisons {
		// A side that lacks the figure is nil.
		add := func(outcome, value string, before, after *interpreter.Figure) {
			row := record{"scenario": csvText(c.After.Name), "outcome": csvText(outcome), "value": csvText(value)}
			if before != nil {
				c.Before.addFigure(row, "before", *before)
			}
			if after != nil {
				c.After.addFigure(row, "after", *after)
			}
			if before != nil && after != nil {
				row["change"] = csvFigure(figures.Minus(*after, *before))
			}
			c.After.addTrials(row)
			if before != nil || after != nil {
				records = append(records, row)
			}
		}
		if c.mayNotEnd() {
			add("(play)", "endless", &c.Before.Endless, &c.After.Endless)
		}
		for _, p := range c.pairs {
			for _, value := range p.values() {
				add(p.Name, value, chanceIn(p.before, value), chanceIn(p.after, value))
			}
			add(p.Name, restValue, restOf(p.before), restOf(p.after))
			add(p.Name, "mean", c.Before.meanOf(p.before), c.After.meanOf(p.after))
		}
		add("(points destroyed)", "mean", lossOf(c.Before.Defenders), lossOf(c.After.Defenders))
		add("(points lost)", "mean", lossOf(c.Before.Attackers), lossOf(c.After.Attackers))
	}
	return writeCSV(w, records, []string{"scenario", "outcome", "value", "before", "after", "change"},
		"before_low", "before_high", "after_low", "after_high", "trials", "seed")
}

func csvFigure(f interpreter.Figure) string {
	if f.Exact != nil {
		return f.Exact.RatString()
	}
	return csvFloat(f.Float)
}

func csvFloat(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// csvText puts an apostrophe before whatever a spreadsheet would take for a formula.
// Where lists are written with semicolons, spreadsheets start a new cell at each of those too.
func csvText(text string) string {
	if _, err := strconv.ParseInt(text, 10, 64); err == nil {
		return text
	}
	cells := strings.Split(terminal.Printable(text), ";")
	for i, cell := range cells {
		if strings.IndexAny(strings.TrimLeft(cell, ` "`), "=+-@") == 0 {
			cells[i] = "'" + cell
		}
	}
	return strings.Join(cells, ";")
}
