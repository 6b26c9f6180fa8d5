package interpreter

import (
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// eachCase sets up each NAME.yaml of an archive, under the archive's rule files, and holds what tell says of it to
// NAME.txt.
func eachCase(t *testing.T, path string, tell func(*testing.T, *Fight) []string) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	loader := Loader{ReadFile: func(name string) ([]byte, error) { return fs.ReadFile(files, name) }}
	for _, file := range archive.Files {
		name, isScenario := strings.CutSuffix(file.Name, ".yaml")
		if !isScenario {
			continue
		}
		t.Run(name, func(t *testing.T) {
			scenarios, err := ReadScenarios(file.Name, file.Data)
			if err != nil {
				t.Fatal(err)
			}
			ruleset, err := loader.LoadFor(scenarios[0])
			if err != nil {
				t.Fatal(err)
			}
			fight, err := ruleset.SetUp(t.Context(), withAssignments(t, scenarios[0], string(file.Data)))
			if err != nil {
				t.Fatal(err)
			}
			want, err := fs.ReadFile(files, name+".txt")
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(tell(t, fight), "\n"); got != strings.TrimSpace(string(want)) {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestOverview(t *testing.T) {
	eachCase(t, "testdata/overviews.txtar", func(t *testing.T, fight *Fight) []string {
		lines, err := fight.Overview(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return lines
	})
}

func BenchmarkOverview(b *testing.B) {
	for _, fight := range fightsIn(b, "../testdata/bench/*.yaml") {
		b.Run(fight.scenario.Name(), func(b *testing.B) {
			for b.Loop() {
				if _, err := fight.Overview(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
