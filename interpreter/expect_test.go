package interpreter_test

import (
	"fmt"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

func TestFaultsOfAnExpectAreCapped(t *testing.T) {
	ruleset, err := interpreter.Load("fow-v3")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]string{"expect:\n": "  x%d.status: active\n", "expect:\n  acts:\n": "  - armour.x%d\n"}
	for opening, row := range rows {
		text := "play: shooting\nattackers: [{profile: stug}]\ndefenders: [{profile: tiger}]\n" + opening
		for i := range 200 {
			text += fmt.Sprintf(row, i)
		}
		scenarios, err := interpreter.ReadScenarios("many.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		fight, err := ruleset.SetUp(t.Context(), scenarios[0])
		if err != nil {
			t.Fatal(err)
		}
		faults, err := fight.Check(t.Context())
		if err != nil || len(faults) != 51 || faults[50].Code != "too-many-errors" {
			t.Errorf("got %d faults:\n%v", len(faults), faults)
		}
	}
}

func volleyExpecting(t *testing.T, expect string) *interpreter.Fight {
	t.Helper()
	ruleset, err := interpreter.Load("fow-v3")
	if err != nil {
		t.Fatal(err)
	}
	text := "play: shooting\nattackers: [{profile: rifle_team, count: 5}]\n" +
		"defenders: [{name: target, type: infantry}]\nexpect: " + expect
	scenarios, err := interpreter.ReadScenarios("volley.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := ruleset.SetUp(t.Context(), scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	return fight
}

// Five shots at 3+ give k hits with the chance C(5, k) 2^k / 243.
func TestTrialsHoldAnExpectWithinItsError(t *testing.T) {
	right := volleyExpecting(t,
		"{hits: {0: 1/243, 5: 13.2%, at least 4: 112/243, at most 5: 1, 6: 0, mean: 10/3}, endless: 0}")
	for seed := range uint64(100) {
		options := interpreter.TestOptions{Trials: []int{1, 10, 300}[seed%3], Seed: seed}
		if result, err := right.Test(t.Context(), options); err != nil || len(result.Failures) > 0 {
			t.Fatalf("%+v: %v %v", options, result, err)
		}
	}
	wrong := volleyExpecting(t,
		"{hits: {0: 0, 5: 16%, at least 4: at least 1/2, at most 4: 100%, mean: 3.20}, endless: 1%}")
	result, err := wrong.Test(t.Context(), interpreter.TestOptions{Trials: 20_000, Seed: 1})
	if err != nil || len(result.Failures) != result.Checks {
		t.Errorf("not every wrong figure failed: %v %v", result, err)
	}
}
