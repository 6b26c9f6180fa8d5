package render

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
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

// writeOddsCSV writes a row for each value of each outcome, each combination of the measures, and each opening option.
func writeOddsCSV(w io.Writer, results []result.Result) error {
	columns := []string{"scenario"}
	for _, setting := range results[0].Vary {
		columns = append(columns, variedColumn+setting.Key)
	}
	var records []record
	hasRealChoice := slices.ContainsFunc(results, result.Result.HasRealChoice)
	for _, r := range results {
		shared := sharedRecord(r)
		if hasRealChoice {
			shared.setGoal(r)
		}
		for _, row := range slices.Concat(outcomeRecords(r), jointRecords(r), openingRecords(r)) {
			maps.Copy(row, shared)
			records = append(records, row)
		}
	}
	return writeCSV(w, records, append(columns, "outcome", "value", "chance", "at_least", "mean"),
		"chance_low", "chance_high", "mean_low", "mean_high", "trials", "seed",
		"endless", "points_destroyed", "points_lost", "rank",
		"goal", "tactics", "goal_mean", "goal_mean_low", "goal_mean_high", "goal_usual", "goal_usual_low", "goal_usual_high")
}

// sharedRecord holds what all the rows of a result say.
func sharedRecord(r result.Result) record {
	row := record{"scenario": csvText(r.Name)}
	for _, setting := range r.Vary {
		row[variedColumn+setting.Key] = csvText(setting.Value)
	}
	if r.Trials > 0 {
		row["trials"] = strconv.Itoa(r.Trials)
		row["seed"] = strconv.FormatUint(r.Seed, 10)
	}
	if r.MayNotEnd() {
		row.set("endless", r.EndlessChance())
	}
	row.set("points_destroyed", r.PointsDestroyed())
	row.set("points_lost", r.PointsLost())
	if r.Rank > 0 {
		row["rank"] = strconv.Itoa(r.Rank)
	}
	return row
}

func (r record) setGoal(of result.Result) {
	if of.Goal != nil {
		r["goal"] = csvText(of.Goal.Name)
		r["tactics"] = string(of.Tactics())
	}
	r.setBounded("goal_mean", of.GoalMean())
	r.setBounded("goal_usual", of.UsualMean())
}

// set fills in a column, if there is a figure for it.
func (r record) set(column string, f *result.Figure) {
	switch {
	case f == nil:
		return
	case f.Exact != nil:
		r[column] = f.Exact.RatString()
	default:
		r[column] = csvFloat(f.Float)
	}
}

// setBounded is like set, and for a simulation fills in the two columns that bound the figure.
func (r record) setBounded(column string, f *result.Figure) {
	r.set(column, f)
	if f != nil && f.Simulated {
		r[column+"_low"] = csvFloat(f.Low)
		r[column+"_high"] = csvFloat(f.High)
	}
}

func outcomeRecords(r result.Result) []record {
	var records []record
	for _, d := range r.Distributions() {
		add := func(value string, chance, atLeast *result.Figure) {
			row := record{"outcome": csvText(d.Name), "value": csvText(value)}
			row.setBounded("chance", chance)
			row.set("at_least", atLeast)
			row.setBounded("mean", d.Average())
			records = append(records, row)
		}
		for _, chance := range d.Values {
			var atLeast *result.Figure
			if d.Numeric {
				atLeast = d.AtLeast(chance.Value)
			}
			add(chance.Value, r.Chance(chance.Figure), atLeast)
		}
		if d.Partial {
			add(restValue, d.Unlisted(), d.Unlisted())
		}
	}
	if len(records) == 0 { // it never ends, which one row must say
		records = append(records, record{})
	}
	return records
}

func jointRecords(r result.Result) []record {
	var names []string
	for _, measure := range r.JointMeasures() {
		names = append(names, measure.Name)
	}
	var records []record
	for _, c := range r.Joint {
		row := record{"outcome": "(" + strings.Join(names, ", ") + ")", "value": "(" + strings.Join(c.Texts, ", ") + ")"}
		row.setBounded("chance", r.Chance(c.Figure))
		records = append(records, row)
	}
	return records
}

// openingRecords gives the goal's mean after each option of each opening choice.
func openingRecords(r result.Result) (records []record) {
	for _, advice := range r.Advised() {
		for _, counsel := range advice.Choices {
			for _, opening := range counsel.Openings {
				row := record{"outcome": csvText("(" + counsel.Chooser + ")"), "value": csvText(opening.Option)}
				row.set("mean", r.Worth(opening.Worth))
				records = append(records, row)
			}
		}
	}
	return records
}

// writeComparisonsCSV writes a row for each value of each outcome, and one for each mean.
func writeComparisonsCSV(w io.Writer, comparisons []result.Comparison) error {
	var records []record
	for _, c := range comparisons {
		shared := sharedRecord(c.After)
		add := func(outcome, value string, figures []*result.Figure) {
			if figures[0] == nil && figures[1] == nil {
				return
			}
			row := record{"outcome": csvText(outcome), "value": csvText(value)}
			maps.Copy(row, shared)
			row.setBounded("before", figures[0])
			row.setBounded("after", figures[1])
			row.set("change", result.Change(figures[0], figures[1]))
			records = append(records, row)
		}
		if c.MayNotEnd() {
			add("(play)", "endless", result.Map(c.Results, result.Result.EndlessChance))
		}
		for _, t := range c.Topics {
			for _, value := range result.Values(t) {
				add(t.Name, value, t.Chances(value))
			}
			add(t.Name, restValue, result.Map(t.Versions, (*result.Distribution).Unlisted))
			add(t.Name, "mean", t.Means())
		}
		add("(points destroyed)", "mean", result.Map(c.Results, result.Result.PointsDestroyed))
		add("(points lost)", "mean", result.Map(c.Results, result.Result.PointsLost))
		if hasGoalToCompare(c) {
			add("(goal)", "mean", result.Map(c.Results, result.Result.GoalMean))
			add("(goal)", "usual", result.Map(c.Results, result.Result.UsualMean))
		}
	}
	return writeCSV(w, records, []string{"scenario", "outcome", "value", "before", "after", "change"},
		"before_low", "before_high", "after_low", "after_high", "trials", "seed")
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
