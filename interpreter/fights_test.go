package interpreter

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/internal/thorough"
)

func benchFight(t *testing.T, name string) *Fight {
	t.Helper()
	return fightsIn(t, "../testdata/bench/fights/"+name+".yaml")[0]
}

// Exact odds never fall back on trials, so a fight that outgrows the usual budget fails here.
func TestFightsOfSeveralPlatoonsAreWithinTheUsualBudget(t *testing.T) {
	names := []string{"firefight-two-platoons", "firefight-cold-war", "firefight-combined-arms", "bombardment-40"}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			fight := benchFight(t, name)
			// Their rows are long enough for a sampler to leave in pieces, as those of generated fights never are.
			for _, options := range []TestOptions{{}, {Trials: 2000}} {
				result, err := fight.Test(t.Context(), options)
				if err != nil {
					t.Fatal(err)
				}
				if result.Checks == 0 || len(result.Failures) > 0 {
					t.Errorf("%+v: of %d checks, these failed: %v", options, result.Checks, result.Failures)
				}
			}
		})
	}
}

func TestBestPlayForTwoPlatoonsASideIsWithinTheUsualBudget(t *testing.T) {
	thorough.Only(t)
	fight := changed(t, benchFight(t, "firefight-two-platoons"), "tactics=best")
	exact := oddsOf(t, fight, Options{}).Goal
	sampled := oddsOf(t, fight, Options{Trials: 2000}).Goal
	if sampled.Tactics != BestPlay || math.Abs(sampled.Mean.Float-exact.Mean.Float) > 0.04 {
		t.Errorf("trials by %s give %v, and exact odds %v", sampled.Tactics, sampled.Mean.Float, exact.Mean.Float)
	}
}

func TestAFightTooLargeForExactOddsIsStillPlayedCheckedAndSimulated(t *testing.T) {
	const scenario = `play: firefight
range: 16in
attackers: [{profile: sherman, count: 250}]
defenders: [{profile: panzer_iv, count: 250}]`
	fight := setUpText(t, `use "fow-v4"`, scenario)
	if len(mustPlay(t, fight, PlayOptions{Seed: 1}).Trace) == 0 {
		t.Error("the play has no story")
	}
	findings, err := fight.Check(t.Context())
	if err != nil || len(findings) != 1 || findings[0].Severity == grammar.Error {
		t.Errorf("the check gave %v and %v, and not just a note that it could not follow every play", findings, err)
	}
	_, err = fight.Odds(t.Context(), Options{Budget: 0.05})
	if _, is := errors.AsType[*BudgetError](err); !is {
		t.Errorf("exact odds gave %v", err)
	}
	odds := oddsOf(t, fight, Options{Trials: 100_000, Effort: time.Second / 10})
	if odds.Trials == 0 || odds.Trials > 1000 || odds.CutShort > 0 || odds.named("destroyed").Mean.Float < 1 {
		t.Errorf("%d trials, with %d cut short, destroyed %v", odds.Trials, odds.CutShort, odds.named("destroyed").Mean)
	}
}

// The first is sampled by rows, and the second team by team.
var sampledFights = []string{"firefight-two-platoons", "firefight-positions"}

func TestAnEffortStopsAtTheSameTrialOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, name := range sampledFights {
		fight := benchFight(t, name)
		options := Options{Trials: 100_000, Seed: 7, Effort: 50 * time.Millisecond, Joint: true}
		runtime.GOMAXPROCS(1)
		want := oddsOf(t, fight, options)
		if want.Trials == 0 || want.Trials >= options.Trials {
			t.Fatalf("%s: it stopped at %d trials", name, want.Trials)
		}
		runtime.GOMAXPROCS(5)
		if got := oddsOf(t, fight, options); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: five cores gave other odds than one, from %d trials and %d", name, got.Trials, want.Trials)
		}
		// A user who asks for the trials that were reported must get the same figures.
		options.Trials = want.Trials
		options.Effort = 0
		if !reflect.DeepEqual(oddsOf(t, fight, options), want) {
			t.Errorf("%s: %d trials give other odds with no effort", name, want.Trials)
		}
	}
}

func TestMoreEffortGivesMoreTrialsUpToThoseAskedFor(t *testing.T) {
	const asked = 333 // which is no round number
	for _, name := range sampledFights {
		fight := benchFight(t, name)
		least := oddsOf(t, fight, Options{Trials: asked, Effort: time.Nanosecond}).Trials
		most := oddsOf(t, fight, Options{Trials: asked, Effort: time.Hour}).Trials
		if least != 20 || most != asked {
			t.Errorf("%s: the least effort gave %d trials, and ample effort %d", name, least, most)
		}
	}
}

func TestAMarginStopsOnceEveryVerdictIsKnown(t *testing.T) {
	const rules = `
attributes facts { won: state bool = false }
table gamble {
  die:   roll d20
  wins:  when die <= %d -> set facts.won = true
  loses: otherwise -> nothing
}
sequence main { go: gamble() }
report main { %s }`
	const scenario = "play: main\nattackers: [{name: a}]\ndefenders: [{name: b}]\n"
	for _, test := range []struct {
		winning int
		measure string
		trials  int
	}{
		{20, "won: facts.won", 1000},
		{2, "won: facts.won", 5000},
		{10, "won: facts.won", 10_000},
		{20, "wins: facts.won ? 1 : 0", 10_000},
	} {
		fight := setUpText(t, fmt.Sprintf(rules, test.winning, test.measure), scenario)
		got := oddsOf(t, fight, Options{Trials: 20_000, Effort: time.Hour, Margin: 0.01})
		if got.Trials != test.trials || !reflect.DeepEqual(got, oddsOf(t, fight, Options{Trials: test.trials})) {
			t.Errorf("%+v: it stopped at %d trials, or gave other odds than so many do", test, got.Trials)
		}
		if asked := oddsOf(t, fight, Options{Trials: 20_000, Margin: 0.01}); asked.Trials != 20_000 {
			t.Errorf("%+v: with no effort it stopped at %d trials", test, asked.Trials)
		}
	}
}

// Each core's sampler meets other trials first, and so ends its legs in other places.
func TestTrialsByRowsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	fight := benchFight(t, "firefight-combined-arms")
	options := Options{Trials: 1000, Seed: 7, Joint: true}
	runtime.GOMAXPROCS(1)
	want := oddsOf(t, fight, options)
	runtime.GOMAXPROCS(3)
	if !reflect.DeepEqual(oddsOf(t, fight, options), want) {
		t.Error("three cores gave other odds than one")
	}
}
