package grammar_test

import (
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/ebnf"

	"github.com/hulldown/hulldown/grammar"
)

// productions gives the text of each production, with brackets round every part so that layout makes no difference.
func productions(t *testing.T, text string) map[string]string {
	t.Helper()
	parsed, err := ebnf.ParseString(text)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]string{}
	for _, production := range parsed.Productions {
		byName[production.Production] = bracketed(production.Expression)
	}
	return byName
}

func bracketed(expression *ebnf.Expression) string {
	join := func(parts []string, separator string) string {
		if len(parts) == 1 {
			return parts[0]
		}
		return "(" + strings.Join(parts, separator) + ")"
	}
	var alternatives []string
	for _, sequence := range expression.Alternatives {
		var parts []string
		for _, part := range sequence.Terms {
			text := part.String()
			if part.Group != nil {
				text = bracketed(part.Group.Expr) + part.Repetition
				if part.Group.Lookahead != ebnf.LookaheadAssertionNone {
					text = "(?" + string(part.Group.Lookahead) + " " + text + ")"
				}
			}
			parts = append(parts, text)
		}
		alternatives = append(alternatives, join(parts, " "))
	}
	return join(alternatives, " | ")
}

func TestEBNFIsTheParsers(t *testing.T) {
	data, err := os.ReadFile("grammar.ebnf")
	if err != nil {
		t.Fatal(err)
	}
	generated := strings.ReplaceAll(grammar.EBNF(), "Syntax", "")
	parsers := productions(t, generated)
	written := productions(t, string(data))
	either := maps.Clone(parsers)
	maps.Copy(either, written)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if written[name] != parsers[name] {
			t.Errorf("%s:\ngrammar.ebnf has %s\n   syntax.go has %s", name, written[name], parsers[name])
		}
	}
	for _, terminal := range regexp.MustCompile(`[ (](<[a-z]+>|[a-z]+)`).FindAllStringSubmatch(generated, -1) {
		if !strings.Contains(string(data), "\n//   "+terminal[1]+" ") {
			t.Errorf("grammar.ebnf does not say what %s is", terminal[1])
		}
	}
	unwrapped := regexp.MustCompile(`\n// {4,}`).ReplaceAllString(string(data), " ")
	for mark, words := range grammar.ListedWords {
		if !strings.Contains(unwrapped, strings.Join(words, ", ")) {
			t.Errorf("grammar.ebnf should give %s as %q", mark, words)
		}
	}
}

// FuzzParse holds the production for a file to everything that parses. This shows that it can refuse.
func TestFileProductionRefuses(t *testing.T) {
	for text, want := range map[string]int{ // how many tokens fit
		"let x = 1 let y = 2":                 4,
		"amend v {\n  a: 1\n}":                3,
		"value v {\n  remove a\n}":            4,
		"value броня {\n  лоб: 6 танк да\n}":  6,
		"profile p { w: weapon { a: 1 b c }}": 10,
	} {
		source := grammar.NewSource("f", text)
		fault, ok := errors.AsType[participle.Error](grammar.MatchFile(source))
		if !ok || fault.Position().Offset != want {
			t.Errorf("%q: want an error after %d tokens, got %v", text, want, fault)
		}
		if _, problems := grammar.Parse(source); problems == nil {
			t.Errorf("%q parses", text)
		}
	}
}

// A production that needs something which is not among the expectations fails here.
func TestUnfinishedLinesSayWhatIsMissing(t *testing.T) {
	for _, source := range corpus(t, validFiles) {
		for _, statement := range parse(t, source.Text).Statements {
			for _, line := range statement.Block.Lines {
				for _, token := range grammar.Scan(line.Span) {
					text := "value v {" + source.Text[line.Span.Start:token.Start] + "}"
					_, problems := grammar.Parse(grammar.NewSource("", text))
					if strings.Contains(problems.Error(), "expected more") {
						t.Error(problems)
					}
				}
			}
		}
	}
}
