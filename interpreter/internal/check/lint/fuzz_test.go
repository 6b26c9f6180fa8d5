package lint_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// FuzzCheck holds that whatever loads can be checked, and that each finding has a place.
func FuzzCheck(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, section := range archive.Files {
			rules, _, _ := strings.Cut(string(section.Data), divider)
			f.Add(rules)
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
