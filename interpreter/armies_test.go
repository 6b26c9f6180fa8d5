package interpreter_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

const armyRules = `
enum kind { foot, horse }

attributes team { kind: kind, points: int = 2, front: int, side: int }

attributes weapon { range: distance }

attributes platoon { points: int }

// Front, then side.
notation team { armour: [front, side] }

weapon musket { name: "Brown Bess", range: 12in }

profile private { name: "Line infantry", nation: "British", kind: foot, gun: musket }

profile guardsman like private { points: 3 }

profile wagon { name: "Wagon", nation: "Dutch", kind: "transport", points: 0 }

platoon company { men: 4 private, officer: 1 private { name: "Captain" } }

platoon column { name: "Flying column", points: 20, wagons: 2 wagon, men: 4 guardsman in wagons }

platoon train { wagons: 1 wagon }

army brigade {
  name: "Light Brigade", company, column
  points: 50
  more: 2 company, spare: 0 train
}

army allies like brigade { more: none, baggage: train, points: 40 }

replace allies like brigade { more: none, baggage: 1 train, company }

sequence rest { all: nothing }
`

func loadText(t *testing.T, text string) *interpreter.Ruleset {
	t.Helper()
	loader := interpreter.Loader{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }}
	rules, err := loader.Load("club.rules")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestLabels(t *testing.T) {
	v := loadText(t, armyRules).Vocabulary()
	for want, card := range map[string]interpreter.Card{
		"Line infantry/British/foot": v.Profiles[0].Card,
		"Brown Bess//":               v.Profiles[1].Weapons[0],
		"/British/foot":              v.Profiles[1].Card,
		"Captain/British/foot":       v.Platoons[0].Members[1].Card,
		"Flying column/British/foot": v.Platoons[1].Card,
		"Wagon/Dutch/transport":      v.Platoons[1].Members[0].Card,
		"/Dutch/transport":           v.Platoons[2].Card,
		"Light Brigade/British/":     v.Armies[0].Card,
		"//":                         v.Armies[1].Card,
	} {
		if got := card.Title + "/" + card.Nation + "/" + card.Kind; got != want {
			t.Errorf("%s has the labels %s, want %s", card.Name, got, want)
		}
	}
}

func TestArmies(t *testing.T) {
	v := loadText(t, armyRules).Vocabulary()
	type platoons = []interpreter.Contingent
	want := []interpreter.Army{
		{Card: v.Armies[0].Card, Platoons: platoons{{"company", 3}, {"column", 1}}, Points: 50, Limit: 50},
		{Card: v.Armies[1].Card, Platoons: platoons{{"company", 1}, {"column", 1}, {"train", 1}}, Points: 30, Limit: 50},
	}
	if !reflect.DeepEqual(v.Armies, want) {
		t.Errorf("got  %+v\nwant %+v", v.Armies, want)
	}
	prices := []int{v.Platoons[0].Points, v.Platoons[1].Points, v.Platoons[2].Points}
	if !slices.Equal(prices, []int{10, 20, 0}) {
		t.Errorf("the prices are %v", prices)
	}
	if n := v.Notations[0]; n.Name != "armour" || n.Owner != "team" || strings.Join(n.Parts, "/") != "front/side" {
		t.Errorf("the notation is %+v", n)
	}
}

func TestEmptyArmy(t *testing.T) {
	text := armyRules + "army nobody { points: 10, reserve: 0 company }"
	loader := interpreter.Loader{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }}
	if _, err := loader.Load("club.rules"); err == nil || !strings.Contains(err.Error(), "`nobody` has no platoons") {
		t.Errorf("got %v", err)
	}
}

func TestOwnArmyAndCautions(t *testing.T) {
	loadText(t, `
use "fow-v3"
enum arm { army, navy }
amend attributes team { add army: arm = army, add cautions: int = 0 }
value cautions(team) { standard: team.cautions }
sequence army(team) { first: set team.status = bailed when cautions(team) > 0, set_up: nothing }
amend cautions { add more: plus 1 }
amend army { add last: nothing }
`)
}

// A duel ends with chance 1/2 in each turn, so its mean is 2 turns.
const duelRules = `
attributes facts { turns: local int = 0, over: local bool = false, odds: score = 4+ }

table turn {
  die:  roll facts.odds
  ends: when die -> set facts.turns += 1, set facts.over = true
  goes: otherwise -> set facts.turns += 1
}

sequence duel { turns: turn() repeat until facts.over }

report { turns: facts.turns }

cautions { short: turns < 2, reached: 2 <= turns }

cautions duel {
  // It drags on.
  long: turns > 2
}
`

func TestCautions(t *testing.T) {
	const duel = "attackers: {name: a}\ndefenders: {name: b}\nfacts: {odds: "
	const guns = "play: firefight\nrange: 12in\nattackers: sherman\ndefenders: {profile: sherman, front: "
	for _, test := range []struct{ rules, scenario, want string }{
		{duelRules, duel + "4+}", "reached:"},
		{duelRules, duel + "2+}", "short:"},
		{duelRules, duel + "6+}", "long:It drags on.reached:"},
		{duelRules, duel + "7+}", ""},
		{`use "fow-v3"`, guns + "6}", ""},
		{"use \"fow-v3\"\nreplace turns_in_a_game = 1", guns + "6}", "long:It would outlast a game."},
		{"use \"fow-v3\"\nreplace turns_in_a_game = 1\namend report firefight { remove turns }", guns + "6}", ""},
		{"use \"fow-v3\"\namend report firefight { replace turns: true }", guns + "6}", ""},
	} {
		scenarios, err := interpreter.ReadScenarios("fight.yaml", []byte(test.scenario))
		if err != nil {
			t.Fatal(err)
		}
		fight, err := loadText(t, test.rules).SetUp(t.Context(), scenarios[0])
		if err != nil {
			t.Fatal(err)
		}
		for _, fractions := range []bool{false, true} {
			odds, err := fight.Odds(t.Context(), interpreter.Options{Fractions: fractions})
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			for _, caution := range odds.Cautions {
				got.WriteString(caution.Name + ":" + caution.Doc)
			}
			if got.String() != test.want {
				t.Errorf("%s\n%s\ngot %q, want %q", test.rules, test.scenario, &got, test.want)
			}
		}
	}
}
