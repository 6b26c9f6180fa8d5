package interpreter

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

// findingsIn checks a text as club.rules, together with some built-in rulesets.
func findingsIn(t *testing.T, text string, with ...string) grammar.Diagnostics {
	t.Helper()
	loader := Loader{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }}
	ruleset, err := loader.Load(append(with, "club.rules")...)
	if err != nil {
		t.Fatal(err)
	}
	findings, err := ruleset.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestBuiltInRulesetsAreClean(t *testing.T) {
	for _, summary := range BuiltIn() {
		editions := []string{"fow-v3", "fow-v4", "team-yankee"}
		if !strings.HasPrefix(summary.Name, "house/") && !slices.Contains(editions, summary.Name) {
			editions = []string{summary.Name} // another game
		}
		for _, edition := range editions {
			findings := findingsIn(t, "", summary.Name, edition)
			if len(findings) > 0 {
				t.Errorf("%s on %s:\n%v", summary.Name, edition, findings)
			}
		}
	}
}

// These rest only on the names in the shipped rules, which every release keeps.
func TestAFindingInBuiltInRulesIsBlamedOnTheEdit(t *testing.T) {
	for _, c := range []struct{ edit, code string }{
		{"amend skill { add elite }", "gap"},
		{"amend hit_on { remove veteran }", "gap"},
		{"amend valid_target { remove gone }", "gap"},
		{"amend hit_on { add all before conscript: 4+ when team.skill != trained }", "covered-line"},
		{"amend shooting { move pin before allocate }", "early-hits"},
	} {
		findings := findingsIn(t, "use \"fow-v3\"\n"+c.edit+"\nsequence parade { march: nothing }\n")
		if len(findings) == 0 {
			t.Errorf("%s: no findings", c.edit)
		}
		for _, d := range findings {
			atEdit := d.Span.Source.Name == "club.rules" && d.Span.Position().Line == 2
			if d.Code != c.code || !atEdit || len(d.Notes) == 0 || d.Notes[0].Message != showsHere {
				t.Errorf("%s: got %v", c.edit, d)
			}
		}
	}
}

func TestABlamedFindingHasNoFixForTheBuiltInFile(t *testing.T) {
	const club = "use \"fow-v3\"\nreplace enum skill { conscript, trained, veterans }"
	_, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(club), nil }}.Load("club.rules")
	faults, _ := errors.AsType[grammar.Diagnostics](err)
	if !strings.Contains(faults.Error(), "Did you mean `veterans`?") {
		t.Fatalf("got %v", err)
	}
	for _, d := range faults {
		if d.Fix != nil {
			t.Errorf("%s has a fix in %s", d.Message, d.Fix.Span.Source.Name)
		}
	}
}
