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
	for opening, row := range map[string]string{"expect:\n": "  x%d.status: active\n", "expect:\n  acts:\n": "  - armour.x%d\n"} {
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
