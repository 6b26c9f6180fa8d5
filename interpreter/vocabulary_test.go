package interpreter_test

import (
	"reflect"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

const vocabularyRules = `
enum mood { calm, wild }

attributes team {
  // How it feels.
  mood:  state mood = calm
  bulk:  required int
  heavy: bool = team.bulk > 2
}

attributes weapon { reach: distance = 3in }

// A large beast.
profile ogre {
  bulk: 4
  club: weapon { reach: 2in }
}

// One round.
sequence brawl { first: enrage() }

sequence enrage { all_of_them: set team.mood = wild for team in teams }
`

func TestVocabulary(t *testing.T) {
	loader := interpreter.Loader{ReadFile: func(string) ([]byte, error) { return []byte(vocabularyRules), nil }}
	rules, err := loader.Load("beasts.rules")
	if err != nil {
		t.Fatal(err)
	}
	type (
		term     = interpreter.Term
		settings = []interpreter.Setting
	)
	want := interpreter.Vocabulary{
		Plays: []term{{Name: "brawl", Doc: "One round."}},
		Team: []interpreter.Attribute{
			{
				Term:    term{Name: "mood", Doc: "How it feels."},
				Type:    "mood",
				Choices: []string{"calm", "wild"},
				Default: "calm",
			},
			{Term: term{Name: "bulk"}, Type: "int", Required: true},
			{Term: term{Name: "heavy"}, Type: "bool", Default: "team.bulk > 2", Derived: true},
		},
		Weapon: []interpreter.Attribute{{Term: term{Name: "reach"}, Type: "distance", Default: "3in"}},
		Profiles: []interpreter.Profile{
			{
				Card: interpreter.Card{
					Term:     term{Name: "ogre", Doc: "A large beast."},
					Settings: settings{{Attribute: "bulk", Value: "4"}},
				},
				Weapons: []interpreter.Card{
					{Term: term{Name: "club"}, Settings: settings{{Attribute: "reach", Value: "2in"}}},
				},
			},
		},
	}
	if got := rules.Vocabulary(); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
