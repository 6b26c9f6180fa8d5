package chance

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (f Figure) plus(other Figure) Figure {
	sum := Figure{Float: min(f.Float+other.Float, 1), Exact: other.Exact}
	if f.Exact != nil {
		sum.Exact = new(big.Rat).Add(f.Exact, other.Exact)
	}
	return sum
}

// DropFrom moves the values from a bound up into Rest, and gives their chance.
func (d *Distribution) DropFrom(bound program.Value) (dropped float64) {
	first, _ := slices.BinarySearch(d.Values, bound)
	for _, chance := range d.Chances[first:] {
		dropped, d.Rest, d.Partial = dropped+chance.Float, d.Rest.plus(chance), true
	}
	d.Values, d.Chances = d.Values[:first], d.Chances[:first]
	return dropped
}

// LeaveOutOfJoint takes a column out of the joint distribution, and merges the rows that differed only there.
func (o *Odds) LeaveOutOfJoint(column int) {
	for i := range o.Joint {
		o.Joint[i].Values = slices.Delete(slices.Clone(o.Joint[i].Values), column, column+1)
	}
	slices.SortStableFunc(o.Joint, func(a, b Combination) int { return slices.Compare(a.Values, b.Values) })
	merged := o.Joint[:0]
	for _, row := range o.Joint {
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].Values, row.Values) {
			merged[last].Chance = merged[last].Chance.plus(row.Chance)
		} else {
			merged = append(merged, row)
		}
	}
	o.Joint = merged
}
