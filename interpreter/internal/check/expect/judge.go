package expect

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Odds are what the checks are held to. They and their parts are as in the public API.
type Odds struct {
	Outcomes []Distribution // beside the board's
	Endless  chance.Figure
	Goal     chance.Figure
	Acted    []string
	Trials   int
}

// A Distribution gives the chance of each value of an outcome.
type Distribution struct {
	Values  []string
	Chances []chance.Figure
	Mean    chance.Figure
	Partial bool
	Rest    chance.Figure
	Teams   int
}

// floatError bounds how far a float of the exact engine is from the truth, as a share of 1 or of itself.
const floatError = 1e-12

// A result is a figure of the odds that one check is about.
type result struct {
	value *big.Rat
	exact bool
	// Of a simulated mean: its standard error, and the most that one trial was seen to give.
	standardError, reach float64
}

func resultOf(f chance.Figure) result {
	if f.Exact != nil {
		return result{value: f.Exact, exact: true}
	}
	return result{value: new(big.Rat).SetFloat64(f.Float), exact: f.Float == 0}
}

func exactly(n int64) result { return result{value: big.NewRat(n, 1), exact: true} }

// plus adds a share of another result. The errors are added as if they went together, which is the safe way.
func (r result) plus(other result, share *big.Rat) result {
	weight, _ := share.Float64()
	return result{
		value:         new(big.Rat).Add(r.value, new(big.Rat).Mul(other.value, share)),
		exact:         r.exact && other.exact,
		standardError: r.standardError + weight*other.standardError,
		reach:         max(r.reach, other.reach),
	}
}

// bounds gives the interval in which the truth behind a float lies.
func (r result) bounds() (low, high *big.Rat) {
	if r.exact {
		return r.value, r.value
	}
	size, _ := r.value.Float64()
	margin := new(big.Rat).SetFloat64(floatError * max(1, math.Abs(size)))
	return new(big.Rat).Sub(r.value, margin), new(big.Rat).Add(r.value, margin)
}

// in finds the check's figure in some odds. What is certain or impossible is exact even among floats.
func (c *figureCheck) in(odds *Odds) (result, *grammar.Diagnostic) {
	switch {
	case c.Goal:
		return meanOf(odds.Goal), nil
	case c.outcomes == nil && odds.Endless.Float == 1:
		return exactly(1), nil
	case c.outcomes == nil:
		return resultOf(odds.Endless), nil
	case c.Mean && odds.Endless.Float > 0:
		return result{}, new(endlessMean(c, odds.Trials))
	}
	teams := 0
	for _, i := range c.outcomes {
		teams += max(1, odds.Outcomes[i].Teams)
	}
	total := exactly(0)
	for _, i := range c.outcomes {
		d := odds.Outcomes[i]
		part := d.mean()
		listed := true
		if !c.Mean {
			part, listed = c.chanceIn(d, odds.Endless.Float > 0)
		}
		if !listed {
			return result{}, new(notListed(c, d))
		}
		total = total.plus(part, big.NewRat(int64(max(1, d.Teams)), int64(teams)))
	}
	return total, nil
}

func (d Distribution) number(i int) int64 {
	number, _ := strconv.ParseInt(d.Values[i], 10, 64) // 0 for an outcome that has no mean
	return number
}

func meanOf(f chance.Figure) result {
	return result{
		value: resultOf(f).value, exact: f.Exact != nil,
		standardError: max(0, f.High-f.Float) / chance.Z95, reach: max(1, math.Abs(f.Float)),
	}
}

func (d Distribution) mean() result {
	mean := meanOf(d.Mean)
	if len(d.Values) == 1 && !d.Partial {
		mean.value = big.NewRat(d.number(0), 1)
		mean.exact = true
	}
	for i := range d.Values {
		mean.reach = max(mean.reach, math.Abs(float64(d.number(i))))
	}
	return mean
}

// chanceIn adds up the chances that are wanted. It fails if they are among those that an unbounded count leaves
// unlisted.
func (c *figureCheck) chanceIn(d Distribution, endless bool) (sum result, listed bool) {
	whole := big.NewRat(1, 1)
	sum = exactly(0)
	all := !endless
	for i, value := range d.Values {
		if c.selects(value) {
			sum = sum.plus(resultOf(d.Chances[i]), whole)
		} else {
			all = false
		}
	}
	if d.Partial {
		if len(d.Values) == 0 {
			return result{}, false
		}
		// All the unlisted values must be wanted, or none.
		next := d.number(len(d.Values)-1) + 1
		wanted := c.selects(strconv.FormatInt(next, 10))
		largestWanted := c.selects(strconv.FormatInt(math.MaxInt64, 10))
		if c.limit >= next && (c.relation == scenario.Exactly || wanted != largestWanted) {
			return result{}, false
		}
		all = all && wanted
		if wanted {
			sum = sum.plus(resultOf(d.Rest), whole)
		}
	}
	if all {
		return exactly(1), true
	}
	return sum, true
}

// InDoubt reports whether the error of a float could change a verdict, so that fractions are needed.
func (c *Checks) InDoubt(odds *Odds) bool {
	return slices.ContainsFunc(c.figures, func(check figureCheck) bool {
		got, fault := check.in(odds)
		if fault != nil || got.exact {
			return false
		}
		low, high := got.bounds()
		nearest := check.Want.Nearest(got.value)
		if !check.Mean && nearest.IsInt() && check.Want.IsExact() {
			return false // a chance of 0 or 1 would have been exact
		}
		return low.Cmp(nearest) <= 0 && nearest.Cmp(high) <= 0 && (!check.Want.Matches(low) || !check.Want.Matches(high))
	})
}

// WantsFractions reports whether any figure was typed as a fraction, so that a failure is best shown as one.
func (c *Checks) WantsFractions(odds *Odds) bool {
	return slices.ContainsFunc(c.figures, func(check figureCheck) bool {
		got, fault := check.in(odds)
		return fault == nil && !got.exact && check.Want.IsFraction()
	})
}

// Judge gives each check that fails, with what was wanted beside what was got. A check that cannot be made is an error.
func (c *Checks) Judge(odds *Odds) (failures grammar.Diagnostics, err error) {
	var faults grammar.Diagnostics
	for _, check := range c.figures {
		got, fault := check.in(odds)
		switch {
		case fault != nil && check.Mean: // the play has come out otherwise than was expected
			failures = append(failures, *fault)
		case fault != nil:
			faults = append(faults, *fault)
		case !check.passes(got, odds.Trials):
			failures = append(failures, check.failure(odds, got))
		}
	}
	for _, rule := range c.rules {
		if slices.Contains(odds.Acted, rule.line.Rule()) != rule.acts {
			failures = append(failures, rule.failure(odds.Trials))
		}
	}
	if c.illegal != nil && c.illegal.Is {
		failures = append(failures, c.illegal.failure(nil))
	}
	return failures.Sorted(), faults.Err()
}

// surprise is how unlikely trials must be, as a negative logarithm, to refute a figure. It is about six standard
// errors, so a right figure fails less than once in ten million checks.
const surprise = 18

func (c *figureCheck) passes(got result, trials int) bool {
	if trials == 0 {
		return c.Want.Matches(got.value) && (got.exact || !c.Want.IsExact())
	}
	seen, _ := got.value.Float64()
	wanted, _ := c.Want.Nearest(got.value).Float64()
	if c.Mean { // Bernstein's bound, in which the second term covers values too rare to have shown
		return math.Abs(seen-wanted) <= math.Sqrt(2*surprise)*got.standardError+surprise*got.reach/float64(trials)
	}
	// Chernoff's bound holds however near the chance is to 0 or 1.
	seen = min(seen, 1)
	return float64(trials)*(divergence(seen, wanted)+divergence(1-seen, 1-wanted)) <= surprise
}

// divergence is one term of the Kullback-Leibler divergence.
func divergence(seen, wanted float64) float64 {
	if seen == 0 {
		return 0
	}
	return seen * math.Log(seen/wanted)
}
