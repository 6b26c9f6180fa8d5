package board

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Unit is a team that nothing carries, together with its passengers. Its cells are one run.
//
// Two units are twins if they differ in nothing but their names. That is the one symmetry of a board. A rule that
// does not single either out must treat them alike, so the engines work out for one what serves for both.
// Twins of one entry are also like teams, which a play with a loop lists in the order of their state.
type Unit struct {
	Teams      []program.Value
	Side       program.Value
	Start, End Cell
	Index      int
	Twin       int // the first of its twins, which may be itself
	Group      int // among its side's groups
	Part       int
}

// A Group is like units, by their first teams. A unit that is like no other is a group of one.
type Group []program.Value

// UnitOf gives the unit that a team is part of.
func (b *Board) UnitOf(team program.Value) *Unit { return &b.Units[b.unitOf[team]] }

// HasLike reports whether a team, or one that is in its unit, has a like team to change places with.
func (b *Board) HasLike(team program.Value) bool {
	unit := b.UnitOf(team)
	return b.Looped && (len(unit.Teams) > 2 || len(b.Groups[unit.Side][unit.Group]) > 1)
}

// FirstLike gives the first of the teams that are like one, passengers of like carriers included.
func (b *Board) FirstLike(team program.Value) program.Value { return b.firstLike[team] }

// FirstTwin gives the team that has this one's place in the first of its unit's twins.
func (b *Board) FirstTwin(team program.Value) int {
	unit := b.UnitOf(team)
	return int(b.Units[unit.Twin].Teams[team-unit.Teams[0]])
}

func (b *Board) findUnits() {
	b.unitOf = make([]int, len(b.Teams))
	for _, team := range b.AllTeams {
		if b.Teams[team].Carrier < 0 {
			teams := b.AllTeams[team:][:1+len(b.PassengersOf[team])]
			b.Units = append(b.Units, Unit{
				Teams: teams, Side: b.SideOf(program.Team, team), Index: len(b.Units), Twin: len(b.Units),
			})
		}
		b.unitOf[team] = len(b.Units) - 1
	}
	// A unit is compared with those of its own entry and the one before, which keeps this linear.
	var firsts []int
	twins := b.areTwins
	if b.Looped {
		twins = b.areLike // twins share their transitions, and only like teams share the cells that count their hits
	}
	for i := range b.Units {
		unit := &b.Units[i]
		twin := slices.IndexFunc(firsts, func(first int) bool {
			return slices.EqualFunc(b.Units[first].Teams, unit.Teams, twins)
		})
		if twin >= 0 {
			unit.Twin = firsts[twin]
		} else if !b.Positioned {
			firsts = append(firsts, i)
		}
		if i+1 < len(b.Units) && b.Teams[b.Units[i+1].Teams[0]].Entry != b.Teams[unit.Teams[0]].Entry {
			firsts = append(firsts[:0], unit.Twin)
		}
	}
	b.findGroups()
}

// findGroups sorts each side's units into groups of like ones.
func (b *Board) findGroups() {
	b.firstLike = slices.Clone(b.AllTeams)
	byEntry := make([][]int, len(b.Entries)) // the groups that a later unit of the entry could join
	for i := range b.Units {
		unit := &b.Units[i]
		groups := b.Groups[unit.Side]
		entry := b.Teams[unit.Teams[0]].Entry
		found := slices.IndexFunc(byEntry[entry], func(group int) bool {
			return slices.EqualFunc(b.UnitOf(groups[group][0]).Teams, unit.Teams, b.areLike)
		})
		if found >= 0 {
			unit.Group = byEntry[entry][found]
		} else {
			unit.Group = len(groups)
			groups = append(groups, nil)
			if b.Looped && !b.Positioned {
				byEntry[entry] = append(byEntry[entry], unit.Group)
			}
		}
		groups[unit.Group] = append(groups[unit.Group], unit.Teams[0])
		b.Groups[unit.Side] = groups
		b.noteFirstLike(unit, b.UnitOf(groups[unit.Group][0]))
	}
}

// noteFirstLike finds, for each team of a unit, the first team that is like it in the first unit of its group.
func (b *Board) noteFirstLike(unit, first *Unit) {
	for place, team := range unit.Teams {
		b.firstLike[team] = first.Teams[place]
		for _, other := range first.Teams[:place] {
			if b.areLike(other, team) {
				b.firstLike[team] = other
				break
			}
		}
	}
}

// areTwins reports whether two teams differ in nothing but their names and their passengers.
func (b *Board) areTwins(first, second program.Value) bool {
	x := &b.Teams[first]
	y := &b.Teams[second]
	sameSpot := b.FirstSpot(first) == b.FirstSpot(second) || b.Uneven.Has(program.Spot)
	return !b.Positioned && x.Platoon == y.Platoon && x.Facing == y.Facing && b.PriceOf(first) == b.PriceOf(second) &&
		(x.Entry == y.Entry || !b.tellsEntriesApart) && x.Range.Set == y.Range.Set && x.Range.Value == y.Range.Value &&
		sameSpot && b.haveSameRatings(program.Team, int(first), int(second)) &&
		slices.EqualFunc(x.Weapons, y.Weapons, func(i, j int) bool {
			return b.names[program.Weapon][i] == b.names[program.Weapon][j] && b.haveSameRatings(program.Weapon, i, j)
		})
}

// areLike reports whether two teams are like teams, but for their passengers. A rule that names a team sets it apart.
func (b *Board) areLike(first, second program.Value) bool {
	named := func(team program.Value) bool { return int(b.names[program.Team][team]) < len(b.Program.Texts) }
	return b.Looped && b.Teams[first].Entry == b.Teams[second].Entry && !named(first) && !named(second) &&
		b.areTwins(first, second)
}

// A Swap exchanges two twin units, and leaves all else as it is. The zero Swap changes nothing.
type Swap struct{ A, B *Unit }

// ToFirstTwin gives the swap of a team's unit with the first of its twins.
func (b *Board) ToFirstTwin(team program.Value) Swap {
	if team == program.None {
		return Swap{}
	}
	unit := b.UnitOf(team)
	if first := &b.Units[unit.Twin]; first != unit {
		return Swap{unit, first}
	}
	return Swap{}
}

// Cell gives the cell that another becomes.
func (s Swap) Cell(cell Cell) Cell {
	switch {
	case s.A == nil:
		return cell
	case s.A.Holds(cell):
		return cell - s.A.Start + s.B.Start
	case s.B.Holds(cell):
		return cell - s.B.Start + s.A.Start
	}
	return cell
}

// Holds reports whether a cell is one of the unit's.
func (u *Unit) Holds(cell Cell) bool { return u.Start <= cell && cell < u.End }

// InFirstTwin gives the team, weapon or hit that has the place of another in the first of its unit's twins.
func (b *Board) InFirstTwin(kind program.Kind, thing program.Value) program.Value {
	team := b.TeamBehind(kind, thing)
	twin := program.Value(b.FirstTwin(team))
	if kind == program.Weapon {
		return b.WeaponsOf[twin][slices.Index(b.WeaponsOf[team], thing)]
	}
	return thing - team + twin
}

// FirstUnitOn gives the index of a side's first unit.
func (b *Board) FirstUnitOn(side program.Value) int { return b.unitOf[b.TeamsOn(side)[0]] }

// UnitsOn lists the units of a side.
func (b *Board) UnitsOn(side program.Value) []Unit {
	teams := b.TeamsOn(side)
	return b.Units[b.unitOf[teams[0]] : b.unitOf[teams[len(teams)-1]]+1]
}
