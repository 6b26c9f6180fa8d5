package interpreter

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/census"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A headcount is a registry, with the one part of some defenders who each have one of three healths.
type headcount struct {
	*census.Registry
	part    *board.Part
	healths []board.Cell // as the teams are listed
}

func newHeadcount(t *testing.T, defenders string) *headcount {
	t.Helper()
	b := setUpText(t, firstIsShot, "play: looped\nattackers: [{name: a}]\ndefenders: "+defenders).board
	hits := play.NewGame(t.Context(), b, nil).Machine.HitLists
	h := &headcount{part: &b.Parts[1]}
	h.Registry = census.NewRegistry(b, hits, budget.New(t.Context(), b, budget.Options{Budget: 1}))
	for cell := h.part.Units[0].Start; cell < h.part.Units[len(h.part.Units)-1].End; cell++ {
		if attribute := b.Cells[cell].Attribute; attribute != nil && attribute.Name == "health" {
			h.healths = append(h.healths, cell)
		}
	}
	return h
}

// eachState gives the teams every combination of healths in turn.
func (h *headcount) eachState(visit func(healths []program.Value)) {
	var fill func(healths []program.Value)
	fill = func(healths []program.Value) {
		if len(healths) < len(h.healths) {
			for health := range program.Value(3) {
				fill(append(slices.Clone(healths), health))
			}
			return
		}
		for i, cell := range h.healths {
			h.Cells[cell] = healths[i]
		}
		visit(healths)
	}
	fill(nil)
}

// spread gives the healths that a census leaves in the cells, whatever they held.
func (h *headcount) spread(number program.Value) (healths []program.Value) {
	for _, cell := range h.healths {
		h.Cells[cell] = program.None
	}
	h.Spread(h.part, number)
	for _, cell := range h.healths {
		healths = append(healths, h.Cells[cell])
	}
	return healths
}

const twoEntries = "[{name: d, count: 3}, {name: e, count: 2}]"

func TestACensusIsTheStatesOfEachEntryInOrder(t *testing.T) {
	h := newHeadcount(t, twoEntries)
	numbers := map[program.Value]bool{}
	h.eachState(func(healths []program.Value) {
		number := h.Take(h.part, true)
		numbers[number] = true
		slices.Sort(healths[:3])
		slices.Sort(healths[3:])
		if got := h.spread(number); !slices.Equal(got, healths) {
			t.Errorf("got %v, not %v", got, healths)
		}
	})
	// Three like teams have 10 sets of healths, and two have 6.
	if len(numbers) != 10*6 {
		t.Errorf("there are %d censuses", len(numbers))
	}
}

func TestACensusThatIsNotSortedKeepsEachTeamInPlace(t *testing.T) {
	h := newHeadcount(t, twoEntries)
	h.eachState(func(healths []program.Value) {
		if got := h.spread(h.Take(h.part, false)); !slices.Equal(got, healths) {
			t.Errorf("got %v, not %v", got, healths)
		}
	})
}

func TestACensusCountsLikePassengersWithinLikeCarriers(t *testing.T) {
	h := newHeadcount(t, "[{name: d, count: 2, passengers: [{name: p, count: 2}]}]")
	kinds := map[program.Value]string{}
	h.eachState(func(healths []program.Value) {
		var units []string
		for unit := range slices.Chunk(healths, 3) {
			slices.Sort(unit[1:])
			units = append(units, fmt.Sprint(unit))
		}
		slices.Sort(units)
		kind := fmt.Sprint(units)
		number := h.Take(h.part, true)
		if known, found := kinds[number]; found && known != kind {
			t.Errorf("%s and %s have one census", known, kind)
		}
		kinds[number] = kind
	})
	// A carrier with its passengers has 3 × 6 states, and there are 171 pairs of those.
	if len(kinds) != 171 {
		t.Errorf("there are %d censuses", len(kinds))
	}
}

func TestACensusIsTheUnionOfItsUnitsInAnyOrder(t *testing.T) {
	h := newHeadcount(t, twoEntries)
	h.eachState(func(healths []program.Value) {
		want := h.Take(h.part, true)
		for _, order := range [][]int{{0, 1, 2, 3, 4}, {4, 3, 2, 1, 0}, {3, 0, 2, 4, 1}} {
			got := h.Number(nil)
			for _, unit := range order {
				alone := h.Number([]census.Tally{{State: h.StateOf(&h.part.Units[unit], true), Units: 1}})
				got = h.Union(got, alone)
			}
			if got != want {
				t.Errorf("%v, in the order %v, is census %d and not %d", healths, order, got, want)
			}
		}
	})
}
