package result

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/hulldown/hulldown/interpreter"
)

func TestOnlyASimulationWaitsForAnother(t *testing.T) {
	rules, err := interpreter.Load("fow-v4")
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := interpreter.ReadScenarios("a.yaml", []byte("{play: shooting, attackers: sherman, defenders: stug}"))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := rules.SetUp(t.Context(), scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	trial := interpreter.Options{Trials: 1}
	first := trial
	first.Progress = func(float64) {
		if _, err := Of(t.Context(), fight, interpreter.Options{}); err != nil {
			t.Errorf("exact odds beside a simulation: %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if _, err := Of(ctx, fight, trial); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a simulation beside another gave %v, and should have waited", err)
		}
	}
	for _, options := range []interpreter.Options{first, trial} {
		if _, err := Of(t.Context(), fight, options); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFullStoreAnswersNoMore(t *testing.T) {
	var store Store
	odds := &interpreter.Odds{Outcomes: make([]interpreter.Distribution, 10_000)}
	for range 200 {
		store.count(odds)
	}
	if _, err := store.Ask(t.Context(), interpreter.Options{}, nil); !errors.Is(err, errStoreFull) {
		t.Errorf("after two million outcomes, Ask gave %v", err)
	}
}
