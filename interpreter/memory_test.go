package interpreter

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

// numbered writes a line many times, each with its own number.
func numbered(times int, format string) string {
	var lines strings.Builder
	for i := range times {
		fmt.Fprintf(&lines, format+"\n", i)
	}
	return lines.String()
}

func armies(attackers, defenders int) string {
	const format = "play: main\nattackers: [{name: a, count: %d, weapons: [{name: w}]}]\n" +
		"defenders: [{name: d, count: %d}]"
	return fmt.Sprintf(format, attackers, defenders)
}

func wantLimit(t *testing.T, err error, message string) {
	t.Helper()
	faults, _ := errors.AsType[grammar.Diagnostics](err)
	if len(faults) != 1 || faults[0].Code != "limit" || faults[0].Span.Source == nil ||
		!strings.Contains(faults[0].Message, message) {
		t.Errorf("got %v, want a placed limit that says %q", err, message)
	}
}

func TestAttributesTimesTheirOwnersAreLimited(t *testing.T) {
	for message, declared := range map[string]string{
		"100000 states and locals in all, and these rules give 490 to each of its 5000 teams": "team {\n" +
			numbered(490, "a%d: state int = 0"),
		"2000000 attributes in all, and these rules give 490 to each of its 4999 weapons": "weapon {\n" +
			numbered(490, "a%d: int = 0"),
	} {
		rules := "attributes " + declared + "}\nsequence main { go: nothing }"
		ruleset, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(rules), nil }}.Load("test.rules")
		if err != nil {
			t.Fatal(err)
		}
		scenarios, err := ReadScenarios("test.yaml", []byte(armies(4999, 1)))
		if err != nil {
			t.Fatal(err)
		}
		_, err = ruleset.SetUp(t.Context(), scenarios[0])
		wantLimit(t, err, message)
	}
}

func TestTheValuesOfASimulationAreLimited(t *testing.T) {
	rules := "attributes facts {\n" + numbered(400, "a%d: state int = 0") + `}
table scatter { r: roll d1000, q: roll d1000, a: otherwise -> spread(r * 1000 + q) }
sequence spread(n: int) {
` + numbered(400, "s%[1]d: set facts.a%[1]d = n") + "}\nsequence main { go: scatter() }"
	fight := setUpText(t, rules, oneEach)
	_, err := fight.Odds(t.Context(), Options{Trials: 100_000})
	wantLimit(t, err, "more than 1000000 different values")
	oddsOf(t, fight, Options{Trials: 100})
}

func TestHitsAndTheirTargetsAreLimited(t *testing.T) {
	const rules = `
attributes team { number: local int = 0 }
attributes facts { last: local int = 0 }
sequence number(team) { count: set facts.last += 1, take: set team.number = facts.last }
order aim(hit) { odd: lowest hit.by.number * hit.target.number }
sequence volley { fire: score hit by team repeat 4 times for team in attackers, share: allocate by aim }
sequence main { each: number(team) for team in teams, go: volley() }`
	fight := setUpText(t, rules, armies(2500, 2500))
	_, err := fight.Play(t.Context(), PlayOptions{})
	wantLimit(t, err, "too many different hits and targets")
	_, err = fight.Odds(t.Context(), Options{Trials: 1})
	wantLimit(t, err, "too many different hits and targets")

	many := strings.NewReplacer("4 times", "20000 times", "volley() }", "volley() repeat 51 times }").Replace(rules)
	_, err = setUpText(t, many, armies(1, 1)).Play(t.Context(), PlayOptions{})
	wantLimit(t, err, "at most 1000000 hits")
}

func TestTheTextOfAStoryIsLimited(t *testing.T) {
	const rules = `
attributes team { score_kept: state int = 0 }
sequence main { go: set team.score_kept = 2 * i + j for i in 1..20000 for team in attackers for j in 1..2 }`
	scenario := strings.Replace(oneEach, "name: a", "name: "+strings.Repeat("a", 490), 1)
	trace := mustPlay(t, setUpText(t, rules, scenario), PlayOptions{}).Trace
	last := trace[len(trace)-1]
	if len(trace) >= 50_000 || last.Kind != CutEvent {
		t.Errorf("the story has %d events, and ends with %q", len(trace), last.Text)
	}
}

func TestASimulationThatForgetsInMidTrialGivesTheSameEnd(t *testing.T) {
	const rules = `
attributes team { load: state int = 0 }
attributes facts { turn: local int = 0, total: state int = 0 }
value weight() { standard: sum facts.turn + team.load for team in defenders }
sequence round {
  count: set facts.turn += 1
  load:  set team.load = facts.turn % 7 for team in defenders
  weigh: set facts.total += weight()
}
sequence main { go: round() repeat until facts.turn == 1400 }`
	total := oddsOf(t, setUpText(t, rules, armies(1, 500)), Options{Trials: 1}).named("facts.total").Values
	want := fmt.Sprint(500 * (1400*1401/2 + 200*21))
	if len(total) != 1 || total[0].Value != want {
		t.Errorf("got %v, want %s", total, want)
	}
}

func TestASimulationOfALoopNeverListsAllTheWaysOfItsDice(t *testing.T) {
	const rules = `
attributes facts { total: state int = 0 }
table scatter {
  r: roll d1000, q: roll d1000, p: roll d1000
  all: otherwise -> set facts.total = (r * 1000 + q) * 1000 + p
}
sequence main { first: scatter(), go: nothing repeat until facts.total > 0 }`
	got := oddsOf(t, setUpText(t, rules, oneEach), Options{Trials: 10}).named("facts.total").Values
	if len(got) != 10 {
		t.Errorf("got %v", got)
	}
}
