package scenario_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

const manual = "../../../docs/scenarios.md"

func shipped(tb testing.TB) []string {
	return append(glob(tb, "../../../testdata/cases/*.yaml"), glob(tb, "../../../testdata/bench/*.yaml")...)
}

func TestShippedScenariosBind(t *testing.T) {
	for _, path := range shipped(t) {
		bindAll(t, path, read(t, path))
	}
}

func bindAll(t *testing.T, name string, data []byte) {
	t.Helper()
	for _, document := range parse(t, name, data) {
		_, unbound := document.Bind(rulesOf(t, document), nil)
		if _, unread := document.Expect(); unbound != nil || unread != nil {
			t.Error(append(unbound, unread...))
		}
	}
}

// TestManual binds every example, and applies each assignment in the manual to the first of them.
func TestManual(t *testing.T) {
	text := string(read(t, manual))
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(text, -1)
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
