package interpreter

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// retiredNames were released, and have gone. The changelog lists them, and `upgrade` deals with them.
var retiredNames = []string{
	"attributes facts.opening_shots", "attributes platoon.wear_before", "attributes team.status_before",
	"bombardment.forget", "defensive_fire.end", "defensive_fire.forget", "defensive_fire.note", "game_turn.heads_up",
	"lying_low.charging", "lying_low.standard", "lying_low.upright",
	"on_the_move.defending", "on_the_move.halted", "on_the_move.standard",
	"shooting.forget", "take_turn.forget", "take_turn.note", "wear", "wear.standard",
}

// House rules refer to the names in the shipped rulesets, so every released block and line stays, but for those few.
func TestShippedNamesStay(t *testing.T) {
	gone := map[string]bool{}
	for _, number := range releaseNumbers {
		release := readRelease(t, number)
		for path := range release.files {
			if strings.Contains(path, "/") && !strings.HasPrefix(path, "house/") {
				continue // it is a part of a ruleset
			}
			today := namesIn(t, Loader{}, strings.TrimSuffix(path, ".rules"))
			for _, name := range namesIn(t, release.files.loader(), path) {
				if slices.Contains(today, name) {
					continue
				}
				gone[name] = true
				if !slices.Contains(retiredNames, name) {
					t.Errorf("%s had %s in release %s, and no longer has it", path, name, number)
				}
			}
		}
	}
	if len(gone) < len(retiredNames) {
		t.Errorf("of the retired names, only these have gone: %q", slices.Sorted(maps.Keys(gone)))
	}
}

// namesIn lists each block and line.
func namesIn(t *testing.T, loader Loader, ruleset string) []string {
	rules, err := loader.Load(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, block := range rules.Blocks() {
		names = append(names, block.Key())
		for _, line := range block.Lines {
			names = append(names, block.Key()+"."+line.Name.Text)
		}
	}
	return names
}
