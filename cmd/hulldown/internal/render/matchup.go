package render

// This file lays out one force against another: a grid of the fights, and a table of each side's platoons.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
)

func matchupPage(m *result.Matchup) Page {
	key := legendOf(m)
	attackers := standingsTable(m, result.Attackers, key)
	defenders := standingsTable(m, result.Defenders, key)
	defenders.Notes = standingsNotes(m, key)
	tables := []Table{boutsTable(m, key), attackers, defenders}
	return Page{Title: m.Sweep[0].Name, Notes: matchupNotes(m.Sweep), Tables: tables}
}

func boutsTable(m *result.Matchup, key legend) Table {
	table := Table{Title: yardstickOf(m), Layout: Grid, Columns: []Column{labelColumn("")}}
	table.Caption = "Attackers down, defenders across."
	if hasPrices(m.Forces[result.Attackers]) || hasPrices(m.Forces[result.Defenders]) {
		table.Caption = "Attackers down, defenders across, each with its points."
	}
	for _, platoon := range m.Forces[result.Defenders].Platoons {
		table.Columns = append(table.Columns, figureColumn(headingOf(platoon)))
	}
	for i, platoon := range m.Forces[result.Attackers].Platoons {
		table.addAfter(label(headingOf(platoon)), result.Map(m.Bouts[i], func(b result.Bout) Cell {
			return shaded(boutCell(m, b, result.Attackers, key), b)
		}))
	}
	table.Scale = []Cell{
		{Text: "defenders ahead", Tone: Behind, Share: 1}, {Text: "even", Tone: Ahead},
		{Text: "attackers ahead", Tone: Ahead, Share: 1},
	}
	table.Notes = key.notes()
	if unpriced := unpricedIn(m.Sweep); unpriced != "" && m.HasPoints() {
		table.Notes = append(table.Notes, unpriced[1:])
	}
	if goal := m.OtherGoal(); goal != "" {
		other := "the chance of winning"
		if m.Yardstick.IsChance() {
			other = "the points traded"
		}
		table.Notes = append(table.Notes, fmt.Sprintf("For %s, set the goal to %s (--set goal=%[2]s).", other, goal))
	}
	return table
}

func yardstickOf(m *result.Matchup) string {
	return [...]string{
		result.ByWins:   "chance that the attackers win",
		result.ByChance: "chance of " + m.Name,
		result.ByPoints: "points that the attackers destroy, less those that they lose",
		result.ByMean:   "mean " + m.Name,
	}[m.Yardstick]
}

func hasPrices(f result.Force) bool {
	return slices.ContainsFunc(f.Platoons, func(p result.Platoon) bool { return p.Points > 0 })
}

func headingOf(p result.Platoon) string {
	if p.Points == 0 {
		return p.Title
	}
	return p.Title + " (" + price(p.Points) + ")"
}

// price writes points, which need not be whole once a scenario has changed a platoon.
func price(points float64) string { return strconv.FormatFloat(math.Round(10*points)/10, 'f', -1, 64) }

// boutCell gives a fight's figure as one side sees it. A margin would be too wide, so the legend has it.
func boutCell(m *result.Matchup, b result.Bout, side result.Side, key legend) Cell {
	var cell Cell
	switch f := b.Figures[side]; {
	case b.Result == nil:
		return faint(unplayed)
	case b.Harmless:
		return faint(noHarm)
	case f == nil && b.MayNotEnd():
		return faint(key.marksOf(b))
	case f == nil:
		cell = absent()
	case f.Exact != nil && side == result.Attackers:
		cell = figureCell(f)
	case m.Yardstick == result.ByPoints:
		cell = label(signed(f.Float, 1))
	case m.Yardstick == result.ByMean:
		cell = label(Write(b.Figures[result.Attackers]).Text)
	default:
		cell = label(Write(f).Text)
	}
	cell.Marks = key.marksOf(b)
	return cell
}

func shaded(cell Cell, b result.Bout) Cell {
	if b.Figures[result.Attackers] == nil {
		return cell
	}
	cell.Share = math.Abs(b.Lean)
	cell.Tone = Ahead
	if b.Lean < 0 {
		cell.Tone = Behind
	}
	return cell
}

func standingsTable(m *result.Matchup, side result.Side, key legend) Table {
	force := m.Forces[side]
	standings := m.Standings(side)
	table := Table{Title: side.String(), Summary: armyOf(force), Layout: Roster, Rows: make([][]Cell, len(standings))}
	column := func(c Column, cell func(result.Standing) Cell) {
		table.Columns = append(table.Columns, c)
		for i, s := range standings {
			table.Rows[i] = append(table.Rows[i], cell(s))
		}
	}
	meeting := func(heading string, of func(result.Standing) *result.Meeting) {
		column(labelColumn(heading), func(s result.Standing) Cell {
			switch {
			case of(s) != nil:
				return label(of(s).Enemy.Title)
			case slices.ContainsFunc(s.Meetings, isUnknown):
				return absent()
			}
			return faint("none")
		})
		column(figureColumn(""), func(s result.Standing) Cell {
			if of(s) == nil {
				return Cell{}
			}
			return boutCell(m, of(s).Bout, side, key)
		})
	}
	column(labelColumn(""), func(s result.Standing) Cell {
		if s.Count > 1 {
			return label(fmt.Sprintf("%d × %s", s.Count, s.Title))
		}
		return label(s.Title)
	})
	if hasPrices(force) {
		column(figureColumn("points"), func(s result.Standing) Cell {
			if s.Points == 0 {
				return absent()
			}
			return label(price(s.Points))
		})
	}
	if m.HasPoints() {
		table.Caption = "Worth is the points that it destroys in an average fight, for each point that it costs."
		column(rankingColumn("worth"), func(s result.Standing) Cell { return worthInAll(s.Worth) })
	}
	if m.HasPoints() && len(key.cautions) > 0 {
		heading := "without " + key.cautionMarks()
		column(figureColumn(heading), func(s result.Standing) Cell { return worthInAll(s.SafeWorth) })
	}
	meeting("best target", func(s result.Standing) *result.Meeting { return s.Target })
	meeting("worst threat", func(s result.Standing) *result.Meeting { return s.Threat })
	return table
}

// worthInAll writes a platoon's worth, which is marked if any of its fights was simulated.
func worthInAll(f *result.Figure) Cell {
	if f == nil || !f.Simulated {
		return figureCell(f)
	}
	return Cell{Text: Mean(f.Float), Marks: simulatedMark}
}

// isUnknown reports whether a fight may hide a target or a threat.
func isUnknown(b result.Meeting) bool {
	return b.Result == nil || !b.Harmless && b.Figures[result.Attackers] == nil
}

func armyOf(f result.Force) string {
	if f.Army == nil {
		return ""
	}
	title := cmp.Or(f.Army.Title, f.Army.Name)
	switch {
	case f.Army.Points == 0:
		return title
	case f.Army.Limit == 0 || f.Army.Limit == f.Army.Points:
		return title + ", " + Count(f.Army.Points, "point")
	}
	return fmt.Sprintf("%s, %d of %d points", title, f.Army.Points, f.Army.Limit)
}

// standingsNotes says how to read the tables of both sides.
func standingsNotes(m *result.Matchup, key legend) []string {
	picks := [...]string{
		result.ByWins:   "Beside each target and threat is the platoon's own chance of winning.",
		result.ByChance: "Beside each target and threat is the chance that the platoon's side gets its way.",
		result.ByPoints: "Beside each target and threat are the points that the platoon gains.",
		result.ByMean:   "Beside each target and threat is the figure from the grid. The attackers want it high.",
	}[m.Yardstick]
	if m.Yardstick.IsChance() && m.HasPoints() {
		picks += fmt.Sprintf(" Among fights that are %.0f%% sure, the points traded decide.", 100*result.SureEnough)
	}
	if len(key.cautions) > 0 {
		picks += " A win marked " + key.cautionMarks() + " is named only if there is no other."
	}
	if !m.HasPoints() {
		return []string{picks}
	}
	worth := "Worth is over the enemy's whole list."
	if slices.ContainsFunc(slices.Concat(m.Bouts...), func(b result.Bout) bool { return !b.HasMeans() }) {
		worth = "Worth is over the enemy's list, but for the fights that may never end or could not be played."
	}
	if len(key.cautions) > 0 {
		worth += fmt.Sprintf(` "Without %s" counts a fight so marked as destroying nothing.`, key.cautionMarks())
	}
	return []string{worth, picks}
}
