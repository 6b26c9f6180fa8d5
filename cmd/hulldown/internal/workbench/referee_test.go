package workbench

import (
	"fmt"
	"strings"
	"testing"
)

// escorted is an assault on tanks with an infantry escort.
const escorted = `rules: fow-v3
play: assault
attackers:
  - {name: pioneers, profile: rifle_team, tank_assault: 4, count: 2}
  - {name: rifles, profile: rifle_team, count: 3}
defenders:
  - {name: tank, profile: panzer_iv, count: 2}
  - {name: escort, profile: rifle_team}
`

// fourHits takes that as far as its allocation.
const fourHits = "dice: [[4, 5], [6, 6, 1]]\n"

func (c client) referee(q refereeQuestion) ruling {
	c.t.Helper()
	return answerTo[ruling](c, c.post("/api/referee", q))
}

// answered gives the ruling after some answers, each sent to a server that has seen none of the others.
func answered(t *testing.T, w work, answers ...string) (r ruling) {
	t.Helper()
	for _, text := range answers {
		r = start(t, Options{}).referee(refereeQuestion{work: w, Answers: r.Answers, Answer: &text})
		if r.Refused != nil || r.Problems != nil {
			t.Fatalf("%q gives %v %v", text, r.Refused, r.Problems)
		}
	}
	return r
}

func TestRefereeAsksUntilTheEnd(t *testing.T) {
	c := start(t, Options{})
	w := fightOf(escorted, "")
	first := c.referee(refereeQuestion{work: w})
	equal(t, fmt.Sprint(first.Question.Dice, first.CanUndo, first.Outlook), "[pioneers-1 pioneers-2] false <nil>")

	last := answered(t, w, "4 5", "6 6 1", "1 2 1 3", "6 1", "6")
	equal(t, last.Question, nil)
	equal(t, last.Results[0], finalValue{Name: "destroyed", Value: "2"})

	undone := c.referee(refereeQuestion{work: w, Answers: last.Answers, Undo: true})
	includes(t, undone.Question.Text, "Save for tank")
	equal(t, len(undone.Results), 0)
}

func TestRefereeRefusesSlipsAndIllegalAllocations(t *testing.T) {
	c := start(t, Options{})
	w := fightOf(escorted, "")
	equal(t, c.referee(refereeQuestion{work: w, Answer: new("4 7")}).Refused.Message, "a d6 cannot show `7`")

	r := c.referee(refereeQuestion{work: w, Answers: fourHits, Answer: new("1 1 1 1")})
	equal(t, r.Refused.Rule, "assault_order.even")
	includes(t, r.Refused.Words, "spread evenly")
	equal(t, r.Question.Hits[1].Group, "pioneers")
	for _, legal := range [][]int{r.Refused.Nearest, r.Question.Options[0].Takers, r.Question.Options[1].Takers} {
		text := strings.Trim(fmt.Sprint(legal), "[]")
		equal(t, c.referee(refereeQuestion{work: w, Answers: r.Answers, Answer: &text}).Refused, nil)
	}

	w.House.Text = "amend assault_order { remove even }"
	equal(t, c.referee(refereeQuestion{work: w, Answers: fourHits, Answer: new("1 1 1 3")}).Refused, nil)
}

func TestRefereeAdvisesOnlyIfAsked(t *testing.T) {
	c := start(t, Options{})
	q := refereeQuestion{work: fightOf(escorted, ""), Answers: fourHits}
	equal(t, c.referee(q).Question.Options[0].Worth, "")
	q.Advice = true
	r := c.referee(q)
	equal(t, r.Outlook.Text, "mean damage "+r.Question.Options[r.Question.Best].Worth)

	q.House.Text = "amend top_save { replace save: roll d6 + 9 }"
	equal(t, c.referee(q).Outlook.Text == r.Outlook.Text, false)
}

func TestRefereeKeepsTheLatestFight(t *testing.T) {
	s := newServer(Options{})
	fightFor := func(scenario, house string) any {
		fight, err := s.fights.setUp(t.Context(), s.read(fightOf(scenario, house)))
		must(t, err)
		return fight
	}
	equal(t, fightFor(oneShot, ""), fightFor(oneShot, ""))
	equal(t, fightFor(oneShot, "") == fightFor(oneShot, toughTrucks), false)
	equal(t, fightFor(oneShot, "") == fightFor(convoy, ""), false)
}

func TestRefereeKeepsAnswersThatDoNotFit(t *testing.T) {
	c := start(t, Options{})
	answers := answered(t, fightOf(escorted, ""), "4 5", "6 6 1", "1 2 1 3", "6 1").Answers
	renamed := strings.Replace(escorted, "name: escort", "name: guard", 1)
	q := refereeQuestion{work: fightOf(renamed, ""), Answers: answers}
	r := c.referee(q)
	equal(t, r.Question, nil)
	includes(t, r.Problems[0].Message, "escort")
	equal(t, r.Answers, answers)

	q.Undo = true
	equal(t, c.referee(q).Answers, fourHits)

	q.Answers = "dice: ["
	equal(t, c.referee(q).Answers, "dice: []\n")
	q.Undo = false
	equal(t, len(c.referee(q).Problems) > 0, true)
}

func TestRefereeGoesOnFromTheScenariosAnswers(t *testing.T) {
	r := start(t, Options{}).referee(refereeQuestion{work: fightOf(escorted+fourHits, "")})
	equal(t, len(r.Question.Hits), 4)
}

func TestRefereedFightIsSaved(t *testing.T) {
	c := start(t, Options{})
	save := func(q saveQuestion) saved { return answerTo[saved](c, c.post("/api/save", q)) }
	w := fightOf(escorted, "")
	soFar := save(saveQuestion{work: w, Answers: fourHits}).Text
	equal(t, c.referee(refereeQuestion{work: fightOf(soFar, "")}).Answers, fourHits)

	answers := answered(t, w, "4 5", "6 6 1", "1 2 1 3", "6 1", "6").Answers
	next := save(saveQuestion{work: w, Answers: answers, Forward: true}).Text
	includes(t, next, "destroyed")
	equal(t, c.referee(refereeQuestion{work: fightOf(next, "")}).CanUndo, false)

	equal(t, len(save(saveQuestion{work: w, Answers: "dice: [9]", Forward: true}).Problems), 1)
}
