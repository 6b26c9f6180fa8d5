package overview

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/tabletop"
)

// Limits that keep an overview short.
const (
	mostVolleys    = 5 // for each side
	mostNames      = 3
	mostLaterRolls = 3
)

func rangeLine(b *board.Board) string {
	switch {
	case b.Positioned:
		return "Ranges are measured on the table. The sides are " + inches(nearestEnemies(b)) + " apart at the nearest."
	case b.RangeSpan.Source == nil:
		return "No range was given, so the sides are in contact, 0in apart."
	}
	return "The range is " + inches(b.Range.Inches()) + "."
}

func nearestEnemies(b *board.Board) float64 {
	nearest := math.Inf(1)
	for _, attacker := range b.Attackers {
		for _, defender := range b.Defenders {
			nearest = min(nearest, tabletop.Distance(b.BaseAt(attacker, board.Aboard), b.BaseAt(defender, board.Aboard)))
		}
	}
	return nearest
}

func inches(length float64) string {
	return program.Type{Kind: program.Length}.Format(program.LengthOf(math.Round(length*100) / 100))
}

// A volley is the attacks that read alike but for who makes them.
type volley struct {
	likeness
	sample *attack
	teams  []program.Value
	reach
	attacks int
}

type likeness struct {
	attacker        bool
	table           *program.Block // if no team makes them
	weapon, against string
	rolls           string // as they would be told of one attack
}

func attackLines(b *board.Board, attacks []*attack) (lines []string) {
	volleys := volleysOf(b, attacks)
	sides := 0
	for i, v := range volleys {
		sameSide := func(other *volley) bool { return other.attacker == v.attacker }
		if slices.IndexFunc(volleys, sameSide) == i {
			sides++
			lines = append(lines, sideLines(b, slices.DeleteFunc(slices.Clone(volleys), func(v *volley) bool { return !sameSide(v) }))...)
		}
	}
	if sides > 1 {
		lines = append(lines, "These are each side's first dice, before any losses.")
	}
	return lines
}

func sideLines(b *board.Board, volleys []*volley) (lines []string) {
	var attacking []program.Value
	for i, v := range volleys {
		attacking = append(attacking, v.teams...)
		if i < mostVolleys || len(volleys) == mostVolleys+1 {
			lines = append(lines, v.line(b))
		} else if i == mostVolleys {
			lines = append(lines, fmt.Sprintf("That side makes %d more kinds of attack.", len(volleys)-i))
		}
	}
	// Only where an attack has a target is it clear that the team named is the one that attacks.
	if !slices.ContainsFunc(volleys, func(v *volley) bool { return len(v.targets) > 0 }) {
		return lines
	}
	side := b.Enemies(b.Enemies(attacking[0])[0])
	if idle := slices.DeleteFunc(slices.Clone(side), func(team program.Value) bool { return slices.Contains(attacking, team) }); len(idle) > 0 {
		lines = append(lines, "No attack from "+teamNames(b, idle)+".")
	}
	return lines
}

func volleysOf(b *board.Board, attacks []*attack) (volleys []*volley) {
	index := map[likeness]*volley{}
	for _, a := range attacks {
		like := likeness{attacker: a.team == program.None || b.Teams[a.team].Attacker, rolls: a.tell(1)}
		if a.team == program.None {
			like.table = a.rolls[0].line.Block
		}
		if a.weapon != program.None {
			like.weapon = b.Weapons[a.weapon].Name
		}
		if !b.Positioned { // with positions each team has a reach of its own, and one line for them all will do
			like.against = fmt.Sprint(a.targets, a.first)
		}
		v := index[like]
		if v == nil {
			v = &volley{likeness: like, sample: a}
			index[like], volleys = v, append(volleys, v)
		}
		if a.team != program.None {
			v.teams = union(v.teams, a.team)
		}
		if v.attacks == 0 || b.Positioned {
			v.reach = reach{union(v.targets, a.targets...), union(v.first, a.first...)}
		}
		v.attacks++
	}
	return volleys
}

func union(sorted []program.Value, more ...program.Value) []program.Value {
	for _, value := range more {
		if i, found := slices.BinarySearch(sorted, value); !found {
			sorted = slices.Insert(sorted, i, value)
		}
	}
	return sorted
}

func (v *volley) line(b *board.Board) string {
	if v.table != nil {
		return words(v.table.Name) + ": " + v.sample.tell(v.attacks) + "."
	}
	text := teamNames(b, v.teams)
	if v.weapon != "" {
		text += " with " + v.weapon
	}
	if len(v.targets) > 0 {
		text += " at " + teamNames(b, v.targets)
	}
	if first := v.first; len(first) > 0 && len(first) < len(v.targets) && !allAlike(b, v.targets) &&
		b.Teams[first[0]].Entry == b.Teams[first[len(first)-1]].Entry {
		text += " (" + teamNames(b, first) + " first)"
	}
	return text + ": " + v.sample.tell(v.attacks) + "."
}

func allAlike(b *board.Board, teams []program.Value) bool {
	return !slices.ContainsFunc(teams, func(team program.Value) bool { return b.FirstTwin(team) != b.FirstTwin(teams[0]) })
}

// tell gives the dice of some number of attacks like this one.
func (a *attack) tell(times int) string {
	if len(a.rolls) == 0 {
		return counted(times, "hit", "hits") + " with no roll"
	}
	opening := a.rolls[0]
	text := opening.dice(times) + ", needing " + opening.needed + opening.rerolls()
	if opening.needed == "" {
		text = opening.dice(times) + " for " + words(opening.line.Name) + opening.rerolls()
	}
	if opening.throw.Test && opening.throw.Foregone() && opening.throw.Least() == 0 && len(a.rolls) == 1 {
		return text + ", which cannot be rolled"
	}
	together, later := []string{text}, []string{}
	for _, r := range a.rolls[1:] {
		switch {
		case r.line.Block == opening.line.Block && opening.needed == "":
			together = append(together, r.dice(times)+" for "+words(r.line.Name)+r.rerolls())
		case r.line.Block != opening.line.Block && r.needed != "" && len(later) < mostLaterRolls:
			later = append(later, words(r.line.Name)+" "+r.needed+r.rerolls())
		}
	}
	if text = listed(together); len(later) > 0 {
		text += "; then " + strings.Join(later, ", ")
	}
	return text
}

func (r roll) dice(times int) string {
	t := r.throw
	if t.Count == 1 && t.Sides == 6 && (t.Bonus == 0 || r.needed != "") {
		return counted(times, "die", "dice")
	}
	if r.needed != "" {
		t.Bonus = 0 // the score allows for it
	}
	dice := program.Type{Kind: program.Dice}.Format(program.DiceOf(t.Count, t.Sides, t.Bonus))
	if times == 1 {
		return dice
	}
	return fmt.Sprintf("%d rolls of %s", times, dice)
}

func (r roll) rerolls() string {
	var again []string
	if r.throw.RerollFailures {
		again = append(again, "failures")
	}
	if r.throw.RerollPasses {
		again = append(again, "passes")
	}
	for _, face := range r.throw.RerolledFaces() {
		again = append(again, fmt.Sprintf("%ds", face))
	}
	if len(again) == 0 {
		return ""
	}
	return " (re-rolling " + listed(again) + ")"
}

// teamNames names some teams, which are in listed order, by their entries: "hq and 2 of 3 pak40".
func teamNames(b *board.Board, teams []program.Value) string {
	var entries, names []string
	chosen, all := map[string][]program.Value{}, map[string]int{}
	for _, team := range teams {
		entry := b.Entries[b.Teams[team].Entry]
		if chosen[entry] = append(chosen[entry], team); len(chosen[entry]) == 1 {
			entries = append(entries, entry)
		}
	}
	for i := range b.Teams {
		all[b.Entries[b.Teams[i].Entry]]++
	}
	unnamed := len(teams)
	for i, entry := range entries {
		count := len(chosen[entry])
		switch {
		case i == mostNames-1 && len(entries) > mostNames:
			return strings.Join(names, ", ") + fmt.Sprintf(" and %d more teams", unnamed)
		case count == 1:
			names = append(names, b.Teams[chosen[entry][0]].Name)
		case count == all[entry]:
			names = append(names, fmt.Sprintf("%d %s", count, entry))
		default:
			names = append(names, fmt.Sprintf("%d of the %d %s", count, all[entry], entry))
		}
		unnamed -= count
	}
	return listed(names)
}

func listed(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func counted(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", count, many)
}

func words(name string) string { return strings.ReplaceAll(name, "_", " ") }
