package interpreter

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/stalemate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func TestHarmless(t *testing.T) {
	const (
		hulk   = "{name: hulk, type: tank, front: 9, side: 8, top: 2, count: 2}"
		rifles = "{profile: rifle_team, count: 5}"
	)
	ruleset, err := Load("fow-v4")
	if err != nil {
		t.Fatal(err)
	}
	for fight, want := range map[string]bool{
		"range: 60in, attackers: sherman_platoon_5, defenders: panzer_iv_platoon": true,
		"range: 20in, attackers: sherman_platoon_5, defenders: panzer_iv_platoon": false,
		"range: 6in, attackers: " + rifles + ", defenders: " + hulk:               true,
		"range: 6in, attackers: " + rifles + ", defenders: [truck, " + hulk + "]": false, // though it never ends
		"range: 20in, attackers: " + rifles + ", defenders: tiger":                false,
	} {
		text := "{play: firefight, " + fight + "}"
		scenarios, err := ReadScenarios("test.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		f, err := ruleset.SetUp(t.Context(), scenarios[0])
		if err != nil {
			t.Fatal(err)
		}
		if got, err := f.Harmless(t.Context()); got != want || err != nil {
			t.Errorf("%s: got %v, %v", fight, got, err)
		}
	}
}

func TestWhatIsProvedToBeKeptNeverChanges(t *testing.T) {
	book := readPhrasebook(t, "testdata/stalemates.txtar")
	kept := 0
	for seed := range uint64(thorough.Cases(t, 100)) {
		random := rand.New(rand.NewPCG(seed, 2))
		rules := book.write("RULES", random)
		scenario := book.write("SCENARIO", random)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Logf("\n%s\n%s", rules, scenario)
			b := setUpText(t, rules, scenario).board
			game := play.NewGame(t.Context(), b, func(_ *program.Line, sides int) int { return 1 + random.IntN(sides) })
			game.Machine.IsStuck = func(_ machine.Loop, turns int) bool { return turns == 50 }
			_ = machine.Catch(func() { game.Machine.Run(b.Play) }) // it may be cut short
			for _, outcome := range b.Outcomes {
				info := b.Cells[outcome.Cell]
				if info.Attribute == nil || !b.Play.Effects.Writes.Has(info.Attribute.ID) {
					continue
				}
				if stalemate.NewJudge(t.Context(), b).Keeps(program.AttributeSet{}.With(info.Attribute.ID)) {
					kept++
					if game.State[outcome.Cell] != info.Start {
						t.Errorf("%s was proved to be kept, and then changed", info.Attribute.Name)
					}
				}
			}
		})
	}
	if kept == 0 {
		t.Error("nothing was proved")
	}
}
