package main

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// These are all the ways in which the source gives a diagnostic its code.
	codeInSource = regexp.MustCompile(`(?:` + strings.Join([]string{
		`(?:Errorf|Warningf|nRule)\(\s*[^"\n]*?,\s+`,
		`\b(?:complaint|fault)\{\s*`,
		`\bCode: +`,
		`\bconst code(?:, \w+)* = `,
	}, "|") + `)"([a-z]+(?:-[a-z]+)*)"`)
	codeInDocs = regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| \\S")
)

func TestEveryDiagnosticCodeIsExplained(t *testing.T) {
	repository := os.DirFS(repositoryRoot(t))
	used := map[string]int{}
	explained := map[string]int{}
	count := func(path string, pattern *regexp.Regexp, codes map[string]int) error {
		text, err := fs.ReadFile(repository, path)
		for _, match := range pattern.FindAllSubmatch(text, -1) {
			codes[string(match[1])]++
		}
		return err
	}
	err := fs.WalkDir(repository, ".", func(path string, _ fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.HasPrefix(path, ".git/"):
			return fs.SkipDir
		case path == "docs/reference/diagnostics.md":
			return count(path, codeInDocs, explained)
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			return count(path, codeInSource, used)
		}
		return nil
	})
	if err != nil || len(used) == 0 {
		t.Fatalf("found %d codes: %v", len(used), err)
	}
	for _, code := range slices.Sorted(maps.Keys(used)) {
		if explained[code] != 1 {
			t.Errorf("docs/reference/diagnostics.md explains %s %d times", code, explained[code])
		}
		delete(explained, code)
	}
	for _, code := range slices.Sorted(maps.Keys(explained)) {
		t.Errorf("docs/reference/diagnostics.md explains %s, which nothing gives", code)
	}
}
