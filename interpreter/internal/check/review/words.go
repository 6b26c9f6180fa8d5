package review

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// Limits that keep an overview short.
const (
	mostVolleys    = 5 // for each side
	mostNames      = 3
	mostLaterRolls = 3
	mostRanges     = 5
)

// SetUpLines says what the fight assumes. Its only error is the context's: if the rules stop
// the rehearsal, it leaves the attacks out, and working out the odds will say why.
func (f *Fight) SetUpLines(ctx context.Context) ([]string, error) {
	var lines []string
	if f.used.Distance {
		lines = append(lines, rangeLine(f.Board))
	}
	r := newRehearsal(ctx, f.Board)
	err := machine.Catch(func() { r.Machine.Run(f.Play) })
	if err != nil && !errors.Is(err, errSeenEnough) {
		return lines, ctx.Err()
	}
	return append(lines, attackLines(f.Board, r.attacks, r.repeats)...), nil
}

func rangeLine(b *board.Board) string {
	switch {
	case b.Positioned:
		return "Ranges are measured on the table. The sides are " + inches(nearestEnemies(b)) + " apart at the nearest."
	case b.HasOwnRanges():
		return ownRangesLine(b)
	case b.RangeSpan.Source == nil:
		return "No range was given, so the sides are in contact, 0in apart."
	}
	return "The range is " + inches(b.Range.Inches()) + "."
}

func ownRangesLine(b *board.Board) string {
	teamsAt := map[program.Value][]program.Value{}
	sides := map[bool]bool{}
	for _, id := range b.AllTeams {
		if team := &b.Teams[id]; team.Range.Set && team.Carrier < 0 {
			teamsAt[team.Range.Value] = append(teamsAt[team.Range.Value], id)
			sides[team.Attacker] = true
		}
	}
	ranges := slices.Sorted(maps.Keys(teamsAt))
	var parts []string
	for i, own := range ranges {
		if i == mostRanges-1 && len(ranges) > mostRanges {
			parts = append(parts, "up to "+inches(slices.Max(ranges).Inches())+" for others with their own")
			break
		}
		parts = append(parts, inches(own.Inches())+" for "+teamNames(b, teamsAt[own]))
	}
	text := "The range to the enemy is " + strings.Join(parts, "; ")
	switch {
	case !b.UsesRange():
	case b.RangeSpan.Source == nil:
		text += ". No other was given, so the rest are in contact, 0in apart"
	default:
		text += "; otherwise " + inches(b.Range.Inches())
	}
	if len(sides) > 1 {
		text += ". Where two enemies each have their own, the greater counts"
	}
	return text + "."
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
	platoon         string // of a weapon that scores for others
	side            program.Value
	byTeams         bool
	table           *program.Block // if no side makes them
	weapon, against string
	rolls           string // as they would be told of one attack
}

func attackLines(b *board.Board, attacks []*attack, repeats bool) (lines []string) {
	volleys := volleysOf(b, attacks)
	sides := 0
	for i, v := range volleys {
		sameSide := func(other *volley) bool { return other.side == v.side }
		if slices.IndexFunc(volleys, sameSide) == i {
			sides++
			lines = append(lines, sideLines(b, slices.DeleteFunc(slices.Clone(volleys), func(v *volley) bool { return !sameSide(v) }))...)
		}
	}
	if sides > 1 {
		lines = append(lines, "These are each side's first dice, before any losses.")
	} else if repeats && sides > 0 {
		lines = append(lines, "These are the dice of the first round.")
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
	if !slices.ContainsFunc(volleys, func(v *volley) bool { return len(v.targets) > 0 }) || slices.ContainsFunc(volleys, func(v *volley) bool { return !v.byTeams }) {
		return lines
	}
	side := b.TeamsOn(volleys[0].side)
	if idle := slices.DeleteFunc(slices.Clone(side), func(team program.Value) bool { return slices.Contains(attacking, team) }); len(idle) > 0 {
		lines = append(lines, "No attack from "+teamNames(b, idle)+".")
	}
	return lines
}

func volleysOf(b *board.Board, attacks []*attack) (volleys []*volley) {
	index := map[likeness]*volley{}
	for _, a := range attacks {
		a.settleTargets(b)
		like := likeness{side: a.side, byTeams: a.team != program.None, rolls: a.tell(1)}
		if a.side == program.None {
			like.table = a.rolls[0].line.Block
		}
		if a.weapon != program.None {
			like.weapon = b.Weapons[a.weapon].Name
			if !like.byTeams {
				like.platoon = b.Platoons[b.Teams[b.TeamOfWeapon[a.weapon]].Platoon].Name
			}
		}
		if !b.Positioned && like.byTeams { // with positions each team has a reach of its own, and one line for them all will do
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
		if v.attacks == 0 || like.against == "" {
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
		return "For " + words(v.table.Name) + ": " + v.sample.tell(v.attacks) + "."
	}
	text := "The " + program.Type{Kind: program.Side}.Format(v.side)
	if v.byTeams {
		text = teamNames(b, v.teams)
	} else if v.platoon != "" && len(b.Platoons) > len(board.Sides) {
		text = v.platoon
	}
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
		return a.count(times, 1, "hit", "hits") + " with no roll"
	}
	opening := a.rolls[0]
	var together, later []string
	for _, r := range a.rolls {
		switch sameTable := r.line.Block == opening.line.Block; {
		case sameTable && opening.needed == "":
			together = append(together, a.dice(r, times)+" for "+words(r.line.Name)+r.rerolls())
		case !sameTable && r.needed != "" && len(later) < mostLaterRolls:
			later = append(later, r.named())
		}
	}
	switch {
	case opening.needed == "" && len(later) == 0:
		return listed(together)
	case opening.needed == "":
		return listed(together) + "; then " + strings.Join(later, ", ")
	case len(later) > 0:
		return a.dice(opening, times) + "; " + opening.named() + ", then " + strings.Join(later, ", ")
	case opening.throw.Test && opening.throw.Foregone() && opening.throw.Least() == 0 && len(a.rolls) == 1:
		return a.dice(opening, times) + ", needing " + opening.needed + ", which cannot be rolled"
	}
	return a.dice(opening, times) + ", needing " + opening.needed + opening.rerolls()
}

func (r roll) named() string { return words(r.line.Name) + " " + r.needed + r.rerolls() }

// dice counts single six-sided dice, and those of a pool, as plain dice. Any other roll is spelt out.
func (a *attack) dice(r roll, times int) string {
	t := r.throw
	if r.needed != "" {
		t.Bonus = 0 // the score allows for it
	}
	if t.Bonus == 0 && (t.Sides == 6 || r.line.Symbols != nil) && (t.Count == 1 || r.line.Hand && !t.Test) {
		return a.count(times, t.Count, "die", "dice")
	}
	if times == 1 && a.times.Count == 0 {
		return diceText(t)
	}
	return a.count(times, 1, "roll", "rolls") + " of " + diceText(t)
}

// count counts what some attacks like this one have so many each of.
func (a *attack) count(times, each int, one, many string) string {
	if a.times.Count == 0 {
		return counted(times*each, one, many)
	}
	if times*each == 1 {
		return diceText(a.times) + " " + many
	}
	if a.times.Bonus == 0 {
		return fmt.Sprintf("%d × %s %s", times*each, diceText(a.times), many)
	}
	return fmt.Sprintf("%d × (%s) %s", times*each, diceText(a.times), many)
}

func diceText(t dice.Throw) string {
	return program.Type{Kind: program.Dice}.Format(program.DiceOf(t.Count, t.Sides, t.Bonus))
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
