package render

// This file holds the sentences above a page's tables.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

const (
	intervals = " ± covers the 95% interval."
	luck      = " A smaller change may be luck."
)

func rulesOf(r result.Result) string { return strings.Join(r.Rules, " + ") }

func isSimulated(r result.Result) bool { return r.Trials > 0 }

func underRules(under string, set []string) string {
	if len(set) > 0 {
		under += ", with " + strings.Join(set, ", ")
	}
	return under
}

// method says how some results were worked out, and with what changes to the scenario.
func method(under string, set []string, results ...result.Result) string {
	under = underRules(under, set)
	simulated := result.Filter(results, isSimulated)
	if len(simulated) == 0 {
		return "Exact odds" + under + "."
	}
	fewest := slices.MinFunc(simulated, func(a, b result.Result) int { return a.Trials - b.Trials })
	trials := Count(fewest.Trials, "trial")
	if !slices.ContainsFunc(results, func(r result.Result) bool { return r.Trials != fewest.Trials }) {
		if fewest.Overrun != nil {
			under += ", as exact odds are past the budget"
		}
		return fmt.Sprintf("Simulation%s: %s, seed %d.", under, trials, fewest.Seed) + intervals
	}
	opening := "Exact odds"
	if len(simulated) == len(results) {
		opening = "Simulation"
	}
	const format = "%s%s. Figures with ± are past the budget, and simulated: %s or more, seed %d."
	return fmt.Sprintf(format, opening, under, trials, fewest.Seed) + intervals
}

// alert says what must be known before any figure is read: that some plays have no end.
func alert(r result.Result) string {
	const rest = " Each chance below is that of ending that way, and there are no means."
	chance := percent(r.Endless.Float)
	switch {
	case r.Trials > 0:
		return fmt.Sprintf("%d of %s could not end, or had not after %d turns of a loop: %s.",
			r.CutShort, Count(r.Trials, "trial"), interpreter.MostTurns, figureCell(r.EndlessChance()).Text) + rest
	case r.Endless.Float == 1:
		return "This play never ends."
	case r.Endless.Exact != nil:
		chance = r.Endless.Exact.RatString() + " (" + chance + ")"
	}
	return "This play may never end: the chance is " + chance + "." + rest
}

// Unpriced says which entries the points leave out, if any, in a sentence to follow another.
func Unpriced(stakes ...interpreter.Stake) string {
	var entries []string
	for _, stake := range stakes {
		entries = append(entries, stake.Unpriced...)
	}
	if len(entries) == 0 {
		return ""
	}
	slices.Sort(entries)
	return " These have no points: " + strings.Join(slices.Compact(entries), ", ") + "."
}

func unpricedIn(results []result.Result) string {
	var stakes []interpreter.Stake
	for _, r := range results {
		stakes = append(stakes, r.Attackers, r.Defenders)
	}
	return Unpriced(stakes...)
}

func sweepAlerts(sweep result.Sweep) []string {
	at := slices.IndexFunc(sweep, result.Result.MayNotEnd)
	switch {
	case at < 0:
		return nil
	case sweep[at].Trials > 0:
		return []string{fmt.Sprintf("Some trials could not end, or had not after %d turns of a loop. "+
			"Their share stands under `endless`, and those options have no means.", interpreter.MostTurns)}
	}
	return []string{"With some options the play may never end. " +
		"That chance stands under `endless`, and they have no means."}
}

// sweepNotes says what all the options assume, and then the rest for the first of them, as an example.
func sweepNotes(sweep result.Sweep) []string {
	first := sweep[0]
	shared := sharedSetUp(sweep)
	own := ownLines("With "+optionOf(first)+": ", first.SetUp, shared)
	how := method(" under "+rulesOf(first), first.Set, sweep...)
	tactics := tacticsNotes(sweep, func(i int) string { return strings.Join(sweep[i].Vary.Assignments(), " and ") })
	return slices.Concat([]string{how}, tactics, among(shared, first.SetUp, own))
}

func sharedSetUp(sweep result.Sweep) []string {
	return sharedLines(result.Map(sweep, func(r result.Result) []string { return r.SetUp })...)
}

// matchupNotes gives what all the fights assume, as far as the first line that is about some platoon.
func matchupNotes(sweep result.Sweep) []string {
	first := sweep[0]
	how := "Exact odds" + underRules(" under "+rulesOf(first), first.Set)
	switch simulated := result.Filter(sweep, isSimulated); {
	case len(simulated) == len(sweep):
		how = "Simulation" + strings.TrimPrefix(how, "Exact odds")
	case len(simulated) > 0:
		how += ", but for " + Count(len(simulated), "fight") + " past the budget"
	}
	shared := sharedSetUp(sweep)
	return slices.Concat([]string{how + "."}, goalNotes(sweep), shared[:sameStart(shared, first.SetUp)])
}

func comparedAlerts(c result.Comparison) (alerts []string) {
	if c.Before.MayNotEnd() {
		alerts = append(alerts, "Before: "+alert(c.Before))
	}
	if c.After.MayNotEnd() {
		alerts = append(alerts, "After:  "+alert(c.After))
	}
	return alerts
}

func comparedNotes(c result.Comparison) []string {
	how := method("", sharedSet(c), c.After)
	switch {
	case c.After.Trials > 0:
		how += luck
	case c.Moved():
		how += " Changes in a chance are in percentage points."
	default:
		how += " Nothing moved."
	}
	shared := sharedLines(c.Before.SetUp, c.After.SetUp)
	own := append(ownLines("Before: ", c.Before.SetUp, shared), ownLines("After:  ", c.After.SetUp, shared)...)
	tactics := tacticsNotes(c.Results, func(i int) string { return [...]string{"before", "after"}[i] })
	return slices.Concat(sidesOf(c), []string{how}, tactics, ignoredIn(c), among(shared, c.Before.SetUp, own))
}

func rankingNotes(ranked []result.Comparison) []string {
	results := result.Map(ranked, func(c result.Comparison) result.Result { return c.After })
	how := method("", sharedSet(ranked[0]), results...)
	if slices.ContainsFunc(results, isSimulated) {
		how += luck
	}
	ignored := slices.Concat(result.Map(ranked, ignoredIn)...)
	slices.Sort(ignored)
	both := slices.Concat(result.Map(ranked, func(c result.Comparison) []result.Result { return c.Results })...)
	tactics := tacticsNotes(both, func(i int) string { return both[i].Name })
	return slices.Concat(sidesOf(ranked...), []string{how}, tactics, slices.Compact(ignored))
}

// sidesOf says which rules were compared, and what was set on one side alone.
func sidesOf(comparisons ...result.Comparison) []string {
	first := comparisons[0]
	distinct := func(of func(result.Comparison) string) []string {
		return slices.Compact(slices.Sorted(slices.Values(result.Map(comparisons, of))))
	}
	befores := distinct(func(c result.Comparison) string { return rulesOf(c.Before) })
	afters := distinct(func(c result.Comparison) string { return rulesOf(c.After) })
	added := distinct(func(c result.Comparison) string { return strings.TrimPrefix(rulesOf(c.After), rulesOf(c.Before)) })
	before := strings.Join(befores, ", or ")
	after := strings.Join(afters, ", or ")
	if len(befores) > 1 && len(added) == 1 {
		before = "each scenario's own rules"
	}
	if len(afters) > 1 && len(added) == 1 {
		after = "those" + added[0] // --with added to each
	}
	with := func(r result.Result) string { return strings.Join(ownLines(", with ", r.Set, sharedSet(first)), "") }
	return []string{"Before: " + before + with(first.Before), "After:  " + after + with(first.After)}
}

func ignoredIn(c result.Comparison) (notes []string) {
	note := func(side string, r result.Result) {
		if len(r.Ignored) > 0 {
			names := strings.Join(r.Ignored, ", ")
			notes = append(notes, fmt.Sprintf("Ignored %s, as not declared by %s: %s.", side, rulesOf(r), names))
		}
	}
	note("before", c.Before)
	note("after", c.After)
	return notes
}

// sharedSet gives the changes to the scenario that both sides have.
func sharedSet(c result.Comparison) []string { return sharedLines(c.Before.Set, c.After.Set) }

// sharedLines gives the lines that every list has.
func sharedLines(lists ...[]string) []string {
	return slices.DeleteFunc(slices.Clone(lists[0]), func(line string) bool {
		return slices.ContainsFunc(lists, func(list []string) bool { return !slices.Contains(list, line) })
	})
}

// ownLines gives the lines that are not shared, each after a prefix.
func ownLines(prefix string, lines, shared []string) (own []string) {
	for _, line := range lines {
		if !slices.Contains(shared, line) {
			own = append(own, prefix+line)
		}
	}
	return own
}

// among puts some lines where a list first departs from the shared ones.
func among(shared, list, own []string) []string {
	same := sameStart(shared, list)
	return slices.Concat(shared[:same], own, shared[same:])
}

// sameStart counts the lines that a list has before it departs from the shared ones.
func sameStart(shared, list []string) int {
	same := 0
	for same < len(shared) && shared[same] == list[same] {
		same++
	}
	return same
}
