package interpreter

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/internal/thorough"
)

// byOrders leaves no room for best play.
var byOrders = Options{Trials: 4000, Seed: 3, Budget: 1e-6}

func TestTheOrderOfAFileDoesNotDecideAFightUnderStandingOrders(t *testing.T) {
	const best = 0.972
	for _, fight := range fightsIn(t, "../testdata/cases/choices.yaml")[:2] {
		goal := oddsOf(t, fight, byOrders).Goal
		if goal.Tactics != StandingOrders || math.Abs(goal.Mean.Float-best) > 0.03 {
			t.Errorf("%s: %s give %v", fight.scenario.Name(), goal.Tactics, goal.Mean.Float)
		}
		hunts := func(c Counsel) bool {
			return c.Rule == "pick_target.aims_at" && strings.HasPrefix(c.Thumb[0].Option, "m10")
		}
		if goal.Usual.Float < 0.5 && !slices.ContainsFunc(goal.Attackers.Choices, hunts) {
			t.Errorf("%s: the attackers' orders are %+v", fight.scenario.Name(), goal.Attackers.Choices)
		}
	}
}

func TestStandingOrdersAreTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var want []any
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		fights := fightsIn(t, "../testdata/cases/choices.yaml")
		splits := func(f *Fight) bool { return f.scenario.Name() == "K1 both sides split their fire" }
		odds := oddsOf(t, fights[slices.IndexFunc(fights, splits)], byOrders)
		got := []any{odds.Goal.Mean, odds.Goal.Usual, odds.Goal.Attackers, odds.Goal.Defenders, odds.Counted}
		if odds.Goal.Tactics != StandingOrders || want != nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%d cores give %+v, and one %+v", cores, got, want)
		}
		want = got
	}
}

func TestStandingOrdersPlayAnyGameAndNeverBeatBestPlay(t *testing.T) {
	eachGameOfChoices(t, 100, 6, func(t *testing.T, f *Fight) bool {
		f = changed(t, f, "tactics={attackers: best, defenders: usual}")
		usual := smallOdds(t, changed(t, f, "tactics=usual"), Options{})
		best := smallOdds(t, f, Options{})
		if usual == nil || best == nil || f.board.Looped && enumerate(t.Context(), f, 300).mayStall() {
			return false // a stall takes thousands of turns in each trial
		}
		goal := oddsOf(t, f, Options{Trials: 1000, Budget: byOrders.Budget}).Goal
		margin := 3*(goal.Mean.High-goal.Mean.Float) + 0.1
		if goal.Mean.Float > best.Goal.Mean.Float+margin || goal.Mean.Float < usual.Goal.Mean.Float-margin {
			t.Errorf("%s give %v, best play %v and the usual tactics %v",
				goal.Tactics, goal.Mean.Float, best.Goal.Mean.Float, usual.Goal.Mean.Float)
		}
		return goal.Tactics == StandingOrders
	})
}

func TestASideThatAlwaysWinsIsGivenNoOrders(t *testing.T) {
	const walkover = "play: firefight\nrange: 12in\nattackers: [{profile: tiger, count: 3}]\n" +
		"defenders: [{name: a, type: infantry, count: 3}, {name: b, type: infantry, count: 3}]\n"
	goal := oddsOf(t, setUpInThirdEdition(t, walkover), Options{Trials: 200, Budget: byOrders.Budget}).Goal
	if goal.Tactics != StandingOrders || goal.Mean.Float != 1 || goal.Usual != goal.Mean || goal.Attackers.Choices != nil {
		t.Errorf("got %+v", goal)
	}
}

// In this game a raider that dares wins on a 3 or more, and one that waits only on a 6.
const raid = `
enum course { wait, dare, flee }
attributes facts { won: state bool = false }
table raid(team) {
  decides_to: choose from [wait, dare, flee] by team.friends usually wait weighing decides_to != flee
  die:        roll d6
  flees:      when decides_to == flee -> nothing
  wins:       when die >= (decides_to == dare ? 3 : 6) -> set facts.won = true
  fails:      otherwise -> nothing
}
sequence main { go: raid(team) for team in attackers }
report main { won: facts.won }
goals main { win: won }`

const raider = "play: main\nattackers: [{name: raider}]\ndefenders: [{name: guard}]\n"

func TestChoicesThatDoNotFitAreErrors(t *testing.T) {
	for choices, want := range map[string]string{
		"charge":     "no-such-option: choice number 1 cannot be `charge`: raider decides to one of wait, dare, flee",
		"dare, wait": "choices-left-over: the play took 1 of the 2 choices, and so never came to `wait`",
	} {
		fight := setUpText(t, raid, raider+"choices: ["+choices+"]")
		for _, options := range []PlayOptions{{}, {Dice: []int{4}}} {
			_, err := fight.Play(t.Context(), options)
			faults, _ := errors.AsType[grammar.Diagnostics](err)
			isWanted := len(faults) == 1 && faults[0].Code+": "+faults[0].Message == want
			if !isWanted || !strings.HasPrefix(err.Error(), "test.yaml:4:") {
				t.Errorf("%s, with %+v: got %v", choices, options, err)
			}
		}
	}
}

// choicesTold gives each choice of a story, with its reason.
func choicesTold(p *Play) (told []string) {
	for i, event := range p.Trace {
		if isChoice(event) || event.Kind == ReasonEvent && isChoice(p.Trace[i-1]) {
			told = append(told, event.Text)
		}
	}
	return told
}

func TestAStoryTellsAChoiceAndWhy(t *testing.T) {
	const why = `the attackers' chance of "win" is then 66.7%, against 16.7% for wait`
	for _, test := range []struct {
		scenario string
		options  PlayOptions
		want     []string
	}{
		{"", PlayOptions{}, []string{"raider decides to dare.", why}},
		{"", PlayOptions{Explain: true}, []string{"raider decides to dare.", why}},
		{"", PlayOptions{Choices: []string{"Flee"}}, []string{"raider decides to flee."}},
		{"", PlayOptions{Choices: []string{"usual"}}, []string{"raider decides to wait."}},
		{"choices: [flee]", PlayOptions{Choices: []string{"dare"}}, []string{"raider decides to dare."}},
		{"", PlayOptions{Dice: []int{4}}, nil},
		{"tactics: usual", PlayOptions{}, nil},
	} {
		played := mustPlay(t, setUpText(t, raid, raider+test.scenario), test.options)
		if got := choicesTold(played); !slices.Equal(got, test.want) {
			t.Errorf("%q, with %+v: got %q", test.scenario, test.options, got)
		}
	}
}

// In this game a hit kills a team without armour, and does nothing to one that has it.
const escort = `
attributes team { armoured: bool = false, dead: state bool = false }
order share(hit) { soft: choose by hit.target.friends usually prefer not hit.target.armoured }
sequence main {
  fire:  score hit by team for team in %s
  share: allocate by share
  kill:  set hit.target.dead = true for hit in hits when not hit.target.armoured
}
report main { dead: count team in defenders when team.dead }
goals main { kills: dead }`

const escorts = `play: main
attackers: [{name: rifles}, {name: car, armoured: true}]
defenders: [{name: tank, armoured: true}, {name: escort}]`

func TestAStoryTellsTheChoiceOfAnOrder(t *testing.T) {
	fight := setUpText(t, fmt.Sprintf(escort, "attackers"), escorts)
	want := []string{
		"the defender gives 0 hits to escort.",
		`the attackers' mean "kills" is then 0, against 1 for 2 hits to escort, 1 for 1 hit to escort`,
	}
	for _, explain := range []bool{false, true} {
		played := holdChoicesToReplay(t, fight, PlayOptions{Explain: explain})
		story := strings.Join(textsOf(played), "\n")
		if !slices.Equal(choicesTold(played), want) || !strings.Contains(story, "rifles → tank, by choice.") {
			t.Errorf("the story is\n%s", story)
		}
	}
}

func TestOnlyOneSideAtATimeCanChooseATotal(t *testing.T) {
	fight := setUpText(t, fmt.Sprintf(escort, "teams"), escorts)
	_, err := fight.Odds(t.Context(), Options{})
	if faults, _ := errors.AsType[grammar.Diagnostics](err); len(faults) != 1 || faults[0].Code != "two-choices" {
		t.Errorf("got %v", err)
	}
	usual := changed(t, fight, "tactics=usual")
	if dead := oddsOf(t, usual, Options{}).Goal.Mean.Float; dead != 1 || mustPlay(t, usual, PlayOptions{}).CutShort {
		t.Errorf("the usual tactics kill %v", dead)
	}
}

// inBothOrders sets a fight up twice, with its defenders as listed and in reverse.
func inBothOrders(t *testing.T, start string, defenders ...string) (fights []*Fight) {
	t.Helper()
	for range 2 {
		fights = append(fights, setUpInThirdEdition(t, start+"defenders: ["+strings.Join(defenders, ", ")+"]\n"))
		slices.Reverse(defenders)
	}
	return fights
}

func TestTheOrderOfAFileDoesNotDecideAVolleyAtAMixedPlatoon(t *testing.T) {
	const start = "play: shooting\nrange: 8in\nattackers: [{profile: stug, count: 3, moved: true}]\n"
	fights := inBothOrders(t, start, "{profile: tiger}", "{profile: rifle_team, count: 6}")
	first := oddsOf(t, fights[0], Options{}).Goal
	second := oddsOf(t, fights[1], Options{}).Goal
	if math.Abs(first.Mean.Float-second.Mean.Float) > 1e-9 || first.Mean.Float < first.Usual.Float+0.5 {
		t.Errorf("best play does %v and %v, and the usual tactics %v", first.Mean, second.Mean, first.Usual)
	}
}

// No one change of target wins this fight, since either platoon of guns is deadly while the tanks shoot at others.
func TestStandingOrdersFindSeveralTargetsThatMustComeFirst(t *testing.T) {
	thorough.Only(t)
	const start = "play: firefight\nrange: 12in\nattackers: [{profile: panther, count: 5}]\n"
	var defenders []string
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		defenders = append(defenders, "{name: "+name+", platoon: "+name+", type: infantry, count: 4, dug_in: true}")
	}
	for _, name := range []string{"x", "y"} {
		const gun = "weapons: [{name: gun, anti_tank: 16, firepower: 3+}]"
		defenders = append(defenders, "{name: "+name+", platoon: "+name+", type: tank, armour: 1/1/1, count: 2, "+gun+"}")
	}
	for _, fight := range inBothOrders(t, start, defenders...) {
		if goal := oddsOf(t, fight, Options{Trials: 300, Seed: 1, Budget: 1e-6}).Goal; goal.Mean.Float < 0.9 {
			t.Errorf("%+v win %v", goal.Attackers.Choices, goal.Mean.Float)
		}
	}
}

func TestAdviceOnBreakingOff(t *testing.T) {
	const charge = "play: charge\nattackers: [{name: militia, type: infantry, count: 4, points: 1}]\n" +
		"defenders: [{name: staff, type: infantry, count: 3, points: 5}]\n"
	toWin := oddsOf(t, setUpInThirdEdition(t, charge), Options{Advice: true}).Goal
	if len(toWin.Attackers.Choices)+len(toWin.Defenders.Choices) > 0 {
		t.Errorf("nobody wins by breaking off, but the advice is %+v", toWin)
	}
	forPoints := oddsOf(t, setUpInThirdEdition(t, charge+"goal: points\n"), Options{Advice: true}).Goal
	counsel := forPoints.Defenders.Choices[0]
	// A platoon that is asked has survived, so the worths are not those of the whole fight.
	if best := counsel.Openings[0]; best.Option != "break off" || best.Worth >= forPoints.Mean.Float-0.1 {
		t.Errorf("the openings are %+v, in a fight that is worth %v", counsel.Openings, forPoints.Mean.Float)
	}
}
