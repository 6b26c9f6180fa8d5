package report

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/interpreter"
)

// A pair is one outcome on the two sides of a comparison. It is nil on a side where it means nothing.
type pair struct {
	interpreter.Outcome
	before, after *interpreter.Distribution
	// shift is the most by which the chance of any set of its values moved. Values that are not listed do not count.
	shift float64
	moved bool
}

// pairsOf pairs off the outcomes of two results.
func pairsOf(before, after Result) []pair {
	old, fresh := byEntry(before.Outcomes, after.Outcomes), byEntry(after.Outcomes, before.Outcomes)
	oldByName, freshByName := byName(old), byName(fresh)
	sameFight := slices.Equal(before.Set, after.Set)
	var pairs []pair
	for _, versions := range groupBy(slices.Concat(inReadingOrder(fresh), old), func(d interpreter.Distribution) string { return d.Name }) {
		like := versions[0]
		p := pair{Outcome: like.Outcome, before: oldByName[like.Name], after: freshByName[like.Name]}
		// Rules that lack a state never change it, and rules that lack a count count nothing.
		if len(versions) == 1 && sameFight && (isState(like) || like.Numeric && !like.Partial) {
			p.before, p.after = cmp.Or(p.before, still(like)), cmp.Or(p.after, still(like))
		}
		if p.isShared() {
			// An outcome whose type was changed has no means to compare.
			p.Numeric = p.before.Numeric && p.after.Numeric
			p.before.Numeric, p.after.Numeric = p.Numeric, p.Numeric
			p.shift = p.distance()
			p.moved = p.shift > 0 || (p.before.Partial || p.after.Partial) && figures.Minus(p.after.Mean, p.before.Mean).Float != 0
		}
		pairs = append(pairs, p)
	}
	return pairs
}

func (p pair) isShared() bool { return p.before != nil && p.after != nil }

// distance is the larger of what the values gained and what they lost. The two differ only where some chance is not listed.
func (p pair) distance() float64 {
	var gained, lost float64
	for _, value := range p.values() {
		if before, after := chanceIn(p.before, value), chanceIn(p.after, value); before != nil && after != nil {
			change := figures.Minus(*after, *before).Float
			gained, lost = gained+max(change, 0), lost+max(-change, 0)
		}
	}
	return max(gained, lost)
}

// values lists those that either side has.
func (p pair) values() []string {
	var sides []interpreter.Distribution
	for _, side := range []*interpreter.Distribution{p.before, p.after} {
		if side != nil {
			sides = append(sides, *side)
		}
	}
	return valuesOf(sides...)
}

// chanceIn gives the chance of a value on one side, or nil if that side does not know it.
func chanceIn(d *interpreter.Distribution, value string) *interpreter.Figure {
	if d == nil || d.Partial && (len(d.Values) == 0 || number(value) > number(d.Values[len(d.Values)-1].Value)) {
		return nil
	}
	return new(exactly(*d, value))
}

func restOf(d *interpreter.Distribution) *interpreter.Figure {
	if d == nil || !d.Partial {
		return nil
	}
	return &d.Rest
}

func (r Result) meanOf(d *interpreter.Distribution) *interpreter.Figure {
	if d == nil || !r.hasMean(*d) {
		return nil
	}
	return &d.Mean
}

func lossOf(stake interpreter.Stake) *interpreter.Figure {
	if stake.Points == 0 {
		return nil
	}
	return &stake.Lost
}

func byName(outcomes []interpreter.Distribution) map[string]*interpreter.Distribution {
	index := make(map[string]*interpreter.Distribution, len(outcomes))
	for _, d := range outcomes {
		index[d.Name] = &d
	}
	return index
}

// still makes an outcome that is sure to stay at its start.
func still(like interpreter.Distribution) *interpreter.Distribution {
	whole := func(n int64) interpreter.Figure {
		f := interpreter.Figure{Float: float64(n), Low: float64(n), High: float64(n)}
		if len(like.Values) > 0 && like.Values[0].Exact != nil {
			f.Exact = big.NewRat(n, 1)
		}
		return f
	}
	start := cmp.Or(like.Start, "0")
	return &interpreter.Distribution{Outcome: like.Outcome, Values: []interpreter.Chance{{Value: start, Figure: whole(1)}}, Mean: whole(number(start))}
}

// byEntry averages the fates of numbered teams where the other side gives them for their entry, as a play with a loop does.
func byEntry(outcomes, other []interpreter.Distribution) []interpreter.Distribution {
	entries := byName(other)
	entryOf := func(d interpreter.Distribution) string {
		name := withWeapon(d.Entry, d.Weapon) + "." + d.Attribute
		if d.Number > 0 && entries[d.Name] == nil && entries[name] != nil && entries[name].Teams > 1 {
			return name
		}
		return d.Name
	}
	var merged []interpreter.Distribution
	for _, teams := range groupBy(outcomes, entryOf) {
		d := teams[0]
		if name := entryOf(d); name != d.Name {
			d = interpreter.Distribution{Outcome: entries[name].Outcome}
			d.Mean = average(teams, func(team interpreter.Distribution) interpreter.Figure { return team.Mean })
			for _, value := range valuesOf(teams...) {
				chance := average(teams, func(team interpreter.Distribution) interpreter.Figure { return exactly(team, value) })
				d.Values = append(d.Values, interpreter.Chance{Value: value, Figure: chance})
			}
		}
		merged = append(merged, d)
	}
	return merged
}

func average(teams []interpreter.Distribution, of func(interpreter.Distribution) interpreter.Figure) interpreter.Figure {
	sum, n := zero(), float64(len(teams))
	for _, team := range teams {
		sum = plus(sum, of(team))
	}
	mean := interpreter.Figure{Float: sum.Float / n, Low: sum.Low / n, High: sum.High / n}
	if sum.Exact != nil {
		mean.Exact = new(big.Rat).Quo(sum.Exact, big.NewRat(int64(len(teams)), 1))
	}
	return mean
}
