package board

import (
	"math"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// Aboard is the value of a passenger's spot until it is placed.
const Aboard program.Value = 0

// SpotValue packs a spot into a cell. It is never Aboard.
func SpotValue(spot tabletop.Spot) program.Value {
	return 1<<32 | program.Value(uint16(spot.Right))<<16 | program.Value(uint16(spot.Ahead))
}

// SetSizes records the size of each team's base.
func (b *Board) SetSizes(sizes []program.Value) { b.sizes = sizes }

// Sized reports whether bases can be measured yet.
func (b *Board) Sized() bool { return b.sizes != nil }

// BaseAt gives the base of a team at a spot. A passenger that is still aboard is wherever its carrier is.
func (b *Board) BaseAt(team, spot program.Value) tabletop.Base {
	width, depth := b.SizeOf(team)
	listed := &b.Teams[team]
	if listed.Carrier < 0 {
		return tabletop.Base{Centre: listed.At, Width: width, Depth: depth, Facing: listed.Facing}
	}
	carrier := b.BaseAt(program.Value(listed.Carrier), Aboard)
	if spot == Aboard {
		return carrier
	}
	beside := tabletop.Spot{Right: int32(int16(spot >> 16)), Ahead: int32(int16(spot))}
	return beside.Base(carrier, width, depth)
}

// SizeOf gives the width and depth of a team's own base, in inches.
func (b *Board) SizeOf(team program.Value) (width, depth float64) {
	w, d := b.sizes[team].Size()
	return w.Inches(), d.Inches()
}

// CheckPositions finds the bases that could not stand where the scenario puts them. Whoever gives no
// facing cannot be asked to leave room for it, so it is enough that such bases fit square to the table.
func (b *Board) CheckPositions() grammar.Diagnostics {
	faults := b.checkBases(func(team program.Value) tabletop.Base { return b.BaseAt(team, Aboard) })
	if faults == nil {
		return nil
	}
	return b.checkBases(func(team program.Value) tabletop.Base {
		base := b.BaseAt(team, Aboard)
		if b.Teams[team].Turned {
			base.Facing = 0
		}
		return base
	})
}

// A layout gives the base of each team.
type layout func(team program.Value) tabletop.Base

func (b *Board) checkBases(baseOf layout) grammar.Diagnostics {
	const mostReported = 20
	var faults grammar.Diagnostics
	var placed []program.Value
	for _, team := range b.AllTeams {
		if b.Teams[team].Carrier >= 0 || len(faults) == mostReported {
			continue
		}
		if fault, found := b.checkPosition(team, placed, baseOf); found {
			faults = append(faults, fault)
		}
		placed = append(placed, team)
	}
	return faults
}

func (b *Board) checkPosition(team program.Value, placed []program.Value, baseOf layout) (grammar.Diagnostic, bool) {
	const code, sizeHint = "bad-position", "`at` is the centre of the base, which is %vin wide and %vin deep."
	listed := &b.Teams[team]
	base := baseOf(team)
	if !b.Table.Holds(base) {
		return grammar.Errorf(listed.AtSpan, code, "the base of %s is not wholly on the table", listed.Name).
			WithHint(sizeHint, base.Width, base.Depth), true
	}
	for _, terrain := range b.Terrain {
		if terrain.Impassable && terrain.Outline.Covers(base) {
			return grammar.Errorf(listed.AtSpan, code, "the base of %s is on impassable ground", listed.Name).
				WithHint(sizeHint, base.Width, base.Depth).WithNote(terrain.Span, "%s is here", terrain.Name), true
		}
	}
	for _, earlier := range placed {
		other := baseOf(earlier)
		apart := max(math.Abs(base.Centre.X-other.Centre.X), math.Abs(base.Centre.Y-other.Centre.Y))
		if apart < base.Width+base.Depth+other.Width+other.Depth && tabletop.Overlap(base, other) {
			return grammar.Errorf(listed.AtSpan, code, "the base of %s overlaps that of %s", listed.Name, b.Teams[earlier].Name).
				WithHint(sizeHint, base.Width, base.Depth).
				WithNote(b.Teams[earlier].AtSpan, "%s is here", b.Teams[earlier].Name), true
		}
	}
	return grammar.Diagnostic{}, false
}
