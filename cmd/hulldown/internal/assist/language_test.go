package assist

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// The tests here keep what editors are told of the language in step with the packages that define it.

const root = "../../../../"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// matchesIn gives the first group of each match in some files, sorted and each once.
func matchesIn(t *testing.T, glob, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(root + glob)
	must(t, err)
	var found []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
			found = append(found, match[1])
		}
	}
	if len(found) == 0 {
		t.Fatalf("nothing in %s matches %s", glob, pattern)
	}
	return sorted(found)
}

func sorted(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

func compare(t *testing.T, what string, got, want []string) {
	t.Helper()
	for _, word := range sorted(slices.Concat(got, want)) {
		has := slices.Contains(got, word)
		should := slices.Contains(want, word)
		if has != should {
			t.Errorf("%q: in %s %t, in the language %t", word, what, has, should)
		}
	}
}

func languageKeywords() (words []string) {
	for _, keyword := range grammar.Keywords() {
		words = append(words, strings.Fields(keyword.Text)...)
	}
	return words
}

func TestTextMateKeywords(t *testing.T) {
	text, err := os.ReadFile(root + "docs/editors/vscode/hulldown.tmLanguage.json")
	must(t, err)
	var textMate struct {
		Patterns []struct{ Name, Match string }
	}
	must(t, json.Unmarshal(text, &textMate))
	var words []string
	for _, pattern := range textMate.Patterns {
		if pattern.Name != "constant.numeric.hulldown" {
			unescaped := regexp.MustCompile(`\\.`).ReplaceAllString(pattern.Match, " ")
			words = append(words, regexp.MustCompile(`[a-z][a-z-]+`).FindAllString(unescaped, -1)...)
		}
	}
	compare(t, "the TextMate grammar", words, append(languageKeywords(), "re-roll"))
}

func TestEngineNames(t *testing.T) {
	var names []string
	for _, s := range append(linesOf(engineRules()...), symbolsOf(engineRules().ofKind("value"))...) {
		names = append(names, s.name)
	}
	// `natural` is of a roll, which has no table of members.
	names = slices.DeleteFunc(names, func(name string) bool { return name == "natural" })
	compare(t, "engine.txt", names,
		matchesIn(t, "interpreter/internal/rules/compile/*.go", `(?m)^\s+"(\w+)":\s+\{\s*(?:op: +)?program\.`))
}

func TestEngineTypes(t *testing.T) {
	for _, owner := range append([]string{"scenario"}, thingTypes...) {
		for _, member := range engineRules().attributes(owner) {
			params := "(it: " + owner + ")"
			subject := "it." + member.name
			if owner == "scenario" {
				params = ""
				subject = member.name
			}
			typ := strings.Trim(member.typ, "[]")
			body := fmt.Sprintf("takes(%s)", subject)
			switch {
			case typ != member.typ:
				body = fmt.Sprintf("any x in %s when takes(x)", subject)
			case typ == "text":
				typ = "bool"
				body = subject + ` == "a"`
			case typ == "facts":
				typ = "bool"
				body = subject + ".night"
			}
			text := fmt.Sprintf("attributes facts { night: bool }\nvalue takes(x: %s) { a: true }\nvalue v%s { a: %s }",
				typ, params, body)
			loader := interpreter.Loader{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }}
			if _, err := loader.Load("a.rules"); err != nil {
				t.Errorf("%s.%s is not %s: %v", owner, member.name, member.typ, err)
			}
		}
	}
}
