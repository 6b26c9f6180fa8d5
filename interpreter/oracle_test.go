package interpreter

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func figuresOf(odds *Odds) map[string]Figure {
	figures := map[string]Figure{}
	for _, outcome := range odds.Outcomes {
		for _, chance := range outcome.Values {
			figures[outcome.Name+"="+chance.Value] = chance.Figure
		}
	}
	for _, team := range odds.Counted {
		if team.Float > 0 {
			figures[team.Value+" is counted"] = team.Figure
		}
	}
	for _, combination := range odds.Joint {
		figures[fmt.Sprint("joint ", combination.Values)] = combination.Figure
	}
	if odds.Endless.Float > 0 {
		figures[endless] = odds.Endless
	}
	return figures
}

// holdToOracle checks exact fractions, exact floats and a simulation against every play of a fight.
// It reports whether the fight had several endings and few enough plays to be a test.
func holdToOracle(t *testing.T, f *Fight, mostPlays int) (tested bool) {
	t.Helper()
	want := enumerate(t.Context(), f, mostPlays)
	if want.tooMany {
		return false
	}
	if want.refusal != nil {
		t.Fatal(want.refusal)
	}
	var solved verdict
	if f.board.Goal != nil && len(want.faults) == 0 {
		solved = holdStrategy(t, want, f.board.Goal)
	}
	trials := 1000
	if want.chances[endless] != nil {
		trials = 250 // those that are not proved stuck are played to the limit on turns
	}
	if want.chances[endless] != nil && want.chooses {
		trials = 25 // a stall that a player chooses is never proved
	}
	for _, options := range []Options{{Fractions: true, TrackRules: true}, {Advice: true}, {Trials: trials}} {
		options.Joint = true
		odds, err := f.Odds(t.Context(), options)
		if len(want.faults) > 0 || err != nil {
			// A simulation may miss the plays that go wrong, but any error must be that of some play.
			faults, _ := errors.AsType[grammar.Diagnostics](err)
			if (err != nil || options.Trials == 0) && (len(faults) == 0 || !slices.Contains(want.faults, faultKey(faults[0]))) {
				t.Errorf("%+v gave the error %v, and the plays gave %q", options, err, want.faults)
			}
			continue
		}
		// The engines skip the choices that nobody weighs, and with them some values that a play works out.
		if options.TrackRules && !f.board.Play.Effects.Chooses && !slices.Equal(odds.Acted, want.acted) {
			t.Errorf("these rules acted:\n%v\nand in the plays:\n%v", odds.Acted, want.acted)
		}
		if solved.best != nil {
			holdGoal(t, odds.Goal, solved, options)
		}
		if solved.avertsStall {
			holdMean(t, "a play that never ends", odds.Endless, orZero(want.chances[endless]), options)
			continue
		}
		holdChances(t, want, odds, options)
		holdMeans(t, want, odds, options)
	}
	return len(want.chances) > len(f.board.Outcomes)-len(want.totals)+2
}

func holdChances(t *testing.T, want enumeration, odds *Odds, options Options) {
	t.Helper()
	got := figuresOf(odds)
	for event := range got {
		if want.chances[event] == nil && !want.isUnlisted(event) {
			t.Errorf("%+v: %s cannot happen", options, event)
		}
	}
	for event, exact := range want.chances {
		p, _ := exact.Float64()
		tolerance := 1e-12 * p
		if n := float64(options.Trials); n > 0 {
			tolerance = 5*math.Sqrt(p*(1-p)/n) + 4/n
		}
		figure, listed := got[event]
		if !listed && want.isUnlisted(event) {
			continue
		}
		if math.Abs(figure.Float-p) > tolerance ||
			options.Fractions && (figure.Exact == nil || figure.Exact.Cmp(exact) != 0) {
			t.Errorf("%+v: %s has the chance %v (%v), not %v", options, event, figure.Float, figure.Exact, exact)
		}
	}
}

func holdMeans(t *testing.T, want enumeration, odds *Odds, options Options) {
	t.Helper()
	for _, outcome := range odds.Outcomes {
		exact := want.means[outcome.Name]
		if exact == nil {
			if outcome.Partial && want.chances[endless] == nil {
				t.Errorf("%+v: %s has only a mean", options, outcome.Name)
			}
			continue
		}
		mean, _ := exact.Float64()
		tolerance := 1e-11 * math.Abs(mean)
		if options.Trials > 0 {
			tolerance = 3*(outcome.Mean.High-outcome.Mean.Float) + 0.05*math.Abs(mean)
		}
		if math.Abs(outcome.Mean.Float-mean) > tolerance || options.Fractions && outcome.Mean.Exact.Cmp(exact) != 0 {
			t.Errorf("%+v: %s has the mean %v, not %v", options, outcome.Name, outcome.Mean, exact)
		}
	}
}

// setUpText sets up a scenario under the rules of one file.
func setUpText(t testing.TB, rules, scenario string) *Fight {
	t.Helper()
	ruleset, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(rules), nil }}.Load("test.rules")
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := ReadScenarios("test.yaml", []byte(scenario))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := ruleset.SetUp(t.Context(), withAssignments(t, scenarios[0], scenario))
	if err != nil {
		t.Fatal(err)
	}
	return fight
}

// withAssignments applies each line of a scenario's text that is a comment such as `# --set range=8in`.
func withAssignments(t testing.TB, scenario *Scenario, text string) *Scenario {
	t.Helper()
	for line := range strings.SplitSeq(text, "\n") {
		if assignment, found := strings.CutPrefix(line, "# --set "); found {
			changed, err := scenario.Set(assignment)
			if err != nil {
				t.Fatal(err)
			}
			scenario = changed
		}
	}
	return scenario
}
