package interpreter_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

func fightFrom(t *testing.T, rules *interpreter.Ruleset, text string, assignments ...string) *interpreter.Fight {
	t.Helper()
	fight, err := rules.SetUp(t.Context(), scenarioFrom(t, text, assignments...))
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	return fight
}

func scenarioFrom(t *testing.T, text string, assignments ...string) *interpreter.Scenario {
	t.Helper()
	scenarios, err := interpreter.ReadScenarios("games/game.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	s := scenarios[len(scenarios)-1]
	for _, assignment := range assignments {
		if s, err = s.Set(assignment); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func rulesCalled(t *testing.T, name string) *interpreter.Ruleset {
	t.Helper()
	rules, err := interpreter.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func carried(t *testing.T, fight *interpreter.Fight, seed uint64) (*interpreter.Play, string) {
	t.Helper()
	play, err := fight.Play(t.Context(), interpreter.PlayOptions{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	text, err := fight.CarryForward(play, interpreter.SaveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return play, string(text)
}

func exactOdds(t *testing.T, fight *interpreter.Fight) *interpreter.Odds {
	t.Helper()
	odds, err := fight.Odds(t.Context(), interpreter.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

func meanCalled(odds *interpreter.Odds, name string) float64 {
	isMeant := func(d interpreter.Distribution) bool { return d.Name == name }
	return odds.Outcomes[slices.IndexFunc(odds.Outcomes, isMeant)].Mean.Float
}

func TestCarryingForwardWritesOnlyWhatHasChanged(t *testing.T) {
	const head = "# Ambush\nrules: fow-v3\nplay: shooting # for now\n"
	const defenders = "defenders: [{profile: stug, count: 2}] # the target\n"
	fight := fightFrom(t, rulesCalled(t, "fow-v3"), head+
		"attackers: [{name: gun, type: gun, weapons: [{anti_tank: 10, firepower: 3+, hits: 1}]}]\n"+defenders+
		"state: {stug-2: {status: bailed}, attackers: {pinned: no}}\ndice: [2, 6]\nexpect: {destroyed: 1}\n")
	_, got := carried(t, fight, 0)
	want := head + "attackers:\n  - {name: gun, type: gun, weapons: [{anti_tank: 10, firepower: 3+}]}\n" + defenders +
		"state:\n  stug-1: {status: destroyed}\n  stug-2: {status: bailed}\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAFightSavedPartWaySaysSoUntilItIsSavedAgain(t *testing.T) {
	rules := rulesCalled(t, "fow-v3")
	fight := fightFrom(t, rules, "play: shooting\nattackers: sherman\ndefenders: stug\n")
	ruling, err := fight.Referee(t.Context(), interpreter.Answers{}, interpreter.RefereeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	text, err := fight.CarryForward(ruling.Play, interpreter.SaveOptions{})
	if err != nil || !strings.HasPrefix(string(text), "# Saved part way") {
		t.Fatalf("got %v and\n%s", err, text)
	}
	if _, again := carried(t, fightFrom(t, rules, string(text)), 1); strings.Contains(again, "#") {
		t.Errorf("got\n%s", again)
	}
}

func TestALaterAssignmentOverridesTheStateEvenOnceSaved(t *testing.T) {
	s := scenarioFrom(t, "rules: fow-v3\nplay: shooting\nattackers: {profile: sherman, count: 2}\ndefenders: stug\n"+
		"state: {sherman: {status: bailed}}\n", "sherman-1.status=active")
	got, err := s.WithAnswers(interpreter.Answers{}, interpreter.SaveOptions{})
	const want = "state:\n  sherman-2: {status: bailed}\nset:\n  sherman-1.status: active\n"
	if err != nil || !strings.HasSuffix(string(got), want) {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestTeamsThatAreLostAlreadyAreNotAtStake(t *testing.T) {
	fight := fightFrom(t, rulesCalled(t, "fow-v3"), "play: firefight\nattackers: {profile: tiger, points: 1}\n"+
		"defenders: {profile: sherman, count: 4, points: 10}\n"+
		"state: {sherman-1: {status: destroyed}, sherman-2: {status: removed, fled: yes}}\n")
	if stake := exactOdds(t, fight).Defenders; stake.Points != 20 || stake.Lost.Float > 20 {
		t.Errorf("got %+v", stake)
	}
}

func TestPassengersStayWhereTheyGotOff(t *testing.T) {
	rules := rulesCalled(t, "fow-v3")
	fight := fightFrom(t, rules, `
play: firefight
facts: {turn_limit: 1}
attackers: {profile: sherman, at: [3, 20]}
defenders:
  - {profile: stug, at: [10, 4], facing: 33, passengers: [{name: riders, type: infantry, count: 2}]}
`)
	for seed := range uint64(10) {
		play, text := carried(t, fight, seed)
		next, _ := carried(t, fightFrom(t, rules, text), seed)
		for team, at := range play.Positions {
			if next.Positions[team] != at {
				t.Errorf("%s was at %v, and is at %v after\n%s", team, at, next.Positions[team], text)
			}
		}
	}
}

// After a first turn that is played and saved, the odds of the rest must average to those of the whole fight.
func TestCarryingForwardKeepsTheOddsOfTheWholeFight(t *testing.T) {
	const tanks = "play: firefight\ntactics: usual\nrange: 12in\n"
	tests := []struct{ name, rules, text string }{
		{"morale and points", "fow-v3", tanks + "attackers: {profile: sherman, count: 3, moved: yes, points: 5}\n" +
			"defenders: {profile: stug, count: 3, points: 7}\n"},
		{"passengers", "fow-v3", tanks + "attackers: {profile: sherman, count: 2}\n" +
			"defenders: {profile: stug, passengers: [{name: riders, type: infantry, count: 2}]}\n"},
		{"ready-made platoons", "fow-v4", tanks + "attackers: sherman_troop\ndefenders: {profile: tiger, count: 1}\n"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			rules := rulesCalled(t, test.rules)
			whole := exactOdds(t, fightFrom(t, rules, test.text, "turn_limit=3"))
			first := fightFrom(t, rules, test.text, "turn_limit=1")
			rests := map[string]*interpreter.Odds{}
			samples := map[string][]float64{}
			for seed := range uint64(400) {
				_, text := carried(t, first, seed)
				if rests[text] == nil {
					rests[text] = exactOdds(t, fightFrom(t, rules, text, "turn_limit=2"))
				}
				rest := rests[text]
				samples["lost"] = append(samples["lost"], meanCalled(rest, "lost"))
				samples["destroyed"] = append(samples["destroyed"], meanCalled(rest, "destroyed"))
				lostAlready := whole.Defenders.Points - rest.Defenders.Points
				samples["points"] = append(samples["points"], lostAlready+rest.Defenders.Lost.Float)
			}
			holdToMean(t, "lost", samples["lost"], meanCalled(whole, "lost"))
			holdToMean(t, "destroyed", samples["destroyed"], meanCalled(whole, "destroyed"))
			holdToMean(t, "points", samples["points"], whole.Defenders.Lost.Float)
		})
	}
}

func holdToMean(t *testing.T, name string, samples []float64, want float64) {
	t.Helper()
	n := float64(len(samples))
	var mean, squares float64
	for _, sample := range samples {
		mean += sample / n
		squares += sample * sample / n
	}
	if margin := 4*math.Sqrt(max(squares-mean*mean, 0)/n) + 1e-9; math.Abs(mean-want) > margin {
		t.Errorf("%s: the mean is %.4f ± %.4f, but the whole fight gives %.4f", name, mean, margin, want)
	}
}

func TestLikeTeamsInDifferentStatesAreStillCountedTogether(t *testing.T) {
	const text = "play: firefight\nrange: 12in\nfacts: {turn_limit: 2}\nattackers: {profile: sherman, count: 3}\n" +
		"defenders: {profile: stug, count: 2, passengers: [{name: riders, type: infantry}]}\n"
	rules := rulesCalled(t, "fow-v3")
	fight := fightFrom(t, rules, text+"state: {sherman-1: {status: destroyed}, sherman-2: {status: bailed},\n"+
		"  stug-1: {status: bailed}, riders-1: {mounted: no}}\n")
	mirrored := fightFrom(t, rules, text+"state: {sherman-3: {status: destroyed}, sherman-1: {status: bailed},\n"+
		"  stug-2: {status: bailed}, riders-2: {mounted: no}}\n")
	odds := exactOdds(t, fight)
	isTogether := func(d interpreter.Distribution) bool { return d.Name == "sherman.status" && d.Teams == 3 }
	if !slices.ContainsFunc(odds.Outcomes, isTogether) {
		t.Error("the Shermans are told apart")
	}
	want := meanCalled(odds, "destroyed")
	holdToMean(t, "mirrored", []float64{meanCalled(exactOdds(t, mirrored), "destroyed")}, want)

	var samples []float64
	for seed := range uint64(400) {
		play, saved := carried(t, fight, seed)
		isMeant := func(result interpreter.Result) bool { return result.Name == "destroyed" }
		destroyed, _ := strconv.ParseFloat(play.Outcomes[slices.IndexFunc(play.Outcomes, isMeant)].Value, 64)
		samples = append(samples, destroyed)
		if !strings.Contains(saved, "sherman-1: {status: destroyed") && !strings.Contains(saved, "sherman: {status: d") {
			t.Fatalf("the wreck has changed its name in\n%s", saved)
		}
	}
	holdToMean(t, "plays", samples, want)
}
