package interpreter

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func TestWarnings(t *testing.T) {
	eachCase(t, "testdata/idle.txtar", func(t *testing.T, fight *Fight) (lines []string) {
		odds, err := fight.Odds(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, warning := range odds.Warnings {
			place, _, _ := strings.Cut(warning.String(), " ")
			lines = append(lines, place+" "+warning.Message)
			if warning.Hint != "" {
				lines = append(lines, warning.Hint)
			}
		}
		simulated, err := fight.Odds(t.Context(), Options{Trials: 1})
		if err != nil {
			t.Fatal(err)
		}
		sure := slices.DeleteFunc(simulated.Warnings, func(d grammar.Diagnostic) bool {
			return d.Severity == grammar.Remark
		})
		if sure.Error() != fight.Warnings().Error() || strings.Contains(sure.Error(), "as far as") {
			t.Errorf("a simulation claims what it cannot know:\n%v", simulated.Warnings)
		}
		return lines
	})
}

// The engines share work between twins and remember answers, and any read that they lost would make a false warning.
func TestAFlagThatDrawsAWarningChangesNoMeasure(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/cases/shooting-*.yaml")
	expect := regexp.MustCompile(`(?m)^(expect|dice):.*\n([ -] .*\n)*`)
	set := regexp.MustCompile(`^\w+: (true|yes)\b`)
	loaded := map[string]*Ruleset{}
	tried := 0
	oddsOf := func(text string) *Odds {
		scenarios, err := ReadScenarios("case.yaml", []byte(text))
		if err != nil {
			return &Odds{}
		}
		rules := strings.Join(scenarios[0].Rules(), " ")
		if loaded[rules] == nil {
			loaded[rules], _ = Loader{}.LoadFor(scenarios[0])
		}
		fight, err := loaded[rules].SetUp(t.Context(), scenarios[0])
		if err != nil {
			t.Fatal(err)
		}
		odds, err := fight.Odds(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		return odds
	}
	sameMean := func(a, b Distribution) bool { return math.Abs(a.Mean.Float-b.Mean.Float) < 1e-12 }
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.SplitSeq(expect.ReplaceAllString(string(data), ""), "---\n") {
			odds := oddsOf(text)
			for _, warning := range odds.Warnings {
				at := warning.Span.Start
				if flag := set.FindString(text[at:]); flag != "" && warning.Code == "idle-setting" {
					tried++
					without := oddsOf(text[:at] + warning.Span.Text() + ": false" + text[at+len(flag):])
					if !slices.EqualFunc(odds.Outcomes[:3], without.Outcomes[:3], sameMean) {
						t.Errorf("it does have an effect:\n%v", warning)
					}
				}
			}
		}
	}
	if tried == 0 {
		t.Error("no case drew a warning")
	}
}

// Looking for a standstill plays the fight, so it is done under the context of setting up.
func TestWarningsPlayNothing(t *testing.T) {
	const rules = "table shot() { die: roll d6, low: when die < 7 -> nothing }\n" +
		"sequence wait { fire: shot() when len(teams) > 2 }"
	ruleset, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(rules), nil }}.Load("still.rules")
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := ReadScenarios("still.yaml", []byte("{attackers: [{name: a}], defenders: [{name: b}]}"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	fight, err := ruleset.SetUp(ctx, scenarios[0])
	cancel()
	if err != nil || !strings.Contains(fight.Warnings().Error(), "nothing happens") {
		t.Fatalf("got no standstill: %v", err)
	}
	if _, err := ruleset.SetUp(ctx, scenarios[0]); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled set-up gave %v", err)
	}
}

func TestReads(t *testing.T) {
	ruleset, err := Load("fow-v3")
	if err != nil {
		t.Fatal(err)
	}
	reads := ruleset.Reads("Shooting")
	if !reads.Range || !slices.Contains(reads.Defenders.Team, "front") ||
		!slices.Contains(reads.Attackers.Weapon, "rof") ||
		slices.Contains(reads.Attackers.Team, "flanked") || slices.Contains(reads.Defenders.Team, "tank_assault") {
		t.Errorf("got %+v", reads)
	}
	if reads := ruleset.Reads("parade"); !reflect.DeepEqual(reads, Reads{}) {
		t.Errorf("an unknown play reads %+v", reads)
	}
}

func TestAStepReadsTheHitsThatALaterOneScores(t *testing.T) {
	const rules = `attributes team { armour: int = 0, wounds: state int = 0 }
order any_target(hit) { even: spread evenly }
sequence turn {
  hurt:  set hit.target.wounds += hit.target.armour for hit in hits
  fire:  score hit by team for team in attackers
  share: allocate by any_target
}
sequence fight { turns: turn() repeat 2 times }`
	ruleset, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(rules), nil }}.Load("late.rules")
	if err != nil {
		t.Fatal(err)
	}
	reads := ruleset.Reads("fight")
	if !slices.Contains(reads.Defenders.Team, "armour") || slices.Contains(reads.Attackers.Team, "armour") {
		t.Errorf("got %+v", reads)
	}
}
