package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// A Sweep is one scenario's results: one for each combination of the --vary flags, with the last varying fastest.
type Sweep []Result

// WriteOdds writes what `odds` prints.
func (o Output) WriteOdds(sweeps []Sweep) error {
	var results []Result
	pages := make([]sheet.Page, len(sweeps))
	for _, sweep := range sweeps {
		for i, rank := range sweep.ranks() {
			results = append(results, sweep[i])
			results[len(results)-1].rank = rank
		}
	}
	switch o.Format {
	case JSON:
		return writeLines(o, results, Result.json)
	case CSV:
		return writeOddsCSV(o, results)
	case Text, Markdown, HTML:
	}
	for i, sweep := range sweeps {
		pages[i] = sweep.Page()
	}
	return o.writePages(pages)
}

// Page lays a sweep out: all of its one result or, if anything varies, a summary of each.
func (sweep Sweep) Page() sheet.Page {
	first := sweep[0]
	page := sheet.Page{Title: first.Name, Notes: []string{methodOf(sweep, " under "+first.rules(), first.Set)}}
	if len(first.Vary) > 0 {
		page.Alerts, page.Notes, page.Tables = sweep.alerts(), append(page.Notes, sweep.setUp()...), sweep.tables()
		return page
	}
	if first.mayNotEnd() {
		page.Alerts = []string{first.alert()}
	}
	if page.Notes = append(page.Notes, first.SetUp...); first.Endless.Float < 1 {
		page.Tables = first.tables()
	}
	return page
}

type resultJSON struct {
	figures.Odds
	Points *pointsJSON `json:"points,omitzero"`
	SetUp  []string    `json:"set_up,omitempty"`
}

func (r Result) json() resultJSON {
	out := resultJSON{figures.JSON(r.Name, r.Odds), r.pointsJSON(), r.SetUp}
	for _, setting := range r.Vary {
		out.Vary.Add(setting.Key, setting.Value)
	}
	return out
}

// tables opens with the verdicts, such as who wins, and what they cost. Then come the counts in full, and the fates.
func (r Result) tables() []sheet.Table {
	var verdicts, charts []sheet.Table
	var counts []interpreter.Distribution
	for _, measure := range r.outcomes(interpreter.Measure) {
		if measure.Numeric {
			counts = append(counts, measure)
		} else {
			verdicts = append(verdicts, r.verdict(measure))
		}
	}
	summed := len(verdicts) > 0 && len(counts) > 1 && !r.mayNotEnd()
	if summed {
		verdicts = append(verdicts, r.meansTable(counts))
	}
	for _, d := range counts {
		if chart := r.chart(d); len(chart.Rows) > 0 || !summed {
			charts = append(charts, chart)
		}
	}
	if r.hasPoints() && summed {
		verdicts = append(verdicts, r.pointsTable())
	} else if r.hasPoints() {
		charts = append(charts, r.pointsTable())
	}
	tables := slices.Concat(verdicts, charts)
	if len(r.Joint) > 0 && len(r.Joint[0].Values) > 0 {
		tables = append(tables, r.jointTable())
	}
	for _, hits := range r.outcomes(interpreter.HitCount) {
		if len(tables) == 0 {
			tables = append(tables, r.chart(hits)) // the rules have no report
		} else if r.hasMean(hits) && hits.Mean.Float > 0 {
			tables = append(tables, r.heading(hits))
		}
	}
	return append(tables, r.fates()...)
}

// heading makes a table with no rows, which sums a measure up.
func (r Result) heading(d interpreter.Distribution) sheet.Table {
	table := sheet.Table{Title: d.Name, Caption: caption(d.Doc)}
	switch {
	case isFixed(d) && r.mayNotEnd():
		table.Summary = d.Values[0].Value + " whenever it ends"
	case isFixed(d) && r.Trials > 0:
		table.Summary = d.Values[0].Value + " in every trial"
	case isFixed(d):
		table.Summary = "always " + d.Values[0].Value
	case r.hasMean(d):
		mean := r.mean(d.Mean)
		table.Summary, table.Footnotes = "mean "+mean.Text, []string{mean.Footnote}
	}
	return table
}

func isFixed(d interpreter.Distribution) bool { return len(d.Values) == 1 && !d.Partial }

// verdict charts a measure that is a side, an enum or a flag.
func (r Result) verdict(d interpreter.Distribution) sheet.Table {
	table := r.heading(d)
	switch {
	case isFixed(d) && !r.mayNotEnd():
	case isFlag(d) && !r.mayNotEnd():
		chance := r.chance(exactly(d, "true"))
		table.Summary, table.Footnotes = chance.Text, []string{chance.Footnote}
	default:
		table.Summary, table.Columns = "", []sheet.Column{labelColumn(""), figureColumn(""), chartColumn()}
		for _, chance := range d.Values {
			table.Rows = append(table.Rows, []sheet.Cell{label(chance.Value), r.chance(chance.Figure), {Share: chance.Float}})
		}
	}
	return scaleBars(table)
}

func (r Result) meansTable(counts []interpreter.Distribution) sheet.Table {
	table := sheet.Table{Title: "on average", Columns: []sheet.Column{labelColumn(""), figureColumn(""), labelColumn("")}}
	for _, d := range counts {
		table.Rows = append(table.Rows, []sheet.Cell{label(d.Name), r.mean(d.Mean), {Text: strings.TrimSuffix(caption(d.Doc), "."), Tone: sheet.Faint}})
	}
	return table
}

func (r Result) chart(d interpreter.Distribution) sheet.Table {
	table := r.heading(d)
	if isFixed(d) || len(d.Values) == 0 {
		return table
	}
	table.Columns = []sheet.Column{figureColumn(""), figureColumn("at least"), figureColumn("exactly"), chartColumn()}
	for _, s := range spansOf(d) {
		chance := r.within(d, s)
		table.Rows = append(table.Rows, []sheet.Cell{label(s.String()), r.chance(r.atLeast(d, s.low)), r.chance(chance), {Share: chance.Float}})
	}
	return scaleBars(table)
}

// spansOf shares the values of distributions out among the rows of one chart. In a long chart,
// each tail that is too thin to see takes one row, and the rest go in groups of equal size.
// Where some values are not listed, the last row takes them.
func spansOf(distributions ...interpreter.Distribution) []span {
	const (
		shortChart = 12
		longChart  = 24
		thinTail   = 0.001
	)
	chances, unlisted := map[int64]float64{}, int64(unbounded)
	for _, d := range distributions {
		if d.Partial && len(d.Values) == 0 {
			return nil
		} else if d.Partial {
			unlisted = min(unlisted, number(d.Values[len(d.Values)-1].Value)+1)
		}
		for _, chance := range d.Values {
			n := number(chance.Value)
			chances[n] = max(chances[n], chance.Float)
		}
	}
	values := slices.DeleteFunc(slices.Sorted(maps.Keys(chances)), func(n int64) bool { return n >= unlisted && unlisted < unbounded })
	start, end, size := 0, len(values), 1
	if len(values) > shortChart {
		for tail := 0.0; start < end-1 && tail+chances[values[start]] < thinTail; start++ {
			tail += chances[values[start]]
		}
		for tail := 0.0; start < end-1 && tail+chances[values[end-1]] < thinTail; end-- {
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
	if unlisted < unbounded && end < len(values) {
		spans[len(spans)-1].high = unbounded
	} else if unlisted < unbounded {
		spans = append(spans, span{unlisted, unbounded})
	}
	return spans
}

// jointTable lists the combinations of the measures. If there are many it keeps the likeliest.
func (r Result) jointTable() sheet.Table {
	const mostRows = 40
	table := sheet.Table{Title: "together"}
	for _, measure := range figures.JointMeasures(r.Odds) {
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
		for _, value := range combination.Texts {
			row = append(row, label(value))
		}
		table.Rows = append(table.Rows, append(row, r.chance(combination.Figure), sheet.Cell{Share: combination.Float}))
	}
	return scaleBars(table)
}
