// Package thorough is the switch between the quick tests, which need only Go, and the thorough ones of .ci/run.
//
// HULLDOWN_THOROUGH=1 adds the tests that drive a browser or build a release, and tries all the generated cases.
// A larger number multiplies those cases.
package thorough

import (
	"os"
	"strconv"
	"testing"
)

const variable = "HULLDOWN_THOROUGH"

// Only skips a test unless the switch is on.
func Only(t *testing.T) {
	t.Helper()
	if level(t) == 0 {
		t.Skipf("it runs with %s=1", variable)
	}
}

// Cases gives how many cases to generate: all of them if the switch is on, and otherwise a tenth.
func Cases(t *testing.T, all int) int {
	t.Helper()
	if level(t) == 0 {
		return all / 10
	}
	return all * level(t)
}

// level reads the switch within a test, since only then does `go test` note that its cached result depends on it.
func level(t *testing.T) int {
	t.Helper()
	text := os.Getenv(variable)
	if text == "" {
		return 0
	}
	number, err := strconv.Atoi(text)
	if err != nil || number < 0 {
		t.Fatalf("%s is %q, but must be 0, 1 or a larger whole number", variable, text)
	}
	return number
}
