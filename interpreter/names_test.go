package interpreter

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// House rules refer to the names in the shipped rulesets, so a name may be added but never taken away.
// The list gives every released name of fow-v3, and how each of the other rulesets differed from it.
func TestShippedNamesStay(t *testing.T) {
	const base = "fow-v3"
	data, err := os.ReadFile("testdata/shipped-names.txt")
	if err != nil {
		t.Fatal(err)
	}
	has, lacks := map[string][]string{}, map[string][]string{}
	for row := range strings.Lines(string(data)) {
		ruleset, rest, _ := strings.Cut(strings.TrimSpace(row), " ")
		if verb, name, _ := strings.Cut(rest, " "); verb == "has" {
			has[ruleset] = append(has[ruleset], name)
		} else {
			lacks[ruleset] = append(lacks[ruleset], name)
		}
	}
	for _, ruleset := range BuiltIn() {
		if len(has[ruleset.Name]) == 0 && !strings.HasPrefix(ruleset.Name, "house/") {
			continue // a game of its own
		}
		present := namesIn(t, ruleset.Name)
		for _, name := range slices.Concat(has[base], has[ruleset.Name]) {
			if !present[name] && !slices.Contains(lacks[ruleset.Name], name) {
				t.Errorf("%s was released with %s, and no longer has it", ruleset.Name, name)
			}
		}
	}
}

// namesIn gives each line, and each block with the parameters that a call must give it.
func namesIn(t *testing.T, ruleset string) map[string]bool {
	rules, err := Load(ruleset)
	if err != nil {
		t.Fatal(err)
	}
	names := map[string]bool{}
	for _, block := range rules.Blocks() {
		var params []string
		for _, param := range block.Params {
			if param.Default == nil {
				params = append(params, param.Name.Text)
			}
		}
		names[block.Key()+"("+strings.Join(params, ", ")+")"] = true
		for _, line := range block.Lines {
			names[block.Key()+"."+line.Name.Text] = true
		}
	}
	return names
}
