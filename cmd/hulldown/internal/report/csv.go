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

// writeOddsCSV writes a row for each value of each outcome, and for each combination of the measures.
func writeOddsCSV(w io.Writer, results []Result) error {
	header := []string{"scenario"}
	for _, setting := range results[0].Vary {
		header = append(header, csvText(setting.Key))
	}
	header = append(header, "outcome", "value", "chance", "at_least", "mean")
	if results[0].Trials > 0 {
		header = append(header, "chance_low", "chance_high", "mean_low", "mean_high", "trials", "seed")
	}
	rows := [][]string{header}
	for _, r := range results {
		lead := []string{csvText(r.Name)}
		for _, setting := range r.Vary {
			lead = append(lead, csvText(setting.Value))
		}
		for _, row := range slices.Concat(r.outcomeRows(), r.jointRows()) {
			rows = append(rows, slices.Concat(lead, row)[:len(header)])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (r Result) outcomeRows() [][]string {
	var rows [][]string
	for _, d := range r.Outcomes {
		for _, chance := range d.Values {
			var least, mean, low, high string
			if d.Numeric {
				least, mean = csvFigure(atLeast(d, number(chance.Value))), csvFigure(d.Mean)
				low, high = csvFloat(d.Mean.Low), csvFloat(d.Mean.High)
			}
			rows = append(rows, r.withTrials(
				csvText(d.Name), csvText(chance.Value), csvFigure(chance.Figure), least, mean, csvFloat(chance.Low), csvFloat(chance.High), low, high))
		}
	}
	return rows
}

func (r Result) jointRows() [][]string {
	var rows [][]string
	for _, c := range r.Joint {
		var names, values []string
		for measure, value := range c.Values {
			names, values = append(names, r.Outcomes[measure].Name), append(values, strconv.FormatInt(value, 10))
		}
		rows = append(rows, r.withTrials(
			"("+strings.Join(names, ", ")+")", "("+strings.Join(values, ", ")+")", csvFigure(c.Figure), "", "", csvFloat(c.Low), csvFloat(c.High), "", ""))
	}
	return rows
}

func (r Result) withTrials(row ...string) []string {
	return append(row, strconv.Itoa(r.Trials), strconv.FormatUint(r.Seed, 10))
}

// writeComparisonsCSV writes a row for each value of each outcome, and one for each mean.
func writeComparisonsCSV(w io.Writer, comparisons []Comparison) error {
	header := []string{"scenario", "outcome", "value", "before", "after", "change"}
	if comparisons[0].After.Trials > 0 {
		header = append(header, "before_low", "before_high", "after_low", "after_high", "trials", "seed")
	}
	rows := [][]string{header}
	for _, c := range comparisons {
		for _, p := range c.pairs {
			add := func(value string, before, after interpreter.Figure) {
				rows = append(rows, c.After.withTrials(
					csvText(c.After.Name), csvText(p.after.Name), csvText(value), csvFigure(before), csvFigure(after), csvFigure(figures.Minus(after, before)),
					csvFloat(before.Low), csvFloat(before.High), csvFloat(after.Low), csvFloat(after.High))[:len(header)])
			}
			for _, value := range valuesOf(p.before, p.after) {
				add(value, exactly(p.before, value), exactly(p.after, value))
			}
			if p.after.Numeric {
				add("mean", p.before.Mean, p.after.Mean)
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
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
