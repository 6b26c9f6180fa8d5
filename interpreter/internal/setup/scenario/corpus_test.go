package scenario_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

var update = flag.Bool("update", false, "rewrite the results in testdata/corpus")

const (
	corpusFiles = "testdata/corpus/*.txtar"
	smallGame   = "game.rules"
)

// TestCorpus reads each scenario of each archive, and compares the result with the section that follows it.
// A scenario's comments may hold `# --set ASSIGNMENT` and `# --tolerate RULES`.
func TestCorpus(t *testing.T) {
	for _, path := range glob(t, corpusFiles) {
		archive := txtar.Parse(read(t, path))
		var files []txtar.File
		for i, file := range archive.Files {
			if file.Name == "result" {
				continue
			}
			got := transcript(t, file.Name, file.Data)
			files = append(files, file, txtar.File{Name: "result", Data: []byte(got)})
			if !*update && (i+1 == len(archive.Files) || got != string(archive.Files[i+1].Data)) {
				t.Errorf("%s: %s has another result:\n%s", path, file.Name, got)
			}
		}
		archive.Files = files
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// transcript shows what a file comes to: its set-ups and expectations, or its errors.
func transcript(tb testing.TB, name string, data []byte) string {
	tb.Helper()
	var out strings.Builder
	documents, problems := scenario.Parse(name, data)
	for _, document := range documents {
		for _, assignment := range options(data, "--set") {
			var refused grammar.Diagnostics
			if changed, err := document.Set(assignment); errors.As(err, &refused) {
				problems = append(problems, refused...)
			} else {
				document = changed
			}
		}
		var tolerated *program.Program
		if names := options(data, "--tolerate"); names != nil {
			tolerated = load(tb, names...)
		}
		p := rulesOf(tb, document)
		setup, unbound := document.Bind(p, tolerated)
		expect, unread := document.Expect()
		problems = append(append(problems, unbound...), unread...)
		if len(problems) == 0 {
			describe(&out, p, setup)
			describeChecks(&out, document, expect)
		}
	}
	if len(problems) > 0 {
		fmt.Fprintln(&out, problems)
	}
	return out.String()
}

func options(data []byte, name string) []string {
	var values []string
	for line := range strings.SplitSeq(string(data), "\n") {
		if value, found := strings.CutPrefix(line, "# "+name+" "); found {
			values = append(values, value)
		}
	}
	return values
}

func rulesOf(tb testing.TB, document *scenario.Document) *program.Program {
	tb.Helper()
	if len(document.Rules) == 0 {
		return load(tb, smallGame)
	}
	return load(tb, texts(document.Rules)...)
}

func texts(names []grammar.Name) []string {
	var all []string
	for _, name := range names {
		all = append(all, name.Text)
	}
	return all
}

var loaded = map[string]*program.Program{}

func load(tb testing.TB, names ...string) *program.Program {
	tb.Helper()
	key := strings.Join(names, " ")
	if loaded[key] != nil {
		return loaded[key]
	}
	var refs []layer.Ref
	for _, name := range names {
		refs = append(refs, layer.Ref{Name: name, Dir: "testdata"})
	}
	flat, problems := layer.Loader{}.Load(refs...)
	if problems.Err() == nil {
		loaded[key], problems = compile.Compile(flat)
	}
	if err := problems.Err(); err != nil {
		tb.Fatal(err)
	}
	return loaded[key]
}

func glob(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		tb.Fatalf("no file matches %s", pattern)
	}
	return paths
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func parse(tb testing.TB, name string, data []byte) []*scenario.Document {
	tb.Helper()
	documents, problems := scenario.Parse(name, data)
	if problems != nil {
		tb.Fatal(problems)
	}
	return documents
}

// TestEveryMessageIsShown holds that no wording in errors.go goes without an example.
func TestEveryMessageIsShown(t *testing.T) {
	var shown []byte
	for _, path := range append(glob(t, corpusFiles), "forms_test.go", "limits_test.go", "set_test.go") {
		shown = append(shown, read(t, path)...)
	}
	verbs := regexp.MustCompile(`%(\\\.\d)?[a-zA-Z]`)
	wordings := regexp.MustCompile(`fault\{"[a-z-]+", "(.*?)", `).FindAllSubmatch(read(t, "errors.go"), -1)
	if len(wordings) == 0 {
		t.Fatal("errors.go holds no messages")
	}
	for _, wording := range wordings {
		if !regexp.MustCompile(verbs.ReplaceAllString(regexp.QuoteMeta(string(wording[1])), ".+")).Match(shown) {
			t.Errorf("no test shows %q", wording[1])
		}
	}
}
