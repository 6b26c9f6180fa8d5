package review

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// A typedRange is one key that gives a range: the scenario's, or that of some teams.
type typedRange struct {
	scenario.Given
	teams  []program.Value
	counts bool // it is the distance between some two enemies
}

func (f *Fight) ranges() []*typedRange {
	var all []*typedRange
	if f.RangeSpan.Source != nil {
		given := scenario.Given{Value: f.Range, Span: f.RangeSpan}
		all = append(all, &typedRange{Given: given, counts: f.UsesRange()})
	}
	nearest := map[bool]program.Value{true: math.MaxInt64, false: math.MaxInt64} // by whether they attack
	for _, team := range f.Teams {
		nearest[team.Attacker] = min(nearest[team.Attacker], team.Range.Value)
	}
	byKey := map[grammar.Span]*typedRange{}
	for i, team := range f.Teams {
		if !team.Range.Set {
			continue
		}
		r := byKey[team.Range.Span]
		if r == nil {
			r = &typedRange{Given: team.Range}
			byKey[r.Span] = r
			all = append(all, r)
		}
		r.teams = append(r.teams, program.Value(i))
		r.counts = r.counts || r.Value >= nearest[!team.Attacker]
	}
	return all
}

// idleRanges warns of each range that is never measured.
func (f *Fight) idleRanges() (warnings grammar.Diagnostics) {
	ranges := f.ranges()
	isAssigned := func(r *typedRange) bool { return r.Span.Source != f.Span.Source }
	for _, r := range ranges {
		switch {
		case !f.typed(r.Span):
		case !f.used.Distance:
			warnings = append(warnings, idle(r.Span, "`%s` never measures a distance", f.Play.Name))
		case r.counts:
		case r.teams == nil && !isAssigned(r) && slices.ContainsFunc(ranges, isAssigned): // overridden on purpose
		case r.teams == nil:
			warnings = append(warnings, idle(r.Span, "every team of one side has a `range` of its own"))
		default:
			warnings = append(warnings, idle(r.Span, "every enemy has a greater `range`").
				WithHint("Between two teams, the greater range counts."))
		}
	}
	return warnings
}

// shortestRange gives the key that sets the distance between the nearest enemies, of those that are apart.
func (f *Fight) shortestRange() grammar.Span {
	shortest := scenario.Given{Value: math.MaxInt64}
	for _, r := range f.ranges() {
		if r.counts && r.Value > 0 && r.Value < shortest.Value {
			shortest = r.Given
		}
	}
	return shortest.Span
}

// rangesLikeWeapons warns of an entry's range that looks meant for its weapons: they have none, and yet every other
// armed team has some range. Where another has none either, the player is just not troubling with weapons' ranges.
func (f *Fight) rangesLikeWeapons() (warnings grammar.Diagnostics) {
	attributes := f.Program.AttributesOf[program.Weapon]
	index := slices.IndexFunc(attributes, func(a *program.Attribute) bool { return program.Fold(a.Name) == "range" })
	if index < 0 {
		return nil
	}
	lacksRange := func(team program.Value) bool {
		weapons := f.Teams[team].Weapons
		hasRange := func(weapon int) bool { return f.Weapons[weapon].Given[index].Set }
		return len(weapons) > 0 && !slices.ContainsFunc(weapons, hasRange)
	}
	hasNeither := func(team program.Value) bool { return lacksRange(team) && !f.Teams[team].Range.Set }
	if slices.ContainsFunc(f.AllTeams, hasNeither) {
		return nil
	}
	readOf := f.used.Reads[attributes[index]]
	for _, r := range f.ranges() {
		if r.teams == nil || r.Span.Source != f.Span.Source || !f.typed(r.Span) {
			continue
		}
		team := r.teams[0]
		if lacksRange(team) && readOf&usage.SideOf(f.Board, program.Team, team) != 0 {
			warnings = append(warnings, ambiguousRange(r.Span, f.Entries[f.Teams[team].Entry]))
		}
	}
	return warnings
}

// rangeLine is the set-up line that says how far apart the sides are.
func rangeLine(b *board.Board) string {
	switch {
	case b.Positioned:
		nearest := inches(nearestEnemies(b))
		return "Ranges are measured on the table. The sides are " + nearest + " apart at the nearest."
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
		team := &b.Teams[id]
		if team.Range.Set && team.Carrier < 0 {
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
			apart := tabletop.Distance(b.BaseAt(attacker, board.Aboard), b.BaseAt(defender, board.Aboard))
			nearest = min(nearest, apart)
		}
	}
	return nearest
}

func inches(length float64) string {
	return program.Type{Kind: program.Length}.Format(program.LengthOf(math.Round(length*100) / 100))
}
