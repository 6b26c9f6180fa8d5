package render

// This file says how the players are taken to play, and for what. What each side should do is in advice.go.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

const (
	ordersExplained = "Simulation cannot find best play, so the fixed orders below were searched for. " +
		"The figures are from fresh trials."
	noOrders = "Simulation cannot find best play, and a search found no fixed orders that beat the usual tactics."
)

// TacticsTables says how a fight is played, and what each side should do. A fight with no real choice has none.
func TacticsTables(r result.Result) []Table {
	if !r.HasRealChoice() {
		return nil
	}
	head := Table{Title: "tactics", Caption: purposeOf(r.Goal), Notes: []string{gainOf(r)}}
	if r.HasOrders() {
		head.Summary = string(interpreter.StandingOrders)
		head.Notes = []string{ordersExplained, gainOf(r)}
		if len(r.Advised()) == 0 {
			head.Notes = []string{noOrders}
		}
		return append([]Table{head}, result.Map(r.Advised(), ordersTable)...)
	}
	sides := result.Map(r.Advised(), func(a result.SideAdvice) Table { return adviceTable(r, a) })
	sides = result.Filter(sides, func(t Table) bool { return t.hasRows() || len(t.Notes) > 0 })
	if len(sides) == 0 && !r.BeatsUsual() {
		return nil
	}
	head.Summary = whoPlaysWell(r.Goal)
	return append([]Table{head}, sides...)
}

func whoPlaysWell(goal *interpreter.Goal) string {
	switch {
	case !goal.Defenders.Thinks:
		return "the attackers play well"
	case !goal.Attackers.Thinks:
		return "the defenders play well"
	}
	return "both sides play well"
}

func purposeOf(goal *interpreter.Goal) string {
	if goal.Name == "points" && goal.Doc == "" {
		return "For points: those that the attackers destroy, less those that they lose."
	}
	return cmp.Or(caption(goal.Doc), "For the goal "+goal.Name+".")
}

// measureOf names the goal's mean. It is the attackers' figure, whichever side is advised.
func measureOf(goal *interpreter.Goal) string {
	switch {
	case goal.Flag && goal.Name == "win":
		return "attackers win"
	case goal.Flag:
		return "chance of " + goal.Name
	}
	return "mean " + goal.Name
}

func gainOf(r result.Result) string {
	rounded := func(f *result.Figure) string { return strings.TrimSpace(Write(f).Text + " " + Write(f).Margin) }
	measure := measureOf(r.Goal)
	played := strings.ToUpper(measure[:1]) + measure[1:] + " " + rounded(r.GoalMean())
	usual := rounded(r.UsualMean())
	if usual == rounded(r.GoalMean()) {
		return played + ", and the same with the usual tactics."
	}
	gain := WriteChange(result.Change(r.UsualMean(), r.GoalMean()))
	return fmt.Sprintf("%s, against %s with the usual tactics (%s).", played, usual, gain)
}

// goalNotes says what some results were played for, if that mattered.
func goalNotes(results []result.Result) []string {
	var goals []string
	for _, r := range results {
		if r.HasRealChoice() && !slices.Contains(goals, r.Goal.Name) {
			goals = append(goals, r.Goal.Name)
		}
	}
	if len(goals) == 0 {
		return nil
	}
	const opening = "Unless their tactics are set to usual, the sides play well. Goal: "
	return []string{opening + strings.Join(goals, " or ") + "."}
}

// tacticsNotes is like goalNotes, and names the results that are under standing orders, if they are few.
func tacticsNotes(results []result.Result, nameOf func(int) string) []string {
	const mostNamed = 3
	var ordered []string
	for i, r := range results {
		if r.HasOrders() {
			ordered = append(ordered, nameOf(i))
		}
	}
	count := len(ordered)
	ordered = slices.Compact(ordered)
	switch {
	case count == 0:
		return goalNotes(results)
	case count == len(results):
		ordered = []string{"every figure"}
	case len(ordered) > mostNamed:
		ordered = append(ordered[:mostNamed-1], fmt.Sprintf("and %d more", len(ordered)-mostNamed+1))
	}
	const opening = "Best play is past the budget, so standing orders were used for: "
	return append(goalNotes(results), opening+strings.Join(ordered, "; ")+".")
}

// hasGoalToCompare reports whether both results are played for one goal, and the choices matter in either.
func hasGoalToCompare(c result.Comparison) bool {
	before := c.Before.Goal
	after := c.After.Goal
	return before != nil && after != nil && before.Name == after.Name && before.Flag == after.Flag &&
		slices.ContainsFunc(c.Results, result.Result.HasRealChoice)
}

// comparedGoal shows how much of a change is down to the players' choices.
func comparedGoal(c result.Comparison) Table {
	if !hasGoalToCompare(c) {
		return Table{}
	}
	goal := c.After.Goal
	table := Table{Title: "tactics", Caption: purposeOf(goal), Columns: besideColumns(labelColumn(measureOf(goal)))}
	table.addCompared("as played", result.Map(c.Results, result.Result.GoalMean))
	table.addCompared("with the usual tactics", result.Map(c.Results, result.Result.UsualMean))
	return table
}
