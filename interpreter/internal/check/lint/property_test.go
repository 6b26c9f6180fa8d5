package lint_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter"
)

// The requirement leaves so few scenarios that all of them can be played.
const frame = `
enum shade { red, green, blue }
attributes team {
  a:     required int
  b:     int
  keen:  bool = has(team.b)
  shade: state shade = red
}
require {
  small: "too large" for team in teams when team.a < 0 or team.a > 2 or has(team.b) and (team.b < 0 or team.b > 2)
}
value worth(team) {
  given: team.b when has(team.b)
  usual: 1
  keen:  plus 1 when team.keen
}
sequence play {
  paint: set team.shade = green for team in attackers when %s
  try:   subject(team, %s) for team in attackers when %s
}
table subject(team, n: int) {
  die:  roll d4 + team.a
  test: roll worth(team) + 1+ on d3
%s}
`

type generator struct {
	*rand.Rand
	numbers, flags []string
}

func (g generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) number() string {
	if g.IntN(4) > 0 {
		return g.oneOf(g.numbers...)
	}
	form := g.oneOf("(%s + %s)", "(%s - %s)", "min(%s, %s)", "(2 * %s - %s)", "(%s %% 2 + %s)")
	return fmt.Sprintf(form, g.number(), g.number())
}

func (g generator) condition() string {
	switch g.IntN(8) {
	case 0, 1:
		return fmt.Sprintf(g.oneOf("(%s and %s)", "(%s or %s)", "(%s or not (%s))"), g.condition(), g.condition())
	case 2, 3, 4:
		return g.oneOf(g.flags...)
	}
	return g.number() + g.oneOf(" < ", " <= ", " == ", " != ", " > ", " >= ") + g.number()
}

func generate(seed uint64) string {
	outside := generator{
		rand.New(rand.NewPCG(seed, 0)),
		[]string{"team.a", "worth(team)", "0", "1", "2"},
		[]string{
			"team.keen", "not team.keen", "has(team.b)", "not has(team.b)",
			"team.shade == red", "team.shade in [green, blue]",
		},
	}
	inside := generator{
		outside.Rand,
		append(outside.numbers, "die", "die", "n", "4"),
		append(outside.flags, "test", "not test"),
	}
	rows := ""
	for i := range 2 + outside.IntN(4) {
		rows += fmt.Sprintf("  row%d: when %s -> nothing\n", i, inside.condition())
	}
	return fmt.Sprintf(frame, outside.condition(), outside.number(), outside.condition(), rows)
}

func everyScenario(t *testing.T) []*interpreter.Scenario {
	const document = "play: play\nattackers: [{name: x, a: %d%s, keen: %t, shade: %s}]\ndefenders: [{name: y, a: 0}]\n"
	var documents []string
	for a := range 3 {
		for _, b := range []string{"", ", b: 0", ", b: 1", ", b: 2"} {
			for _, keen := range []bool{false, true} {
				for _, shade := range []string{"red", "green", "blue"} {
					documents = append(documents, fmt.Sprintf(document, a, b, keen, shade))
				}
			}
		}
	}
	scenarios, err := interpreter.ReadScenarios("all.yaml", []byte(strings.Join(documents, "---\n")))
	if err != nil {
		t.Fatal(err)
	}
	return scenarios
}

// playAll reports whether any scenario can fall through the table, and which rules act in those that cannot.
func playAll(t *testing.T, ruleset *interpreter.Ruleset, scenarios []*interpreter.Scenario) (gap bool, acted []string) {
	for _, scenario := range scenarios {
		fight, err := ruleset.SetUp(t.Context(), scenario)
		if err != nil {
			t.Fatal(err)
		}
		odds, err := fight.Odds(t.Context(), interpreter.Options{TrackRules: true})
		faults, _ := errors.AsType[grammar.Diagnostics](err)
		if len(faults) > 0 && faults[0].Code == "no-match" {
			gap = true
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		acted = append(acted, odds.Acted...)
	}
	return gap, acted
}

func TestFindingsAgreeWithBruteForce(t *testing.T) {
	rulesets := thorough.Cases(t, 200)
	scenarios := everyScenario(t)
	seen := map[string]int{}
	for seed := range uint64(rulesets) {
		text := generate(seed)
		ruleset := load(t, text)
		gap, acted := playAll(t, ruleset, scenarios)
		verdict := "whole"
		for _, finding := range check(t, ruleset) {
			switch finding.Code {
			case "gap", "undecided":
				if verdict != "gap" {
					verdict = finding.Code
				}
			case "covered-line", "never-holds":
				seen[finding.Code]++
				if slices.Contains(acted, strings.Split(finding.Message, "`")[1]) {
					t.Errorf("seed %d: the line does act:\n%v\n%s", seed, finding, text)
				}
			}
		}
		seen[verdict]++
		if gap != (verdict == "gap") {
			t.Errorf("seed %d: the verdict is %s, but a gap is %t:\n%s", seed, verdict, gap, text)
		}
	}
	if min(seen["gap"], seen["whole"], seen["covered-line"]) < rulesets/10 || seen["undecided"] > rulesets/8 {
		t.Errorf("too few verdicts of some kind, or too many left undecided: %v", seen)
	}
	t.Log(seen)
}
