package interpreter

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// eachGameOfChoices runs a test on some generated games, and checks that enough of them told it something.
func eachGameOfChoices(t *testing.T, all int, stream uint64, test func(t *testing.T, f *Fight) (tested bool)) {
	t.Parallel()
	book := readPhrasebook(t, "testdata/choices.txtar")
	games := thorough.Cases(t, all)
	tested := 0
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, stream))
		rules := book.write("RULES", random)
		scenario := book.write("SCENARIO", random)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Logf("\n%s\n%s", rules, scenario)
			if test(t, setUpText(t, rules, scenario)) {
				tested++
			}
		})
	}
	t.Logf("%d games were tested", tested)
	if tested < games/5 {
		t.Error("too many of the games had no choice, or were too long to enumerate")
	}
}

func TestBestPlayMatchesEveryPlayOfGeneratedGames(t *testing.T) {
	eachGameOfChoices(t, 400, 1, func(t *testing.T, f *Fight) bool { return holdToOracle(t, f, 1500) })
}

// withEveryChoice gives the fight that a play goes by once some of its choices have been given.
func withEveryChoice(f *Fight) *Fight {
	open := new(*f)
	open.board = new(*f.board)
	open.board.KeepsEveryChoice = true
	open.planner = open.newPlanner(open.board)
	return open
}

func TestBestPlayIsKnownAfterOptionsThatAreNotWeighed(t *testing.T) {
	eachGameOfChoices(t, 100, 2, func(t *testing.T, f *Fight) bool {
		want := enumerate(t.Context(), withEveryChoice(f), 2000)
		if want.tooMany || !want.chooses {
			return false
		}
		if want.refusal != nil || len(want.faults) > 0 {
			t.Fatal(want.refusal, want.faults)
		}
		holdStrategy(t, want, f.board.Goal)
		return true
	})
}

// smallOdds gives nil for a game that would take long.
func smallOdds(t *testing.T, f *Fight, options Options) *Odds {
	t.Helper()
	options.Budget = 0.02
	odds, err := f.Odds(t.Context(), options)
	if _, isLarge := errors.AsType[*BudgetError](err); err != nil && !isLarge {
		t.Fatal(err)
	}
	return odds
}

// changed sets a fight up again with an assignment such as `range=8in`.
func changed(t *testing.T, f *Fight, assignment string) *Fight {
	t.Helper()
	fight, err := f.ruleset.SetUp(t.Context(), withAssignments(t, f.scenario, "# --set "+assignment))
	if err != nil {
		t.Fatal(err)
	}
	return fight
}

func TestBestPlayIsNeverWorseForASideThanItsUsualTactics(t *testing.T) {
	eachGameOfChoices(t, 200, 3, func(t *testing.T, f *Fight) bool {
		goals := map[string]*Goal{}
		for _, tactics := range []string{"best best", "best usual", "usual best", "usual usual"} {
			ours, theirs, _ := strings.Cut(tactics, " ")
			fight := changed(t, f, fmt.Sprintf("tactics={attackers: %s, defenders: %s}", ours, theirs))
			odds := smallOdds(t, fight, Options{Advice: true})
			if odds == nil {
				return false
			}
			goals[tactics] = odds.Goal
		}
		for tactics, goal := range goals {
			if math.Abs(goal.Usual.Float-goals["usual usual"].Mean.Float) > 1e-10 {
				t.Errorf("%s: the usual tactics give %v, not %v", tactics, goal.Usual, goals["usual usual"].Mean)
			}
			ours, theirs, _ := strings.Cut(tactics, " ")
			if goal.Mean.Float > goals["best "+theirs].Mean.Float+1e-10 {
				t.Errorf("%s: the attackers do better than by best play", tactics)
			}
			if goal.Mean.Float < goals[ours+" best"].Mean.Float-1e-10 {
				t.Errorf("%s: the defenders do better than by best play", tactics)
			}
		}
		return goals["best usual"].Mean != goals["usual best"].Mean
	})
}

func TestManyPlaysGiveTheMeanOfBestPlay(t *testing.T) {
	const plays = 100
	eachGameOfChoices(t, 100, 4, func(t *testing.T, f *Fight) bool {
		odds := smallOdds(t, f, Options{})
		if odds == nil || odds.Endless.Float > 0 {
			return false
		}
		scorer := f.newScorer(t.Context())
		var sum, squares float64
		for seed := range uint64(plays) {
			miss := scorer.Float(mustPlay(t, f, PlayOptions{Seed: seed}).state) - odds.Goal.Mean.Float
			sum += miss
			squares += miss * miss
		}
		if math.Abs(sum) > 4*math.Sqrt(squares)+10*max(math.Abs(odds.Goal.Mean.Float), 1) {
			t.Errorf("the plays miss the mean of %v by %v", odds.Goal.Mean.Float, sum/plays)
		}
		return true
	})
}

// strayFrom gives a play's choices up to a random one, at which it takes any option.
func strayFrom(t *testing.T, f *Fight, p *Play, random *rand.Rand) (given []string) {
	dice := p.Dice
	game := play.NewGame(t.Context(), f.board, func(*program.Line, int) int {
		if len(dice) == 0 {
			machine.Halt(machine.ErrCutShort)
		}
		face := dice[0]
		dice = dice[1:]
		return face
	})
	game.Machine.Pick = func(choice *machine.Choice) int {
		if choice.Line.Block.Kind == grammar.Order {
			machine.Halt(errAtChoice) // an allocation answers that
		}
		spellings := []string{"usual"}
		for _, option := range choice.Options[1:] {
			spellings = append(spellings, f.board.Format(choice.Line.OptionType(), option))
		}
		if len(given) >= len(p.Choices) || random.IntN(4) == 0 {
			given = append(given, spellings[random.IntN(len(spellings))])
			machine.Halt(errAtChoice)
		}
		given = append(given, p.Choices[len(given)])
		return max(slices.Index(spellings, given[len(given)-1]), 0)
	}
	_ = game.Play()
	return given
}

func TestAPlayGoesOnFromAnyChoicesAndReplays(t *testing.T) {
	eachGameOfChoices(t, 200, 5, func(t *testing.T, f *Fight) (chose bool) {
		if smallOdds(t, withEveryChoice(f), Options{}) == nil {
			return false
		}
		random := rand.New(rand.NewPCG(1, 1))
		var given []string
		for round := range 4 {
			first := holdChoicesToReplay(t, f, PlayOptions{Seed: 1, Choices: given, Explain: round%2 == 0})
			chose = chose || len(first.Choices) > 0
			given = strayFrom(t, f, first, random)
		}
		return chose
	})
}

// The choice comes up only in the second of two tries, and a play finds its place there by the tries that are left.
// The odds have no such place, so the tie is settled afresh.
func TestATieNeverStallsAPlay(t *testing.T) {
	const rules = `
attributes facts { won: state bool = false, tries: local int = 0 during turn, ready: local bool = false during turn }
table try {
  dares: choose from [true, false] by attackers usually false when facts.ready
  wins:  when facts.ready and dares -> set facts.won = true
  waits: otherwise -> set facts.ready = true
}
sequence turn {
  count: set facts.tries = 2
  go:    try() repeat facts.tries times
}
sequence main { go: turn() repeat until facts.won }
report main { won: facts.won }
goals main { win: won, nothing_at_all: 0 }`
	for _, goal := range []string{"win", "nothing_at_all"} {
		fight := setUpText(t, rules, oneEach+"\ngoal: "+goal)
		if endless := oddsOf(t, fight, Options{}).Endless; endless.Float > 0 {
			t.Errorf("%s: it stalls with the chance %v", goal, endless)
		}
		if oddsOf(t, fight, Options{Trials: 5}).CutShort > 0 {
			t.Errorf("%s: a trial stalls", goal)
		}
		for _, given := range [][]string{nil, {"false"}} {
			if mustPlay(t, fight, PlayOptions{Choices: given}).CutShort {
				t.Errorf("%s: the play stalls after the choices %q", goal, given)
			}
		}
	}
}
