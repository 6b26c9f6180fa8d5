package board

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Part is a run of units that exact odds count together, in a play with a loop. It is usually one platoon, since
// that is as far as most rules look. Passengers go with their carriers, and an entry is never divided.
type Part struct {
	Units   []Unit
	ByGroup []*Unit // the same, with like units together
	Side    program.Value
	Census  Cell // holds the exact engine's number for the state of all its units
}

// numberParts divides the units into parts.
func (b *Board) numberParts() {
	if !b.Looped {
		return
	}
	first := 0
	for i := range b.Units {
		unit := &b.Units[i]
		unit.Part = len(b.Parts)
		if i+1 < len(b.Units) && b.areOfOnePart(unit, &b.Units[i+1]) {
			continue
		}
		part := Part{Units: b.Units[first : i+1], Side: unit.Side}
		part.Census = b.newCell(CellInfo{Owner: program.Value(len(b.Parts)), Team: program.None, Role: Census})
		for j := range part.Units {
			part.ByGroup = append(part.ByGroup, &part.Units[j])
		}
		slices.SortStableFunc(part.ByGroup, func(x, y *Unit) int { return cmp.Compare(x.Twin, y.Twin) })
		b.Parts = append(b.Parts, part)
		first = i + 1
	}
}

func (b *Board) areOfOnePart(unit, next *Unit) bool {
	x := &b.Teams[unit.Teams[0]]
	y := &b.Teams[next.Teams[0]]
	return unit.Side == next.Side && (x.Platoon == y.Platoon || x.Entry == y.Entry)
}

// PartOf gives the part that a team is in.
func (b *Board) PartOf(team program.Value) *Part { return &b.Parts[b.UnitOf(team).Part] }
