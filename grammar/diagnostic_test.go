package grammar_test

import (
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func TestDiagnosticsCannotActOnTheTerminal(t *testing.T) {
	const escape = "\x1b[2J\u009b\u202e"
	at := grammar.Span{Source: grammar.NewSource("a"+escape, "b"+escape), End: 1}
	shown := grammar.Errorf(at, "code", "c%s", escape).WithHint("d%s", escape).WithNote(at, "e%s", escape).String()
	if strings.ContainsAny(shown, "\x1b\u009b\u202e") {
		t.Errorf("control characters got through: %q", shown)
	}
}

func TestCaretCountsLetters(t *testing.T) {
	_, problems := grammar.Parse(grammar.NewSource("f", "value броня {\n\tлоб: 6 when цель = танк\n}"))
	sameText(t, "the error", problems.Error(), strings.Join([]string{
		"f:2:19: error: `=` cannot be used here [single-equals]",
		"     лоб: 6 when цель = танк",
		"                      ^",
		"  To compare, write `==`. To change an attribute, start with `set`.",
	}, "\n"))
}

func TestSuggesting(t *testing.T) {
	few := []string{"veteran", "trained", "броня"}
	for _, c := range []struct {
		wrong   string
		choices []string
		want    string
	}{
		{"vetran", few, "Did you mean `veteran`?"},
		{"TRAINED", few, "Did you mean `trained`?"},
		{"браня", few, "Did you mean `броня`?"},
		{"rnage", []string{"name", "range"}, "Did you mean `range`?"},
		{"elite", few, "The choices are: veteran, trained, броня."},
		{"elite", strings.Split("abcdefghijklm", ""), ""},
	} {
		if got := (grammar.Diagnostic{}).Suggesting(c.wrong, c.choices).Hint; got != c.want {
			t.Errorf("%s: got %q, want %q", c.wrong, got, c.want)
		}
	}
}

func TestAFixIsOfferedHoweverTheWordWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		`dug_inn`:      `dug_in`,
		`Dug Inn`:      `dug_in`,
		`"dug-inn"`:    `"dug_in"`,
		`'dug_inn'`:    `'dug_in'`,
		`dug_inn: yes`: "", // the place is more than the word
	} {
		source := grammar.NewSource("f", typed)
		fault := grammar.Diagnostic{Span: grammar.Span{Source: source, End: len(typed)}}
		fix := fault.Suggesting("dug_inn", []string{"dug_in"}).Fix
		got := ""
		if fix != nil {
			got = source.Patched([]grammar.Patch{*fix})
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
