package result

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter"
)

// A Comparison is one scenario under two sets of rules. Each of its topics has two versions: before, and after.
type Comparison struct {
	Summary
	Before, After Result
	Topics        []Topic // all of them
	// Shift is the most by which the chance of any set of an outcome's values moved.
	Shift float64

	File    string // that of the scenario
	Changes []interpreter.Change
}

// Compare pairs off the outcomes of two results.
func Compare(before, after Result) Comparison {
	c := Comparison{Before: before, After: after}
	c.Shift = math.Abs(after.Endless.Minus(before.Endless).Float)
	c.Topics = topicsOf(byEntry(after, before), byEntry(before, after)) // in the order of the new rules
	sameFight := slices.Equal(before.Set, after.Set)
	for i := range c.Topics {
		t := &c.Topics[i]
		slices.Reverse(t.Versions)
		// Rules that lack a state never change it, and rules that lack a count count nothing.
		if !t.isShared() && sameFight && (t.IsState() || t.Numeric && !t.IsPartial()) {
			known := cmp.Or(t.Versions...)
			t.Versions = []*Distribution{cmp.Or(t.Versions[0], still(known, before)), cmp.Or(t.Versions[1], still(known, after))}
		}
		if !t.isShared() {
			continue
		}
		// An outcome whose type was changed has no means to compare.
		t.Numeric = t.Versions[0].Numeric && t.Versions[1].Numeric
		t.Flag = t.Versions[0].Flag && t.Versions[1].Flag
		for _, d := range t.Versions {
			d.Numeric = t.Numeric
		}
		shift := t.shift()
		t.Moved = shift > 0 || t.IsPartial() && t.Versions[1].Mean.Minus(t.Versions[0].Mean).Float != 0
		c.Shift = max(c.Shift, shift)
	}
	c.Summary = summarise(c.Topics, before, after)
	return c
}

// Moved reports whether the two results differ at all.
func (c Comparison) Moved() bool {
	return c.Shift > 0 || slices.ContainsFunc(c.Topics, func(t Topic) bool { return t.Moved || !t.isShared() })
}

// Used gives the changed lines that acted.
func (c Comparison) Used() []interpreter.Change {
	return Filter(c.Changes, func(change interpreter.Change) bool { return change.Used })
}

// Told gives the changes that are worth telling: those of the user's own files in the order in which they are written
// or, if there are none, those between the editions.
func (c Comparison) Told() []interpreter.Change {
	own := Filter(c.Changes, func(change interpreter.Change) bool { return change.Own })
	if len(own) == 0 {
		return c.Changes
	}
	slices.SortStableFunc(own, func(a, b interpreter.Change) int {
		return cmp.Or(cmp.Compare(a.Span.Source.Name, b.Span.Source.Name), a.Span.Start-b.Span.Start)
	})
	return own
}

func (t Topic) isShared() bool { return !slices.Contains(t.Versions, nil) }

// ChangeIn is how far the chance of a value moved in a comparison, if both results know it.
func (t Topic) ChangeIn(value string) *Figure {
	return Change(t.Versions[0].Exactly(value), t.Versions[1].Exactly(value))
}

// shift is the larger of what the values gained and what they lost. The two differ only where some are not listed.
func (t Topic) shift() float64 {
	var gained, lost float64
	for _, value := range Values(t) {
		change := t.ChangeIn(value)
		if change != nil {
			gained += max(change.Float, 0)
			lost += max(-change.Float, 0)
		}
	}
	return max(gained, lost)
}

// still makes an outcome that is sure to stay at its start, for a result that lacks it.
func still(known *Distribution, of Result) *Distribution {
	d := &Distribution{of: &of}
	d.Outcome = known.Outcome
	d.Values = []interpreter.Chance{{Value: known.start(), Figure: of.whole(1)}}
	d.Mean = of.whole(number(known.start()))
	return d
}

// whole gives a number as a figure of this result's kind.
func (r Result) whole(n int64) interpreter.Figure {
	f := interpreter.Figure{Float: float64(n), Low: float64(n), High: float64(n)}
	if r.Endless.Exact != nil {
		f.Exact = big.NewRat(n, 1)
	}
	return f
}

// byEntry gives a result's outcomes, with the fates of numbered teams averaged wherever the other result
// counts them as like teams, as a play with a loop does.
func byEntry(r, other Result) []*Distribution {
	together := map[interpreter.Outcome]interpreter.Outcome{}
	apart := map[string]bool{}
	for _, d := range other.Outcomes {
		if d.Teams > 1 {
			together[entryOf(d.Outcome)] = d.Outcome
		} else {
			apart[d.Name] = true
		}
	}
	counterpart := func(d *Distribution) interpreter.Outcome {
		entry, found := together[entryOf(d.Outcome)]
		if found && d.Number > 0 && !apart[d.Name] {
			return entry
		}
		return d.Outcome
	}
	return Map(GroupBy(r.Distributions(), counterpart), func(teams []*Distribution) *Distribution {
		entry := counterpart(teams[0])
		if entry == teams[0].Outcome {
			return teams[0]
		}
		return merge(teams, entry)
	})
}

// merge gives the fate of a team that is picked at random from some.
func merge(teams []*Distribution, entry interpreter.Outcome) *Distribution {
	average := func(of func(*Distribution) interpreter.Figure) interpreter.Figure {
		sum := zero()
		for _, team := range teams {
			sum = plus(sum, of(team))
		}
		n := float64(len(teams))
		mean := interpreter.Figure{Float: sum.Float / n, Low: sum.Low / n, High: sum.High / n}
		if sum.Exact != nil {
			mean.Exact = new(big.Rat).Quo(sum.Exact, big.NewRat(int64(len(teams)), 1))
		}
		return mean
	}
	d := &Distribution{of: teams[0].of}
	d.Outcome = entry
	d.Mean = average(func(team *Distribution) interpreter.Figure { return team.Mean })
	for _, value := range valuesOf(teams) {
		if slices.ContainsFunc(teams, func(team *Distribution) bool { return team.Exactly(value) == nil }) {
			break
		}
		chance := average(func(team *Distribution) interpreter.Figure { return team.Exactly(value).Figure })
		d.Values = append(d.Values, interpreter.Chance{Value: value, Figure: chance})
	}
	d.Partial = slices.ContainsFunc(teams, func(team *Distribution) bool { return team.Partial })
	if d.Partial {
		d.Rest = d.of.whole(1).Minus(d.of.Endless)
		for _, chance := range d.Values {
			d.Rest = d.Rest.Minus(chance.Figure)
		}
	}
	return d
}
