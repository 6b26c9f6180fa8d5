package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/interpreter"
)

// method says how the odds were worked out, and with what changes to the scenario.
func (r Result) method(under string, set []string) string {
	if len(set) > 0 {
		under += ", with " + strings.Join(set, ", ")
	}
	if r.Trials == 0 {
		return "Exact odds" + under + "."
	}
	if r.Overrun != nil {
		under += ", as exact odds are past the budget"
	}
	return fmt.Sprintf("Simulation%s: %s, seed %d. ± covers the 95%% interval.", under, count(r.Trials, "trial"), r.Seed)
}

// methodOf is like [Result.method] for many results, of which only some may be past the budget.
func methodOf(results []Result, under string, set []string) string {
	simulated := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Trials == 0 })
	if !slices.ContainsFunc(results, func(r Result) bool { return r.Trials != results[0].Trials }) {
		return results[0].method(under, set)
	}
	fewest := slices.MinFunc(simulated, func(a, b Result) int { return a.Trials - b.Trials })
	opening := "Exact odds"
	if len(simulated) == len(results) {
		opening = "Simulation"
	}
	if len(set) > 0 {
		under += ", with " + strings.Join(set, ", ")
	}
	return fmt.Sprintf("%s%s. Figures with ± are past the budget, and simulated: %s or more, seed %d. ± covers the 95%% interval.",
		opening, under, count(fewest.Trials, "trial"), fewest.Seed)
}

// alert says what must be known before any figure is read: that some plays have no end.
func (r Result) alert() string {
	const rest = " Each chance below is that of ending that way, and there are no means."
	switch {
	case !r.mayNotEnd():
		return ""
	case r.Trials > 0:
		return fmt.Sprintf("%d of %s could not end, or had not after %d turns of a loop: %s.",
			r.CutShort, count(r.Trials, "trial"), interpreter.MostTurns, r.chance(r.Endless).Text) + rest
	case r.Endless.Float == 1:
		return "This play never ends."
	case r.Endless.Exact != nil:
		return fmt.Sprintf("This play may never end: the chance is %s (%s).", r.Endless.Exact.RatString(), figures.Percent(r.Endless.Float)) + rest
	}
	return "This play may never end: the chance is " + figures.Percent(r.Endless.Float) + "." + rest
}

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
	same := 0
	for same < len(shared) && shared[same] == list[same] {
		same++
	}
	return slices.Concat(shared[:same], own, shared[same:])
}
