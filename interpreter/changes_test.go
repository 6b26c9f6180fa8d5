package interpreter_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

func TestChangesAndWhetherTheyWereUsed(t *testing.T) {
	const base = `
let step = 1
let reach = step + 1
let spare = 1
attributes team {
  size:   int = 1
  bulk:   int = team.size
  tired:  state bool = false
  marks:  state int = 0
}
profile runner { size: 2 }
profile hare { size: 2 }
value gain(team) {
  never: 9 when team.bulk > 100
  rare:  8 when team.bulk > 50
  usual: team.bulk + reach
}
sequence race { mark: set team.marks = gain(team) for team in defenders }
report { total: sum team.marks for team in teams }
goals { most: total, least: 0 - total }
table rest {
  pace: choose from 1..2 by attackers usually 1
  any:  when pace > 0 -> nothing
}
amend race { add rest: rest() }
`
	for overlay, want := range map[string][]string{
		``:                                 nil,
		`replace reach = step  + 1`:        nil,
		`replace step = 2`:                 {"replace step true"},
		`replace spare = 2`:                {"replace spare false"},
		`remove spare`:                     {"remove spare false"},
		`amend runner { replace size: 3 }`: {"replace runner.size true"},
		`amend hare { replace size: 3 }`:   {"replace hare.size false"},
		`amend attributes team { replace tired: state bool = true }`:           {"replace attributes team.tired true"},
		`amend attributes team { add lost: state bool = false }`:               {"add attributes team.lost false"},
		`amend gain { remove never }`:                                          {"remove gain.never false"},
		`amend gain { replace never: 9 when team.bulk > 0 }`:                   {"replace gain.never true"},
		`amend gain { move never after rare }`:                                 {"move gain.never false"},
		`amend goals { replace most: 2 * total }`:                              {"replace goals.most true"},
		`amend goals { replace least: 1 - total }`:                             {"replace goals.least false"},
		`amend goals { move least before most }`:                               {"move goals.least true"},
		`amend rest { replace pace: choose from 1..3 by attackers usually 1 }`: {"replace rest.pace true"},
		`amend gain { move rare before never }`:                                {"move gain.rare false"},
	} {
		loader := interpreter.Loader{ReadFile: func(path string) ([]byte, error) {
			files := map[string]string{"base.rules": base, "overlay.rules": "use \"base.rules\"\n" + overlay}
			return []byte(files[path]), nil
		}}
		before, actedBefore := raceUnder(t, loader, "base.rules")
		after, actedAfter := raceUnder(t, loader, "overlay.rules")
		var got []string
		for _, change := range interpreter.Changes(before, after, actedBefore, actedAfter) {
			got = append(got, fmt.Sprint(change.Verb, " ", change.Rule, " ", change.Used))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", overlay, got, want)
		}
	}
}

func raceUnder(t *testing.T, loader interpreter.Loader, rules string) (fight *interpreter.Fight, acted []string) {
	t.Helper()
	ruleset, err := loader.Load(rules)
	if err != nil {
		t.Fatal(err)
	}
	const race = "{play: race, attackers: [{profile: hare}], defenders: [{profile: runner}]}"
	scenarios, err := interpreter.ReadScenarios("race.yaml", []byte(race))
	if err != nil {
		t.Fatal(err)
	}
	if fight, err = ruleset.SetUp(t.Context(), scenarios[0]); err != nil {
		t.Fatal(err)
	}
	odds, err := fight.Odds(t.Context(), interpreter.Options{TrackRules: true})
	if err != nil {
		t.Fatal(err)
	}
	return fight, odds.Acted
}
