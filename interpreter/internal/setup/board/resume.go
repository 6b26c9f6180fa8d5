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

// Carried gives all that a later play takes over from a state, where it differs from the scenario without `state`.
func (b *Board) Carried(state []program.Value) scenario.State {
	carried := scenario.NewState()
	for _, attribute := range b.Program.Attributes[program.EngineAttributes:] {
		if !attribute.State || attribute.Local || attribute.OfOnePlay {
			continue
		}
		for owner := range b.Count(attribute.Owner) {
			slot := scenario.Slot{Attribute: attribute, Owner: int(owner)}
			rating := b.Rating(attribute, owner)
			origin, wasChanged := b.origins[slot]
			if !wasChanged {
				origin = rating.Value
			}
			now := rating.Value
			if rating.Cell != NoCell {
				now = state[rating.Cell]
			}
			if now != origin {
				carried.Values[slot] = now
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
