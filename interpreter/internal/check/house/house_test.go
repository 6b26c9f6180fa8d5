package house

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

func TestRulesAreFoundByTheirLayout(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/layouts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range archive.Files {
		if path.Base(want.Name) != "want" {
			continue
		}
		for name, lineEnd := range map[string]string{"unix": "\n", "windows": "\r\n"} {
			t.Run(path.Dir(want.Name)+"/"+name, func(t *testing.T) {
				read := func(name string) ([]byte, error) {
					data, err := fs.ReadFile(files, filepath.ToSlash(name))
					return []byte(strings.ReplaceAll(string(data), "\n", lineEnd)), err
				}
				flat, found := layer.Loader{ReadFile: read}.Load(layer.Ref{Name: "club.rules", Dir: path.Dir(want.Name)})
				if err := found.Err(); err != nil {
					t.Fatal(err)
				}
				rules, err := Find(t.Context(), flat)
				if got := listed(rules); err != nil || got != string(want.Data) {
					t.Errorf("got %v and\n%s\nwant\n%s", err, got, want.Data)
				}
				if !loadsWithout(flat, rules) {
					t.Error("the units do not load without the house rules")
				}
			})
		}
	}
}

func listed(rules []*Rule) string {
	var out strings.Builder
	for _, rule := range rules {
		words := strings.ReplaceAll(strings.Join(rule.Comments, "\n"), "\n", `\n`)
		if rule.Number != "" {
			words = "#" + rule.Number + " " + words
		}
		fmt.Fprintf(&out, "%s | %s |", rule.Section, words)
		for _, p := range rule.pieces {
			fmt.Fprintf(&out, " %d", p.span.Position().Line)
		}
		out.WriteByte('\n')
	}
	return out.String()
}
