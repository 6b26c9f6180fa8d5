package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// oddsPage lays out one result in full.
func oddsPage(r result.Result) Page {
	page := Page{Title: r.Name, Notes: slices.Concat([]string{method(" under "+rulesOf(r), r.Set, r)}, r.SetUp)}
	if r.MayNotEnd() {
		page.Alerts = []string{alert(r)}
	}
	if r.Endless.Float < 1 {
		page.Tables = oddsTables(r)
	}
	return page
}

// oddsTables opens with the verdicts, how to play and what that costs. Then come the counts in full, and the fates.
func oddsTables(r result.Result) []Table {
	summary := r.Summary()
	var tables, points []Table
	for _, t := range result.Filter(summary.Measures, result.Topic.IsVerdict) {
		tables = append(tables, verdictTable(r, t))
	}
	counts := result.Filter(summary.Measures, result.Topic.IsCount)
	charts := result.Map(counts, func(t result.Topic) Table { return countTable(r, t) })
	if r.HasPoints() {
		points = []Table{pointsTable(r)}
	}
	tactics := TacticsTables(r)
	switch {
	case len(tables) == 0: // so the first count says how the fight goes
		first := min(len(charts), 1)
		tables = slices.Concat(charts[:first], tactics, charts[first:], points)
	case len(counts) > 1 && !r.MayNotEnd():
		tables = slices.Concat(tables, tactics, []Table{meansTable(counts)}, points, result.Filter(charts, Table.hasRows))
	default:
		tables = slices.Concat(tables, tactics, charts, points)
	}
	if len(r.Joint) > 0 && len(r.Joint[0].Values) > 0 {
		tables = append(tables, jointTable(r))
	}
	hits := summary.Hits
	if hits != nil && len(tables) == len(tactics) {
		tables = append(tables, countTable(r, *hits)) // the rules have no report
	} else if hits != nil && !r.MayNotEnd() {
		tables = append(tables, heading(r, hits.Versions[0]))
	}
	return append(tables, fateTables(summary.Fates)...)
}

// heading makes a table with no rows, which sums an outcome up.
func heading(r result.Result, d *result.Distribution) Table {
	table := Table{Title: d.Name, Caption: caption(d.Doc)}
	switch {
	case d.IsFixed() && r.MayNotEnd():
		table.Summary = d.Values[0].Value + " whenever it ends"
	case d.IsFixed() && r.Trials > 0:
		table.Summary = d.Values[0].Value + " in every trial"
	case d.IsFixed():
		table.Summary = "always " + d.Values[0].Value
	case d.Average() != nil:
		table.sumUp("mean %s", figureCell(d.Average()))
	}
	return table
}

// caption gives the first sentence of a comment.
func caption(doc string) string {
	first, _, cut := strings.Cut(strings.Join(strings.Fields(doc), " "), ". ")
	if cut {
		first += "."
	}
	return first
}

func verdictTable(r result.Result, t result.Topic) Table {
	d := t.Versions[0]
	if d.IsFixed() && !r.MayNotEnd() {
		return heading(r, d)
	}
	table := Table{Title: t.Name, Caption: caption(t.Doc)}
	if t.Flag && !r.MayNotEnd() {
		table.sumUp("%s", figureCell(d.Exactly("true")))
		return table
	}
	table.Columns = []Column{labelColumn(""), figureColumn(""), chartColumn("")}
	for _, value := range result.Values(t) {
		chance := d.Exactly(value)
		table.add(label(value), figureCell(chance), bar(chance))
	}
	return table.withScaledBars()
}

func meansTable(counts []result.Topic) Table {
	table := Table{Title: "on average", Columns: []Column{labelColumn(""), figureColumn(""), labelColumn("")}}
	for _, t := range counts {
		table.add(label(t.Name), figureCell(t.Means()[0]), faint(strings.TrimSuffix(caption(t.Doc), ".")))
	}
	return table
}

func countTable(r result.Result, t result.Topic) Table {
	d := t.Versions[0]
	table := heading(r, d)
	if d.IsFixed() {
		return table
	}
	table.Columns = []Column{figureColumn(""), figureColumn("at least"), figureColumn("exactly"), chartColumn("")}
	for _, span := range t.Spans() {
		chance := d.Within(span)
		atLeast := d.Within(result.Span{Low: span.Low, High: result.Unbounded})
		table.add(spanCell(span), figureCell(atLeast), figureCell(chance), bar(chance))
	}
	return table.withScaledBars()
}

func spanCell(s result.Span) Cell {
	switch {
	case s.Low == s.High:
		return label(fmt.Sprint(s.Low))
	case s.High == result.Unbounded:
		return label(fmt.Sprintf("%d or more", s.Low))
	case s.Low < 0:
		return label(fmt.Sprintf("%d to %d", s.Low, s.High))
	}
	return label(fmt.Sprintf("%d–%d", s.Low, s.High))
}

func pointsTable(r result.Result) Table {
	table := Table{
		Title: "points", Caption: "What each side is worth, and its mean loss." + Unpriced(r.Attackers, r.Defenders),
	}
	table.Columns = []Column{labelColumn(""), figureColumn("worth"), figureColumn("loses")}
	table.add(label("attackers"), worthCell(r.Attackers), figureCell(r.PointsLost()))
	table.add(label("defenders"), worthCell(r.Defenders), figureCell(r.PointsDestroyed()))
	return table
}

func worthCell(stake interpreter.Stake) Cell {
	if stake.Points == 0 {
		return absent()
	}
	return label(strings.TrimSuffix(strconv.FormatFloat(stake.Points, 'f', 1, 64), ".0"))
}

// jointTable lists the combinations of the measures. If there are many it keeps the likeliest.
func jointTable(r result.Result) Table {
	const mostRows = 40
	table := Table{Title: "together"}
	for _, measure := range r.JointMeasures() {
		table.Columns = append(table.Columns, figureColumn(measure.Name))
	}
	table.Columns = append(table.Columns, figureColumn("chance"), chartColumn(""))
	shown := slices.Clone(r.Joint)
	if len(shown) > mostRows {
		slices.SortStableFunc(shown, func(a, b interpreter.Combination) int { return cmp.Compare(b.Float, a.Float) })
		shown = shown[:mostRows]
		table.Summary = fmt.Sprintf("the likeliest %d of %d", mostRows, len(r.Joint))
		table.Caption = "--format csv or json lists them all."
	}
	for _, combination := range shown {
		chance := r.Chance(combination.Figure)
		table.add(append(result.Map(combination.Texts, label), figureCell(chance), bar(chance))...)
	}
	return table.withScaledBars()
}

// fateTables gives a table for each attribute, and then one for all the flags.
func fateTables(fates [][]result.Topic) []Table {
	var tables []Table
	flags := Table{Title: "other chances", Columns: []Column{labelColumn(""), labelColumn(""), figureColumn("")}}
	for _, states := range fates {
		if !states[0].Flag {
			tables = append(tables, fateTable(states))
			continue
		}
		flags.addFolded(states, func(t result.Topic) []Cell {
			return []Cell{label(t.Attribute), shadedCell(t.Chances("true")[0])}
		})
	}
	// What is certain is of least interest.
	slices.SortStableFunc(flags.Rows, func(a, b []Cell) int { return int(a[2].Share) - int(b[2].Share) })
	return result.Filter(append(tables, flags), Table.hasRows)
}

// fateTable has a row for each owner of one attribute, and a column for each value.
func fateTable(states []result.Topic) Table {
	const mostNumbers, mostCells = 8, 500_000
	hasMean := states[0].Means()[0] != nil
	values := result.Values(states...)
	if hasMean && (len(values) > mostNumbers || slices.ContainsFunc(states, result.Topic.IsPartial)) {
		values = nil
	}
	table := Table{Title: states[0].Attribute, Caption: caption(states[0].Doc), Columns: []Column{labelColumn("")}}
	if len(states)*len(values) > mostCells { // so each value of each owner takes a row
		table.Columns = append(table.Columns, labelColumn(""), figureColumn(""))
		for _, t := range states {
			for _, chance := range t.Versions[0].Values {
				table.add(label(t.Owner), label(chance.Value), shadedCell(t.Chances(chance.Value)[0]))
			}
		}
		return table
	}
	table.Columns = append(table.Columns, result.Map(values, figureColumn)...)
	if hasMean {
		table.Columns = append(table.Columns, figureColumn("mean"))
	}
	table.addFolded(states, func(t result.Topic) []Cell {
		row := result.Map(values, func(value string) Cell { return shadedCell(t.Chances(value)[0]) })
		if hasMean {
			row = append(row, figureCell(t.Means()[0]))
		}
		return row
	})
	return table
}

// addFolded adds a row for each state, with its owner and then some cells. Teams that read alike share one.
func (t *Table) addFolded(states []result.Topic, cellsOf func(result.Topic) []Cell) {
	reading := func(state result.Topic) string {
		return strings.Join(result.Map(cellsOf(state), func(c Cell) string { return c.Text + c.Footnote }), "|")
	}
	for _, state := range result.Fold(states, reading) {
		owner := Cell{Text: state.Owner, Minor: state.Inner}
		if state.Teams > 1 {
			owner.Text += fmt.Sprintf(", each of %d", state.Teams)
		}
		t.addAfter(owner, cellsOf(state))
	}
}
