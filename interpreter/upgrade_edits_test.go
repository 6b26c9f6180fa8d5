package interpreter

import (
	"slices"
	"strings"
	"testing"
)

// No correction bears on these fights, so a house rule must give just what it gave in the second release.
const (
	aGun    = "weapons: [{range: 32in, rof: 2, anti_tank: 8, firepower: 3+}]"
	aMortar = "{name: a, count: 3, type: gun, skill: veteran, " +
		"weapons: [{artillery: true, anti_tank: 2, firepower: 4+}]}"
	aTruck = "{name: d, type: transport}"

	tankDuel = "play: firefight\nrange: 12in\nattackers: [{name: a, " + aTank + ", moved: true, " + aGun + "}]\n" +
		"defenders: [{name: d, " + aTank + ", " + aGun + "}]\n"
	ambush = "play: firefight\nrange: 12in\nattackers: [{name: a, " + aTank + ", concealed: true, " +
		"gone_to_ground: true, " + aGun + "}]\ndefenders: [{name: d, " + aTank + ", " + aGun + "}]\n"
	shelling   = "play: bombardment\nrange: 30in\nattackers: [" + aMortar + "]\ndefenders: [" + aTruck + "]\n"
	twoShelled = "play: bombardment\nrange: 30in\nattackers: [" + aMortar + "]\n" +
		"defenders: [{name: d, type: infantry}, {name: e, type: infantry}]\n"
	tankCharge = "play: charge\nrange: 1in\nattackers: [{name: a, count: 2, " + aTank + "}]\n" +
		"defenders: [{name: d, type: gun, moved: true, " + aGun + "}]\n"
	footCharge = "play: charge\nrange: 1in\nattackers: [{name: a, count: 2, type: infantry}]\n" +
		"defenders: [{name: d, " + aTank + ", " + aGun + "}]\n"
	salvo = "attackers: [{name: a, weapons: [{name: gun, attacks: 2, skill: 3+, strength: 4, sustained_hits: 1}]}]\n" +
		"defenders: [{name: d, count: 2, toughness: 4, save: 4+}]\n"
)

func TestEditsOfRulesThatHaveChangedPlayAsTheyDid(t *testing.T) {
	const (
		mended = false
		pinned = true
		hurt   = ": bail_out(team) for team in attackers when in_play(team) }"
	)
	release := readRelease(t, "2")
	for _, test := range []struct {
		pinned                bool
		edition, fight, house string
	}{
		// Parameters.
		{mended, "fow-v3", shelling, "amend to_shell { add few: plus 1 when guns_firing() < 4 }"},
		{mended, "fow-v4", shelling, "replace value to_range_in() { skill: skill_test(lead_gun()) + 1 }"},
		{mended, "fow-v3", shelling, "replace table range_in { always: otherwise -> barrage(1) }"},
		{mended, "fow-v3", shelling, "replace guns_firing { standard: 6 }"},
		{mended, "fow-v3", shelling, "replace value to_shell(team, battery: int) { standard: 2 + battery }"},
		{mended, "fow-v3", strings.Replace(shelling, aMortar, aMortar+", {name: b, type: gun, platoon: idle}", 1),
			"replace sequence bombardment { fire: range_in() when has(lead_gun())\n" +
				"share: allocate by bombardment_order, saves: destroy(hit.target) for hit in hits }"},
		{mended, "fow-v3", tankCharge, "amend charge_stopped { replace vehicles: true when vehicles_stopped() >= 1 }"},
		{mended, "fow-v3", tankCharge, "replace value vehicles_stopped() { standard: count team in attackers }"},
		{mended, "fow-v3", footCharge, "replace value defended_by_tanks() { standard: all team in teams when false }"},
		{pinned, "fow-v3", shelling, "amend armour { add heavy: minus 1 when guns_firing() > 2 }"},
		{pinned, "fow-v3", shelling, "amend lead_gun { replace standard: first team in attackers }"},
		{pinned, "fow-v3", tankCharge, "replace value leading_infantry() { standard: first team in attackers }"},

		// Shells, which used to be shared out by an order.
		{mended, "fow-v3", twoShelled, "amend bombardment_order { add spare: only hit.target.name != \"e\" }"},
		{mended, "fow-v4", twoShelled, "amend bombardment_order { remove shelled }"},
		{mended, "fow-v3", twoShelled, "order last(hit) { e: only hit.target.name == \"e\" }\n" +
			"amend bombardment { replace allocate: allocate by last }"},
		{mended, "fow-v3", twoShelled, "amend barrage { add again: shell(team, 4+) for team in defenders }"},
		{mended, "fow-v3", twoShelled, "amend barrage { add miss: set team.shelled = false for team in defenders }"},
		{mended, "fow-v3", twoShelled, "amend barrage { add blast: destroy(team) for team in defenders when team.shelled }"},
		{mended, "fow-v3", twoShelled, "amend hits_on { add steady: minus 1 }"},

		// Attributes.
		{mended, "fow-v3", tankDuel, "amend attributes team { replace concealed: bool = true }"},
		{mended, "wh40k", salvo, "amend attributes weapon { replace sustained_hits: int = 2 }"},
		{pinned, "wh40k", salvo, "amend to_save { add hail: plus 1 when weapon.sustained_hits > 0 }"},
		{pinned, "fow-v3", tankCharge, "amend attributes facts { replace defending: local bool = false }"},

		// Retired lines.
		{mended, "fow-v3", tankDuel, "amend game_turn { add slip after heads_up" + hurt},
		{mended, "fow-v3", tankDuel, "amend take_turn { add slip before note" + hurt},
		{mended, "fow-v3", shelling, "amend bombardment { add slip after forget" + hurt},
		{mended, "fow-v3", tankDuel, "amend on_the_move { add steady before halted: false when team.armoured }"},
		{pinned, "fow-v3", tankDuel, "amend on_the_move { add still before standard: true when team.armoured }"},
		{pinned, "fow-v3", tankDuel, "amend take_turn { remove note }"},
		{pinned, "fow-v3", tankDuel + "expect: {acts: [take_turn.note]}\n", ""},
		{pinned, "fow-v3", tankCharge, "amend defensive_fire { add reply after end: shooting(attackers) }"},

		// Steps that other lines rely on.
		{mended, "fow-v4", ambush, "replace take_turn { shoot: shooting(side), start: starting_step(side) }"},
		{mended, "fow-v3", tankDuel, "amend game_turn { remove halt }"},
		{mended, "fow-v3", tankDuel, "replace sequence game_turn { reply: take_turn(defenders)\n" +
			"attack: take_turn(attackers) when not decided(), halt: set facts.first_turn = false }"},
		{mended, "fow-v3", tankCharge, "amend defensive_fire { remove repulse }"},
		{mended, "fow-v3", tankCharge, "replace sequence defensive_fire { begin: set facts.defending = true\n" +
			"shoot: shooting(defenders), end: set facts.defending = false }\n" +
			"amend vehicles_stopped { replace standard: 0 }"},
		{mended, "fow-v3", footCharge,
			"amend tank_terror { replace balks: otherwise -> set facts.beaten_back = true }"},
		{mended, "fow-v3", strings.ReplaceAll(tankDuel, aTank, aTank+", protected_ammo: true"),
			"amend remount { replace nerve: roll 5+ }"},
		{mended, "wh40k", salvo, "replace sequence shooting {\n" +
			"attacks: shot(weapon) for model in attackers for weapon in model.weapons }"},
		{pinned, "fow-v3", tankDuel, "amend take_turn { remove shoot, add volley before reload: shooting(side) }"},
		{pinned, "fow-v3", tankDuel, "amend take_turn { add again after shoot: shooting(side) }"},
		{pinned, "fow-v4", ambush, "replace take_turn { start: starting_step(side), volley: shooting(side) }"},
		{pinned, "fow-v3", tankDuel, "replace value on_the_move(team) { standard: team.moved }"},
		{pinned, "fow-v3", tankDuel, "amend starting_step { add halt: set facts.first_turn = false }"},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			stored := clubWith(test.edition, test.house, test.fight)
			after := stored.upgraded(t)
			if slices.ContainsFunc(after.paths(), isPinned) != test.pinned {
				t.Errorf("pinned should be %v:\n%s", test.pinned, after)
			}
			release.mustAgree(t, stored, after)
		})
	}
}

// A file that only today's release can read means what it says.
func TestAnUpgradeLeavesTodaysEditsAlone(t *testing.T) {
	stored := disk{"house.rules": `use "fow-v4"
replace sequence take_turn(side) { shoot: shooting(side) }
amend guns_firing { replace standard: count team in attackers when team.platoon.commander }
`}
	after := stored.upgraded(t)
	if after.String() != stored.String() {
		t.Errorf("it became\n%s", after)
	}
}

// clubWith gives the files of a club that plays one fight under one house rule.
func clubWith(edition, house, fight string) disk {
	return disk{
		"house.rules": `use "` + edition + "\"\n" + house + "\n",
		"fight.yaml":  "rules: house.rules\n" + fight,
	}
}

// mustAgree holds the odds of such a fight, once it is upgraded, to those that the release gave.
func (r *pastRelease) mustAgree(t *testing.T, stored, after disk) {
	t.Helper()
	then, err := oddsOfClub(t, r.beneath(stored))
	if len(then) == 0 {
		t.Fatalf("release %s could not play it: %v\n%s", r.number, err, stored)
	}
	now, err := oddsOfClub(t, after)
	if !now["fight.yaml"].agreesWith(then["fight.yaml"]) {
		t.Errorf("release %s gave\n%v\nand now there is\n%v\n%v\n%s", r.number, then, now, err, after)
	}
}
