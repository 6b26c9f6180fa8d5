package workbench

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Each file in testdata/edits holds a question, a scenario, and what the edits make of it or why there is no form.
func TestEdits(t *testing.T) {
	paths, err := filepath.Glob("testdata/edits/*.txtar")
	must(t, err)
	c := start(t, Options{})
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			var q draftQuestion
			must(t, json.Unmarshal(archive.Comment, &q))
			q.Scenario.Text = string(archive.Files[0].Data)
			d := c.draft(q)
			want := archive.Files[1]
			if want.Name == "no form" {
				equal(t, d.NoForm+"\n", string(want.Data))
			} else {
				equal(t, d.Text, string(want.Data))
			}
		})
	}
}

func TestTypedTextComesBackAsTyped(t *testing.T) {
	c := start(t, Options{})
	for _, name := range []string{
		"010", "1.50", "null", "~", "true", "a: b", "#1", "a #1", "[x]", "*a", "- a", "'", `"`, "<<", "---",
		"Т-34 😀", "<b>&amp;",
	} {
		value, _ := json.Marshal(name)
		d := c.draft(draftQuestion{
			work:  fightOf(oneShot, ""),
			Edits: []edit{{Path: []string{"name"}, Value: value}, {Path: []string{"defenders", "0", "name"}, Value: value}},
		})
		if d.Problems != nil || d.Names[0] != name || d.NoForm != "" {
			t.Errorf("%q gives\n%s%+v %s", name, d.Text, d.Problems, d.NoForm)
		}
	}
}

// An edit that is then undone must leave every scenario of the project
// with the same values, positions and expectations.
func TestFormLosesNothing(t *testing.T) {
	paths, err := filepath.Glob("../../../../testdata/cases/*.yaml")
	if err != nil || paths == nil {
		t.Fatal("there are no cases", err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		var b bench
		must(t, b.readScenario(fightOf(string(data), "")))
		for _, p := range b.parts {
			w := fightOf(p.span.Text(), "")
			before := formText(t, w)
			w.Scenario.Text, err = edited(w, []edit{
				{Path: []string{"attackers", "0", "new"}, Value: []byte("1")},
				{Path: []string{"attackers", "0", "new"}, Value: []byte("null")},
			})
			must(t, err)
			equal(t, formText(t, w), before)
			equal(t, strings.Count(w.Scenario.Text, "#"), strings.Count(p.span.Text(), "#"))
		}
	}
}

func formText(t *testing.T, w work) string {
	t.Helper()
	var b bench
	must(t, b.readScenario(w))
	f, whyNot := formOf(b.chosen)
	if f == nil {
		t.Fatalf("%s\n%s", whyNot, w.Scenario.Text)
	}
	text, err := json.Marshal(valueOf(f.root()))
	must(t, err)
	return string(text)
}
