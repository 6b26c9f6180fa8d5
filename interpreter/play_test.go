package interpreter

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// fightsIn sets up every scenario of the files that a pattern matches.
func fightsIn(t testing.TB, pattern string) []*Fight {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	var fights []*Fight
	loaded := map[string]*Ruleset{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		scenarios, err := ReadScenarios(path, data)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range scenarios {
			key := strings.Join(s.Rules(), " ")
			if loaded[key] == nil {
				if loaded[key], err = (Loader{}).LoadFor(s); err != nil {
					t.Fatal(err)
				}
			}
			fight, err := loaded[key].SetUp(t.Context(), s)
			if err != nil {
				t.Fatal(err)
			}
			fights = append(fights, fight)
		}
	}
	return fights
}

func mustPlay(t *testing.T, f *Fight, options PlayOptions) *Play {
	t.Helper()
	played, err := f.Play(t.Context(), options)
	if err != nil {
		t.Fatalf("%s, with %+v: %v", f.scenario.Name(), options, err)
	}
	return played
}

// holdChoicesToReplay checks one seeded play against its replay, which knows no reasons for the choices.
func holdChoicesToReplay(t *testing.T, f *Fight, options PlayOptions) *Play {
	t.Helper()
	told := mustPlay(t, f, options)
	holdToReplays(t, f, told)
	return told
}

func textsOf(p *Play) (texts []string) {
	for _, event := range p.Trace {
		texts = append(texts, strings.Repeat("  ", event.Depth)+event.Text)
	}
	return texts
}

func isChoice(event Event) bool { return event.Kind == ChoiceEvent }

// holdStoryToPlay checks one seeded play against its replay, and against a play that nobody watches.
// It reports whether the play came to an end.
func holdStoryToPlay(t *testing.T, f *Fight, options PlayOptions) (ended bool) {
	t.Helper()
	where := fmt.Sprintf("%s, with %+v", f.scenario.Name(), options)
	best := holdChoicesToReplay(t, f, options)
	if f.board.WeighsAny() {
		f = changed(t, f, "tactics=usual")
	}
	told := mustPlay(t, f, options)
	if !slices.ContainsFunc(best.Trace, isChoice) && !slices.Equal(textsOf(best), textsOf(told)) {
		t.Errorf("%s: best play tells no choice, and yet its story is not the usual one", where)
	}

	replayed := mustPlay(t, f, PlayOptions{Dice: told.Dice, Explain: options.Explain})
	replayed.Seed = told.Seed
	replayed.Seeded = told.Seeded
	if !reflect.DeepEqual(replayed, told) {
		t.Errorf("%s: the dice %v give another play", where, told.Dice)
	}

	var inStory []int
	depth := -1
	for _, event := range told.Trace {
		inStory = append(inStory, event.Dice...)
		if event.Depth > depth+1 || event.Text == "" || event.Span.Source == nil {
			t.Errorf("%s: this event has no parent, no words or no place: %+v", where, event)
		}
		depth = event.Depth
	}
	if told.CutShort && len(inStory) < len(told.Dice) { // so is its story
		inStory = append(inStory, told.Dice[len(inStory):]...)
	}
	if !slices.Equal(inStory, told.Dice) {
		t.Errorf("%s: the story shows the dice %v, want %v", where, inStory, told.Dice)
	}

	dice := told.Dice
	plain := play.NewGame(t.Context(), f.board, func(*program.Line, int) (face int) {
		face = dice[0]
		dice = dice[1:]
		return face
	})
	plain.Machine.TracksOrders = true
	err := plain.Play()
	if told.CutShort && errors.Is(err, machine.ErrCutShort) && len(dice) == 0 {
		return false
	}
	if told.CutShort || err != nil || len(dice) > 0 {
		t.Fatalf("%s: unwatched, it leaves the dice %v and the error %v", where, dice, err)
	}
	if want := f.rulesOf(plain.Machine.Acted); !slices.Equal(told.Acted, want) {
		t.Errorf("%s: the rules that acted are %v, want %v", where, told.Acted, want)
	}
	for i, outcome := range f.board.Results {
		if want := f.board.Format(outcome.Type, plain.State[outcome.Cell]); told.Outcomes[i].Value != want {
			t.Errorf("%s: %s is %s, want %s", where, outcome.Name, told.Outcomes[i].Value, want)
		}
	}
	return true
}

func TestAStoryReplaysAndChangesNothing(t *testing.T) {
	for _, f := range slices.Concat(fightsIn(t, "../testdata/cases/*.yaml"), fightsIn(t, "../testdata/bench/m*.yaml")) {
		if len(f.scenario.document.Allocations) > 0 {
			continue // they fit only some dice, and may be illegal on purpose
		}
		for seed := range uint64(thorough.Cases(t, 20)) {
			if !holdStoryToPlay(t, f, PlayOptions{Seed: seed, Explain: seed%2 == 1}) {
				break // one endless play is long enough
			}
		}
	}
}

func TestABriefStoryKeepsEveryDieAndChange(t *testing.T) {
	for _, f := range fightsIn(t, "testdata/skirmish.yaml") {
		for seed := range uint64(20) {
			holdStoryToPlay(t, f, PlayOptions{Seed: seed})
			var changes [2][]string
			for i, explain := range []bool{false, true} {
				for _, event := range mustPlay(t, f, PlayOptions{Seed: seed, Explain: explain}).Trace {
					if event.Kind == ChangeEvent && strings.Contains(event.Text, "health") {
						changes[i] = append(changes[i], event.Text)
					}
				}
			}
			if len(changes[0]) == 0 || !slices.Equal(changes[0], changes[1]) {
				t.Errorf("seed %d: in brief %q, and in full %q", seed, changes[0], changes[1])
			}
		}
	}
}

func TestALongStoryIsCutAndThePlayGoesOn(t *testing.T) {
	const shots = 60_000
	f := setUpInThirdEdition(t, fmt.Sprintf(`
play: shooting
attackers: [{name: horde, type: infantry, count: 60, weapons: [{name: rifle, rof: %d, anti_tank: 2, firepower: 6}]}]
defenders: [{name: sniper, type: infantry, skill: veteran, concealed: true, gone_to_ground: true}]`, shots/60))
	played := mustPlay(t, f, PlayOptions{Explain: true})
	if last := len(played.Trace) - 1; last != narrate.MostEvents || played.Trace[last].Kind != CutEvent {
		t.Errorf("event %d, the last, is %+v", last, played.Trace[last])
	}
	if len(played.Dice) <= shots || !slices.Equal(played.Counted, []string{"sniper"}) {
		t.Errorf("%d dice were rolled, and %v counted", len(played.Dice), played.Counted)
	}
}

func TestGeneratedGamesCanBeTold(t *testing.T) {
	for _, sort := range []string{"choices", "games", "house-rules"} {
		book := readPhrasebook(t, "testdata/"+sort+".txtar")
		for seed := range uint64(thorough.Cases(t, 100)) {
			random := rand.New(rand.NewPCG(seed, 2))
			rules := book.write("RULES", random)
			scenario := book.write("SCENARIO", random)
			t.Run(fmt.Sprint(sort, seed), func(t *testing.T) {
				t.Logf("\n%s\n%s", rules, scenario)
				f := setUpText(t, rules, scenario)
				// Some games leave out a rating on purpose. Explaining such a play must stop it in the same place.
				_, err := f.Play(t.Context(), PlayOptions{Seed: seed})
				if err != nil && strings.Contains(err.Error(), "has no `luck`") {
					_, explained := f.Play(t.Context(), PlayOptions{Seed: seed, Explain: true})
					if fmt.Sprint(explained) != err.Error() {
						t.Errorf("explained, it stops with %v, and not with %v", explained, err)
					}
					return
				}
				holdStoryToPlay(t, f, PlayOptions{Seed: seed})
				holdStoryToPlay(t, f, PlayOptions{Seed: seed, Explain: true})
			})
		}
	}
}

// Telling a roll looks ahead to its rivals, and telling a row to its repeats. Neither may settle a roll that needs
// no die.
func TestLookingAheadMakesNoRoll(t *testing.T) {
	f := setUpText(t, `
attributes team { steps: state int = 0 }
sequence race { all_of_them: sprint(team) for team in teams }
table sprint(team) {
  pace:    roll d6
  rival:   roll dice_of(team)
  strides: roll dice_of(team)
  wins:    when pace > rival -> set team.steps += 1 repeat strides times
  loses:   otherwise -> nothing
}
value dice_of(team) {
  rested: d6 when team.steps > 0
  tired:  0
}`, "attackers: [{name: hare}]\ndefenders: [{name: tortoise}]")
	holdStoryToPlay(t, f, PlayOptions{})
}
