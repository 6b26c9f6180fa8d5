package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An entry's `range` says how far it is from the enemy. Weapons often have a `range` too, and an assignment
// reaches a weapon through its team. So there `distance` is a second name, which cannot be mistaken.
const (
	rangeKey    = "range"
	distanceKey = "distance"
)

// RangeBetween gives the distance between two teams that have no positions.
func (s *Setup) RangeBetween(first, second program.Value) program.Value {
	if s.Teams[first].Attacker == s.Teams[second].Attacker {
		return 0
	}
	return s.RangeFor(first, second).Value
}

// RangeFor gives the range that counts between two enemies: the greater of their own, or else the scenario's.
func (s *Setup) RangeFor(first, second program.Value) Given {
	x := &s.Teams[first].Range
	y := &s.Teams[second].Range
	switch {
	case x.Set && x.Value >= y.Value:
		return *x
	case y.Set:
		return *y
	}
	return Given{Set: s.RangeSpan.Source != nil, Value: s.Range, Span: s.RangeSpan}
}

// HasOwnRanges reports whether some team has a range of its own.
func (s *Setup) HasOwnRanges() bool {
	return slices.ContainsFunc(s.Teams, func(team Team) bool { return team.Range.Set })
}

// UsesRange reports whether the scenario's range is that between some two enemies.
func (s *Setup) UsesRange() bool {
	usedBy := func(attacker bool) bool {
		return slices.ContainsFunc(s.Teams, func(team Team) bool { return team.Attacker == attacker && !team.Range.Set })
	}
	return usedBy(true) && usedBy(false)
}

// declares reports whether the rules have taken a key for one of some kinds of owner.
func (b *binder) declares(key string, kinds ...program.Kind) bool {
	return slices.ContainsFunc(kinds, func(kind program.Kind) bool {
		return b.knows(kind, key) || b.notations.Key(kind, key) != nil
	})
}

// isRange reports whether a key of an entry is its distance from the enemy.
func (b *binder) isRange(key string) bool { return key == rangeKey && !b.declares(key, program.Team) }

// isDistance reports whether the key of an assignment is the second name for that.
func (b *binder) isDistance(key string) bool {
	return key == distanceKey && !b.declares(key, program.Team, program.Weapon, program.Platoon)
}

func (b *binder) readRange(f field) Given {
	return Given{Set: true, Value: program.LengthOf(b.inches(f.value, 0)), Span: f.Span}
}

// movesTeams reports whether an assignment to some teams gives their distance from the enemy.
// TEAM.range is its weapon's, like any attribute of a weapon, unless it has no such weapon or has a range of its own.
func (b *binder) movesTeams(a assignment, chosen []int) bool {
	switch {
	case !b.isRange(a.key):
		return b.isDistance(a.key)
	case !b.declares(a.key, program.Weapon) || b.armedAmong(chosen) < 0:
		return true
	case !slices.ContainsFunc(chosen, b.stands):
		return false
	}
	first := b.members[chosen[0]]
	return !first.called(program.Fold(a.owner.Text)) || first.entry.fields.has(rangeKey)
}

// stands reports whether a team starts on the table.
func (b *binder) stands(team int) bool { return b.members[team].carrier < 0 }

// armedAmong gives the first of some teams that has a weapon, or -1.
func (b *binder) armedAmong(teams []int) int {
	for _, team := range teams {
		if len(b.setup.Teams[team].Weapons) > 0 {
			return team
		}
	}
	return -1
}

func (b *binder) assignRange(a assignment, chosen []int) {
	given := b.readRange(a.field)
	for _, team := range chosen {
		if b.stands(team) {
			b.setup.Teams[team].Range = given
		} else if !slices.Contains(chosen, b.members[team].carrier) {
			b.fail(placedPassenger, a.Span, a.Text)
		}
	}
}

// doubtRange warns of an assignment that went to a team's weapon, where it may have been meant for the team.
func (b *binder) doubtRange(a assignment, chosen []int) {
	armed := b.armedAmong(chosen)
	if !b.isRange(a.key) || !b.isDistance(distanceKey) || armed < 0 || !b.stands(armed) || b.firstPlaced() >= 0 {
		return
	}
	weapon := b.setup.Weapons[b.setup.Teams[armed].Weapons[0]].Name
	const message = "this sets the range of the weapon `%s`, and not how far `%s` is from the enemy"
	warning := grammar.Warningf(a.Span, "ambiguous-range", message, weapon, a.owner.Text).
		WithHint("Write `%s.distance` for how far away it is, or `%[1]s.%s.range` for the weapon.", a.owner.Text, weapon)
	b.setup.Doubts = append(b.setup.Doubts, warning)
}

// settleRanges reads the scenario's range, and puts each passenger at its carrier's.
func (b *binder) settleRanges() {
	s := b.setup
	if f, given := b.document.fields.get(rangeKey); given && s.Positioned {
		b.fail(rangeWithPlaces, f.Span)
	} else if given {
		s.Range = b.readRange(f).Value
		s.RangeSpan = f.Span
	}
	for i, m := range b.members {
		switch team := &s.Teams[i]; {
		case team.Range.Set && s.Positioned:
			b.fail(rangeWithPlaces, team.Range.Span)
		case b.stands(i):
		case team.Range.Set && m.entry.line == nil: // the lines of a ready-made platoon all have its keys
			b.fail(placedPassenger, team.Range.Span, rangeKey)
		default:
			team.Range = s.Teams[m.carrier].Range
		}
	}
}
