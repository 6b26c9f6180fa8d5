package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// comparisonPage sets before and after beside each other, in the order in which `odds` would give them.
func comparisonPage(c result.Comparison) Page {
	tables := result.Map(result.Filter(c.Measures, result.Topic.IsVerdict), comparedVerdict)
	counts := result.Filter(c.Measures, result.Topic.IsCount)
	charts := result.Map(counts, func(t result.Topic) Table { return comparedCount(c, t) })
	if c.Hits != nil && c.Hits.Moved && !c.MayNotEnd() {
		charts = append(charts, comparedCount(c, *c.Hits))
	}
	if len(tables) > 0 && len(counts) > 1 {
		tables = append(tables, comparedMeans(counts), comparedPoints(c))
		tables = append(tables, result.Filter(charts, Table.hasRows)...)
	} else {
		tables = slices.Concat(tables, charts, []Table{comparedPoints(c)})
	}
	tables = append(tables, comparedGoal(c), comparedFates(c), changesTable(c))
	tables = result.Filter(tables, func(t Table) bool { return t.hasRows() || t.Summary != "" })
	return Page{Title: c.After.Name, Alerts: comparedAlerts(c), Notes: comparedNotes(c), Tables: tables}
}

// beside writes a figure before and after, and its change.
func beside(figures []*result.Figure) []Cell {
	return append(result.Map(figures, figureCell), changeCell(result.Change(figures[0], figures[1])))
}

// besideColumns heads some columns, and then those of [beside].
func besideColumns(first ...Column) []Column {
	return append(first, figureColumn("before"), figureColumn("after"), figureColumn("change"))
}

func comparedChart(t result.Topic, first Column) Table {
	columns := append(besideColumns(first), chartColumn("before"), chartColumn("after"))
	return Table{Title: t.Name, Caption: caption(t.Doc), Columns: columns}
}

func besideWithBars(chances []*result.Figure) []Cell {
	before := bar(chances[0])
	before.Tone = Faint
	return append(beside(chances), before, bar(chances[1]))
}

func comparedVerdict(t result.Topic) Table {
	table := comparedChart(t, labelColumn(""))
	for _, value := range result.Values(t) {
		table.addAfter(label(value), besideWithBars(t.Chances(value)))
	}
	return table.withScaledBars()
}

func comparedCount(c result.Comparison, t result.Topic) Table {
	remarked := func(table Table, remark string) Table {
		table.Summary = strings.TrimPrefix(table.Summary+", "+remark, ", ")
		return table
	}
	switch {
	case t.Versions[0] == nil:
		return remarked(heading(c.After, t.Versions[1]), "after only")
	case t.Versions[1] == nil:
		return remarked(heading(c.Before, t.Versions[0]), "before only")
	case !t.Moved:
		return remarked(heading(c.After, t.Versions[1]), "unchanged")
	}
	table := comparedChart(t, figureColumn(""))
	if !c.MayNotEnd() {
		table.sumUp("mean %s → %s, %s", beside(t.Means())...)
	}
	if t.Kind == interpreter.HitCount {
		return table
	}
	for _, span := range t.Spans() {
		table.addAfter(spanCell(span), besideWithBars(t.Within(span)))
	}
	return table.withScaledBars()
}

// addCompared adds a row for a figure, if either result has it.
func (t *Table) addCompared(name string, figures []*result.Figure) {
	if figures[0] != nil || figures[1] != nil {
		t.addAfter(label(name), beside(figures))
	}
}

func comparedMeans(counts []result.Topic) Table {
	table := Table{Title: "on average", Columns: besideColumns(labelColumn(""))}
	for _, t := range counts {
		table.addCompared(t.Name, t.Means())
	}
	return table
}

func comparedPoints(c result.Comparison) Table {
	table := Table{Title: "points", Caption: "Means." + unpricedIn(c.Results), Columns: besideColumns(labelColumn(""))}
	table.addCompared("destroyed", result.Map(c.Results, result.Result.PointsDestroyed))
	table.addCompared("lost", result.Map(c.Results, result.Result.PointsLost))
	return table
}

// comparedFates lists the states that moved: a number's mean, a flag's chance, or else the chance of each value.
func comparedFates(c result.Comparison) Table {
	type row struct {
		state       result.Topic
		name, value string // no value stands for the mean
	}
	var rows []row
	for _, t := range c.Topics {
		switch {
		case !t.Moved || !t.IsState():
			continue
		case t.Numeric && !c.MayNotEnd():
			rows = append(rows, row{t, "mean " + t.Attribute, ""})
		case t.Flag:
			rows = append(rows, row{t, t.Attribute, "true"})
		default:
			for _, value := range result.Values(t) {
				change := t.ChangeIn(value)
				if value != t.Start && change != nil && change.Float != 0 {
					rows = append(rows, row{t, t.Attribute + " " + value, value})
				}
			}
		}
	}
	table := Table{Title: "fates that moved", Columns: besideColumns(labelColumn(""), labelColumn(""))}
	for _, group := range result.GroupBy(rows, func(r row) string { return r.name }) {
		states := result.Map(group, func(r row) result.Topic { return r.state })
		table.addFolded(states, func(t result.Topic) []Cell {
			figures := t.Means()
			if group[0].value != "" {
				figures = t.Chances(group[0].value)
			}
			return append([]Cell{label(group[0].name)}, beside(figures)...)
		})
	}
	return table
}

func changesTable(c result.Comparison) Table {
	told := c.Told()
	used := result.Filter(told, isUsed)
	table := Table{Title: "changed lines used", Columns: []Column{{Kind: Code}}, Notes: editionsNote(c)}
	table.Summary = fmt.Sprintf("%d of %d", len(used), len(told))
	if len(told) == 0 {
		table.Summary = "none, as both sides have the same rules"
	}
	for _, changes := range byComment(used) {
		if comment := changes[0].Doc; comment != "" {
			for _, line := range wrap(strings.Join(strings.Fields(comment), " "), commentWidth) {
				table.add(faint(line))
			}
		}
		for _, change := range changes {
			table.add(label(describe(change)))
			if change.Verb != grammar.Add {
				table.add(Cell{Text: "  was  " + change.Before, Tone: Down})
			}
			if change.Verb != grammar.Remove {
				table.add(Cell{Text: "  now  " + change.After, Tone: Up})
			}
		}
	}
	return table
}

const commentWidth = 96

func isUsed(change interpreter.Change) bool { return change.Used }

func byComment(changes []interpreter.Change) [][]interpreter.Change {
	return result.GroupBy(changes, func(change interpreter.Change) string { return change.Doc })
}

// editionsNote warns that the user's own changes are not all that moved the figures.
func editionsNote(comparisons ...result.Comparison) []string {
	for _, c := range comparisons {
		if len(result.Filter(c.Told(), isUsed)) < len(c.Used()) {
			return []string{"The two sides are also of different editions, which these lines leave out."}
		}
	}
	return nil
}

// describe gives, say, "club.rules:4: moved to_hit.distant".
func describe(change interpreter.Change) string {
	at := change.Span.Position()
	return fmt.Sprintf("%s:%d: %sed %s", at.File, at.Line, strings.TrimSuffix(string(change.Verb), "e"), change.Rule)
}

// rankingPage sums up many comparisons, which are already in order.
func rankingPage(ranked []result.Comparison) Page {
	moved := Table{Title: "moved", Caption: "Shift is the most that any chance moved, in percentage points."}
	moved.Columns = besideColumns(figureColumn("shift"), labelColumn("scenario"), labelColumn(""))
	still := Table{Title: "did not move", Columns: []Column{labelColumn(""), labelColumn("")}}
	var page Page
	var used []interpreter.Change
	for _, c := range ranked {
		used = append(used, result.Filter(c.Told(), isUsed)...)
		for _, alert := range comparedAlerts(c) {
			page.Alerts = append(page.Alerts, c.After.Name+". "+alert)
		}
		if !c.Moved() {
			still.add(label(c.After.Name), faint(c.File))
			continue
		}
		name, figures := headline(c)
		shift := Cell{Text: strings.TrimPrefix(signed(100*c.Shift, 1), "+"), Share: c.Shift}
		moved.add(append([]Cell{shift, label(c.After.Name), label(name)}, beside(figures)...)...)
	}
	lines := Table{Title: "changed lines used", Columns: []Column{{Kind: Code}, labelColumn(""), labelColumn("")}}
	for _, uses := range result.GroupBy(used, describe) {
		lines.add(label(describe(uses[0])), faint("in "+Count(len(uses), "scenario")), label(caption(uses[0].Doc)))
	}
	page.Title = fmt.Sprintf("%d of %s moved", len(moved.Rows), Count(len(ranked), "scenario"))
	page.Notes = append(rankingNotes(ranked), editionsNote(ranked...)...)
	page.Tables = result.Filter([]Table{moved, still, lines}, Table.hasRows)
	return page
}

// headline picks the first total that moved, or the very first if none did.
// It gives its mean, or else the chance of its first value.
func headline(c result.Comparison) (name string, figures []*result.Figure) {
	t := c.Topics[max(0, slices.IndexFunc(c.Topics, func(t result.Topic) bool { return !t.IsState() && t.Moved }))]
	switch {
	case c.MayNotEnd():
		return "endless", result.Map(c.Results, result.Result.EndlessChance)
	case t.Numeric:
		return "mean " + t.Name, t.Means()
	case t.Flag:
		return t.Name, t.Chances("true")
	}
	first := result.Values(t)[0]
	return t.Name + " " + first, t.Chances(first)
}
