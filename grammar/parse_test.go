package grammar_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func TestTrees(t *testing.T) {
	for _, source := range corpus(t, validFiles) {
		t.Run(source.Name, func(t *testing.T) {
			golden(t, source, ".tree", dump(parse(t, source.Text), true))
		})
	}
}

// Each faulty row ends with `// want CODE: WORDS`, where the words are part of the message or the hint.
func TestErrors(t *testing.T) {
	for _, source := range corpus(t, faultyFiles) {
		t.Run(source.Name, func(t *testing.T) {
			file, problems := grammar.Parse(source)
			byRow := map[int]grammar.Diagnostics{}
			for _, problem := range problems {
				row := problem.Span.Position().Line
				byRow[row] = append(byRow[row], problem)
			}
			for i, row := range strings.Split(source.Text, "\n") {
				_, want, faulty := strings.Cut(row, "// want ")
				code, words, _ := strings.Cut(want, ": ")
				got := byRow[i+1]
				if !faulty && got == nil {
					continue
				}
				if len(got) != 1 || got[0].Code != code || !strings.Contains(got[0].Message+" "+got[0].Hint, words) {
					t.Errorf("row %d: want %q, got:\n%v", i+1, want, got)
				}
			}
			got := strings.Count(dump(file, false), " kept <plain>")
			want := strings.Count(source.Text, "kept:")
			if got != want {
				t.Errorf("%d of the %d sound lines were kept", got, want)
			}
		})
	}
}

func TestOnlyTheBrokenLineIsDropped(t *testing.T) {
	const text = "value v(a b) {\n one: 1\n two: f(2 +\n three: 3\n}\nlet x = (\nlet y = 2\n"
	file, problems := grammar.Parse(grammar.NewSource("", text))
	if len(problems) != 3 {
		t.Errorf("want 3 errors, got:\n%v", problems)
	}
	sameText(t, "tree", dump(file, false), "file\nadd <value> v\n  one <plain> 1\n  three <plain> 3\nadd <let> y = 2\n")
}

func TestExpressionSpans(t *testing.T) {
	for text, want := range map[string]string{
		`(я + 16”) * 40 cm`:     `(я + 16”) * 40 cm@*|я + 16”@+|я@я|16”@|40 cm@`,
		`f((a), [b,],).c`:       `f((a), [b,],).c@c|f((a), [b,],)@f|a@a|[b,]@|b@b`,
		`!(a not in (b))`:       `!(a not in (b))@!|a not in (b)@not|a not in (b)@in|a@a|b@b`,
		`(1) < +x <= g()`:       `(1) < +x <= g()@<=|(1) < +x@<|1@|x@x|+x <= g()@<=|x@x|g()@g`,
		"(a // why\n ? -1 : b)": "a // why\n ? -1 : b@|a@a|-1@-|1@|b@b",
	} {
		var got []string
		walk(parse(t, "let x = "+text).Statements[0].Block.Constant, func(e *grammar.Expr) {
			got = append(got, e.Span.Text()+"@"+e.Word.Text())
		})
		sameText(t, text, strings.Join(got, "|"), want)
	}
}

func walk(e *grammar.Expr, visit func(*grammar.Expr)) {
	visit(e)
	for _, operand := range e.Parts() {
		walk(operand, visit)
	}
}

func TestSpansOfLines(t *testing.T) {
	const text = "amend t { add a before b: roll 3+ reroll 1s if x -> f() repeat 2 times }"
	statement := parse(t, text+" // why\n").Statements[0]
	edit := statement.Edits[0]
	got := []string{
		statement.Span.Text(), edit.Span.Text(), edit.Line.Span.Text(), edit.Line.Body.Text(),
		edit.Anchor.Span.Text(), edit.Line.Rerolls[0].Span.Text(), edit.Line.Effects[0].Span.Text(),
	}
	const body = "roll 3+ reroll 1s if x -> f() repeat 2 times"
	want := []string{
		text, "add a before b: " + body, "a before b: " + body, body,
		"b", "reroll 1s if x", "f() repeat 2 times",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestOpeningComment(t *testing.T) {
	for text, want := range map[string]string{
		"// a\n\n// b\nlet x = 1": "a",
		"// a\nlet x = 1":         "",
		"// a\nuse \"base\"":      "a",
		"// a\n//\n//   b":        "a\n\n  b",
		"":                        "",
	} {
		if got := parse(t, text).Doc; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func BenchmarkParseShipped(b *testing.B) {
	sources := corpus(b, "../rulesets/fow-v3.rules", "../rulesets/fow-v3/*.rules")
	for b.Loop() {
		for _, source := range sources {
			_, _ = grammar.Parse(source)
		}
	}
}

func TestEnumOnOneRow(t *testing.T) {
	for _, text := range []string{
		"enum die { graze: 2, miss }",
		"enum die { graze: faces, miss, hit: 1 + 1, move, }",
		"replace enum die { graze: faces, miss }",
		"replace die { graze: 2, miss, hit }",
		"amend enum die { add graze: 2, add count, replace hit: faces, remove miss }",
		"amend die { add graze after hit: 2, add wound, remove miss }",
	} {
		rows := strings.ReplaceAll(text, ",", "\n")
		sameText(t, text, dump(parse(t, text), false), dump(parse(t, rows), false))
		formatted, problems := grammar.Format(grammar.NewSource("f", strings.ReplaceAll(text, ", ", " ,  ")))
		if problems != nil || formatted != text+"\n" {
			t.Errorf("%q is formatted as %q: %v", text, formatted, problems)
		}
	}
}
