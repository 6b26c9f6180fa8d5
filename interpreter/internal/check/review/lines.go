package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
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
// The players choose by an opening, or as usual if that is nil.
func (f *Fight) SetUpLines(ctx context.Context, opening machine.Strategy) ([]string, error) {
	var lines []string
	if f.used.Distance {
		lines = append(lines, rangeLine(f.Board))
	}
	r := newRehearsal(ctx, f.Board)
	r.opening = opening
	err := machine.Catch(func() { r.Machine.Run(f.Play) })
	if err != nil && !errors.Is(err, errSeenEnough) {
		return lines, ctx.Err()
	}
	lines = append(lines, attackLines(f.Board, r.attacks, r.repeats)...)
	if r.assumes {
		lines = append(lines, "These dice are for the usual tactics.")
	}
	return lines, nil
}

// A volley is the attacks that read the same but for who makes them.
type volley struct {
	volleyKey
	sample *attack
	teams  []program.Value
	reach
	attacks int
}

type volleyKey struct {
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
			ofSide := slices.DeleteFunc(slices.Clone(volleys), func(v *volley) bool { return !sameSide(v) })
			lines = append(lines, sideLines(b, ofSide)...)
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
	hasTarget := func(v *volley) bool { return len(v.targets) > 0 }
	byNoTeam := func(v *volley) bool { return !v.byTeams }
	if !slices.ContainsFunc(volleys, hasTarget) || slices.ContainsFunc(volleys, byNoTeam) {
		return lines
	}
	attacks := func(team program.Value) bool { return slices.Contains(attacking, team) }
	others := slices.DeleteFunc(slices.Clone(b.TeamsOn(volleys[0].side)), attacks)
	if len(others) > 0 {
		lines = append(lines, "No attack from "+teamNames(b, others)+".")
	}
	return lines
}

func volleysOf(b *board.Board, attacks []*attack) (volleys []*volley) {
	index := map[volleyKey]*volley{}
	reaches := map[string]reach{}
	for _, a := range attacks {
		a.settleTargets(b, reaches)
		key := volleyKey{side: a.side, byTeams: a.team != program.None, rolls: a.tell(1)}
		if a.side == program.None {
			key.table = a.rolls[0].line.Block
		}
		if a.weapon != program.None {
			key.weapon = b.Weapons[a.weapon].Name
			if !key.byTeams {
				key.platoon = b.Platoons[b.Teams[b.TeamOfWeapon[a.weapon]].Platoon].Name
			}
		}
		// With positions each team has a reach of its own, and one line for them all will do.
		if !b.Positioned && key.byTeams {
			key.against = a.name
		}
		v := index[key]
		if v == nil {
			v = &volley{volleyKey: key, sample: a}
			index[key] = v
			volleys = append(volleys, v)
		}
		if a.team != program.None {
			v.teams = union(v.teams, a.team)
		}
		if v.attacks == 0 || key.against == "" {
			v.targets = union(v.targets, a.targets...)
			v.first = union(v.first, a.first...)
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
		return "For " + narrate.Words(v.table.Name) + ": " + v.sample.tell(v.attacks) + "."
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
	first := v.first
	if len(first) > 0 && len(first) < len(v.targets) && !allTwins(b, v.targets) &&
		b.Teams[first[0]].Entry == b.Teams[first[len(first)-1]].Entry {
		text += " (" + teamNames(b, first) + " first)"
	}
	return text + ": " + v.sample.tell(v.attacks) + "."
}

func allTwins(b *board.Board, teams []program.Value) bool {
	differs := func(team program.Value) bool { return b.FirstTwin(team) != b.FirstTwin(teams[0]) }
	return !slices.ContainsFunc(teams, differs)
}

// teamNames names some teams, which are in listed order, by their entries: "hq and 2 of 3 pak40".
func teamNames(b *board.Board, teams []program.Value) string {
	var entries, names []string
	chosen := map[string][]program.Value{}
	all := map[string]int{}
	for _, team := range teams {
		entry := b.Entries[b.Teams[team].Entry]
		chosen[entry] = append(chosen[entry], team)
		if len(chosen[entry]) == 1 {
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
	return narrate.Series(names)
}
