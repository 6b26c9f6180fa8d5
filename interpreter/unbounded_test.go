package interpreter

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func TestAnExplodingTotalHasAnExactMeanAndRest(t *testing.T) {
	fight := setUpText(t, tableRules("r: roll d6 explode", "set facts.x += r, set facts.y = r > 3 ? 1 : 0"), lonePair)
	odds, err := fight.Odds(t.Context(), Options{Fractions: true, Joint: true})
	if err != nil {
		t.Fatal(err)
	}
	got := chancesAndMeans(odds)
	// From 32 up takes five sixes and then more than a 1.
	for name, want := range map[string]*big.Rat{
		"x": big.NewRat(21, 5), "x=5": big.NewRat(1, 6), "x=31": big.NewRat(1, 46656), "x...": big.NewRat(5, 46656),
		"facts.x...": big.NewRat(5, 46656),
		"joint [1]":  big.NewRat(1, 2),
	} {
		if got[name].Exact == nil || got[name].Exact.Cmp(want) != 0 {
			t.Errorf("%s is %v, not %v", name, got[name].Exact, want)
		}
	}
	if listed := len(odds.Outcomes[0].Values); listed != 26 || len(odds.Joint) != 2 {
		t.Errorf("%d values and %d combinations are listed", listed, len(odds.Joint))
	}
}

// Each use is held to the same rules with the dice capped so high that no float can tell.
func TestCeilingsChangeNoChance(t *testing.T) {
	for _, actions := range []string{
		"set facts.x = R - 2 >= 9 ? 1 : 0, set facts.y = 13 == R ? 1 : 0",
		"set facts.x = max(20 - R, 0), set facts.y = min(2 * R + 1, 30)",
		"set facts.x = min(divide_down(R + S - 4, 4), 5), set facts.y = max(R, S) > 9 ? 1 : 0",
		"set facts.x = 3 - divide_up(R, 3) < -2 ? 1 : 0, set facts.y = R in [7, 14, 3] ? 1 : 0",
		"set facts.x = min(R, S) >= 8 ? 1 : 0, set facts.y = R + R <= 30 ? 1 : 0",
		"set facts.x += max(R - 40, 0), set facts.y += 3 * S",
		"set facts.x += R + S + 2, set facts.y = R > 50 ? 1 : 0",
		"set facts.x += S > 3 ? R : 1 repeat 2 times",
	} {
		with := func(r, s string) map[string]Figure {
			rules := tableRules("r: roll 2d6 explode keep highest, s: roll d8 explode reroll 1",
				strings.NewReplacer("R", r, "S", s).Replace(actions))
			odds, err := setUpText(t, rules, lonePair).Odds(t.Context(), Options{})
			if err != nil {
				t.Fatalf("%s: %v", actions, err)
			}
			return chancesAndMeans(odds)
		}
		got := with("r", "s")
		want := with("min(r, 120)", "min(s, 130)")
		for name, figure := range got {
			if !strings.HasSuffix(name, "...") && math.Abs(figure.Float-want[name].Float) > 1e-12 {
				t.Errorf("%s: %s is %v, not %v", actions, name, figure.Float, want[name].Float)
			}
		}
	}
}

func TestOtherUsesOfAnExplodingTotalAreOnlySimulated(t *testing.T) {
	for _, actions := range []string{
		"set facts.x = r > s ? 1 : 0",
		"set facts.x = r % 2",
		"set facts.x = r * s",
		"set facts.x = r - s",
		"set facts.x = doubled(r)",
		"set facts.x += divide_down(r, 2)",
		"set facts.x += r - 3",
		"set facts.x = max(r, s)",
		"set facts.x = r, set facts.y = facts.x > 100 ? 1 : 0",
		"bump() repeat r times",
	} {
		fight := setUpText(t, tableRules("r: roll d6 explode, s: roll d6 explode", actions), lonePair)
		_, err := fight.Odds(t.Context(), Options{})
		faults, _ := errors.AsType[grammar.Diagnostics](err)
		if !slices.ContainsFunc(faults, func(d grammar.Diagnostic) bool { return d.Code == "unbounded-roll" }) {
			t.Errorf("%s gave the error %v", actions, err)
		}
		if _, err := fight.Odds(t.Context(), Options{Trials: 50}); err != nil {
			t.Errorf("%s: %v", actions, err)
		}
	}
}

func TestASimulationRollsExplodingDiceOut(t *testing.T) {
	fight := setUpText(t, tableRules("r: roll d2 explode", "set facts.x += r"), lonePair)
	odds, err := fight.Odds(t.Context(), Options{Trials: 4000})
	if err != nil {
		t.Fatal(err)
	}
	if x := odds.Outcomes[0]; x.Partial || len(x.Values) < 9 || math.Abs(x.Mean.Float-3) > 0.25 {
		t.Errorf("got %+v", x)
	}
}

// The number of throws has the mean 3, and the choice to stop does not look ahead, so the means multiply.
func TestAnExplodingTotalKeepsItsMeanInALoop(t *testing.T) {
	const rules = `
attributes facts { total: local int = 0, done: local bool = false }
table throw { r: roll d6 explode, act: otherwise -> set facts.total += r, set facts.done = r >= 5 }
sequence play { throws: throw() repeat until facts.done }
report { total: facts.total }`
	odds, err := setUpText(t, rules, lonePair).Odds(t.Context(), Options{Fractions: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := odds.Outcomes[0]; !got.Partial || got.Mean.Exact.Cmp(big.NewRat(3*21, 5)) != 0 {
		t.Errorf("got %+v", got)
	}
}
