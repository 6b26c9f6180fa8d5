package board

import (
	"cmp"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A Source is where a hit can come from: a team, with one of its weapons or with none.
type Source struct {
	Team, Weapon program.Value
	Attacker     bool
	Scored       Cell // its hits that are still to be allocated
	// Twin is the first source that differs from this one in nothing but its team's name.
	// A rule that never singles either out must treat them alike.
	Twin int
}

// InHand is the source of the hit that a step is working on, for a step that serves many sources at once.
const InHand = math.MaxInt32

// HitOf makes a hit.
func HitOf(source int, target program.Value) program.Value { return program.Value(source)<<32 | target }

// SourceOf gives the index of a hit's source.
func SourceOf(hit program.Value) int { return int(hit >> 32) }

// TargetOf gives the team that takes a hit.
func TargetOf(hit program.Value) program.Value { return hit & math.MaxUint32 }

// SourceFor finds the source of a team's hits with a weapon of its own, or with None.
func (b *Board) SourceFor(team, weapon program.Value) *Source {
	if weapon == program.None {
		return &b.Sources[b.teamSource[team]]
	}
	return &b.Sources[b.weaponSource[weapon]]
}

// SourceScoring finds the source whose Scored is a cell, if there is one. Those cells come last, in order.
func (b *Board) SourceScoring(cell Cell) (source int, found bool) {
	source = int(cell) - (len(b.Cells) - len(b.Sources))
	return source, source >= 0
}

// Enemies lists the teams of the other side.
func (b *Board) Enemies(team program.Value) []program.Value {
	if b.Teams[team].Attacker {
		return b.Defenders
	}
	return b.Attackers
}

// FirstTwin gives the first of the teams that differ from this one in nothing but their names.
func (b *Board) FirstTwin(team program.Value) int { return b.firstTwin[team] }

func (b *Board) findTwins() {
	b.firstTwin = make([]int, len(b.Teams))
	for team := range b.Teams {
		b.firstTwin[team] = team
		if team > 0 && !b.Positioned && b.alike(team-1, team) {
			b.firstTwin[team] = b.firstTwin[team-1]
		}
	}
}

func (b *Board) alike(first, second int) bool {
	x, y := &b.Teams[first], &b.Teams[second]
	sameEntries := func(kind program.Kind, i, j int) bool {
		return slices.Equal(b.entriesOf(kind, i), b.entriesOf(kind, j))
	}
	return x.Platoon == y.Platoon && x.Attacker == y.Attacker &&
		x.Carrier < 0 && y.Carrier < 0 && len(x.Passengers)+len(y.Passengers) == 0 &&
		sameEntries(program.Team, first, second) &&
		slices.EqualFunc(x.Weapons, y.Weapons, func(i, j int) bool {
			return b.names[program.Weapon][i] == b.names[program.Weapon][j] && sameEntries(program.Weapon, i, j)
		})
}

// orderSources puts the sources in tie order: those with no weapon, then weapons by the first
// mention of their name, and teams as listed within each group.
func (b *Board) orderSources() {
	names, firstMention := b.names[program.Weapon], map[program.Value]int{}
	weapons := make([]int, len(b.Weapons))
	for i, name := range names {
		weapons[i] = i
		if _, known := firstMention[name]; !known {
			firstMention[name] = i
		}
	}
	slices.SortStableFunc(weapons, func(i, j int) int {
		return cmp.Compare(firstMention[names[i]], firstMention[names[j]])
	})
	for _, team := range b.AllTeams {
		b.teamSource = append(b.teamSource, len(b.Sources))
		b.Sources = append(b.Sources, Source{Team: team, Weapon: program.None, Attacker: b.Teams[team].Attacker, Twin: b.firstTwin[team]})
	}
	b.weaponSource = make([]int, len(b.Weapons))
	for _, weapon := range weapons {
		team := b.TeamOfWeapon[weapon]
		twinWeapon := b.Teams[b.firstTwin[team]].Weapons[slices.Index(b.Teams[team].Weapons, weapon)]
		b.weaponSource[weapon] = len(b.Sources)
		b.Sources = append(b.Sources, Source{Team: team, Weapon: program.Value(weapon), Attacker: b.Teams[team].Attacker, Twin: b.weaponSource[twinWeapon]})
	}
}
