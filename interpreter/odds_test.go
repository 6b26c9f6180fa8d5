package interpreter

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
)

const rattledByLosses = `use "fow-v3"
value friends_lost(team) {
  standard: count other in team.platoon.teams when other.status == destroyed
}
amend armour {
  add rattled: minus friends_lost(hit.target)
}
`

func volley(shooters, shots, tanks int, extra string) string {
	return fmt.Sprintf(`play: shooting
attackers:
  - {name: gun, type: gun, count: %d, weapons: [{name: gun, anti_tank: 10, firepower: 3+, rof: %d}]}
defenders:
  - {name: tank, type: tank, front: 6, side: 3, top: 1, skill: veteran, count: %d%s}
`, shooters, shots, tanks, extra)
}

func oddsOf(t *testing.T, f *Fight, options Options) *Odds {
	t.Helper()
	odds, err := f.Odds(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

func (o *Odds) named(name string) Distribution {
	return o.Outcomes[slices.IndexFunc(o.Outcomes, func(d Distribution) bool { return d.Name == name })]
}

// Each of these would cost 3^30 if the engine tied the tanks together, so a fraction of the budget proves that it
// does not.
func TestTeamsStayApartUnderHouseRules(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/apart.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range archive.Files {
		t.Run(rule.Name, func(t *testing.T) {
			fight := setUpText(t, "use \"fow-v3\"\n"+string(rule.Data),
				volley(20, 2, 30, ", passengers: [{name: riders, type: infantry}]"))
			if odds := oddsOf(t, fight, Options{Joint: true, Budget: 0.3}); math.Abs(odds.named("hits").Mean.Float-20) > 1e-9 {
				t.Errorf("40 shots at 4+ scored %v hits", odds.named("hits").Mean.Float)
			}
		})
	}
}

func TestBudgetNamesTheRuleAndCanBeRaised(t *testing.T) {
	for _, test := range []struct{ rules, scenario, want string }{
		{rattledByLosses, volley(5, 2, 6, ""), "the rule `friends_lost.standard` ties the teams together"},
		{
			"use \"fow-v3\"\namend armour {\n add ace: minus 1 when hit.by.name in [\"gun-2\", \"gun-4\", \"gun-6\"]\n}",
			volley(7, 2, 3, ""),
			"(?s)the rule `shooting.allocate` ties together 7 kinds of hit, in 2187 different pools" +
				".*the rule `armour.ace` tells",
		},
		{
			"use \"fow-v3\"\namend shot {\n replace misses: otherwise -> set weapon.team.status = bogged\n}",
			volley(14, 1, 1, ""),
			"the rule `shooting.allocate` ties the teams together",
		},
		{
			"use \"fow-v3\"\namend armour_save {\n replace save: roll 40d100 + armour\n}", volley(1, 1, 1, ""),
			"the rule `shooting.saves` can end in too many ways",
		},
	} {
		fight := setUpText(t, test.rules, test.scenario)
		_, err := fight.Odds(t.Context(), Options{Budget: 0.002})
		overrun, is := errors.AsType[*BudgetError](err)
		if !is || !regexp.MustCompile(test.want).MatchString(overrun.Error()) {
			t.Errorf("got %v, not %q", err, test.want)
		}
		oddsOf(t, fight, Options{})
	}
}

func TestForgettingCachesChangesNothing(t *testing.T) {
	fight := setUpText(t, `use "fow-v3"`, volley(60, 2, 60, ""))
	const justEnough = 0.024 // for the work, while the caches get less room than they would take
	if !reflect.DeepEqual(oddsOf(t, fight, Options{}).Outcomes, oddsOf(t, fight, Options{Budget: justEnough}).Outcomes) {
		t.Error("a small budget changed the odds")
	}
}

func TestManyDiceStaySound(t *testing.T) {
	fight := setUpText(t, `use "fow-v3"`, volley(3, 500, 2, ""))
	floats := oddsOf(t, fight, Options{})
	fractions := oddsOf(t, fight, Options{Fractions: true})
	if hits := floats.named("hits"); len(hits.Values) != 1501 || math.Abs(hits.Mean.Float-750) > 1e-9 {
		t.Errorf("1,500 dice gave %d numbers of hits, with a mean of %v", len(hits.Values), hits.Mean.Float)
	}
	for i, outcome := range floats.Outcomes {
		for j, got := range outcome.Values {
			want := fractions.Outcomes[i].Values[j].Float
			if got.Float <= 0 || got.Float == 1 && len(outcome.Values) > 1 || math.Abs(got.Float-want) > 1e-9*want+1e-300 {
				t.Errorf("%s is %s with the chance %v, not %v", outcome.Name, got.Value, got.Float, want)
			}
		}
	}
}

// Each result of the die has a body of its own in the script, so that players keep building and forgetting them.
const manyBodies = `
attributes team { wounds: state int = 0, marks: state int = 0 }
value lead() { standard: first team in attackers }
table pick(team) {
  die: roll d1000
  note: otherwise -> set team.wounds = die
}
table graze(team) {
  die: roll 6+
  yes: when die -> set team.marks += 1
  no: otherwise -> nothing
}
sequence blast(size: int) { all: graze(team) for team in defenders }
sequence main {
  pick: pick(lead())
  blast: blast(lead().wounds)
}
`

func TestSimulationIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, fight := range []*Fight{
		setUpText(t, rattledByLosses, volley(6, 2, 12, ", passengers: [{name: riders, type: infantry}]")),
		setUpText(t, manyBodies, "attackers: [{name: a}]\ndefenders: [{name: d, count: 200}]"),
	} {
		simulate := func(cores int, seed uint64) *Odds {
			runtime.GOMAXPROCS(cores)
			return oddsOf(t, fight, Options{Trials: 800, Seed: seed, Joint: true})
		}
		first := simulate(1, 7)
		if !reflect.DeepEqual(first, simulate(3, 7)) {
			t.Error("three cores gave other odds than one")
		}
		if reflect.DeepEqual(first.Outcomes, simulate(3, 8).Outcomes) {
			t.Error("the seed made no difference")
		}
	}
}

func TestIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	fight := setUpText(t, `use "fow-v3"`, volley(2, 2, 2, ""))
	truth := oddsOf(t, fight, Options{}).named("destroyed")
	const runs = 400
	var held [2]int
	for seed := range uint64(runs) {
		got := oddsOf(t, fight, Options{Trials: 600, Seed: seed}).named("destroyed")
		for i, pair := range [][2]Figure{{got.Mean, truth.Mean}, {got.Values[0].Figure, truth.Values[0].Figure}} {
			if pair[0].Low <= pair[1].Float && pair[1].Float <= pair[0].High {
				held[i]++
			}
		}
	}
	if slices.Min(held[:]) < 0.915*runs || slices.Max(held[:]) > 0.985*runs {
		t.Errorf("of %d intervals, %v held the mean and the chance", runs, held)
	}
}

func TestProgressRisesAndCancellingStops(t *testing.T) {
	fight := setUpText(t, rattledByLosses, volley(20, 2, 20, ""))
	for _, options := range []Options{{Budget: 1000}, {Trials: math.MaxInt}} {
		ctx, cancel := context.WithCancel(t.Context())
		var told []float64
		options.Progress = func(done float64) {
			told = append(told, done)
			if len(told) == 3 {
				cancel()
			}
		}
		if _, err := fight.Odds(ctx, options); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled run gave %v", err)
		}
		cancel()
		if !slices.IsSorted(told) || told[0] < 0 || told[2] <= told[0] || told[2] > 1 {
			t.Errorf("the progress went %v", told)
		}
	}
}

func TestAFightCanBeShared(t *testing.T) {
	fight := setUpText(t, `use "fow-v3"`, volley(4, 2, 3, ", passengers: [{name: riders, type: infantry}]"))
	answers := make([]*Odds, 4)
	var running sync.WaitGroup
	for i := range answers {
		running.Go(func() { answers[i], _ = fight.Odds(t.Context(), Options{Joint: true}) })
	}
	running.Wait()
	for _, odds := range answers {
		if odds == nil || !reflect.DeepEqual(odds, answers[0]) {
			t.Error("odds that were worked out together differ")
		}
	}
}

func TestWrongOptionsAreRefused(t *testing.T) {
	fight := setUpText(t, `use "fow-v3"`, volley(1, 1, 1, ""))
	for _, options := range []Options{{Trials: -1}, {Budget: -1}, {Budget: math.NaN()}, {Trials: 10, Fractions: true}} {
		if _, err := fight.Odds(t.Context(), options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

// Each shot looks at every target before its die is rolled. That must be done once, and not in every trial.
func TestATrialOfALargeVolleyStaysCheap(t *testing.T) {
	options := Options{Trials: 100, Effort: 2 * time.Second}
	odds, err := setUpInThirdEdition(t, volley(100, 2, 1000, "")).Odds(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if odds.Trials != options.Trials {
		t.Errorf("%v of work is only %d trials", options.Effort, odds.Trials)
	}
}
