package budget

import (
	"errors"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// thousand makes a budget with a thousand of work, and a thousand bytes.
func thousand(t *testing.T) *Budget {
	b := New(t.Context(), &board.Board{Setup: &scenario.Setup{}}, Options{})
	b.MostWork = 1000
	b.MostMemory = 1000
	b.Blame = func() grammar.Diagnostic { return grammar.Diagnostic{Message: "it is large"} }
	return b
}

// runsOutOf reports whether some work halts for want of a resource. It may halt for no other reason.
func runsOutOf(t *testing.T, resource string, work func()) bool {
	t.Helper()
	err := machine.Catch(work)
	if err == nil {
		return false
	}
	overrun, is := errors.AsType[*Overrun](err)
	if !is || !strings.Contains(overrun.Diagnostic.Message, "more "+resource+" than the budget allows: it is large") {
		t.Fatalf("got %v", err)
	}
	return true
}

func TestForeseeGivesUpOnlyOnWhatIsFarTooLarge(t *testing.T) {
	for name, test := range map[string]struct {
		held, cached, done, tasks int
		givesUp                   bool
	}{
		"half the memory is too soon to tell": {held: 500, done: 1, tasks: 1000},
		"more than half is not":               {held: 501, done: 1, tasks: 1000, givesUp: true},
		"caches count":                        {held: 300, cached: 300, done: 1, tasks: 1000, givesUp: true},
		"it would fit":                        {held: 600, done: 70, tasks: 100},
		"it would take 2.4 times the memory":  {held: 600, done: 25, tasks: 100},
		"it would take 2.6 times the memory":  {held: 600, done: 23, tasks: 100, givesUp: true},
		"a quarter, and 4.9 times the memory": {held: 250, done: 1000, tasks: 19_600},
		"a quarter, and 5.1 times the memory": {held: 250, done: 1000, tasks: 20_400, givesUp: true},
		"an eighth is always too soon":        {held: 125, done: 1000, tasks: 1_000_000},
		"no task is foreseen":                 {held: 900},
	} {
		b := thousand(t)
		b.Hold(test.held)
		*b.Cached = test.cached
		if runsOutOf(t, "memory", func() { b.Foresee(test.done, test.tasks) }) != test.givesUp {
			t.Errorf("%s: giving up should be %v", name, test.givesUp)
		}
	}
}

func TestWorkHaltsAsSoonAsItIsAllSpent(t *testing.T) {
	b := thousand(t)
	halted := runsOutOf(t, "work", func() {
		for range 2000 {
			b.Spend(1)
		}
	})
	if !halted || b.Work != 1000 {
		t.Errorf("it went on to %d", b.Work)
	}
}

func TestMemoryFitsToTheLastByte(t *testing.T) {
	b := thousand(t)
	b.Hold(600)
	*b.Cached = 300
	if runsOutOf(t, "memory", func() { b.Fit(100) }) {
		t.Error("the last 100 bytes do not fit")
	}
	if !runsOutOf(t, "memory", func() { b.Fit(101) }) {
		t.Error("101 bytes fit in 100")
	}
}
