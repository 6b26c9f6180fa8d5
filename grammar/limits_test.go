package grammar_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func nested(open, middle, closing string, depth int) string {
	return "let x = " + strings.Repeat(open, depth) + middle + strings.Repeat(closing, depth)
}

var pastLimits = []struct{ name, text, code, words string }{
	{"one bracket too many", nested("(", "1", ")", grammar.MaxNesting+1), "too-deep", "more than 50 deep"},
	{"brackets", nested("(", "1", ")", 400_000), "too-deep", "more than 50 deep"},
	{"braces", strings.Repeat("value v {", 200_000), "too-deep", "more than 50 deep"},
	{"choices", nested("a ? b : ", "c", "", 25_000), "line-too-long", "more than 2,000 words"},
	{"signs", nested("-", "1", "", 100_000), "line-too-long", "more than 2,000 words"},
	{"tokens", nested("-", "1", "", 2_000_000), "file-too-large", "more than 120,000 words"},
	{"sum", nested("1 + ", "1", "", grammar.MaxExpressionSize/2), "expression-too-large", "more than 1,000 parts"},
	{"chains", nested("1 < (", "x", ") < 1", 45), "expression-too-large", "more than 1,000 parts"},
	{"many chains", strings.Repeat(nested("1 < (", "x", ") < 1", 7)+"\n", 2_000),
		"file-too-large", "more than 120,000 parts"},
	{"lines", "enum e {\n" + strings.Repeat("a\n", 400_000) + "}", "file-too-large", "more than 120,000 words"},
	{"short choices", nested("(", "x", " ?: x)", 45), "unsupported", "`?:`"},
	{"name", "let " + strings.Repeat("я", grammar.MaxNameLength+1) + " = 1", "name-too-long", "longer than 100"},
	{"errors", strings.Repeat("oops\n", 100_000), "too-many-errors", "after the first 50"},
	{"late errors", "sequence s {\n" + strings.Repeat("a: "+strings.Repeat("b, ", 990)+"c repeat 2\n", 55) + "}",
		"too-many-errors", "after the first 50"},
	{"closing braces", strings.Repeat("}", 100_000), "too-many-errors", "after the first 50"},
}

func TestPastLimits(t *testing.T) {
	for _, c := range pastLimits {
		_, problems := grammar.Parse(grammar.NewSource("", c.text))
		if len(problems) == 0 || len(problems) > grammar.MaxErrors+1 {
			t.Fatalf("%s: got %d errors", c.name, len(problems))
		}
		if last := problems[len(problems)-1]; last.Code != c.code || !strings.Contains(last.Message, c.words) {
			t.Errorf("%s: want %s, got %v", c.name, c.code, last)
		}
	}
}

func TestAtLimits(t *testing.T) {
	parse(t, nested("(", "1", ")", grammar.MaxNesting))
	parse(t, nested("-", "1", "", grammar.MaxExpressionSize-1))
	parse(t, "let "+strings.Repeat("я", grammar.MaxNameLength)+" = 1")
	parse(t, "enum long { "+strings.Repeat("a, ", grammar.MaxLineSize)+"}")
}

func BenchmarkPastLimits(b *testing.B) {
	for _, c := range pastLimits {
		source := grammar.NewSource("", c.text)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = grammar.Parse(source)
			}
		})
	}
}

// BenchmarkGrowth shows that the time for each byte does not grow with the file.
func BenchmarkGrowth(b *testing.B) {
	text := corpus(b, "../rulesets/fow-v3/assault.rules")[0].Text
	for _, copies := range []int{1, 10, 100} {
		source := grammar.NewSource("", strings.Repeat(text, copies))
		b.Run(fmt.Sprint(len(source.Text)>>10, "KB"), func(b *testing.B) {
			b.SetBytes(int64(len(source.Text)))
			for b.Loop() {
				_, _ = grammar.Format(source)
			}
		})
	}
}
