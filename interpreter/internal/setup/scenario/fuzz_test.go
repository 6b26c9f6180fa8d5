package scenario_test

import (
	"errors"
	"io"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// FuzzRead holds that any file and assignment give either a whole set-up or errors that have a place.
func FuzzRead(f *testing.F) {
	for _, path := range glob(f, corpusFiles) {
		for _, file := range txtar.Parse(read(f, path)).Files {
			if file.Name == "result" {
				continue
			}
			for _, assignment := range append(options(file.Data, "--set"), "a.armour=1") {
				f.Add(file.Data, assignment)
			}
		}
	}
	p := load(f, smallGame)
	f.Fuzz(func(t *testing.T, data []byte, assignment string) {
		documents, problems := scenario.Parse("f", data)
		checkPlaced(t, problems, len(documents) == 0)
		for _, document := range documents {
			_, problems = document.Expect()
			checkPlaced(t, problems, false)
			versions := []*scenario.Document{document}
			if changed, err := document.Set(assignment); errors.As(err, &problems) {
				checkPlaced(t, problems, true)
			} else {
				versions = append(versions, changed)
			}
			for _, version := range versions {
				setup, problems := version.Bind(p, nil)
				checkPlaced(t, problems, setup == nil)
				if setup != nil {
					describe(io.Discard, p, setup)
				}
			}
		}
	})
}

func checkPlaced(t *testing.T, problems grammar.Diagnostics, refused bool) {
	t.Helper()
	if refused && problems.Error() == "" {
		t.Fatal("refused with no reason given")
	}
	for _, problem := range problems {
		if at := problem.Span; at.Source == nil || at.Start > at.End || at.End > len(at.Source.Text) {
			t.Fatalf("%q has no place", problem.Message)
		}
		_ = problem.String() // must not panic
	}
}
