package layer_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

// TestCorpus runs the archives in testdata. Beside its rule files, an archive has sections such as
// "show --changes a.rules b.rules", each holding the text or the errors that it should give.
func TestCorpus(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no archives")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { runArchive(t, path) })
	}
}

func runArchive(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	given := files{}
	for _, section := range archive.Files {
		given[section.Name] = string(section.Data)
	}
	for i, section := range archive.Files {
		if arguments, ok := strings.CutPrefix(section.Name, "show "); ok {
			got := filepath.ToSlash(show(t, given.loader(), strings.Fields(arguments)))
			if !*update && got != filepath.ToSlash(string(section.Data)) {
				t.Errorf("%s gives\n%s\nand not\n%s", section.Name, got, section.Data)
			}
			archive.Files[i].Data = []byte(got)
		}
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func show(t *testing.T, loader layer.Loader, arguments []string) string {
	var options layer.PrintOptions
	flags := flag.NewFlagSet("show", flag.ContinueOnError)
	flags.StringVar(&options.Block, "block", "", "")
	flags.BoolVar(&options.Changes, "changes", false, "")
	if err := flags.Parse(arguments); err != nil {
		t.Fatal(err)
	}
	names := flags.Args()
	flat, problems := load(loader, names...)
	slices.Reverse(names)
	reversed, others := load(loader, names...)
	if others.Error() != problems.Error() || meaning(reversed) != meaning(flat) {
		t.Errorf("the order of %v matters", names)
	}
	if len(problems) > 0 {
		return problems.Error() + "\n"
	}
	checkRoundTrip(t, flat)
	text, err := flat.Print(options)
	if err != nil {
		return err.Error() + "\n"
	}
	return text
}
