package interpreter

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const (
	twoTargets = "play: shooting\nrange: 12in\nattackers: [{name: a, " + aTank + ", weapons: [" +
		"{rof: 2, anti_tank: 10, firepower: 3+}, {name: coax, vehicle_mg: true, rof: 3, anti_tank: 2, firepower: 6+}]}]\n" +
		"defenders: [{name: e, platoon: q, type: infantry}, {name: d, platoon: p, " + aTank + "}]\n"
	gunAssault = "play: assault\nrange: 1in\nattackers: [{name: a, type: gun, skill: veteran, " + aGun + "}]\n" +
		"defenders: [{name: d, " + aTank + "}, {name: e, type: infantry}]\n"
	airRaid  = "attackers: [fighter, infantry]\ndefenders: [tank]\n"
	invasion = "attackers: [{name: a, armies: 4}]\ndefenders: [{name: d, armies: 2}]\n"
)

// House rules from before players had choices play as they did under the usual tactics, and none is pinned.
func TestHouseRulesFromBeforeChoicesPlayAsTheyDid(t *testing.T) {
	const (
		unchanged = false
		mended    = true
	)
	releases := []*pastRelease{readRelease(t, "2"), readRelease(t, "3")}
	for _, test := range []struct {
		mended                bool
		edition, fight, house string
	}{
		// Measures that goals read.
		{unchanged, "fow-v3", twoTargets, "amend report { remove bailed }"},
		{unchanged, "fow-v3", twoTargets, "amend report { replace destroyed: any(defenders, .status == destroyed) }"},
		{unchanged, "fow-v4", twoTargets, "replace report { left: count team in defenders when in_play(team) }"},
		{unchanged, "fow-v4", tankDuel, "remove report"},
		{unchanged, "fow-v3", tankDuel, "amend report firefight { remove winner }"},
		{unchanged, "fow-v3", tankDuel, "amend report firefight { replace winner: decided() }"},
		{unchanged, "fow-v3", tankDuel, "amend report firefight { add attackers: 1 }"},
		{unchanged, "fow-v3", twoTargets, "remove firefight\nremove report firefight\nremove require firefight"},
		{unchanged, "fow-v3", twoTargets, "amend report { add damage: 1, add goal: 2, add win: 3 }"},
		{unchanged, "risk", invasion, "remove report battle"},
		{unchanged, "axis-allies", airRaid, "amend report battle { remove winner }"},

		// Words of the language.
		{unchanged, "fow-v3", twoTargets, "amend attributes team { add entry: int = 1 }\n" +
			"amend to_hit { add late: plus target.entry }"},
		{unchanged, "fow-v3", twoTargets, "enum entry { early, late }\nenum teams { few, many }\n" +
			"amend attributes team { add arrives: entry = late, add strength: teams = few }\n" +
			"amend to_hit { add late: plus 1 when target.arrives == late and target.strength == few }"},
		{unchanged, "fow-v3", twoTargets, "value as_usual(team) { standard: 1 }\nlet choose = 1\nlet usually = 2\n" +
			"value weighing() { a: usually when choose > 1, b: choose }\n" +
			"amend to_hit { add odd: plus as_usual(target) + weighing() }"},
		{unchanged, "risk", invasion, "let goals = 1\namend clash { replace attack: roll (goals + attacking) d6 }"},
		{mended, "fow-v3", twoTargets, "value goals() { standard: 1 }\namend to_hit { add odd: plus goals() }"},
		{unchanged, "fow-v3", twoTargets + "facts: {tactics: 1, goal: 1, choices: 1}\n",
			"amend attributes facts { add tactics: int, add goal: int, add choices: int }\n" +
				"amend to_hit { add odd: plus facts.tactics * facts.goal * facts.choices }"},

		// Names in the rules.
		{mended, "fow-v3", strings.Replace(twoTargets, "name: e,", "name: e, target: 2,", 1),
			"amend attributes team { add target: int = 0 }\namend to_hit { add small: plus target.target }"},
		{unchanged, "fow-v4", "play: shooting\nrange: 12in\nattackers: pak40\n" +
			"defenders: [{name: d, " + aTank + "}]\nplatoons: {defenders: {target: 1}}\n",
			"amend attributes platoon { add target: int = 0 }\namend to_hit { add small: plus target.platoon.target }"},
		{mended, "axis-allies", "attackers: [{profile: fighter, flak: 1}]\ndefenders: [{profile: tank, flak: 1}]\n",
			"amend attributes team { add flak: int = 0, add flies: bool = true }\namend fighter { add flies: false }"},
		{mended, "axis-allies", airRaid, "let retreat = 2\namend attributes facts { add retreated: local bool = false }\n" +
			"amend round { add withdraw: set facts.retreated = facts.rounds >= retreat }\n" +
			"amend battle { replace rounds: round() repeat until facts.retreated }"},
		{mended, "risk", invasion + "facts: {defender_looks: true}\n",
			"amend attributes facts { add defender_looks: bool = false }\n" +
				"amend round { add look: losses(1, 0) when facts.defender_looks and armies(attackers) > 0 }"},

		// Blocks that the choices call.
		{unchanged, "fow-v3", twoTargets, "replace value aim_point(weapon) { standard: first team in defenders }"},
		{unchanged, "fow-v4", twoTargets, "replace value ready(weapon) { standard: weapon.vehicle_mg }"},
		{unchanged, "fow-v4", gunAssault, "replace value fires_point_blank(hit) { standard: hit.by.type == gun }"},
		{mended, "fow-v3", twoTargets, "remove first_mg\namend fires_in_full { remove first_mg }"},
		{mended, "fow-v3", twoTargets, "amend fires_in_full { replace first_mg: true when first_mg(weapon) }\n" +
			"replace value first_mg(weapon) { standard: not has(main_weapon(weapon.team)) }"},
		{mended, "fow-v3", twoTargets, "amend ready { remove not_mg }\namend weapon_choice { remove machine_guns }"},
		{mended, "fow-v3", gunAssault,
			"amend fires_point_blank { remove declines }\namend attributes team { remove fights_as_infantry }"},

		// Lines whose form has changed.
		{unchanged, "fow-v3", gunAssault, "amend assault_order { replace soft_first: prefer hit.target.armoured }"},
		{unchanged, "fow-v3", gunAssault, "amend assault_order { move soft_first after weakest }"},
		{unchanged, "fow-v4", twoTargets, "amend shooting_order { replace marked: prefer hit.target.armoured }"},
		{unchanged, "risk", invasion, "amend round { replace clash: clash(1, 1) }"},
		{unchanged, "axis-allies", airRaid, "amend battle { replace rounds: round() repeat 2 times }"},
		{mended, "axis-allies", airRaid, "replace value victor() { standard: attackers }"},
		{mended, "axis-allies", airRaid, "replace attributes facts { rounds: local int = 0\n" +
			"hits_on_attackers: local int = 0 during round, hits_on_defenders: local int = 0 during round }"},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			stored := clubWith(test.edition, test.house, test.fight)
			after := stored.upgraded(t)
			if slices.ContainsFunc(after.paths(), isPinned) || maps.Equal(after, stored) == test.mended {
				t.Errorf("mended should be %v, and it became %v:\n%s", test.mended, after.paths(), after)
			}
			for _, release := range releases {
				release.mustAgree(t, stored, after)
			}
		})
	}
}

// The second release reads this too, but the third has the corrections.
func TestWhatOnlyChoicesBreakIsPinnedToTheThirdRelease(t *testing.T) {
	const house = "use \"fow-v3\"\namend fires_in_full { replace first_mg: true when first_mg(weapon.team) }\n" +
		"replace value first_mg(team) { standard: not has(main_weapon(team)) }\n"
	for rest, number := range map[string]string{
		"": "3",
		"amend to_shell { add few: plus 1 when guns_firing() < 4 }\n": "3",
		"amend take_turn { add again after shoot: shooting(side) }\n": "2",
		// Only the third reads this, so it lacks the newer steps on purpose.
		"amend loss { add never before standard: false when team.armoured }\n" +
			"replace take_turn { shoot: shooting(side) }\n": "3",
	} {
		after := disk{"house.rules": house + rest, "fight.yaml": "rules: house.rules\n" + twoTargets}.upgraded(t)
		if !strings.HasPrefix(after["house.rules"], `use "hulldown-release-`+number) {
			t.Errorf("it should be pinned to release %s, and became\n%s", number, after)
		}
	}
}

// oddsOf plays the one scenario of some files.
func (d disk) oddsOf(t *testing.T, options Options) *Odds {
	t.Helper()
	odds, err := d.fight(t).Odds(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

func (d disk) fight(t *testing.T) *Fight {
	t.Helper()
	scenarios, err := ReadScenarios("fight.yaml", []byte(d["fight.yaml"]))
	if err != nil {
		t.Fatal(err)
	}
	rules, err := d.loader().LoadFor(scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	fight, err := rules.SetUp(t.Context(), scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	return fight
}

func TestAfterAnUpgradeNobodyWinsByRetreating(t *testing.T) {
	for _, house := range []string{
		"replace value victor() { attack: attackers when units(attackers) > 0, defence: defenders }",
		"amend report battle { replace winner: units(attackers) > 0 ? attackers : defenders }",
	} {
		stored := disk{"house.rules": "use \"axis-allies\"\n" + house, "fight.yaml": "rules: house.rules\n" + airRaid}
		if goal := stored.upgraded(t).oddsOf(t, Options{}).Goal; goal.Mean.Minus(goal.Usual).Float != 0 {
			t.Errorf("under %s, best play gives %v and not %v", house, goal.Mean, goal.Usual)
		}
	}
}

// A block that is replaced whole no longer asks what was chosen.
func TestAChoiceThatAHouseRuleMakesIdleGainsNothing(t *testing.T) {
	const tankFirst = "replace value aim_point(weapon) { standard: first team in defenders when team.armoured }"
	infantryAlone := strings.Replace(twoTargets, ", {name: d, platoon: p, "+aTank+"}", "", 1)
	weakGun := strings.NewReplacer("anti_tank: 8", "anti_tank: 1", "type: gun", "type: gun, tank_assault: 4",
		", {name: e, type: infantry}", "").Replace(gunAssault)
	for _, test := range []struct{ fight, house, rule, untaken string }{
		{twoTargets, tankFirst, "pick_target.aims_at", "e"},
		{strings.Replace(infantryAlone, "rof: 3", "rof: 6", 1), "replace value ready(weapon) { standard: true }",
			"pick_weapons.fires", "machine"},
		{weakGun, "replace value fires_point_blank(hit) { standard: hit.by.type == gun }", "pick_blows.strikes", "infantry"},
	} {
		files := disk{"house.rules": "use \"fow-v3\"\n" + test.house, "fight.yaml": "rules: house.rules\n" + test.fight}
		best := files.oddsOf(t, Options{Advice: true}).Goal
		if best.Mean.Minus(best.Usual).Float != 0 || len(best.Attackers.Choices) > 0 {
			t.Errorf("under %s, best play is %+v", test.house, best)
		}
		ordered := files.oddsOf(t, Options{Trials: 100, Budget: 1e-9}).Goal
		if ordered.Tactics != StandingOrders {
			t.Fatalf("under %s, the tactics are %s", test.house, ordered.Tactics)
		}
		for _, counsel := range ordered.Attackers.Choices {
			first := someName.FindAllString(strings.Split(counsel.Thumb[0].Option, ",")[0], -1)
			if counsel.Rule == test.rule && slices.Contains(first, test.untaken) {
				t.Errorf("under %s, the orders are that %s %s", test.house, counsel.Chooser, counsel.Thumb[0].Option)
			}
		}
	}
}
