package answer

import (
	"errors"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

func TestAFullStoreAnswersNoMore(t *testing.T) {
	var store Store
	odds := &interpreter.Odds{Outcomes: make([]interpreter.Distribution, 10_000)}
	for range 200 {
		store.count(odds)
	}
	if _, err := store.Odds(t.Context(), nil, interpreter.Options{}); !errors.Is(err, errStoreFull) {
		t.Errorf("after two million outcomes, Odds gave %v", err)
	}
	if _, err := store.Both(t.Context(), [2]*interpreter.Fight{}, interpreter.Options{}); !errors.Is(err, errStoreFull) {
		t.Errorf("after two million outcomes, Both gave %v", err)
	}
}
