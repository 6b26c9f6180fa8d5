package interpreter

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A largeFight is a scenario of any size. Each of its entries has the same count.
type largeFight struct{ name, rules, setting, attackers, defenders string }

const twoTurns = "play: firefight\nfacts: {turn_limit: 2}\nrange: 12in"

// asUsual is for a fight with a real choice, where the search for a plan would hide the work of the play.
const asUsual = "\ntactics: usual"

var largeFights = []largeFight{
	{"tanks", "fow-v4", twoTurns, "sherman", "panzer_iv"},
	{"third-edition", "fow-v3", twoTurns + asUsual, "sherman", "panzer_iv"},
	{"infantry", "fow-v4", twoTurns, "rifle_team", "mg_team"},
	{"precious", "fow-v4", twoTurns, "sherman", "tiger, precious: true"},
	{
		"carriers", "fow-v4", twoTurns + asUsual,
		"halftrack, passengers: [{profile: rifle_team, count: 2}]", "panzer_iv",
	},
	{"out-of-range", "fow-v4", "play: firefight\nrange: 100in", "sherman", "panzer_iv"},
	{"charge", "fow-v3", "play: charge" + asUsual, "sherman", "rifle_team"},
	{"axis-allies", "axis-allies", "play: battle" + asUsual, "tank", "infantry"},
}

// player gives a function that sets the fight up, sums it up and plays it once.
func (l largeFight) player(tb testing.TB, count int) func(context.Context) {
	tb.Helper()
	rules, err := Load(l.rules)
	if err != nil {
		tb.Fatal(err)
	}
	const format = "%s\nattackers: [{count: %d, profile: %s}]\ndefenders: [{count: %[2]d, profile: %[4]s}]"
	scenarios, err := ReadScenarios(l.name, fmt.Appendf(nil, format, l.setting, count, l.attackers, l.defenders))
	if err != nil {
		tb.Fatal(err)
	}
	return func(ctx context.Context) {
		fight, err := rules.SetUp(ctx, scenarios[0])
		if err != nil {
			tb.Fatal(err)
		}
		_ = fight.Warnings()
		if _, err := fight.Overview(ctx); err != nil {
			tb.Fatal(err)
		}
		if _, err := fight.Play(ctx, PlayOptions{Seed: 1}); err != nil {
			tb.Fatal(err)
		}
	}
}

// A stepCounter is a context that counts a machine's steps, since every tick asks it whether to go on.
type stepCounter struct {
	context.Context
	steps uint64
}

func (c *stepCounter) Err() error {
	c.steps += machine.StepsPerTick
	return nil
}

// work counts steps, and the bytes that are allocated. Those show the work that takes no step, such as sorting.
func (l largeFight) work(t *testing.T, count int) (steps, bytes uint64) {
	t.Helper()
	run := l.player(t, count)
	counter := &stepCounter{Context: t.Context()}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run(counter)
	runtime.ReadMemStats(&after)
	return counter.steps, after.TotalAlloc - before.TotalAlloc
}

func TestAPlayTakesWorkInStepWithItsTeams(t *testing.T) {
	for _, fight := range largeFights {
		t.Run(fight.name, func(t *testing.T) {
			steps, bytes := fight.work(t, 25)
			moreSteps, moreBytes := fight.work(t, 250)
			t.Logf("steps go from %d to %d, and bytes from %d to %d", steps, moreSteps, bytes, moreBytes)
			if moreSteps > 20*steps || moreBytes > 20*bytes {
				t.Error("ten times the teams take more than twenty times the work")
			}
		})
	}
}

func BenchmarkLargePlay(b *testing.B) {
	for _, fight := range largeFights {
		for _, count := range []int{25, 100, 250, 1000} {
			b.Run(fmt.Sprint(fight.name, "/", count), func(b *testing.B) {
				run := fight.player(b, count)
				for b.Loop() {
					run(b.Context())
				}
			})
		}
	}
}

// holdToFullLists checks a play against one that draws up every list afresh, and goes through all of it.
func holdToFullLists(t *testing.T, f *Fight, seed uint64) {
	t.Helper()
	newGame := func() *play.Game {
		random := rand.New(rand.NewPCG(seed, 3))
		return play.NewGame(t.Context(), f.board, func(_ *program.Line, sides int) int { return 1 + random.IntN(sides) })
	}
	got := newGame()
	stopped := got.Play()
	want := newGame()
	want.Machine.KeepsRanks = f.board.Looped
	want.WatchLoops()
	err := machine.Catch(func() {
		want.Machine.Run(f.board.Play)
		want.Machine.Measure()
	})
	if fmt.Sprint(stopped) != fmt.Sprint(err) {
		t.Errorf("seed %d: the play stops with %v, and not with %v", seed, stopped, err)
	}
	if !slices.Equal(got.State, want.State) || !slices.Equal(got.Machine.Acted, want.Machine.Acted) {
		t.Errorf("seed %d: the play ends in another way", seed)
	}
}

func TestKeptRostersChangeNoGeneratedPlay(t *testing.T) {
	for _, sort := range []string{"games", "house-rules", "loops", "platoons"} {
		book := readPhrasebook(t, "testdata/"+sort+".txtar")
		for seed := range uint64(thorough.Cases(t, 100)) {
			random := rand.New(rand.NewPCG(seed, 3))
			rules := book.write("RULES", random)
			scenario := book.write("SCENARIO", random)
			t.Run(fmt.Sprint(sort, seed), func(t *testing.T) {
				t.Logf("\n%s\n%s", rules, scenario)
				holdToFullLists(t, setUpText(t, rules, scenario), seed)
			})
		}
	}
}

func TestRulesCanStillTellTwinsApart(t *testing.T) {
	const rules = `
attributes team { marks: state int = 0 }
value leader(side) { standard: first team in side }
value second() { standard: first team in defenders when team != leader(defenders) }
value is_last(team) { standard: team.name == "d-3" }
value last() { standard: first team in defenders when is_last(team) }
value marked() { standard: first team in defenders when team.marks > 0 }
order by_shooter(hit) { own: only (hit.by == leader(attackers)) == (hit.target == leader(defenders)) }
sequence volley {
  fire:  score hit by team for team in attackers
  deal:  allocate by by_shooter
  marks: set hit.target.marks += 1 for hit in hits
}
sequence main { step: %s }
`
	for _, step := range []string{
		"set second().marks = 1",
		"set last().marks = 1",
		"set second().marks = 1 when any(defenders, # != leader(defenders))",
		"set second().marks = 1 when any(defenders, is_last(#))",
		`set second().marks = 1 when any(defenders, .name == "d-3")`,
		"set team.marks += 1 for team in defenders when team == second() or has(marked())",
		"volley()",
	} {
		t.Run(step, func(t *testing.T) {
			holdToFullLists(t, setUpText(t, fmt.Sprintf(rules, step), armies(3, 3)), 1)
		})
	}
}
