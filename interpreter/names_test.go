package interpreter

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// House rules refer to the names in the shipped rulesets, so a name may be added but never taken away.
// The list gives every name of the first ruleset, and how each of the others differs from it.
func TestShippedNamesStay(t *testing.T) {
	const path = "testdata/shipped-names.txt"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(string(data)), "\n")
	var present []string
	base := namesIn(t, BuiltIn()[0].Name)
	for i, ruleset := range BuiltIn() {
		names, base := namesIn(t, ruleset.Name), base
		if !slices.Contains(names, base[0]) {
			base = nil // another game
		}
		for _, name := range names {
			if i == 0 || !slices.Contains(base, name) {
				present = append(present, ruleset.Name+" has "+name)
			}
		}
		for _, name := range base {
			if !slices.Contains(names, name) {
				present = append(present, ruleset.Name+" lacks "+name)
			}
		}
	}
	for _, row := range promised {
		if !slices.Contains(present, row) {
			t.Errorf("this was released, and no longer holds: %s", row)
		}
	}
	for _, row := range present {
		if !slices.Contains(promised, row) {
			t.Errorf("%s lacks the row: %s", path, row)
		}
	}
}

func namesIn(t *testing.T, ruleset string) (names []string) {
	rules, err := Load(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range rules.Blocks() {
		var params []string
		for _, param := range block.Params {
			params = append(params, param.Name.Text)
		}
		names = append(names, fmt.Sprintf("%s(%s)", block.Key(), strings.Join(params, ", ")))
		for _, line := range block.Lines {
			names = append(names, block.Key()+"."+line.Name.Text)
		}
	}
	return names
}
