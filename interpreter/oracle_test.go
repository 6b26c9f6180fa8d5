package interpreter

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// chances gives a chance for each thing that can happen, such as "hits=2".
type chances map[string]*big.Rat

func (c chances) add(event string, chance *big.Rat) {
	if c[event] == nil {
		c[event] = new(big.Rat)
	}
	c[event].Add(c[event], chance)
}

// An enumeration is the oracle for the engines: every play of a fight, die by die, with nothing clever.
type enumeration struct {
	chances chances
	acted   []string
	err     error // of the first play that failed
	tooMany bool
}

func enumerate(ctx context.Context, f *Fight, mostPlays int) enumeration {
	type die struct{ face, sides int }
	var dice []die
	var rolled int
	game := play.NewGame(ctx, f.board, func(_ *program.Line, sides int) int {
		if rolled++; rolled > len(dice) {
			dice = append(dice, die{1, sides})
		}
		return dice[rolled-1].face
	})
	game.Machine.TracksOrders = true
	type ending struct {
		state []program.Value
		ways  map[int64]int64 // by how many equally likely plays it is one of
	}
	endings := map[string]ending{}
	for plays := 0; plays == 0 || len(dice) > 0; plays++ {
		game.State, game.HitList, rolled = f.board.StartState(), nil, 0
		game.Refuel()
		game.Machine.Reset()
		if err := game.Play(); err != nil {
			return enumeration{err: err}
		}
		outOf := int64(1)
		for _, d := range dice {
			if outOf *= int64(d.sides); outOf > 1e15 || plays == mostPlays {
				return enumeration{tooMany: true}
			}
		}
		var key []byte
		for _, value := range game.State {
			key = binary.AppendVarint(key, int64(value))
		}
		if endings[string(key)].ways == nil {
			endings[string(key)] = ending{game.State, map[int64]int64{}}
		}
		endings[string(key)].ways[outOf]++
		for len(dice) > 0 && dice[len(dice)-1].face == dice[len(dice)-1].sides {
			dice = dice[:len(dice)-1]
		}
		if len(dice) > 0 {
			dice[len(dice)-1].face++
		}
	}
	all := enumeration{chances: chances{}, acted: f.rulesOf(game.Machine.Acted)}
	for _, end := range endings {
		chance := new(big.Rat)
		for outOf, ways := range end.ways {
			chance.Add(chance, big.NewRat(ways, outOf))
		}
		for _, event := range eventsOf(f, end.state) {
			all.chances.add(event, chance)
		}
	}
	return all
}

func eventsOf(f *Fight, state []program.Value) (events []string) {
	b := f.board
	for _, outcome := range b.Outcomes {
		events = append(events, outcome.Name+"="+b.Format(outcome.Type, state[outcome.Cell]))
	}
	for team, cell := range b.Counted {
		if state[cell] != 0 {
			events = append(events, b.Teams[team].Name+" is counted")
		}
	}
	var measures []int64
	for _, cell := range b.Measures {
		measures = append(measures, int64(state[cell]))
	}
	return append(events, fmt.Sprint("joint ", measures))
}

func figuresOf(odds *Odds) map[string]Figure {
	figures := map[string]Figure{}
	for _, outcome := range odds.Outcomes {
		for _, chance := range outcome.Values {
			figures[outcome.Name+"="+chance.Value] = chance.Figure
		}
	}
	for _, team := range odds.Counted {
		if team.Float > 0 {
			figures[team.Value+" is counted"] = team.Figure
		}
	}
	for _, combination := range odds.Joint {
		figures[fmt.Sprint("joint ", combination.Values)] = combination.Figure
	}
	return figures
}

// holdToOracle checks exact fractions, exact floats and a simulation against every play of a fight.
// It reports whether the fight had several endings and few enough plays to be a test.
func holdToOracle(t *testing.T, f *Fight, mostPlays int) (tested bool) {
	t.Helper()
	want := enumerate(t.Context(), f, mostPlays)
	if want.tooMany {
		return false
	}
	const trials = 1000
	for _, options := range []Options{{Fractions: true, TrackRules: true}, {}, {Trials: trials}} {
		options.Joint = true
		odds, err := f.Odds(t.Context(), options)
		switch {
		case want.err != nil && (err != nil || options.Trials > 0):
			continue
		case want.err != nil || err != nil:
			t.Errorf("%+v gave the error %v, and the plays gave %v", options, err, want.err)
			continue
		case options.TrackRules && !slices.Equal(odds.Acted, want.acted):
			t.Errorf("these rules acted:\n%v\nand in the plays:\n%v", odds.Acted, want.acted)
		}
		got := figuresOf(odds)
		for event := range got {
			if want.chances[event] == nil {
				t.Errorf("%+v: %s cannot happen", options, event)
			}
		}
		for event, exact := range want.chances {
			p, _ := exact.Float64()
			tolerance := 1e-12 * p
			if options.Trials > 0 {
				tolerance = 5*math.Sqrt(p*(1-p)/trials) + 4.0/trials
			}
			figure := got[event]
			if math.Abs(figure.Float-p) > tolerance || options.Fractions && figure.Exact.Cmp(exact) != 0 {
				t.Errorf("%+v: %s has the chance %v (%v), not %v", options, event, figure.Float, figure.Exact, exact)
			}
		}
	}
	return len(want.chances) > len(f.board.Reported())-len(f.board.Counted)+2
}

// setUpText sets up a scenario under the rules of one file.
func setUpText(t testing.TB, rules, scenario string) *Fight {
	t.Helper()
	ruleset, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(rules), nil }}.Load("test.rules")
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := ReadScenarios("test.yaml", []byte(scenario))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := ruleset.SetUp(t.Context(), scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	return fight
}
