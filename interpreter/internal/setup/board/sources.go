package board

import (
	"cmp"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Source is where a hit can come from: a team, with one of its weapons or with none.
type Source struct {
	Team, Weapon program.Value
	Attacker     bool
	// Scored counts its hits that are still to be allocated. In a play with a loop, the exact engine
	// counts them in Pooled instead, which like sources share.
	Scored, Pooled Cell
	// Twin is the same source in the first twin of its team's unit, and Like in the first like team.
	Twin, Like int
	// Class is the first source whose hits, once they are allocated, no rule can tell from this one's,
	// unless it tells like teams apart.
	Class int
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

// SameSourceOf gives the source that is to a twin what a source is to its own team.
func (b *Board) SameSourceOf(source int, twin program.Value) int {
	own := &b.Sources[source]
	if own.Weapon == program.None {
		return b.teamSource[twin]
	}
	return b.weaponSource[b.SameWeaponOf(own.Weapon, twin)]
}

// SameWeaponOf does the same for a weapon.
func (b *Board) SameWeaponOf(weapon, twin program.Value) program.Value {
	return b.WeaponsOf[twin][slices.Index(b.WeaponsOf[b.TeamOfWeapon[weapon]], weapon)]
}

// InFirstLike gives what a team or a weapon is in the first like team. Anything else stays as it is.
func (b *Board) InFirstLike(kind program.Kind, value program.Value) program.Value {
	switch kind {
	case program.Team:
		return b.firstLike[value]
	case program.Weapon:
		return b.SameWeaponOf(value, b.firstLike[b.TeamOfWeapon[value]])
	default:
		return value
	}
}

// Enemies lists the teams of the other side.
func (b *Board) Enemies(team program.Value) []program.Value {
	return b.TeamsOn(1 - b.SideOf(program.Team, team))
}

// orderSources puts the sources in tie order: those with no weapon, then weapons by the first
// mention of their name, and teams as listed within each group. In a play with a loop, like sources go together.
func (b *Board) orderSources() {
	names := b.names[program.Weapon]
	firstMention := map[program.Value]int{}
	weapons := make([]int, len(b.Weapons))
	for i, name := range names {
		weapons[i] = i
		if _, known := firstMention[name]; !known {
			firstMention[name] = i
		}
	}
	likeWeapon := func(weapon int) program.Value { return b.InFirstLike(program.Weapon, program.Value(weapon)) }
	slices.SortStableFunc(weapons, func(i, j int) int {
		return cmp.Or(cmp.Compare(firstMention[names[i]], firstMention[names[j]]), cmp.Compare(likeWeapon(i), likeWeapon(j)))
	})
	teams := slices.Clone(b.AllTeams)
	slices.SortStableFunc(teams, func(x, y program.Value) int { return cmp.Compare(b.firstLike[x], b.firstLike[y]) })

	b.Sources = make([]Source, 0, len(teams)+len(weapons))
	add := func(team, weapon program.Value) int {
		b.Sources = append(b.Sources, Source{Team: team, Weapon: weapon, Attacker: b.Teams[team].Attacker})
		return len(b.Sources) - 1
	}
	b.teamSource = make([]int, len(teams))
	b.weaponSource = make([]int, len(weapons))
	for _, team := range teams {
		b.teamSource[team] = add(team, program.None)
	}
	for _, weapon := range weapons {
		b.weaponSource[weapon] = add(b.TeamOfWeapon[weapon], program.Value(weapon))
	}
	for i := range b.Sources {
		source := &b.Sources[i]
		source.Twin = b.SameSourceOf(i, program.Value(b.FirstTwin(source.Team)))
		source.Like = b.SameSourceOf(i, b.firstLike[source.Team])
	}
}
