package board

import (
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// Resume lays the scenario's `state` over its start. It comes after the defaults, and before [Board.SetStakes].
func (b *Board) Resume() (faults grammar.Diagnostics) {
	b.origins = map[scenario.Slot]program.Value{}
	for slot, value := range b.State.Values {
		rating := b.Rating(slot.Attribute, program.Value(slot.Owner))
		b.origins[slot] = rating.Value
		rating.Value = value
	}
	b.firstSpots = map[program.Value]program.Value{}
	for _, team := range slices.Sorted(maps.Keys(b.State.Off)) {
		faults = append(faults, b.putOff(program.Value(team), b.State.Off[team])...)
	}
	return faults
}

// putOff lets a passenger overlap other bases, since the rules may have put it where a wreck once stood.
func (b *Board) putOff(team program.Value, footing scenario.Footing) grammar.Diagnostics {
	b.firstSpots[team] = SpotValue(tabletop.Spot{})
	if !b.Positioned {
		return nil
	}
	const code = "bad-position"
	name := b.Teams[team].Name
	spot, isNear := tabletop.SpotAt(b.BaseAt(team, Aboard), footing.At)
	if !isNear {
		return grammar.Diagnostics{grammar.Errorf(footing.Span, code, "%s is too far from its carrier", name).
			WithHint("List it as a team of its own.")}
	}
	b.firstSpots[team] = SpotValue(spot)
	if !b.Table.Holds(b.BaseAt(team, b.firstSpots[team])) {
		return grammar.Diagnostics{grammar.Errorf(footing.Span, code, "the base of %s is not wholly on the table", name)}
	}
	return nil
}

// FirstSpot gives a team's spot at the start. That is [Aboard] but for a passenger that got off in an earlier play.
func (b *Board) FirstSpot(team program.Value) program.Value { return b.firstSpots[team] }

// findUneven notes the attributes in which `state` may leave like teams unlike, as an earlier turn of this play could.
// That keeps them counted together. A counter is left out, since the engines may add up its changes for them all.
func (b *Board) findUneven() {
	if !b.Looped || b.Positioned {
		return
	}
	note := func(attribute *program.Attribute) {
		isOfTeam := attribute.Owner == program.Team || attribute.Owner == program.Weapon
		if isOfTeam && b.Play.Effects.Writes.Has(attribute.ID) && b.patterns[attribute.ID].Update != program.Counter {
			b.Uneven = b.Uneven.With(attribute.ID)
		}
	}
	for slot := range b.origins {
		note(slot.Attribute)
	}
	if len(b.firstSpots) > 0 {
		note(b.Program.Attributes[program.Spot])
	}
}

// haveSameRatings compares two teams or two weapons, but for what is uneven between them.
func (b *Board) haveSameRatings(kind program.Kind, first, second int) bool {
	x := b.ratingsOf(kind, first)
	y := b.ratingsOf(kind, second)
	if len(b.origins) == 0 {
		return slices.Equal(x, y)
	}
	for i, attribute := range b.Program.AttributesOf[kind] {
		one := x[i]
		two := y[i]
		if b.Uneven.Has(attribute.ID) {
			one.Value = b.originOf(attribute, first)
			two.Value = b.originOf(attribute, second)
		}
		if one != two {
			return false
		}
	}
	return true
}

// originOf gives the value that an attribute would start with if there were no `state`.
func (b *Board) originOf(attribute *program.Attribute, owner int) program.Value {
	if origin, isReplaced := b.origins[scenario.Slot{Attribute: attribute, Owner: owner}]; isReplaced {
		return origin
	}
	return b.Rating(attribute, program.Value(owner)).Value
}

// sortStarts deals the first states of like teams out in order, which is how the engines expect to find them.
func (b *Board) sortStarts() {
	if !b.Looped || len(b.origins)+len(b.firstSpots) == 0 {
		return
	}
	b.namedStart = b.StartState()
	sorted := b.StartState()
	regrouper := b.NewRegrouper(sorted, &HitLists{})
	for _, side := range Sides {
		order := regrouper.Side(side)
		for place, team := range order {
			b.namedStart[b.CellsOf[team].Rank] = program.Value(place)
		}
		b.namedStart[Shuffled.Of(side)] = program.FlagOf(!slices.Equal(order, b.TeamsOn(side)))
		regrouper.Regroup(side)
	}
	for cell, value := range sorted {
		b.Cells[cell].Start = value
	}
}

// NamedStart is [Board.StartState] for a story, which cares which of some like teams is in which state.
func (b *Board) NamedStart() []program.Value {
	if b.namedStart == nil {
		return b.StartState()
	}
	return slices.Clone(b.namedStart)
}

// Carried gives all that a later play takes over from a state, where it differs from the scenario without `state`.
func (b *Board) Carried(state []program.Value) scenario.State {
	carried := scenario.NewState()
	for _, attribute := range b.Program.Attributes[program.EngineAttributes:] {
		if !attribute.State || attribute.Local || attribute.OfOnePlay {
			continue
		}
		for owner := range b.Count(attribute.Owner) {
			rating := b.Rating(attribute, owner)
			now := rating.Value
			if rating.Cell != NoCell {
				now = state[rating.Cell]
			}
			if now != b.originOf(attribute, int(owner)) {
				carried.Values[scenario.Slot{Attribute: attribute, Owner: int(owner)}] = now
			}
		}
	}
	for team, cell := range b.SpotOf {
		if cell == NoCell || state[cell] == Aboard {
			continue
		}
		var footing scenario.Footing
		if b.Positioned {
			footing.At = b.BaseAt(program.Value(team), state[cell]).Centre
		}
		carried.Off[team] = footing
	}
	return carried
}
