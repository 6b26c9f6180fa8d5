package interpreter

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
)

const oneEach = "play: main\nattackers: [{name: a}]\ndefenders: [{name: d}]"

// The manual's own example of why the order of like teams is a rule: the shot goes to the first of them.
const firstIsShot = `
enum health { fit, wounded, dead }
attributes team { health: state health = fit }
value first_alive() { standard: first team in defenders when team.health != dead }
table wound(team) {
  hurts: when team.health == fit -> set team.health = wounded
  kills: otherwise -> set team.health = dead
}
sequence twice { shots: wound(first_alive()) repeat 2 times }
sequence looped {
  never: nothing repeat until true
  shots: wound(first_alive()) repeat 2 times
}
report { dead: count team in defenders when team.health == dead }
`

func TestLikeTeamsAreListedByStateOnlyInAPlayWithALoop(t *testing.T) {
	wants := map[string]struct{ dead, fate string }{"twice": {"1", "d-1.health"}, "looped": {"0", "d.health"}}
	for play, want := range wants {
		fight := setUpText(t, firstIsShot, "play: "+play+"\nattackers: [{name: a}]\ndefenders: [{name: d, count: 2}]")
		for _, options := range []Options{{}, {Trials: 10}} {
			odds := oddsOf(t, fight, options)
			if dead := odds.named("dead").Values; len(dead) != 1 || dead[0].Value != want.dead {
				t.Errorf("%s, %+v: dead is %v", play, options, dead)
			}
			if !slices.ContainsFunc(odds.Outcomes, func(d Distribution) bool { return d.Name == want.fate }) {
				t.Errorf("%s, %+v: there is no %s", play, options, want.fate)
			}
		}
	}
}

// A die is rolled until it shows a 6, but a 1 jams it for good.
const jamming = `
enum end { rolling, done, jammed }
attributes facts { result: state end = rolling, rolls: local int = 0, jams: bool = false }
table try {
  die: roll d6
  stuck: when facts.result == jammed -> nothing
  jams:  when die == 1 and facts.jams -> set facts.result = jammed
  ends:  when die == 6 -> set facts.result = done, set facts.rolls += 1
  again: otherwise -> set facts.rolls += 1
}
sequence main { go: try() repeat until facts.result == done }
report { rolls: facts.rolls }
`

func TestACountWithNoBoundHasItsExactMean(t *testing.T) {
	rolls := oddsOf(t, setUpText(t, jamming, oneEach), Options{Fractions: true}).named("rolls")
	if !rolls.Partial || rolls.Mean.Exact.Cmp(big.NewRat(6, 1)) != 0 || rolls.Rest.Float != 1 {
		t.Errorf("got %+v", rolls)
	}
}

func TestAPlayThatMayNeverEndSaysSo(t *testing.T) {
	fight := setUpText(t, jamming, oneEach+"\nfacts: {jams: true}")
	odds := oddsOf(t, fight, Options{Fractions: true})
	half := big.NewRat(1, 2)
	ended := odds.named("facts.result").Values
	if odds.Endless.Exact.Cmp(half) != 0 || len(ended) != 1 || ended[0].Exact.Cmp(half) != 0 {
		t.Errorf("it is endless with the chance %v, and ends as %v", odds.Endless, ended)
	}
	tried := oddsOf(t, fight, Options{Trials: 2000})
	if tried.CutShort < 900 || tried.CutShort > 1100 || tried.Endless.Float != float64(tried.CutShort)/2000 {
		t.Errorf("%d trials were cut short, and the share is %v", tried.CutShort, tried.Endless)
	}
}

func TestASlowFightIsNotTakenForAStalemate(t *testing.T) {
	const rules = `
attributes facts { done: state bool = false }
table try {
  die: roll d1000
  ends:  when die == 1 -> set facts.done = true
  again: otherwise -> nothing
}
sequence main { go: try() repeat until facts.done }
`
	// 0.999 to the power of 5,000 is 0.67%, or 13 of these trials.
	if tried := oddsOf(t, setUpText(t, rules, oneEach), Options{Trials: 2000}); tried.CutShort < 3 || tried.CutShort > 30 {
		t.Errorf("%d trials were cut short", tried.CutShort)
	}
}

func TestALoopMayEndOnTheLastTurnThatIsAllowed(t *testing.T) {
	const rules = `
attributes facts { turns: local int = 0, length: int = 0 }
sequence turn { tick: set facts.turns += 1 }
sequence main { go: turn() repeat until facts.turns >= facts.length }
`
	for length, want := range map[int]int{5000: 0, 5001: 3} {
		fight := setUpText(t, rules, fmt.Sprintf("%s\nfacts: {length: %d}", oneEach, length))
		if got := oddsOf(t, fight, Options{Trials: 3}).CutShort; got != want {
			t.Errorf("%d of 3 trials of %d turns were cut short, not %d", got, length, want)
		}
	}
}

func TestACounterThatIsReadAndHasNoBoundIsPastTheBudget(t *testing.T) {
	rules := strings.Replace(jamming, "until facts.result == done", "until facts.rolls > 3 and facts.result == done", 1)
	fight := setUpText(t, rules, oneEach)
	_, err := fight.Odds(t.Context(), Options{Budget: 0.02})
	if overrun, is := errors.AsType[*BudgetError](err); !is || !strings.Contains(overrun.Error(), "too many states") {
		t.Errorf("got %v", err)
	}
}

func TestALoopTooLongForFloatsIsRefused(t *testing.T) {
	const rules = `
attributes facts { done: state bool = false }
table try {
  dice: roll 400 d6
  ends:  when all(dice, # == 6) -> set facts.done = true
  again: otherwise -> nothing
}
sequence main { go: try() repeat until facts.done }
`
	fight := setUpText(t, rules, oneEach)
	_, err := fight.Odds(t.Context(), Options{})
	if err == nil || !strings.Contains(err.Error(), "too small for floating point") {
		t.Errorf("got %v", err)
	}
	done := oddsOf(t, fight, Options{Fractions: true}).named("facts.done").Values
	if len(done) != 1 || done[0].Value != "true" {
		t.Errorf("in fractions it ends as %v", done)
	}
}

// Thirty teams may each raise the alarm, and then one is sure to call it off. Listing their fates would cost 2^30.
func TestASureChangeMayFollowUncertainOnesWithoutTyingTheTeams(t *testing.T) {
	const rules = `
attributes team { awake: state bool = false, officer: bool = false }
attributes facts { alarm: state bool = false, over: local bool = false }
table stir(team) {
  noise: roll 4+
  calm:  when team.officer -> set facts.alarm = false
  wakes: when noise -> set team.awake = true, set facts.alarm = true
  rest:  otherwise -> nothing
}
sequence night { watch: stir(team) for team in defenders, dawn: set facts.over = true }
sequence main { go: night() repeat until facts.over }`
	const sides = "play: main\nattackers: [{name: a}]\ndefenders: [{name: d, count: 30}, {name: o, officer: true}%s]"
	for last, want := range map[string]float64{"": 1, ", {name: late}": 0.5} {
		odds := oddsOf(t, setUpText(t, rules, fmt.Sprintf(sides, last)), Options{Budget: 0.01})
		quiet := odds.named("facts.alarm").Values[0]
		if quiet.Value != "false" || math.Abs(quiet.Float-want) > 1e-12 {
			t.Errorf("with %q, got %v, want false with a chance of %v", last, quiet, want)
		}
	}
}

// Sides of one size get equal offers from this order, though their targets differ.
func TestBothSidesTakeTheHitsOfOneAllocation(t *testing.T) {
	const rules = `
attributes team { dead: state bool = false }
table shot(team) {
  die: roll 4+
  lands:  when die -> score hit by team
  misses: otherwise -> nothing
}
order targets(hit) { alive: only not hit.target.dead }
sequence exchange {
  fire:  shot(team) for team in teams
  share: allocate by targets
  kill:  set hit.target.dead = true for hit in hits
}
sequence main { go: exchange() repeat until any(teams, .dead) }
report { dead: count team in teams when team.dead }`
	fight := setUpText(t, rules, oneEach)
	// Of the three ways in which some shot lands, one kills both teams.
	dead := oddsOf(t, fight, Options{Fractions: true}).named("dead")
	if dead.Mean.Exact.Cmp(big.NewRat(4, 3)) != 0 {
		t.Errorf("a mean of %v teams die, not 4/3", dead.Mean.Exact)
	}
	holdToOracle(t, fight, 100)
}

// In each game, the order would forbid a hit only where none is scored.
func TestAnOrderIsNotAskedAboutASourceWithNoHits(t *testing.T) {
	const common = `
attributes facts { nerve: state int = 0, turn: state int = 0 }
sequence round {
  test:  waver()
  fire:  score hit by team for team in attackers when facts.nerve == 0
  share: allocate by targets
  tick:  set facts.turn += 1
}
sequence main { go: round() repeat until facts.turn == 2 }
table waver {
  die: roll 4+
  holds:  when die -> set facts.nerve = facts.turn
  breaks: otherwise -> set facts.nerve = 2
}
`
	for name, condition := range map[string]string{
		"the order reads what decides the hits": "facts.nerve == 0",
		"the hits were uncertain only earlier":  "facts.turn == 0",
	} {
		t.Run(name, func(t *testing.T) {
			rules := common + "order targets(hit) { able: only " + condition + " }"
			fight := setUpText(t, rules, oneEach)
			if acted := oddsOf(t, fight, Options{TrackRules: true}).Acted; slices.Contains(acted, "targets.able") {
				t.Errorf("these rules acted: %v", acted)
			}
			holdToOracle(t, fight, 100)
		})
	}
}

// The hit marks a team, which then stands last. So the first team has no hit by the time of the next line.
func TestLikeTeamsChangePlacesBetweenTheLinesThatFollowAnAllocation(t *testing.T) {
	const rules = `
attributes team { marked: state bool = false, dead: state bool = false }
value lead(side) { standard: first team in side }
order targets(hit) { alive: only not hit.target.dead }
sequence volley {
  fire:  score hit by team for team in attackers
  share: allocate by targets
  mark:  set hit.target.marked = true for hit in hits
  kill:  set hit.target.dead = true for hit in hits when lead(defenders).latest_hits == 0
}
sequence main { go: volley() repeat until any(defenders, .marked) }
report { dead: count team in teams when team.dead }`
	fight := setUpText(t, rules, "play: main\nattackers: [{name: a}]\ndefenders: [{name: d, count: 2}]")
	if dead := oddsOf(t, fight, Options{}).named("dead").Mean.Float; dead != 1 {
		t.Errorf("a mean of %v teams die, not 1", dead)
	}
	holdToOracle(t, fight, 100)
}
