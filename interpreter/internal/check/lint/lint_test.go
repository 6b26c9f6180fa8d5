package lint_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

var update = flag.Bool("update", false, "rewrite the findings in testdata")

// loaderOf has a text as club.rules, beside the files in testdata.
func loaderOf(text string) interpreter.Loader {
	return interpreter.Loader{ReadFile: func(path string) ([]byte, error) {
		if path != "club.rules" {
			return fs.ReadFile(os.DirFS("testdata"), path)
		}
		return []byte(text), nil
	}}
}

// load loads a rule file's text, with any others.
func load(t testing.TB, text string, with ...string) *interpreter.Ruleset {
	t.Helper()
	ruleset, err := loaderOf(text).Load(append(with, "club.rules")...)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return ruleset
}

func check(t testing.TB, ruleset *interpreter.Ruleset) grammar.Diagnostics {
	t.Helper()
	findings, err := ruleset.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// The findings leave out their places in war.rules, so that the game can grow.
var placeInGame = regexp.MustCompile(`(war\.rules):\d+:\d+`)

// In the corpus, each section is a rule file. Its findings follow it, after a row of equals signs.
const divider = "====\n"

func TestCorpus(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, section := range archive.Files {
			rules, want, _ := strings.Cut(string(section.Data), divider)
			got := ""
			for _, finding := range check(t, load(t, rules)) {
				got += placeInGame.ReplaceAllString(finding.String(), "$1") + "\n"
			}
			archive.Files[i].Data = []byte(rules + divider + got)
			if got != want && !*update {
				t.Errorf("%s: %s:\n%s", path, section.Name, diff.Diff("want", []byte(want), "got", []byte(got)))
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestTheGamesOfTheCorpusAreClean(t *testing.T) {
	for _, game := range []string{"base.rules", "war.rules"} {
		findings := check(t, load(t, "", game))
		if len(findings) > 0 {
			t.Error(findings)
		}
	}
}

// Each pigeon is in some hole and no two share one, which takes exponential work to rule out.
func TestTooManyCasesClaimsNothing(t *testing.T) {
	const holes = 9
	var rules, rows strings.Builder
	rules.WriteString("attributes facts {\n")
	for a := range holes + 1 {
		fmt.Fprintf(&rules, "p%d: int\n", a)
		fmt.Fprintf(&rows, "out%d: when facts.p%[1]d < 1 or facts.p%[1]d > %d -> nothing\n", a, holes)
		for b := range a {
			fmt.Fprintf(&rows, "same%d_%d: when facts.p%[1]d == facts.p%[2]d -> nothing\n", a, b)
		}
	}
	findings := check(t, load(t, rules.String()+"}\ntable roost() {\n"+rows.String()+"}\nsequence play { go: roost() }\n"))
	for _, finding := range findings {
		if finding.Severity != grammar.Remark {
			t.Error(finding)
		}
	}
	if !strings.Contains(findings.Error(), "cannot tell whether some line of `roost` always matches") {
		t.Errorf("got %v", findings)
	}
}

// Proving a row idle takes so many steps here that they run out part of the way through the tables.
func hardTables() string {
	var rules, steps strings.Builder
	for i := range 16 {
		fmt.Fprintf(&rules, "table t%d {\na: roll d10\nb: roll d8\nc: roll d8\n", i)
		rules.WriteString("crit: when (a * b * c) % 11 == 0 -> nothing\nrest: otherwise -> nothing\n}\n")
		fmt.Fprintf(&steps, "s%d: t%[1]d()\n", i)
	}
	return rules.String() + "sequence main {\n" + steps.String() + "}\n"
}

func TestRunningOutOfSteps(t *testing.T) {
	findings := check(t, load(t, hardTables()))
	for _, finding := range findings {
		if finding.Code != "never-holds" && finding.Code != "undecided" {
			t.Error(finding)
		}
	}
	if len(findings) != 16 {
		t.Errorf("got %d findings for 16 tables", len(findings))
	}
}

// A countdown is a context that is cancelled once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelledAtAnyMoment(t *testing.T) {
	ruleset := load(t, `
value worth(n: int) {
  never:   0 when n < 0 and n > 0
  low:     1 when n < 3
  lower:   1 when n < 2
  covered: 2 when n < 1
}
report { worth: sum worth(len(teams)) for team in teams }`)
	for asked := 0; ; asked++ {
		findings, err := ruleset.Check(&countdown{t.Context(), asked})
		if err == nil && len(findings) == 4 {
			return
		}
		if findings != nil || !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d: got %v, %v", asked, findings, err)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, rules := range map[string]string{"clean": "", "gap": "amend armour_save { remove harmless }"} {
		ruleset := load(b, "use \"war.rules\"\n"+rules)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_ = check(b, ruleset)
			}
		})
	}
}

// FuzzCheck holds that whatever loads can be checked, and that each finding has a place.
func FuzzCheck(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for i, section := range archive.Files {
			rules, _, _ := strings.Cut(string(section.Data), divider)
			if i == 0 || flag.Lookup("test.fuzz").Value.String() != "" { // TestCorpus checks them all anyway
				f.Add(rules)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		ruleset, err := loaderOf(text).Load("club.rules")
		if err != nil {
			return
		}
		for _, finding := range check(t, ruleset) {
			if finding.Span.Source == nil || strings.Contains(finding.String(), "%!") && !strings.Contains(text, "%") {
				t.Fatalf("no place, or no words: %v", finding)
			}
		}
	})
}
