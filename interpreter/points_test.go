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

func rulesFrom(text string) (*Ruleset, error) {
	return Loader{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }}.Load("club.rules")
}

func pricedFight(t *testing.T, rules, scenario string) *Fight {
	t.Helper()
	ruleset, err := rulesFrom(rules)
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := ReadScenarios("fight.yaml", []byte(scenario))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := ruleset.SetUp(t.Context(), scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	return fight
}

const routs = `attributes team { points: int, gone: state bool = false }
attributes platoon { points: int }
table rout {
  die: roll 4+
  routs: when die -> flee()
  holds: otherwise -> nothing
}
sequence flee { all: set team.gone = true for team in defenders }
sequence test { once: rout() }
report { gone: count team in defenders when team.gone }
`

const lostIfGone = "loss(team) { standard: team.gone }\n"

func TestPointsLost(t *testing.T) {
	const v4 = `use "fow-v4"` + "\n"
	const flight = "play: firefight\nrange: 30in\nattackers: tiger_platoon\ndefenders: sherman_platoon"
	const gun = "play: shooting\nattackers: {name: gun, type: gun, at: [0, 4], " +
		"weapons: [{range: 8in, anti_tank: 20, firepower: 1+, hits: 1}]}\n"
	cases := []struct {
		name, rules, scenario string
		points                float64
		lost                  string
	}{
		{"a platoon that flees", v4, flight, 10, "10"},
		{"an amended loss", v4 + "amend loss { add never before standard: false when team in defenders }",
			flight, 10, "0"},
		{"a replaced loss", v4 + "replace loss { standard: team.mounted or team.status == bogged }", flight, 10, "0"},
		{"shares, and an old wreck", routs + lostIfGone, `attackers: {name: a}
defenders: [{name: b, count: 2, platoon: p}, {name: wreck, platoon: p, gone: true}, {name: c, points: 7}]
platoons: {p: {points: 10}}`, 7 + 20.0/3, "41/6"},
		{"twins of which a rule names one", routs + `loss(team) { standard: team.gone or team.name == "b-1" }`,
			"attackers: {name: a}\ndefenders: {name: b, count: 3, points: 5}", 10, "5"},
		{"a team that a house rule takes off", v4 + "sequence leave { all: set team.status = removed for team in teams }",
			strings.Replace(flight, "firefight", "leave", 1), 10, "0"},
		{"a transport taken off to make room", `use "fow-v3"`, gun + `terrain:
  - name: walls
    impassable: true
    outline: [[-8, 8], [-0.7, 8], [-0.7, 17.9], [0.7, 17.9], [0.7, 8], [8, 8], [8, 24], [-8, 24]]
defenders:
  - {profile: halftrack, points: 1, at: [0, 14], facing: 180,
     passengers: [{name: squad, type: infantry, points: 3, base: [1, 1]}]}
  - {profile: truck, points: 100, at: [0, 16.6], facing: 180}`, 104, "3"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			fight := pricedFight(t, c.rules, c.scenario)
			_, got := fight.Stakes(oddsOf(t, fight, Options{Fractions: true}))
			if math.Abs(got.Points-c.points) > 1e-9 || got.Lost.Exact.RatString() != c.lost {
				t.Errorf("the defenders lose %v of %v, want %s of %v", got.Lost.Exact, got.Points, c.lost, c.points)
			}
		})
	}
}

func TestPointsLostAgreeWithAMeasure(t *testing.T) {
	const rules = `use "fow-v3"
amend report { add cost: sum team.points for team in defenders when loss(team) }`
	const sides = `
range: 12in
attackers: {profile: sherman, count: 2}
defenders: {profile: halftrack, count: 2, points: 2, passengers: [{profile: mg_team, points: 5}]}`
	for _, play := range []string{"play: shooting", "play: firefight\nfacts: {turn_limit: 2}"} {
		fight := pricedFight(t, rules, play+sides)
		odds := oddsOf(t, fight, Options{Fractions: true})
		_, got := fight.Stakes(odds)
		want := odds.named("cost").Mean.Exact
		if got.Lost.Exact.Cmp(want) != 0 || want.Cmp(new(big.Rat)) == 0 {
			t.Errorf("%s: the defenders lose %v, want %v", play, got.Lost.Exact, want)
		}

		odds = oddsOf(t, fight, Options{Trials: 5000})
		_, got = fight.Stakes(odds)
		mean := odds.named("cost").Mean
		if math.Abs(got.Lost.Low-mean.Low) > 1e-4 || math.Abs(got.Lost.High-mean.High) > 1e-4 {
			t.Errorf("%s: the interval is %+v, want %+v", play, got.Lost, mean)
		}
	}
}

func TestNetPointsHaveTheIntervalOfAMeasure(t *testing.T) {
	const rules = `use "fow-v3"
amend report { add net: sum (team in defenders ? team.points : -team.points) for team in teams when loss(team) }`
	fight := pricedFight(t, rules, `play: firefight
range: 12in
attackers: {profile: sherman, count: 2, points: 4}
defenders: {profile: stug, count: 2, points: 8}`)
	odds := oddsOf(t, fight, Options{Trials: 5000})
	want := odds.named("net").Mean
	if math.Abs(odds.Net.Low-want.Low) > 1e-4 || math.Abs(odds.Net.High-want.High) > 1e-4 {
		t.Errorf("the interval is %+v, want %+v", odds.Net, want)
	}
}

func TestStakesAreThoseOfTheOdds(t *testing.T) {
	cheap := pricedFight(t, routs+lostIfGone, "attackers: {name: a}\ndefenders: {name: b, points: 2}")
	dear := pricedFight(t, routs+lostIfGone, "attackers: {name: a}\ndefenders: {name: b, points: 50}")
	_, got := cheap.Stakes(oddsOf(t, dear, Options{}))
	if got.Points != 50 || got.Lost.Float != 25 {
		t.Errorf("the defenders lose %v of %v, want 25 of 50", got.Lost.Float, got.Points)
	}
}

func TestPointsWithoutALossDrawAWarning(t *testing.T) {
	isNoLoss := func(d grammar.Diagnostic) bool { return d.Code == "no-loss" }
	const rules = routs + "enum fate { alive, destroyed }\namend attributes team { add fate: state fate = alive }"
	fight := pricedFight(t, rules, "attackers: {name: a}\ndefenders: {name: b, points: 5}")
	odds := oddsOf(t, fight, Options{})
	if _, stake := fight.Stakes(odds); stake.Points != 0 || !slices.ContainsFunc(odds.Warnings, isNoLoss) {
		t.Errorf("got %+v, with the warnings %v", stake, odds.Warnings)
	}
	fight = pricedFight(t, rules, "attackers: {name: a}\ndefenders: {name: b}")
	if slices.ContainsFunc(fight.Warnings(), isNoLoss) {
		t.Error("a fight with no points draws the warning")
	}
}

func TestLossIsStillAnOrdinaryName(t *testing.T) {
	for _, text := range []string{
		`use "fow-v3"
enum result {
  win
  loss
}
amend attributes team { add loss: result = loss }
value beaten(team) { loss: team.loss == loss }`,
		`use "fow-v3"
value doubled(loss: int) { standard: 2 *
  loss }`,
		routs + "let loss = 3\nreplace loss = 4",
		routs + "value loss(n: int) { standard: n }\namend loss { add more: plus 1 }\nreplace loss(n: int) { other: 2 }",
		routs + "sequence loss { loss: flee() }\nremove loss",
	} {
		ruleset, err := rulesFrom(text)
		if err != nil {
			t.Errorf("%s\n%v", text, err)
		} else if ruleset.program.Losses != nil && strings.HasPrefix(text, routs) {
			t.Errorf("this is taken for a loss:\n%s", text)
		}
	}
}

func TestFaultsOfALoss(t *testing.T) {
	for text, want := range map[string]string{
		"loss { standard: true }":                         "must be declared as `loss(team)`",
		"loss(platoon) { standard: true }":                "must be declared as `loss(team)`",
		"loss(team) { standard: team.points }":            "true or false",
		"loss(team) { }":                                  "has no line that gives an answer",
		"loss(team) { standard: true when team.gone }":    "no line of `loss` matches",
		lostIfGone + "loss(team) { standard: team.gone }": "already",
	} {
		var found grammar.Diagnostics
		ruleset, err := rulesFrom(routs + text)
		if err == nil {
			found, _ = ruleset.Check(t.Context())
			err = found.Err()
		}
		if !errors.As(err, &found) || !strings.Contains(found.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}
