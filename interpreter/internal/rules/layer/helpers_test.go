package layer_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

// files are rule files by name, held in memory.
type files map[string]string

func (f files) loader() layer.Loader {
	return layer.Loader{ReadFile: func(path string) ([]byte, error) {
		text, ok := f[filepath.ToSlash(path)]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	}}
}

func load(loader layer.Loader, names ...string) (*layer.Ruleset, grammar.Diagnostics) {
	refs := make([]layer.Ref, len(names))
	for i, name := range names {
		refs[i].Name = name
	}
	return loader.Load(refs...)
}

// failer is what tests, benchmarks and property tests have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func mustLoad(t failer, loader layer.Loader, names ...string) *layer.Ruleset {
	t.Helper()
	flat, problems := load(loader, names...)
	if len(problems) > 0 {
		t.Fatalf("%v does not load:\n%v", names, problems)
	}
	return flat
}

func mustPrint(t failer, flat *layer.Ruleset) string {
	t.Helper()
	text, err := flat.Print(layer.PrintOptions{})
	if err != nil {
		t.Fatalf("cannot print: %v", err)
	}
	return text
}

// meaning spells a flat ruleset out without comments or origins, and without the help of Print.
func meaning(flat *layer.Ruleset) string {
	var out strings.Builder
	for _, block := range flat.Blocks {
		fmt.Fprint(&out, block.Syntax.Kind, " ", block.Syntax.Name.Text)
		for _, param := range block.Syntax.Params {
			fmt.Fprintf(&out, " (%s %s)", param.Name.Text, param.Type.Text)
		}
		if constant := block.Syntax.Constant; constant != nil {
			fmt.Fprint(&out, " = ", grammar.Canonical(constant.Span))
		}
		for _, line := range block.Lines {
			fmt.Fprintf(&out, "\n  %s: %s", line.Syntax.Name.Text, grammar.Canonical(line.Syntax.Body))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// checkRoundTrip prints a ruleset and loads it again, twice over, and returns what was loaded.
func checkRoundTrip(t failer, flat *layer.Ruleset) *layer.Ruleset {
	t.Helper()
	again := flat
	for range 2 {
		text := mustPrint(t, again)
		if formatted, _ := grammar.Format(grammar.NewSource("flat.rules", text)); formatted != text {
			t.Fatalf("this is not formatted:\n%s", text)
		}
		again = mustLoad(t, files{"flat.rules": text}.loader(), "flat.rules")
		got := meaning(again)
		want := meaning(flat)
		if got != want {
			t.Fatalf("printed as\n%s\nit means\n%s\nand not\n%s", text, got, want)
		}
	}
	for i, block := range flat.Blocks {
		for j, line := range block.Lines {
			if got := again.Blocks[i].Lines[j].Doc; line.Doc != "" && got != line.Doc {
				t.Fatalf("the comment %q came back as %q", line.Doc, got)
			}
		}
	}
	return again
}

func wantCodes(t *testing.T, problems grammar.Diagnostics, want string) {
	t.Helper()
	var codes []string
	for _, d := range problems {
		codes = append(codes, d.Code)
	}
	if got := strings.Join(codes, " "); got != want {
		t.Errorf("got [%s], want [%s]:\n%v", got, want, problems)
	}
}
