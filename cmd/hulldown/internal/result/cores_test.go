package result

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

func TestItemsKeepTheirOrderThoughALaterOneEndsFirst(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	lastBegun := make(chan struct{})
	got := MapOnEveryCore([]int{1, 2, 3}, func(n int) int {
		switch n {
		case 1:
			<-lastBegun
		case 3:
			close(lastBegun)
		}
		return 10 * n
	})
	if !slices.Equal(got, []int{10, 20, 30}) {
		t.Errorf("got %v", got)
	}
}

func TestAPanicOnAnotherCoreReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	defer func() {
		if got := recover(); got != "first" {
			t.Errorf("recovered %v", got)
		}
	}()
	MapOnEveryCore([]string{"first", "second"}, func(text string) int { panic(text) })
}

func TestASweepIsTheSameOnAnyNumberOfCores(t *testing.T) {
	rules, err := interpreter.Load("fow-v4")
	if err != nil {
		t.Fatal(err)
	}
	const text = "{play: firefight, range: 16in, attackers: sherman, defenders: stug}"
	scenarios, err := interpreter.ReadScenarios("a.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	options, err := Options([]string{"attackers=sherman,nobody,firefly,nothing", "defenders=stug,tiger_platoon"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	sweepOn := func(cores int) (figures []any, messages string) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		var store Store
		sweep, warnings, err := Vary(t.Context(), rules, scenarios[0], options, func(f *interpreter.Fight) (Result, error) {
			results, err := store.Ask(t.Context(), interpreter.Options{}, f)
			if err != nil {
				return Result{}, err
			}
			return results[0], nil
		})
		return Map(sweep, func(r Result) any { return []any{r.Vary, r.Rank, r.Outcomes} }), fmt.Sprint(warnings, err)
	}
	want, wantSaid := sweepOn(1)
	got, said := sweepOn(5)
	if len(want) != 4 || !strings.Contains(wantSaid, "nobody") {
		t.Fatalf("one core gave %d results, and said %s", len(want), wantSaid)
	}
	if !reflect.DeepEqual(got, want) || said != wantSaid {
		t.Errorf("five cores gave %v and said %s\none gave %v and said %s", got, said, want, wantSaid)
	}
}
