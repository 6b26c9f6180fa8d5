package scenario_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

func TestDocumentsAreSafeToShare(t *testing.T) {
	p := load(t, smallGame)
	shared, err := parse(t, "f", []byte(against("- {profile: archers, count: 2}")))[0].Set("archers-2.armour=4")
	if err != nil {
		t.Fatal(err)
	}
	show := func(document *scenario.Document) string {
		setup, problems := document.Bind(p, nil)
		if problems != nil {
			return problems.Error()
		}
		var out strings.Builder
		describe(&out, p, setup)
		return out.String()
	}
	want := show(shared)
	var group sync.WaitGroup
	for assignment, effect := range map[string]string{
		"range=9": "at 9in", "archers.count=3": "archers-3", "archers.armour=9": "armour 9", "bow.range=9": "range 9in",
		"archers-1.profile=heavy_knights": "lance", "night=yes": "night true",
	} {
		group.Go(func() {
			if changed, err := shared.Set(assignment); err != nil || !strings.Contains(show(changed), effect) {
				t.Errorf("%s had no effect: %v", assignment, err)
			}
			if got := show(shared); got != want {
				t.Errorf("%s changed the original:\n%s", assignment, got)
			}
		})
	}
	group.Wait()
}

func TestAnAssignmentTakesOneValue(t *testing.T) {
	_, err := parse(t, "f", []byte(sides))[0].Set("range=1\n---\n2")
	if err == nil || !strings.Contains(err.Error(), "an assignment takes one value") {
		t.Errorf("got %v", err)
	}
}

func TestSetHasALimit(t *testing.T) {
	text := "set: {" + repeated("a#.count: 1, ", scenario.MostAssignments+1) + "}"
	_, found := scenario.Parse("many.yaml", []byte(text))
	if len(found) != 1 || found[0].Message != "`set` may hold at most 500 changes" {
		t.Errorf("got %v", found)
	}
}
