package scenario_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

const manual = "../../../../docs/reference/scenarios.md"

func shipped(tb testing.TB) []string {
	return append(glob(tb, "../../../../testdata/cases/*.yaml"), glob(tb, "../../../../testdata/bench/*.yaml")...)
}

func TestShippedScenariosBind(t *testing.T) {
	for _, path := range shipped(t) {
		bindAll(t, path, read(t, path))
	}
}

func bindAll(t *testing.T, name string, data []byte) {
	t.Helper()
	for _, document := range parse(t, name, data) {
		p := rulesOf(t, document)
		_, unbound := document.Bind(p, nil)
		expect, unread := document.Expect()
		if unbound != nil || unread != nil {
			t.Error(append(unbound, unread...))
		}
		for _, rule := range append(expect.Acts, expect.NeverActs...) {
			if !slices.ContainsFunc(p.Lines, func(line *program.Line) bool { return line.Rule() == rule.Text }) {
				t.Errorf("%s names no rule %s", name, rule.Text)
			}
		}
	}
}

// TestManual binds every example, and applies each assignment in the manual to the first of them.
func TestManual(t *testing.T) {
	text := string(read(t, manual))
	examples := regexp.MustCompile("(?s)```yaml[^\n]*\n(.*?)```").FindAllStringSubmatch(text, -1)
	assignments := regexp.MustCompile("`--set '?([^`']+=[^`']+)'?`").FindAllStringSubmatch(text, -1)
	if len(examples) == 0 || len(assignments) == 0 {
		t.Fatal("the manual has lost its examples")
	}
	for i, example := range examples {
		bindAll(t, fmt.Sprint("example ", i+1), []byte(example[1]))
	}
	unchanged := transcript(t, "f", []byte(examples[0][1]))
	for _, assignment := range assignments {
		got := transcript(t, "f", []byte(examples[0][1]+"# --set "+assignment[1]))
		if got == unchanged || strings.Contains(got, "error:") {
			t.Errorf("%s gives\n%s", assignment[1], got)
		}
	}
}
