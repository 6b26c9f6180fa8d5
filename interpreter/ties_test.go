package interpreter

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// Riders and positions tie the sides together, so that few of the pairs of their states can occur.
func TestASmallFightWithRidersAndPositionsIsExact(t *testing.T) {
	const scenario = `
play: firefight
tactics: usual
attackers: [{name: a, profile: tiger, count: 2, at: [[0, 2], [3, 2]], facing: 0}]
defenders:
  - {name: d, profile: t34_85, count: 2, at: [[0, 12], [3, 12]], facing: 180,
     passengers: [{name: r, profile: mg_team}]}`
	fight := setUpText(t, `use "fow-v4"`, scenario)
	wins := figuresOf(oddsOf(t, fight, Options{}))["winner=attackers"].Float
	// The figure is that of the second release, whose engine kept whole states.
	if want := 0.9645304823253426; math.Abs(wins-want) > 1e-9 {
		t.Errorf("the attackers win with the chance %v, not %v", wins, want)
	}
}

// Four tables in turn each go through a side's teams.
const fourStorms = `
attributes team { wounds: state int = 0 }
attributes facts { wind: state int = 0 }
table gust(team) {
  die: roll 3+
  hurts: when die -> set team.wounds = min(team.wounds + 1, 2)
  rest:  otherwise -> nothing
}
sequence blow(side, force: int) { all: gust(team) for team in side when facts.wind > 0 }
table storm(side) {
  die: roll d3
  rises: when die > 1 -> blow(side, die), set facts.wind = 2
  drops: otherwise -> blow(side, facts.wind) repeat 2 times
}
table shot(team) {
  die: roll 5+
  lands:  when die -> score hit by team
  misses: otherwise -> nothing
}
order targets(hit) { alive: only hit.target.wounds < 2 }
sequence day(side) {
  fire:  shot(team) for team in side when team.wounds < 2
  share: allocate by targets
  dawn:  storm(side)
  harm:  gust(hit.target) for hit in hits
  dusk:  storm(side)
}
sequence main {
  ours:   day(attackers)
  theirs: day(defenders)
}
report { dead: count team in teams when team.wounds == 2 }
`

func sidesOf(attackers, defenders int) string {
	const format = "play: main\nattackers: [{name: a, count: %d}]\ndefenders: [{name: d, count: %d}]"
	return fmt.Sprintf(format, attackers, defenders)
}

func TestWideTablesAreForkedOnlyWhereThatPays(t *testing.T) {
	t.Run("it pays", func(t *testing.T) {
		oddsOf(t, setUpText(t, fourStorms, sidesOf(2, 7)), Options{Budget: 0.3})
	})
	t.Run("a row needs its die to the end, and so ties the teams anyway", func(t *testing.T) {
		rules := strings.Replace(fourStorms, "facts.wind = 2", "facts.wind = min(die, 2)", 1)
		oddsOf(t, setUpText(t, rules, sidesOf(4, 4)), Options{Budget: 0.3})
	})
}

// Each question splits the play, and every case keeps a large factor of its own while it waits for the next.
const manyCases = `
attributes team { marked: state bool = false }
attributes facts { tally: state int = 0, score: state int = 0 }
table mark(team) {
  die: roll 4+
  marks: when die -> set team.marked = true, set facts.tally = (facts.tally + 1) % 3
  rest:  otherwise -> nothing
}
table toss {
  die: roll d3
  counts: otherwise -> set facts.score = facts.score * 3 + die, set facts.tally = (facts.tally + die) % 3
}
sequence stir { all: nothing for team in attackers }
sequence look {
  toss:  toss()
  stir:  stir() when facts.score % 3 == 0
  again: stir() when facts.score % 3 == 1
}
sequence main {
  mark: mark(team) for team in defenders
  a: look()
  b: look()
  c: look()
  d: look()
  e: look()
  f: look()
}
report { marked: count team in defenders when team.marked }
`

func TestCasesThatWaitAreCountedAgainstTheMemory(t *testing.T) {
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	fight := setUpText(t, manyCases, sidesOf(1, 11))
	const budget, allowed = 0.2, 36 << 20
	before := live()
	most := before
	next := 0.0
	look := func(done float64) {
		if done >= next {
			most = max(most, live())
			next = done + 0.2
		}
	}
	_, err := fight.Odds(t.Context(), Options{Budget: budget, Progress: look})
	if _, isOverrun := errors.AsType[*BudgetError](err); !isOverrun {
		t.Fatalf("got %v", err)
	}
	if most-before > 2*allowed {
		t.Errorf("it took %d MB of the %d allowed", (most-before)>>20, allowed>>20)
	}
}

// Every turn changes both sides at once, so no leg of it can be remembered for one side alone.
const tugOfWar = `
attributes team { gold: state int = 10, base: size = [1in, 1in] }
table bet {
  die: roll 4+
  wins:  when die -> pay(1)
  loses: otherwise -> pay(-1)
}
sequence pay(stake: int) {
  ours:   set team.gold += stake for team in attackers
  theirs: set team.gold -= stake for team in defenders
}
sequence main { go: bet() repeat until any(teams, .gold <= 0) }
`

// A fight with positions is always played team by team, so it shows which dice that way draws.
func TestASimulationGivesUpRowsThatDoNotPay(t *testing.T) {
	const placed = "play: main\nattackers: [{name: a, at: [0, 0]}]\ndefenders: [{name: d, at: [0, 9]}]"
	options := Options{Trials: 750, Seed: 1}
	want := figuresOf(oddsOf(t, setUpText(t, tugOfWar, placed), options))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		if got := figuresOf(oddsOf(t, setUpText(t, tugOfWar, oneEach), options)); !reflect.DeepEqual(got, want) {
			t.Errorf("%d cores give %v, not %v", cores, got, want)
		}
	}
}
