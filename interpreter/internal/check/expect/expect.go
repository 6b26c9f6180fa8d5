// Package expect holds odds to what a scenario's `expect` says of them.
//
// A figure as typed allows an interval: the numbers that round to it, or all those on one side of a bound.
// A fraction passes if it lies in that interval. A float is only known to lie in a narrow interval of its own, so where
// the two overlap in part the caller must get fractions. An estimate passes unless the trials all but rule the
// figure out.
package expect

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Checks are an `expect` with its names looked up.
type Checks struct {
	// MayRestOnUsualTactics says that the play has choices, and that the scenario shows no sign of knowing so.
	MayRestOnUsualTactics bool

	figures []figureCheck
	rules   []ruleCheck
	illegal *illegalCheck // may be nil
}

// A figureCheck is of a chance or a mean.
type figureCheck struct {
	scenario.Expectation
	name     string // of the outcome, as the odds write it
	outcomes []int  // several for the teams of an entry, and none for `endless` or `goal`
	value    string // as the odds write it
	relation scenario.Relation
	limit    int64 // the value, if the outcome is a whole number
}

type ruleCheck struct {
	at   grammar.Span
	line *program.Line
	acts bool
}

// Len counts the chances, means and rules that are checked.
func (c *Checks) Len() int {
	return len(c.figures) + len(c.rules) + int(program.FlagOf(c.illegal != nil))
}

// NamesRules reports whether the odds must say which rules act.
func (c *Checks) NamesRules() bool { return len(c.rules) > 0 }

// Read looks up the names in a scenario's `expect`. It stops once it has all the faults that are shown,
// since each suggestion is a long search.
func Read(document *scenario.Document, b *board.Board) (*Checks, grammar.Diagnostics) {
	listed := b.Outcomes
	if document.IsPlayed() {
		listed = b.Results // one play tells like teams apart
	}
	outcomes, members := outcomesOf(b, listed)
	expect, faults := document.Expect(outcomes.names...)
	isOfGoal := func(e scenario.Expectation) bool { return e.Goal }
	isDirected := document.DirectsPlayers() || b.TacticsSpan.Source != nil
	c := &Checks{MayRestOnUsualTactics: b.WeighsAny() && !isDirected && !slices.ContainsFunc(expect.Outcomes, isOfGoal)}
	for _, expectation := range expect.Outcomes {
		if len(faults) > scenario.MostErrors {
			break
		}
		check := figureCheck{Expectation: expectation}
		if index, known := outcomes.find(expectation.Outcome); known {
			check.name = outcomes.names[index]
			check.outcomes = members[index]
			faults = append(faults, check.readValue(b, listed[check.outcomes[0]].Type)...)
		} else if expectation.Goal && b.Goal == nil {
			faults = append(faults, noGoal(expectation, b.Play))
		} else if !expectation.Endless && !expectation.Goal {
			faults = append(faults, unknownOutcome(expectation, outcomes.names))
		}
		c.figures = append(c.figures, check)
	}
	lines := slices.DeleteFunc(b.Program.WrittenLines(), func(line *program.Line) bool {
		return line.Block.Kind == grammar.Require
	})
	rules := newDirectory(lines, (*program.Line).Rule)
	for i, name := range slices.Concat(expect.Acts, expect.NeverActs) {
		if line, known := rules.find(name.Text); known {
			c.rules = append(c.rules, ruleCheck{at: name.Span, line: lines[line], acts: i < len(expect.Acts)})
		} else if len(faults) <= scenario.MostErrors {
			faults = append(faults, unknownRule(name, rules.names))
		}
	}
	if expect.Illegal != nil {
		faults = append(faults, c.readIllegal(*expect.Illegal, document, lines, rules)...)
	}
	if len(faults) > scenario.MostErrors {
		faults[scenario.MostErrors] = scenario.TooManyErrors(faults[scenario.MostErrors].Span)
	}
	return c, faults
}

// outcomesOf names each of the board's outcomes. After those, the name of an entry stands for its teams
// together, and that of a side for its platoons.
func outcomesOf(b *board.Board, listed []board.Outcome) (directory, [][]int) {
	var names, groups []string
	var members [][]int
	taken := map[string]bool{}
	grouped := map[string][]int{}
	for i, outcome := range listed {
		names = append(names, outcome.Name)
		members = append(members, []int{i})
		taken[program.Fold(outcome.Name)] = true
		group := groupOf(b, b.Cells[outcome.Cell])
		if group != "" && outcome.Measure == nil {
			grouped[group] = append(grouped[group], i)
			if len(grouped[group]) == 1 {
				groups = append(groups, group)
			}
		}
	}
	for _, group := range groups {
		if !taken[program.Fold(group)] {
			names = append(names, group)
			members = append(members, grouped[group])
		}
	}
	return newDirectory(names, func(name string) string { return name }), members
}

func groupOf(b *board.Board, cell board.CellInfo) string {
	switch {
	case cell.Attribute == nil:
	case cell.Attribute.Owner == program.Team:
		return b.Entries[b.Teams[cell.Owner].Entry] + "." + cell.Attribute.Name
	case cell.Attribute.Owner == program.Platoon:
		return program.Type{Kind: program.Side}.Format(b.SideOf(program.Platoon, cell.Owner)) + "." + cell.Attribute.Name
	}
	return ""
}

func (c *figureCheck) readValue(b *board.Board, t program.Type) grammar.Diagnostics {
	text := c.Value
	relation, rest := scenario.CutRelation(text)
	switch {
	case c.Mean && t.Kind != program.Number:
		return grammar.Diagnostics{noMean(c.Expectation, t)}
	case c.Mean:
		return nil
	case t.Kind == program.Number:
		c.relation = relation
		text = rest
	case relation != scenario.Exactly && (t.Enum == nil || !slices.Contains(t.Enum.Values, program.Fold(text))):
		return grammar.Diagnostics{noOrder(c.Expectation, t)}
	}
	value, fault := scenario.ParseValue(b.Program, t, text, c.ValueSpan)
	if fault != nil {
		return grammar.Diagnostics{*fault}
	}
	c.value = b.Format(t, value)
	c.limit = int64(value)
	return nil
}

// selects reports whether a value of the outcome is one of those whose chance is wanted.
func (c *figureCheck) selects(value string) bool {
	if c.relation == scenario.Exactly {
		return value == c.value
	}
	number, _ := strconv.ParseInt(value, 10, 64) // the outcome is a whole number
	return c.relation.Holds(cmp.Compare(number, c.limit))
}

// A directory finds a name as it was typed or else, like any key of a scenario, by its one near spelling.
type directory struct {
	names        []string
	exact, loose map[string][]int
}

func newDirectory[Item any](items []Item, nameOf func(Item) string) directory {
	d := directory{exact: map[string][]int{}, loose: map[string][]int{}}
	for i, item := range items {
		name := nameOf(item)
		key := program.Fold(name)
		d.names = append(d.names, name)
		d.exact[name] = append(d.exact[name], i)
		d.loose[key] = append(d.loose[key], i)
	}
	return d
}

func (d directory) find(typed string) (index int, known bool) {
	for _, matches := range [][]int{d.exact[typed], d.loose[program.Fold(typed)]} {
		if len(matches) == 1 {
			return matches[0], true
		}
	}
	return 0, false
}
