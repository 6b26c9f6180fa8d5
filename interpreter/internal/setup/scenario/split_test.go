package scenario_test

import (
	"slices"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		"# nothing\n":                         nil,
		"# why\na: 1\n":                       {"# why\na: 1\n"},
		"%YAML 1.2\n---\na: 1\n...\n":         {"a: 1\n"},
		"--- {a: 1}\n--- {a: 2}\n":            {"{a: 1}\n", "{a: 2}\n"},
		"a: 1\n...\n--- # two\na: 2":          {"a: 1\n", "a: 2"},
		"---\n# blank\n---\n# why\na: 1\n---": {"# why\na: 1\n"},
		"a: 1\n---\n# why\na: [\n---\na: 3\n": {"a: 1\n", "# why\na: [\n", "a: 3\n"},
		"a: 1\n---x: 2\n":                     {"a: 1\n---x: 2\n"},
		"a: [\n":                              {"a: [\n"},
	} {
		var got []string
		for _, part := range scenario.Split(grammar.NewSource("f", text)) {
			got = append(got, part.Text())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q splits into %q", text, got)
		}
	}
}
