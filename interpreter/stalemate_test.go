package interpreter

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/stalemate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func TestALoopThatIsProvedStuckNeverEnds(t *testing.T) {
	book := readPhrasebook(t, "testdata/stalemates.txtar")
	fights := thorough.Cases(t, 300)
	stuck := 0
	for seed := range uint64(fights) {
		random := rand.New(rand.NewPCG(seed, 1))
		rules := book.write("RULES", random)
		scenario := book.write("SCENARIO", random)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Logf("\n%s\n%s", rules, scenario)
			if playPastProof(t, setUpText(t, rules, scenario), random) {
				stuck++
			}
		})
	}
	if stuck < fights/5 || stuck > fights*4/5 {
		t.Errorf("%d of %d fights were proved stuck", stuck, fights)
	}
}

// playPastProof tries a proof at each of a play's first turns, and plays on whatever it says.
// It reports whether one held.
func playPastProof(t *testing.T, f *Fight, random *rand.Rand) (proved bool) {
	game := play.NewGame(t.Context(), f.board, func(_ *program.Line, sides int) int { return 1 + random.IntN(sides) })
	m := game.Machine
	m.KeepsRanks = true
	judge := stalemate.NewJudge(t.Context(), f.board)
	depth := 0 // of the loop that was proved stuck
	m.IsStuck = func(loop machine.Loop, turns int) bool {
		if proved && m.OpenLoops < depth {
			t.Fatal("an inner loop was proved stuck, and then ended")
		}
		if !proved && turns < 4 {
			judge.Hurry()
			proved = judge.IsStuck(loop, 2, game.State)
			depth = m.OpenLoops
		}
		return turns == 150
	}
	err := machine.Catch(func() { m.Run(f.board.Play) })
	if proved && !errors.Is(err, machine.ErrCutShort) {
		t.Errorf("the play was proved stuck, and then ended with %v", err)
	}
	return proved
}

func TestAFightThatEndsOnlyByTheOrderOfLikeTeamsIsNotStuck(t *testing.T) {
	const common = `
attributes team { marked: state bool = false }
attributes facts { won: state bool = false, firsts: local int = 0 during turn }
value head() { standard: first team in defenders when true }
sequence main { go: turn() repeat until facts.won }`
	for name, turn := range map[string]string{
		"a team that is hit comes first": `
order aim(hit) { rear: only hit.target != head() }
sequence turn {
  fire:  score hit by team for team in attackers
  share: allocate by aim
  win:   set facts.won = true for hit in hits when hit.target == head()
}`,
		"each team comes first in its turn": `
sequence step_back(team) {
  tally: set facts.firsts += 1 when team == head()
  mark:  set team.marked = true
}
sequence turn {
  file:  step_back(team) for team in defenders
  clear: set team.marked = false for team in defenders
  win:   set facts.won = true when facts.firsts == 2
}`,
	} {
		fight := setUpText(t, common+turn, "play: main\nattackers: [{name: a}]\ndefenders: [{name: d, count: 2}]")
		if playPastProof(t, fight, nil) || oddsOf(t, fight, Options{}).Endless.Float != 0 {
			t.Errorf("%s: the fight does not end", name)
		}
	}
}

func TestAFightThatOnlyAChoiceCanEndIsNotStuck(t *testing.T) {
	const rules = `
attributes facts { won: state bool = false }
table try {
  dares: choose from [true, false] by attackers usually false
  die:   roll d%d
  wins:  when dares and die == 1 -> set facts.won = true
  waits: otherwise -> nothing
}
sequence main { go: try() repeat until facts.won }
report main { won: facts.won }
goals main { win: won }`
	slow := setUpText(t, fmt.Sprintf(rules, 100), oneEach)
	if cut := oddsOf(t, slow, Options{Trials: 200}).CutShort; cut > 0 {
		t.Errorf("%d trials were cut short", cut)
	}
	for seed := range uint64(5) {
		if mustPlay(t, slow, PlayOptions{Seed: seed}).CutShort {
			t.Errorf("the play with the seed %d was cut short", seed)
		}
	}
	usual := setUpText(t, fmt.Sprintf(rules, 2), oneEach+"\ntactics: usual")
	late := append(slices.Repeat([]string{"usual"}, 40), "true")
	if mustPlay(t, usual, PlayOptions{Dice: []int{1}, Choices: late}).CutShort {
		t.Error("the play was cut short before its last choice")
	}
	if p := mustPlay(t, usual, PlayOptions{Explain: true}); !p.CutShort || len(p.Trace) > 50 {
		t.Errorf("the stalemate of the usual tactics took %d events", len(p.Trace))
	}
}

func TestATrialIsNotStuckBecauseOthersWereInTheSameState(t *testing.T) {
	const rules = `
attributes facts { won: state bool = false, struck: local bool = false during attempt }
table swing(needed: score) { r: roll needed, hits: when r -> set facts.struck = true, misses: otherwise -> nothing }
table wound { r: roll 4+, kills: when r -> set facts.won = true, no: otherwise -> nothing }
sequence attempt(needed: score) {
  swings: swing(needed) repeat until facts.struck
  wound:  wound()
}
sequence main {
  first:  attempt(4+)
  second: attempt(7+) when not facts.won
}`
	got := oddsOf(t, setUpText(t, rules, oneEach), Options{Trials: 10_000}).Endless
	if math.Abs(got.Float-0.5) > 0.02 {
		t.Errorf("the share of trials that were cut short is %v, want a half", got)
	}
}

func TestASlowLoopIsPlayedToTheLimitWithAnySeed(t *testing.T) {
	const rules = `
attributes facts { won: state bool = false }
table try { r: roll 30+ on 5d6, wins: when r -> set facts.won = true, fails: otherwise -> nothing }
sequence main { go: try() repeat until facts.won }`
	fight := setUpText(t, rules, oneEach)
	want := math.Pow(1-1.0/7776, MostTurns)
	for _, seed := range []uint64{2, 3} {
		got := oddsOf(t, fight, Options{Trials: 2000, Seed: seed}).Endless
		if math.Abs(got.Float-want) > 0.04 {
			t.Errorf("with the seed %d, the share of trials that were cut short is %v, want %v", seed, got, want)
		}
	}
}

func TestEverydayStalematesAreSeenEarly(t *testing.T) {
	const tanks = `
attackers: [{profile: sherman, count: 3, front: 20, concealed: true}]
defenders: [{profile: panzer_iv, count: 3, front: 20, concealed: true}]`
	const rifles = `
attackers: [{profile: rifle_team, count: 20}]
defenders: [{name: hulk, type: tank, skill: veteran, motivation: confident, front: 9, side: 8, top: 2, count: 5}]`
	for _, edition := range []string{"fow-v3", "fow-v4"} {
		ruleset, err := Loader{}.Load(edition)
		if err != nil {
			t.Fatal(err)
		}
		for scenario, want := range map[string]int{"60in" + tanks: 2, "20in" + tanks: 32, "6in" + rifles: 32} {
			scenarios, err := ReadScenarios("test.yaml", []byte("play: firefight\nrange: "+scenario))
			if err != nil {
				t.Fatal(err)
			}
			fight, err := ruleset.SetUp(t.Context(), scenarios[0])
			if err != nil {
				t.Fatal(err)
			}
			game := play.NewGame(t.Context(), fight.board, func(_ *program.Line, sides int) int { return sides })
			err = game.Play()
			isTurns := func(line *program.Line) bool { return line.Name == "turns" }
			measure := slices.IndexFunc(fight.board.Report, isTurns)
			turns := game.State[fight.board.Measures[measure]]
			if !errors.Is(err, machine.ErrCutShort) || turns != program.Value(want) {
				t.Errorf("%s, %s: got %v after %d turns", edition, scenario, err, turns)
			}
			odds, err := fight.Odds(t.Context(), Options{Trials: 5000, Effort: time.Second / 2})
			if err != nil {
				t.Fatal(err)
			}
			if odds.Trials != 5000 {
				t.Errorf("%s, %s: half a second of work is only %d trials", edition, scenario, odds.Trials)
			}
		}
	}
}
