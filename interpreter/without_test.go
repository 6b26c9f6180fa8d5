package interpreter_test

import (
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

// blocksIn gives the rules in force, without the list of files that heads them.
func blocksIn(t *testing.T, rules *interpreter.Ruleset, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	text, err := rules.Show(interpreter.ShowOptions{})
	if err != nil {
		t.Fatal(err)
	}
	_, blocks, _ := strings.Cut(text, "\n\n")
	return blocks
}

func TestLeavingHouseRulesOutIsLikeNotLoadingThem(t *testing.T) {
	names := []string{"house/as-translated", "house/immobilised", "house/no-firepower", "house/spare-the-bailed"}
	all, err := interpreter.Load(names...)
	if err != nil {
		t.Fatal(err)
	}
	house, err := all.House(t.Context())
	if err != nil || len(house.Rules) != len(names) {
		t.Fatalf("got %d house rules and %v", len(house.Rules), err)
	}
	for left := range len(names) + 1 {
		fewer, err := all.Without(house.Rules[left:]...)
		got := blocksIn(t, fewer, err)
		loaded, err := interpreter.Load(append([]string{"fow-v3"}, names[:left]...)...)
		if got != blocksIn(t, loaded, err) {
			t.Errorf("with only %v left, the rules are not as if they alone were loaded", names[:left])
		}
	}
}
