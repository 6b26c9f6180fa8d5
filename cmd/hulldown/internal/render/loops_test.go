package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// turns is a count that ends after each turn with some chance. Only its first values are listed.
func turns(ends float64, listed ...string) interpreter.Distribution {
	d := interpreter.Distribution{
		Outcome: interpreter.Outcome{Name: "turns", Kind: interpreter.Measure, Numeric: true}, Partial: true,
	}
	d.Mean.Float = 1 / ends
	d.Rest.Float = 1
	for _, value := range listed {
		d.Values = append(d.Values, interpreter.Chance{Value: value, Figure: interpreter.Figure{Float: d.Rest.Float * ends}})
		d.Rest.Float *= 1 - ends
	}
	return d
}

func fate(owner string, teams int, dead float64) interpreter.Distribution {
	return interpreter.Distribution{
		Outcome: interpreter.Outcome{
			Name: owner + ".status", Kind: interpreter.TeamState, Owner: owner, Attribute: "status", Start: "fit", Teams: teams,
		},
		Values: []interpreter.Chance{
			{Value: "fit", Figure: interpreter.Figure{Float: 1 - dead}},
			{Value: "dead", Figure: interpreter.Figure{Float: dead}},
		},
	}
}

func resultOf(outcomes ...interpreter.Distribution) result.Result {
	return result.Result{Odds: &interpreter.Odds{Outcomes: outcomes}}
}

func says(t *testing.T, format Format, write func(Output) error, patterns ...string) {
	t.Helper()
	var out strings.Builder
	if err := write(Output{Writer: &out, Format: format}); err != nil {
		t.Fatal(err)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(out.String()) {
			t.Errorf("nothing matches %s in:\n%s", pattern, &out)
		}
	}
}

func TestACountWithNoBoundSaysWhatIsLeftOver(t *testing.T) {
	write := func(o Output) error { return o.WriteOdds([]result.Sweep{{resultOf(turns(0.5, "1", "2"))}}) }
	says(t, Text, write, `^turns: mean 2.00$`, `^ +1 +100% +50.0% `, `^ +2 +50.0% +25.0% `, `^  3 or more +25.0% +25.0% `)
	says(t, JSON, write, `"outcomes":\{"turns":\{"1":0.5,"2":0.25\}\},"rest":\{"turns":0.25\},"means":\{"turns":2\}`)
	says(t, CSV, write, `^,turns,2,0.25,0.5,2\n,turns,more,0.25,0.25,2$`)
}

func TestCountsThatAreListedToDifferentLengthsCompareWhereBothAre(t *testing.T) {
	write := func(o Output) error {
		return o.WriteComparisons([]result.Comparison{
			result.Compare(resultOf(turns(0.5, "1")), resultOf(turns(0.25, "1", "2", "3"))),
		})
	}
	says(t, Text, write, `^turns: mean 2.00 → 4.00, \+2.00$`,
		`^ +1 +50.0% +25.0% +-25.0 .*\n  2 or more +50.0% +75.0% +\+25.0 `)
	says(t, JSON, write, `"shift":0.25,`, `"differences":\{"outcomes":\{"turns":\{"1":-0.25\}\},"means":\{"turns":2\}\}`)
}

func TestAMeanMovesEvenIfNoValueIsListed(t *testing.T) {
	write := func(o Output) error {
		return o.WriteComparisons([]result.Comparison{result.Compare(resultOf(turns(0.5)), resultOf(turns(0.25)))})
	}
	says(t, Text, write, `^turns: mean 2.00 → 4.00, \+2.00$`)
	says(t, JSON, write, `"moved":true,"shift":0,`, `"means":\{"turns":2\}\},"changes"`)
}

func TestNumberedTeamsCompareWithTheirEntry(t *testing.T) {
	apart := resultOf(fate("tank-1", 0, 0.5), fate("tank-2", 0, 0.25))
	together := resultOf(fate("tank", 2, 0.5))
	for i := range apart.Outcomes {
		apart.Outcomes[i].Entry = "tank"
		apart.Outcomes[i].Number = i + 1
	}
	together.Outcomes[0].Entry = "tank"
	write := func(o Output) error { return o.WriteComparisons([]result.Comparison{result.Compare(apart, together)}) }
	says(t, Text, write, `^  tank, each of 2 +status dead +37.5% +50.0% +\+12.5\n\n`)
}
