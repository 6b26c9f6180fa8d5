package interpreter_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

// probe plays for the ratings of the first attacker, as the fourth edition's rules see them.
const probe = `
use "fow-v4"

value probed { standard: first team in attackers }

sequence probe { rest: nothing }

report probe {
  armour:     probed().front * 100 + probed().side * 10 + probed().top
  hit_on:     probed().hit_on
  skill:      skill_test(probed())
  veteran:    probed().skill == veteran
  motivation: motivation_test(probed())
  remount:    probed().remount
  rof:        sum weapon.rof * 10 + weapon.moving_rof for weapon in probed().weapons
  artillery:  any(probed().weapons, .artillery)
}

weapon cannon { rof: 3/2 }

profile plain {
  type: tank, armour: 1/1/1, hit_on: 6+, remount: 6+
  gun: cannon
}
`

func loadFiles(files map[string]string, names ...string) (*interpreter.Ruleset, error) {
	loader := interpreter.Loader{ReadFile: func(path string) ([]byte, error) {
		for name, text := range files {
			if strings.HasSuffix(path, name) {
				return []byte(text), nil
			}
		}
		return nil, fs.ErrNotExist
	}}
	return loader.Load(names...)
}

// checkProbe holds a team to some of the probe's measures, given as "name=value".
func checkProbe(t *testing.T, rules *interpreter.Ruleset, team, want string) {
	t.Helper()
	text := "play: probe\ndefenders: truck\nattackers: " + team
	scenarios, err := interpreter.ReadScenarios("probe.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := rules.SetUp(t.Context(), scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	odds, err := fight.Odds(t.Context(), interpreter.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, outcome := range odds.Outcomes {
		got = append(got, outcome.Name+"="+outcome.Values[0].Value)
	}
	for wanted := range strings.FieldsSeq(want) {
		if !slices.Contains(got, wanted) {
			t.Errorf("%s: want %s among %v", team, wanted, got[:8])
		}
	}
}

// Each rating is typed over an earlier one, and must come out the same wherever the two are typed.
func TestRatingsAreTypedAlikeEverywhere(t *testing.T) {
	for _, test := range []struct{ key, earlier, typed, want string }{
		{"armour", "2/2/2", "7/4/1", "armour=741"},
		{"armour", "2/2/2", "7 / 4 /1", "armour=741"},
		{"front", "2/2/2", "7", "armour=722"},
		{"front", "2", "7/4/1", "armour=741"},
		{"hit_on", "2+", "Careful 4+", "hit_on=4+"},
		{"hit_on", "2+", "AGGRESSIVE", "hit_on=3+"},
		{"hit_on", "3+", "reckless  2 +", "hit_on=2+"},
		{"hit_on", "3+", "4+ Careful", "hit_on=4+"},
		{"hit_on", "3+", "Careful (4+)", "hit_on=4+"},
		{"remount", "2+", "Confident 4+", "remount=4+ motivation=4+"},
		{"skill", "trained", "3+", "skill=3+ veteran=false"},
		{"skill", "veteran", "4+", "skill=4+ veteran=true"},
		{"skill", "5+", "Veteran 3+", "skill=3+ veteran=true"},
		{"skill", "3+", "Green", "skill=5+"},
		{"motivation", "Confident 4+", "fearless", "motivation=3+"},
		{"motivation", "2+", "Reluctant", "motivation=5+"},
		{"motivation", "fearless", "Confident 4+", "motivation=4+"},
		{"rof", "ARTILLERY", "2/1", "rof=21 artillery=false"},
		{"rof", "Salvo", "1", "rof=12 artillery=false"},
		{"rof", "2/1", "artillery", "artillery=true"},
		{"rof", "2/1", "4", "rof=41"},
		{"rof", "2/1", "1/-", "rof=10"},
		{"rof", "2/1", "1 / —", "rof=10"},
		{"moving_rof", "1", "–", "rof=30"},
	} {
		t.Run(test.key+" "+test.typed, func(t *testing.T) {
			earlier := test.key + ": " + test.earlier
			typed := test.key + ": " + test.typed
			shared := ""
			inRules := "%s"
			inScenario := "%s"
			if strings.HasSuffix(test.key, "rof") {
				shared = fmt.Sprintf("weapon old like cannon { %s }\nweapon new like old {\n%s\n}", earlier, typed)
				inRules = "gun: weapon { %s }"
				inScenario = "weapons: [{name: gun, %s}]"
			}
			text := probe + shared + fmt.Sprintf(`
				profile parent like plain { `+inRules+` }
				profile child like parent {
				  `+inRules+`
				  type: tank
				}`, earlier, typed)
			teams := []string{
				"child",
				fmt.Sprintf("{profile: parent, "+inScenario+"}", typed),
				fmt.Sprintf("{profile: plain, "+inScenario+"}\nset: {attackers.%s}", earlier, typed),
			}
			if shared == "" {
				text += "\nplatoon troop { tanks: 1 parent { " + typed + " } }"
				teams = append(teams, "troop")
			} else {
				teams = append(teams, "{profile: plain, weapons: [new]}")
			}
			rules := loadText(t, text)
			for _, team := range teams {
				checkProbe(t, rules, team, test.want)
			}
		})
	}
}

func TestReplacingRatingsUnderOtherKeys(t *testing.T) {
	files := map[string]string{"probe.rules": probe}
	for name, text := range map[string]string{
		"whole":  "amend plain { replace front: 8 }",
		"flank":  "amend plain { replace side: 5 }",
		"joined": "amend plain { replace armour: 7/4/1 }",
		"agreed": "amend plain { replace armour: 8/4/1 }",
		"parted": "profile tank like plain { front: 2, side: 2, top: 2 }\namend tank { replace armour: 7/4/1 }",
		"child":  "profile tank like plain {}\namend tank { replace top: 2 }",
		"again":  "amend plain { replace front: 8 }\namend plain { replace armour: 7/4/1 }\namend plain { replace top: 2 }",
		"named":  "let thick = 9\namend plain { replace armour: thick/4/1 }",
		"twice":  "amend plain { replace front: 8, replace armour: 7/4/1 }",
	} {
		files[name+".rules"] = "use \"probe.rules\"\n" + text
	}
	files["settled.rules"] = "use \"whole.rules\"\nuse \"joined.rules\"\namend plain { replace front: 9 }"
	for _, test := range []struct{ files, team, want string }{
		{"whole", "plain", "armour=811"},
		{"whole flank", "plain", "armour=851"},
		{"parted", "tank", "armour=741"},
		{"child", "tank", "armour=112"},
		{"again", "plain", "armour=742"},
		{"named", "plain", "armour=941"},
		{"whole agreed", "plain", "armour=841"},
		{"settled", "plain", "armour=941"},
		{"whole joined", "", "[clash]"},
		{"joined whole", "", "[clash]"},
		{"twice", "", "[repeated-key]"},
	} {
		rules, err := loadFiles(files, strings.Fields(strings.ReplaceAll(test.files+" ", " ", ".rules "))...)
		if err == nil && test.team != "" {
			checkProbe(t, rules, test.team, test.want)
		} else if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", test.files, err, test.want)
		}
	}
}

func TestBuiltInWordsGoWithTheirAttribute(t *testing.T) {
	loadText(t, `
use "fow-v4"
amend attributes weapon { add hit_on: bool = false }
amend notation motivation_score { add heroic: 2+ }
remove notation skill_score
profile hero like sherman { hit_on: Careful, rally: Heroic 2+, main_gun: weapon { hit_on: true } }
`)
}
