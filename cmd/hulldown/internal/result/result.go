// Package result asks for the odds of fights, and decides what there is to say of them. It knows no format:
// the command line and the workbench both render what is here, which is why they cannot disagree.
//
// A [Result] is the odds of one scenario under one set of rules, and a [Figure] is one of its chances or means.
// Results come alone, in a [Comparison] of before and after, or in a [Sweep] over the options of --vary.
// In each case a [Topic] follows one outcome through all the results in hand, so a renderer asks it for a row of
// figures and need not pair anything. A figure is nil wherever it is not known or means nothing.
//
// A [Summary] picks the topics that are worth reading. A verdict is a measure that is no number, such as who wins,
// and a count is one that is. A fate is the final value of a state.
package result

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"sort"
	"strconv"

	"github.com/hulldown/hulldown/interpreter"
)

// A Result is the odds of one scenario under one set of rules.
type Result struct {
	*interpreter.Odds
	Overrun *interpreter.BudgetError // why it is a simulation, if none was asked for
	SetUp   []string                 // what was assumed
	Ignored []string                 // the attributes that these rules do not declare

	Name  string
	Rules []string
	Set   []string // the assignments of --set
	Vary  Option
	Rank  int // among the options of its sweep, or 0

	// These are known only in a [Matchup].
	Harmless bool // neither side can do harm
	goals    []string
}

// A Figure is a chance or a mean, which knows how it was found.
type Figure struct {
	interpreter.Figure
	IsChance  bool
	Simulated bool
}

// Margin is the longer arm of a simulated figure's interval.
func (f *Figure) Margin() float64 { return max(f.High-f.Float, f.Float-f.Low) }

// Change is how far a figure moved, or nil if either end is.
func Change(before, after *Figure) *Figure {
	if before == nil || after == nil {
		return nil
	}
	return &Figure{Figure: after.Minus(before.Figure), IsChance: after.IsChance}
}

// Chance makes a figure of one of the result's chances, or of a sum of them.
func (r Result) Chance(f interpreter.Figure) *Figure {
	if r.Trials > 0 {
		f = r.Estimate(f.Float)
	}
	return &Figure{Figure: f, IsChance: true, Simulated: r.Trials > 0}
}

func (r Result) mean(f interpreter.Figure) *Figure {
	return &Figure{Figure: f, Simulated: r.Trials > 0}
}

// MayNotEnd reports whether some plays have no end. There are then no means.
func (r Result) MayNotEnd() bool { return r.Endless.Float > 0 }

// EndlessChance is the chance that the play never ends or, in a simulation, that it was stopped.
func (r Result) EndlessChance() *Figure { return r.Chance(r.Endless) }

// HasPoints reports whether either side has any.
func (r Result) HasPoints() bool { return r.Attackers.Points+r.Defenders.Points > 0 }

// PointsDestroyed is the mean loss of the defenders, if they have points.
func (r Result) PointsDestroyed() *Figure { return r.loss(r.Defenders) }

// PointsLost is the mean loss of the attackers, if they have points.
func (r Result) PointsLost() *Figure { return r.loss(r.Attackers) }

// NetPoints is the mean of the points destroyed, less those lost.
func (r Result) NetPoints() *Figure { return r.mean(r.Net) }

func (r Result) loss(stake interpreter.Stake) *Figure {
	if stake.Points == 0 {
		return nil
	}
	return r.mean(stake.Lost)
}

// JointMeasures gives the outcomes that the values of a combination belong to.
func (r Result) JointMeasures() []interpreter.Distribution {
	return Filter(r.Outcomes, func(d interpreter.Distribution) bool { return d.Kind == interpreter.Measure && !d.Partial })
}

// Distributions gives every outcome, in the interpreter's order.
func (r Result) Distributions() []*Distribution {
	all := make([]*Distribution, len(r.Outcomes))
	for i, outcome := range r.Outcomes {
		all[i] = &Distribution{Distribution: outcome, of: &r}
	}
	return all
}

// A Distribution is one outcome of one result. A nil one, for a result that lacks the outcome, gives nil figures.
type Distribution struct {
	interpreter.Distribution
	of    *Result
	tails []interpreter.Figure // once needed, the chance of each listed value or more, and then of the rest
}

// IsFixed reports whether only one value can occur.
func (d *Distribution) IsFixed() bool { return len(d.Values) == 1 && !d.Partial }

// Average is the mean, if there is one.
func (d *Distribution) Average() *Figure {
	if d == nil || !d.Numeric || d.of.MayNotEnd() {
		return nil
	}
	return d.of.mean(d.Mean)
}

// Unlisted is the chance of the values that a partial distribution leaves out.
func (d *Distribution) Unlisted() *Figure {
	if d == nil || !d.Partial {
		return nil
	}
	return d.of.Chance(d.Rest)
}

// Exactly is the chance of a value, unless it lies beyond those that are listed.
func (d *Distribution) Exactly(value string) *Figure {
	if d == nil {
		return nil
	}
	at, found := d.find(value)
	if found {
		return d.of.Chance(d.Values[at].Figure)
	}
	if d.Partial && at == len(d.Values) {
		return nil
	}
	return d.of.Chance(zero())
}

// find gives the place of a value or, for a number that is not listed, of the next one up.
func (d *Distribution) find(value string) (at int, found bool) {
	if d.Numeric {
		at = d.firstFrom(number(value))
		return at, at < len(d.Values) && d.Values[at].Value == value
	}
	at = slices.IndexFunc(d.Values, func(c interpreter.Chance) bool { return c.Value == value })
	if at < 0 {
		return len(d.Values), false
	}
	return at, true
}

// AtLeast is the chance of a number or more.
func (d *Distribution) AtLeast(value string) *Figure { return d.Within(Span{number(value), Unbounded}) }

// Within is the chance of some numbers. As in any figure, it is 1 only if they are certain.
func (d *Distribution) Within(s Span) *Figure {
	if d == nil || d.Partial && len(d.Values) == 0 {
		return nil
	}
	start := d.firstFrom(s.Low)
	end := len(d.Values)
	sum := zero()
	if s.High == Unbounded {
		sum = d.tail(start)
	} else {
		end = d.firstFrom(s.High + 1)
		for _, chance := range d.Values[start:end] {
			sum = plus(sum, chance.Figure)
		}
	}
	sum.Float = min(sum.Float, math.Nextafter(1, 0))
	if start == 0 && end == len(d.Values) && !d.of.MayNotEnd() && (!d.Partial || s.High == Unbounded) {
		sum.Float = 1
	}
	return d.of.Chance(sum)
}

// firstFrom gives the place of the first value that is n or more.
func (d *Distribution) firstFrom(n int64) int {
	return sort.Search(len(d.Values), func(i int) bool { return number(d.Values[i].Value) >= n })
}

func (d *Distribution) tail(start int) interpreter.Figure {
	if d.tails == nil {
		d.tails = make([]interpreter.Figure, len(d.Values)+1)
		d.tails[len(d.Values)] = zero()
		if d.Partial {
			d.tails[len(d.Values)] = d.Rest
		}
		for i, chance := range slices.Backward(d.Values) {
			d.tails[i] = plus(chance.Figure, d.tails[i+1])
		}
	}
	return d.tails[start]
}

// A Span is the numbers from Low to High.
type Span struct{ Low, High int64 }

// Unbounded is the High of a span that has none.
const Unbounded = math.MaxInt64

// zero is exact, so that it can be added to figures of either kind.
func zero() interpreter.Figure { return interpreter.Figure{Exact: new(big.Rat)} }

func plus(a, b interpreter.Figure) interpreter.Figure {
	sum := interpreter.Figure{Float: a.Float + b.Float, Low: a.Low + b.Low, High: a.High + b.High}
	if a.Exact != nil && b.Exact != nil {
		sum.Exact = new(big.Rat).Add(a.Exact, b.Exact)
	}
	return sum
}

// number reads a value of a numeric outcome.
func number(value string) int64 {
	n, _ := strconv.ParseInt(value, 10, 64) // the interpreter wrote it
	return n
}

// valuesOf lists every value of some distributions, and keeps the order that each of them has.
func valuesOf(distributions []*Distribution) []string {
	distributions = Filter(distributions, func(d *Distribution) bool { return d != nil })
	var values []string
	if distributions[0].Numeric {
		for _, d := range distributions {
			for _, chance := range d.Values {
				values = append(values, chance.Value)
			}
		}
		slices.SortFunc(values, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
		return slices.Compact(values)
	}
	slices.SortStableFunc(distributions, func(a, b *Distribution) int { return len(b.Values) - len(a.Values) })
	for _, d := range distributions {
		next := len(values)
		for _, chance := range slices.Backward(d.Values) {
			at := slices.Index(values, chance.Value)
			if at >= 0 {
				next = at
			} else {
				values = slices.Insert(values, next, chance.Value)
			}
		}
	}
	return values
}

// Filter gives the items that pass a test, in a new list.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Map gives what a function makes of each item.
func Map[T, U any](items []T, of func(T) U) []U {
	made := make([]U, len(items))
	for i, item := range items {
		made[i] = of(item)
	}
	return made
}

// GroupBy gathers the items that share a key, in the order in which each key first comes.
func GroupBy[T any, K comparable](items []T, keyOf func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, known := index[key]; !known {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], item)
	}
	return groups
}
