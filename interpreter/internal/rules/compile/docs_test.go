package compile_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
)

const reference = "../../../../docs/reference/language.md"

func referenceExamples(tb testing.TB) []string {
	tb.Helper()
	var examples []string
	for _, match := range regexp.MustCompile("(?s)```rules\n(.*?)```").FindAllStringSubmatch(read(tb, reference), -1) {
		examples = append(examples, match[1])
	}
	if len(examples) == 0 {
		tb.Fatal("the reference has no examples")
	}
	return examples
}

func TestReferenceExamplesLoad(t *testing.T) {
	for _, example := range referenceExamples(t) {
		mustLoad(t, example)
		if formatted, _ := grammar.Format(grammar.NewSource(fileName, example)); formatted != example {
			t.Errorf("an example should be laid out as:\n%s", formatted)
		}
	}
}

func TestReferenceListsWhatIsBuiltIn(t *testing.T) {
	_, tables, _ := strings.Cut(read(t, reference), "### Built-in names")
	for _, name := range compile.BuiltIns() {
		if !strings.Contains(tables, "`"+name) {
			t.Errorf("the reference leaves out %s", name)
		}
	}
}
