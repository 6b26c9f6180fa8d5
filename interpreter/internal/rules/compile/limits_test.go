package compile_test

import (
	"fmt"
	"strings"
	"testing"
)

// numbered repeats a pattern, with its count in place of # and the next in place of @.
func numbered(pattern string, n int) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(pattern))
	}
	return out.String()
}

var limits = []struct {
	name        string
	fits, fails int
	rules       func(n int) string
	words       string
}{
	{"attributes", 500, 501, func(n int) string {
		return "attributes team {\n" + numbered("a#: int = 0\n", n) + "}"
	}, "at most 500 attributes [limit]"},
	{"enum values", 10_000, 10_001, func(n int) string {
		return "enum e {\n" + numbered("w#\n", n) + "}"
	}, "at most 10000 values in all [limit]"},
	{"rolls", 100, 101, func(n int) string {
		return "table t {\n" + numbered("r#: roll d6\n", n) + "a: otherwise -> nothing }"
	}, "at most 100 parameters, rolls and loops to refer to [limit]"},
	{"loops", 100, 101, func(n int) string {
		return "sequence s { a: nothing" + numbered(" for t# in teams", n) + " }"
	}, "at most 100 parameters, rolls and loops to refer to [limit]"},
	{"calls", 100, 101, func(n int) string {
		return numbered("value v# { a: v@() }\n", n-1) + fmt.Sprintf("value v%d { a: 1 }", n-1)
	}, "more than 100 deep [limit]"},
	{"calls declared from the inside out", 100, 101, func(n int) string {
		return "value v0 { a: 1 }\n" + numbered("value v@ { a: v#() }\n", n-1)
	}, "more than 100 deep [limit]"},
	{"values that fan out", 15, 90, func(n int) string {
		return "value v0 { a: 1 }\n" + numbered("value v@ { a: v#() + v#() }\n", n)
	}, "`v18` fans out into more than 1000000 steps, with the blocks that it uses [limit]"},
	{"sequences that fan out", 15, 90, func(n int) string {
		return "sequence s0 {}\n" + numbered("sequence s@ { a: s#(), b: s#() }\n", n)
	}, "`s19` fans out into more than 1000000 steps, with the blocks that it uses [limit]"},
	{"constants that fan out", 39, 90, func(n int) string {
		return "let c0 = 1\n" + numbered("let c@ = c# + c#\n", n)
	}, "larger than the limit of 1,000,000,000,000 [arithmetic]"},
	{"expressions", 100, 101, func(n int) string {
		return numbered("let c# = "+strings.Repeat("-", 999)+"1\n", n)
	}, "at most 100000 values and operators in all [limit]"},
	{"errors", 0, 51, func(n int) string {
		return numbered("let c# = x\n", n)
	}, "more faults than the 50 that are shown [too-many-errors]"},
}

func TestLimits(t *testing.T) {
	for _, limit := range limits {
		t.Run(limit.name, func(t *testing.T) {
			mustLoad(t, limit.rules(limit.fits))
			if rules, problems := load(limit.rules(limit.fails)); rules != nil ||
				!strings.Contains(problems.Error(), limit.words) {
				t.Errorf("want %q, got:\n%v", limit.words, problems)
			}
		})
	}
}

func BenchmarkPastLimits(b *testing.B) {
	for _, limit := range limits {
		text := limit.rules(4 * limit.fails)
		b.Run(limit.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = load(text)
			}
		})
	}
}
