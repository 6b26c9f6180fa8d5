package grammar_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

var update = flag.Bool("update", false, "rewrite the .tree and .formatted files in testdata")

const (
	validFiles   = "testdata/valid/*.rules"
	faultyFiles  = "testdata/errors/*.rules"
	shippedFiles = "../rulesets/*.rules"
	shippedParts = "../rulesets/*/*.rules"
)

func corpus(tb testing.TB, patterns ...string) []*grammar.Source {
	tb.Helper()
	var sources []*grammar.Source
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			tb.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				tb.Fatal(err)
			}
			sources = append(sources, decode(tb, path, data))
		}
	}
	return sources
}

func decode(tb testing.TB, name string, data []byte) *grammar.Source {
	tb.Helper()
	source, err := grammar.Decode(name, data)
	if err != nil {
		tb.Fatal(err)
	}
	return source
}

func parse(tb testing.TB, text string) *grammar.File {
	tb.Helper()
	file, problems := grammar.Parse(grammar.NewSource("test.rules", text))
	if problems != nil {
		tb.Fatalf("%q does not parse:\n%v", text, problems)
	}
	return file
}

// golden compares text with the file that lies beside a source and has another ending.
func golden(t *testing.T, source *grammar.Source, ending, got string) {
	t.Helper()
	path := strings.TrimSuffix(source.Name, ".rules") + ending
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	sameText(t, path, got, string(want))
}

func sameText(t *testing.T, what, got, want string) {
	t.Helper()
	gotRows := strings.SplitAfter(got, "\n")
	wantRows := strings.SplitAfter(want, "\n")
	for i := range min(len(gotRows), len(wantRows)) {
		if gotRows[i] != wantRows[i] {
			t.Fatalf("%s, row %d:\n got %q\nwant %q", what, i+1, gotRows[i], wantRows[i])
		}
	}
}
