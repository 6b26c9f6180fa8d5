package interpreter

import (
	"regexp"
	"strings"
	"testing"
)

// A gamble is usually declined, and best play takes it.
const gamble = `
attributes team { luck: int, score: state int = 0 }
table gamble(team) {
  bets: choose from [false, true] by attackers usually false
  die:  roll d6

  wins:  when bets and die <= team.luck -> set team.score = 1
  other: otherwise -> nothing
}
sequence game { bet: gamble(team) for team in attackers }
report { won: sum team.score for team in attackers }
goals { win: won }
`

const (
	gambleHeading = "rules: gamble.rules\nplay: game\n"
	gamblers      = "attackers: {name: a, luck: 3}\ndefenders: {name: d}\n"
	luckless      = "attackers: {name: a}\ndefenders: {name: d}\n"
	neverWins     = "expect: {won: 0}\n"
)

// In each file, what the upgrade is to add stands between « and ».
func TestAnUpgradeAddsTheUsualTacticsWhereTheyAreNeeded(t *testing.T) {
	const (
		needy = gambleHeading + gamblers + "«tactics: usual\n»" + neverWins
		keys  = `"rules":"gamble.rules","play":"game","attackers":{"name":"a","luck":3},"defenders":{"name":"d"},`
	)
	for name, file := range map[string]string{
		"fails":    needy,
		"comments": "# Ours.\n" + gambleHeading + gamblers + "\n«tactics: usual\n»# Never.\n# Ever.\nexpect:\n  won: 0 # So.",
		"first":    "# Ours.\n«tactics: usual\n»" + neverWins + gambleHeading + gamblers,
		"indented": "  rules: gamble.rules\n  play: game\n  attackers: {name: a, luck: 3}\n  defenders: {name: d}\n" +
			"«  tactics: usual\n»  " + neverWins,
		"several": needy + "---\n" + gambleHeading + gamblers + "--- # Third.\n" + needy,
		"CRLF":    strings.ReplaceAll(needy, "\n", "\r\n"),
		"flow": "{rules: gamble.rules, play: game, attackers: {name: a, luck: 3}, defenders: {name: d}, " +
			"«tactics: usual, »expect: {won: 0}}\n",
		"JSON":       "{\n\t" + keys + "\n«\t\"tactics\": \"usual\",\n»\t\"expect\": {\"won\": 0}\n}\n",
		"tight JSON": "{" + keys + `«"tactics":"usual",»"expect":{"won":0}}`,
		"no rules":   "play: game\n" + gamblers + "«tactics: usual\n»" + neverWins,
		"a rule":     gambleHeading + gamblers + "«tactics: usual\n»expect: {never_acts: [gamble.wins]}\n",

		"stops":             gambleHeading + "«tactics: usual\n»" + luckless,
		"stops its test":    gambleHeading + luckless + "«tactics: usual\n»" + neverWins,
		"stops, and failed": gambleHeading + luckless + "«tactics: usual\n»expect: {won: 1}\n",

		"expects nothing": gambleHeading + gamblers,
		"passes":          gambleHeading + gamblers + "expect: {won: {0: at least 50%}}\n",
		"always failed":   gambleHeading + gamblers + "expect: {won: 1}\n",
		"tactics":         gambleHeading + gamblers + "tactics: {defenders: usual}\n" + neverWins,
		"goal":            gambleHeading + gamblers + "goal: win\n" + neverWins,
		"choices":         gambleHeading + gamblers + "choices: [true]\n" + neverWins,
		"dice":            gambleHeading + gamblers + "dice: []\nexpect: {won: 1}\n",
		"expects a goal":  gambleHeading + gamblers + "expect: {goal: 0}\n",
	} {
		t.Run(name, func(t *testing.T) {
			stored := disk{"gamble.rules": gamble, "fight.yaml": markedAddition.ReplaceAllString(file, "")}
			want := strings.NewReplacer("«", "", "»", "").Replace(file)
			if got := stored.upgraded(t)["fight.yaml"]; got != want {
				t.Errorf("it became\n%s\nand not\n%s", got, want)
			}
		})
	}
}

var markedAddition = regexp.MustCompile(`«[^»]*»`)

func TestAnUpgradeAddsTheUsualTacticsAfterItsOtherSteps(t *testing.T) {
	const fight = "rules: house.rules\nattackers: [{profile: anti_aircraft}]\ndefenders: [tank]\n"
	stored := disk{
		"house.rules": "use \"axis-allies\"\nprofile anti_aircraft { attack: 1, defence: 1, points: 20 }\n" +
			"amend report battle { remove winner }\n",
		"fight.yaml": fight + "expect: {attackers_left: {0: 6/7}}\n",
	}
	after := stored.upgraded(t)
	if !strings.Contains(after["fight.yaml"], "own_anti_aircraft}]\ndefenders: [tank]\ntactics: usual\n") {
		t.Errorf("it became\n%s", after)
	}
}

func TestAFailedTestSaysIfTheUsualTacticsWouldPass(t *testing.T) {
	hinted := map[string]bool{neverWins: true, "expect: {won: 1}\n": false, "tactics: best\n" + neverWins: false}
	for rest, isHinted := range hinted {
		fight := disk{"gamble.rules": gamble, "fight.yaml": gambleHeading + gamblers + rest}.fight(t)
		result, err := fight.Test(t.Context(), TestOptions{})
		if err != nil || len(result.Failures) != 1 {
			t.Fatalf("with %q the test gives %v, %v", rest, result, err)
		}
		if hint := result.Failures[0].Hint; strings.Contains(hint, "tactics: usual") != isHinted {
			t.Errorf("with %q the hint is %q", rest, hint)
		}
	}
}
