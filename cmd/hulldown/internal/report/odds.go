package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// A Sweep is one scenario's results: one for each combination of the --vary flags, with the last varying fastest.
type Sweep []Result

// WriteOdds writes what `odds` prints.
func (o Output) WriteOdds(sweeps []Sweep) error {
	switch o.Format {
	case JSON:
		return writeLines(o, slices.Concat(sweeps...), Result.json)
	case CSV:
		return writeOddsCSV(o, slices.Concat(sweeps...))
	}
	pages := make([]sheet.Page, len(sweeps))
	for i, sweep := range sweeps {
		first := sweep[0]
		pages[i] = sheet.Page{Title: first.Name, Notes: []string{first.method(" under " + first.rules())}}
		if len(first.Vary) > 0 {
			pages[i].Tables = sweep.tables()
		} else {
			pages[i].Tables = first.tables()
		}
	}
	return o.writePages(pages)
}

func (r Result) json() figures.Odds {
	out := figures.JSON(r.Name, r.Odds)
	for _, setting := range r.Vary {
		out.Vary.Add(setting.Key, setting.Value)
	}
	return out
}

func (r Result) tables() []sheet.Table {
	var tables []sheet.Table
	for _, measure := range r.outcomes(interpreter.Measure) {
		tables = append(tables, r.chart(measure))
	}
	if len(r.Joint) > 0 && len(tables) > 0 {
		tables = append(tables, r.jointTable())
	}
	for _, hits := range r.outcomes(interpreter.HitCount) {
		if len(tables) == 0 {
			tables = append(tables, r.chart(hits)) // the rules have no report
		} else if hits.Mean.Float > 0 {
			tables = append(tables, r.heading(hits))
		}
	}
	return append(tables, r.fates()...)
}

// heading makes a table with no rows, which sums a numeric outcome up.
func (r Result) heading(d interpreter.Distribution) sheet.Table {
	mean := r.mean(d.Mean)
	table := sheet.Table{Title: d.Name, Summary: "mean " + mean.Text, Footnotes: []string{mean.Footnote}, Caption: caption(d.Doc)}
	if len(d.Values) == 1 {
		table.Summary = "always " + d.Values[0].Value
		if r.Trials > 0 {
			table.Summary = d.Values[0].Value + " in every trial"
		}
	}
	return table
}

func (r Result) chart(d interpreter.Distribution) sheet.Table {
	table := r.heading(d)
	if len(d.Values) == 1 {
		return table
	}
	table.Columns = []sheet.Column{figureColumn(""), figureColumn("at least"), figureColumn("exactly"), chartColumn()}
	for _, s := range spansOf(d) {
		chance := within(d, s)
		table.Rows = append(table.Rows, []sheet.Cell{label(s.String()), r.chance(atLeast(d, s.low)), r.chance(chance), {Share: chance.Float}})
	}
	return scaleBars(table)
}

// spansOf shares the values of distributions out among the rows of one chart. In a long chart,
// each tail that is too thin to see takes one row, and the rest go in groups of equal size.
func spansOf(distributions ...interpreter.Distribution) []span {
	const (
		shortChart = 12
		longChart  = 24
		thinTail   = 0.001
	)
	chances := map[int64]float64{}
	for _, d := range distributions {
		for _, chance := range d.Values {
			n := number(chance.Value)
			chances[n] = max(chances[n], chance.Float)
		}
	}
	values := slices.Sorted(maps.Keys(chances))
	start, end, size := 0, len(values), 1
	if len(values) > shortChart {
		for tail := 0.0; tail+chances[values[start]] < thinTail; start++ {
			tail += chances[values[start]]
		}
		for tail := 0.0; tail+chances[values[end-1]] < thinTail; end-- {
			tail += chances[values[end-1]]
		}
		size = (end - start + longChart - 1) / longChart
	}
	var spans []span
	for _, group := range slices.Concat([][]int64{values[:start]}, slices.Collect(slices.Chunk(values[start:end], size)), [][]int64{values[end:]}) {
		if len(group) > 0 {
			spans = append(spans, span{group[0], group[len(group)-1]})
		}
	}
	return spans
}

// jointTable lists the combinations of the measures. If there are many it keeps the likeliest.
func (r Result) jointTable() sheet.Table {
	const mostRows = 40
	table := sheet.Table{Title: "together"}
	for _, measure := range r.outcomes(interpreter.Measure) {
		table.Columns = append(table.Columns, figureColumn(measure.Name))
	}
	table.Columns = append(table.Columns, figureColumn("chance"), chartColumn())
	shown := r.Joint
	if len(shown) > mostRows {
		shown = slices.SortedStableFunc(slices.Values(shown), func(a, b interpreter.Combination) int { return cmp.Compare(b.Float, a.Float) })[:mostRows]
		table.Summary = fmt.Sprintf("the likeliest %d of %d", mostRows, len(r.Joint))
		table.Caption = "--format csv or json lists them all."
	}
	for _, combination := range shown {
		var row []sheet.Cell
		for _, value := range combination.Values {
			row = append(row, label(strconv.FormatInt(value, 10)))
		}
		table.Rows = append(table.Rows, append(row, r.chance(combination.Figure), sheet.Cell{Share: combination.Float}))
	}
	return scaleBars(table)
}
