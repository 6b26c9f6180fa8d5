package report

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// fates gives a table for each state that can change, and then one for all the flags.
func (r Result) fates() []sheet.Table {
	var tables []sheet.Table
	flags := sheet.Table{Title: "other chances", Columns: []sheet.Column{labelColumn(""), labelColumn(""), figureColumn("")}}
	for i, states := range groupBy(slices.DeleteFunc(slices.Clone(r.Outcomes), func(d interpreter.Distribution) bool { return !isState(d) }), attributeOf) {
		switch states = worthShowing(states, i == 0); {
		case len(states) == 0:
		case isFlag(states[0]):
			var rows []stateRow
			for _, state := range states {
				cells := []sheet.Cell{label(state.Attribute), r.shaded(exactly(state, "true"))}
				rows = append(rows, stateRow{state.Outcome, cells})
			}
			flags.Rows = append(flags.Rows, fold(rows)...)
		default:
			tables = append(tables, r.fateTable(states))
		}
	}
	if len(flags.Rows) > 0 {
		// What is certain is of least interest.
		slices.SortStableFunc(flags.Rows, func(a, b []sheet.Cell) int { return int(a[2].Share) - int(b[2].Share) })
		tables = append(tables, flags)
	}
	return tables
}

// worthShowing picks among the owners of one state. That nothing can touch a team is news if it is under attack.
// So the first state of teams, which is their fate, is given for every defender, and for every attacker if any is in danger.
func worthShowing(states []interpreter.Distribution, isFirst bool) []interpreter.Distribution {
	if !isFirst || states[0].Kind != interpreter.TeamState {
		return slices.DeleteFunc(states, isSettled)
	}
	attackersAreSafe := !slices.ContainsFunc(states, func(d interpreter.Distribution) bool { return d.Attacker && !isSettled(d) })
	return slices.DeleteFunc(states, func(d interpreter.Distribution) bool { return d.Attacker && attackersAreSafe })
}

func isState(d interpreter.Distribution) bool { return d.Attribute != "" }

// isSettled reports whether an outcome is anything but a state that can change.
func isSettled(d interpreter.Distribution) bool {
	return !isState(d) || len(d.Values) == 0 && !d.Partial || isFixed(d) && d.Values[0].Value == d.Start
}

func isFlag(d interpreter.Distribution) bool {
	value := d.Start
	if !isState(d) && len(d.Values) > 0 {
		value = d.Values[0].Value
	}
	return value == "true" || value == "false"
}

func attributeOf(d interpreter.Distribution) string { return string(d.Kind) + " " + d.Attribute }

func (r Result) shaded(chance interpreter.Figure) sheet.Cell {
	cell := r.chance(chance)
	cell.Share = chance.Float
	return cell
}

// fateTable has a row for each owner of one attribute, and a column for each value.
func (r Result) fateTable(states []interpreter.Distribution) sheet.Table {
	const mostNumbers = 8
	const mostCells = 500_000
	hasMean, values := r.hasMean(states[0]), valuesOf(states...)
	if hasMean && (len(values) > mostNumbers || slices.ContainsFunc(states, func(d interpreter.Distribution) bool { return d.Partial })) {
		values = nil
	}
	table := sheet.Table{Title: states[0].Attribute, Caption: caption(states[0].Doc), Columns: []sheet.Column{labelColumn("")}}
	if len(states)*len(values) > mostCells {
		return r.listValues(table, states)
	}
	for _, value := range values {
		table.Columns = append(table.Columns, figureColumn(value))
	}
	if hasMean {
		table.Columns = append(table.Columns, figureColumn("mean"))
	}
	var rows []stateRow
	for _, state := range states {
		var row []sheet.Cell
		for _, value := range values {
			row = append(row, r.shaded(exactly(state, value)))
		}
		if hasMean {
			row = append(row, r.mean(state.Mean))
		}
		rows = append(rows, stateRow{state.Outcome, row})
	}
	table.Rows = fold(rows)
	return table
}

// listValues fills in a table with a row for each value of each owner, where columns would be too many.
func (r Result) listValues(table sheet.Table, states []interpreter.Distribution) sheet.Table {
	table.Columns = append(table.Columns, labelColumn(""), figureColumn(""))
	for _, state := range states {
		for _, chance := range state.Values {
			row := []sheet.Cell{label(state.Owner), label(chance.Value), r.shaded(chance.Figure)}
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// valuesOf lists every value of some distributions, and keeps the order that each of them has.
func valuesOf(distributions ...interpreter.Distribution) []string {
	var values []string
	if distributions[0].Numeric {
		for _, d := range distributions {
			for _, chance := range d.Values {
				values = append(values, chance.Value)
			}
		}
		slices.SortFunc(values, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
		return slices.Compact(values)
	}
	longestFirst := slices.SortedStableFunc(slices.Values(distributions), func(a, b interpreter.Distribution) int { return len(b.Values) - len(a.Values) })
	for _, d := range longestFirst {
		next := len(values)
		for _, chance := range slices.Backward(d.Values) {
			if at := slices.Index(values, chance.Value); at >= 0 {
				next = at
			} else {
				values = slices.Insert(values, next, chance.Value)
			}
		}
	}
	return values
}

// groupBy gathers the items that share a key, in the order in which each key first comes.
func groupBy[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}
