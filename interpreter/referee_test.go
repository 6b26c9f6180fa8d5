package interpreter

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
)

// eachSmallCase draws from the shared cases, which have every shipped game and edition, positions and passengers.
func eachSmallCase(t *testing.T, all int, test func(*testing.T, *Fight, *rand.Rand)) {
	const mostTeams = 12
	fights := slices.DeleteFunc(fightsIn(t, "../testdata/cases/*.yaml"), func(f *Fight) bool {
		return len(f.board.Teams) > mostTeams
	})
	random := rand.New(rand.NewPCG(1, 9))
	random.Shuffle(len(fights), func(i, j int) { fights[i], fights[j] = fights[j], fights[i] })
	for i := range thorough.Cases(t, all) {
		f := withAnswers(t, fights[i%len(fights)], Answers{})
		t.Run(f.scenario.Name(), func(t *testing.T) { test(t, f, rand.New(rand.NewPCG(uint64(i), 10))) })
	}
}

// withAnswers gives a fight other answers, by way of their text.
func withAnswers(t *testing.T, f *Fight, answers Answers) *Fight {
	t.Helper()
	var read Answers
	if err := read.UnmarshalText([]byte(answers.String())); err != nil {
		t.Fatalf("%v in\n%s", err, answers)
	}
	document := *f.scenario.document
	document.Answers = read.given
	other := *f
	other.scenario = &Scenario{document: &document, folder: f.scenario.folder}
	return &other
}

func gistOf(p *Play) string {
	var values []string
	for _, outcome := range p.Outcomes {
		values = append(values, outcome.Value)
	}
	hits := map[Hits]bool{} // an allocation that is given does not say in what order they were dealt
	for _, pair := range p.Hits {
		hits[pair] = true
	}
	return fmt.Sprint(p.Dice, p.Choices, p.Allocations, p.CutShort, values, hits, p.Positions)
}

func holdToReplays(t *testing.T, f *Fight, told *Play) {
	t.Helper()
	options := PlayOptions{Dice: told.Dice, Choices: told.Choices, Allocations: told.Allocations}
	if got := mustPlay(t, f, options); gistOf(got) != gistOf(told) {
		t.Errorf("%+v give\n%s\nin place of\n%s", options, gistOf(got), gistOf(told))
	}
	if got := mustPlay(t, withAnswers(t, f, told.Replay), PlayOptions{}); gistOf(got) != gistOf(told) {
		t.Errorf("%sgive\n%s\nin place of\n%s", told.Replay, gistOf(got), gistOf(told))
	}
}

func TestAnyPlayReplaysFromItsAnswers(t *testing.T) {
	eachSmallCase(t, 1000, func(t *testing.T, f *Fight, random *rand.Rand) {
		if f.board.Play.Effects.Open && len(f.board.Teams) > 5 {
			f = withAnswers(t, changed(t, f, "tactics=usual"), Answers{}) // best play would be slow to find
		}
		if told, err := f.Play(t.Context(), PlayOptions{Seed: random.Uint64()}); err == nil && !told.CutShort {
			holdToReplays(t, f, told)
		}
	})
}

func mustRule(t *testing.T, f *Fight, answers Answers, options RefereeOptions) *Ruling {
	t.Helper()
	r, err := f.Referee(t.Context(), answers, options)
	if err != nil {
		t.Fatalf("%v, after\n%s", err, answers)
	}
	return r
}

// randomAnswer may be illegal, if it is an allocation.
func randomAnswer(q *Question, random *rand.Rand) string {
	var words []string
	for range q.Dice {
		words = append(words, strconv.Itoa(1+random.IntN(len(q.Faces))))
	}
	for _, hit := range q.Hits {
		words = append(words, hit.Reach[random.IntN(len(hit.Reach))])
	}
	if q.Kind == ChoiceQuestion || q.Kind == AllocationQuestion && random.IntN(4) == 0 {
		return q.Options[random.IntN(len(q.Options))].Answer
	}
	return strings.Join(words, ", ")
}

func answerLegally(t *testing.T, r *Ruling, text string) Answers {
	t.Helper()
	answers, err := r.Answer(text)
	if illegal, is := errors.AsType[*IllegalError](err); is {
		answers, err = r.Answer(illegal.Nearest.String())
	}
	if err != nil {
		t.Fatalf("%q to %q: %v, after\n%s", text, r.Question.Text, err, r.Answers)
	}
	return answers
}

func TestARefereedFightEndsReplaysAndUndoes(t *testing.T) {
	const mostAnswers = 30
	eachSmallCase(t, 400, func(t *testing.T, f *Fight, random *rand.Rand) {
		rulings := []*Ruling{mustRule(t, f, Answers{}, RefereeOptions{})}
		r := rulings[0]
		for r.Question != nil && len(rulings) < mostAnswers {
			answers := answerLegally(t, r, randomAnswer(r.Question, random))
			r = mustRule(t, f, withAnswers(t, f, answers).scenario.Answers(), RefereeOptions{})
			rulings = append(rulings, r)
		}
		if r.Question == nil && !r.Play.CutShort {
			holdToReplays(t, f, r.Play)
		}
		for _, earlier := range slices.Backward(rulings[:len(rulings)-1]) {
			answers, _ := r.Undo()
			r = mustRule(t, f, answers, RefereeOptions{})
			if r.Question.Text != earlier.Question.Text || r.Answers.String() != earlier.Answers.String() {
				t.Fatalf("undo gives %q after\n%swanted %q after\n%s",
					r.Question.Text, r.Answers, earlier.Question.Text, earlier.Answers)
			}
		}
		if _, wasAny := r.Undo(); wasAny {
			t.Error("the first question has an answer to undo")
		}
	})
}

func TestTheOutlookStartsAtTheOddsAndFollowsAnyAnswer(t *testing.T) {
	const mostAnswers = 12
	eachSmallCase(t, 400, func(t *testing.T, f *Fight, random *rand.Rand) {
		if f.board.Goal == nil || len(f.board.Teams) > 5 {
			return
		}
		r := mustRule(t, f, Answers{}, RefereeOptions{Advice: true})
		if r.Question != nil {
			got := r.Outlook.Mean.Float
			if want := oddsOf(t, f, Options{}).Goal.Mean.Float; math.Abs(got-want) > 1e-9 {
				t.Errorf("the outlook is %v, and the odds say %v", got, want)
			}
		}
		for i := 0; i < mostAnswers && r.Question != nil; i++ {
			r = mustRule(t, f, answerLegally(t, r, randomAnswer(r.Question, random)), RefereeOptions{Advice: true})
		}
	})
}

func TestAHandfulOfSavesGoesToItsTeamsWhenAHitIsWasted(t *testing.T) {
	f := setUpInThirdEdition(t, `
play: shooting
range: 8in
attackers: [{name: mg, type: infantry, weapons: [{rof: 4, anti_tank: 2, firepower: 6}]}]
defenders: [{name: rifles, profile: rifle_team, count: 2}]`)
	r := mustRule(t, f, Answers{}, RefereeOptions{})
	for _, text := range []string{"6666", "usual"} {
		r = mustRule(t, f, answerLegally(t, r, text), RefereeOptions{})
	}
	if q := r.Question; !q.InOrder || !slices.Equal(q.Dice, []string{"rifles-1", "rifles-1", "rifles-2", "rifles-2"}) {
		t.Fatalf("the saves are asked for as %+v", q)
	}
	// The first save fails, so the second is not needed, and must not pass to the next team.
	r = mustRule(t, f, answerLegally(t, r, "1 1 6 6"), RefereeOptions{})
	if !slices.Equal(r.Play.Counted, []string{"rifles-1"}) || !slices.Equal(r.Play.Dice[4:], []int{1, 6, 6}) {
		t.Errorf("%v are destroyed, by the dice %v", r.Play.Counted, r.Play.Dice)
	}
}

func TestAHandfulHasTheDiceThatPlayersWouldRollNext(t *testing.T) {
	const shermans = "play: shooting\nrange: 12in\nattackers: [{profile: sherman, count: 3}]\n"
	for name, c := range map[string]struct {
		scenario      string
		answers, want []string
	}{
		"a firepower test for each failed save": {
			shermans + "defenders: [{name: pz, profile: panzer_iv, count: 2}]",
			[]string{"1", "666666", "usual", "111111"},
			[]string{"pz-1", "pz-1", "pz-1", "pz-2", "pz-2", "pz-2"},
		},
		"none for a save that is still to roll": {
			shermans + "defenders: [{name: pz, profile: panzer_iv, count: 3, flanked: true, turret_flanked: false}]",
			[]string{"1", "666111", "usual", "161", "11"},
			[]string{"pz-1", "pz-3"},
		},
		"a shell for each team": {
			`play: bombardment
attackers: [{name: guns, type: gun, count: 2, weapons: [{artillery: true, anti_tank: 4, firepower: 4+}]}]
defenders: [{profile: stug, count: 2}]`,
			[]string{"6"},
			[]string{"stug-1", "stug-2"},
		},
	} {
		f := setUpInThirdEdition(t, c.scenario)
		r := mustRule(t, f, Answers{}, RefereeOptions{})
		for _, text := range c.answers {
			r = mustRule(t, f, answerLegally(t, r, text), RefereeOptions{})
		}
		if q := r.Question; !q.InOrder || !slices.Equal(q.Dice, c.want) {
			t.Errorf("%s: it asks %+v", name, q)
		}
	}
}

func TestRidersRollTheirOwnSaves(t *testing.T) {
	f := setUpInThirdEdition(t, `
play: shooting
range: 8in
attackers: [{name: gun, type: gun, weapons: [{anti_tank: 10, firepower: 3+}]}]
defenders: [{name: tank, profile: stug, passengers: [{name: riders, profile: rifle_team, count: 2}]}]`)
	r := mustRule(t, f, Answers{}, RefereeOptions{})
	for range 2 { // to hit, and the tank's save
		r = mustRule(t, f, answerLegally(t, r, "6"), RefereeOptions{})
	}
	if q := r.Question; !slices.Equal(q.Dice, []string{"riders-1", "riders-2"}) {
		t.Errorf("the saves are asked for as %+v", q)
	}
}
