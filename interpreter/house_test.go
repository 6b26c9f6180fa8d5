package interpreter

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/internal/thorough"
)

// smallFights are for fow-v4. Each %s takes more keys for one side's entry.
var smallFights = []string{
	"play: shooting\nrange: 12in\nattackers: {profile: sherman%s}\ndefenders: [{profile: pak40%s}, panzer_iv]",
	"play: shooting\nrange: 20in\nattackers: {profile: firefly%s}\ndefenders: {profile: stug, count: 2%s}",
	"play: firefight\nrange: 12in\nattackers: {profile: sherman, count: 2%s}\ndefenders: {profile: stug, count: 2%s}",
	"play: assault\nattackers: {profile: rifle_team, count: 2%s}\ndefenders: [{profile: mg_team%s}, stug]",
	"play: bombardment\nrange: 30in\nattackers: {profile: us_105mm, count: 2%s}\ndefenders: {profile: mg_team%s}",
}

// tryOdds gives nil for a fight that cannot be played.
func tryOdds(t *testing.T, rules *Ruleset, scenario string) *Odds {
	t.Helper()
	scenarios, err := ReadScenarios("fight.yaml", []byte(scenario))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := rules.SetUp(t.Context(), scenarios[0])
	if err != nil {
		return nil
	}
	odds, _ := fight.Odds(t.Context(), Options{Budget: 0.05})
	return odds
}

func warnsOf(odds *Odds, code string) bool {
	return odds != nil && slices.ContainsFunc(odds.Warnings, func(d grammar.Diagnostic) bool { return d.Code == code })
}

func sameMeasures(a, b *Odds) bool {
	return slices.EqualFunc(a.Outcomes, b.Outcomes, func(x, y Distribution) bool {
		return x.Kind != Measure || slices.EqualFunc(x.Values, y.Values, func(p, q Chance) bool {
			return p.Value == q.Value && math.Abs(p.Float-q.Float) < 1e-12
		})
	})
}

// editsOf makes house rules out of a ruleset's own lines. Some of them do not load.
func editsOf(rules *Ruleset) []string {
	var edits []string
	for _, block := range rules.Blocks() {
		if block.Kind == grammar.Let {
			edits = append(edits, fmt.Sprintf("replace %s = 2 * %s", block.Key(), block.Constant.Span.Text()))
		}
		if !slices.Contains([]grammar.Kind{grammar.Value, grammar.Table, grammar.Sequence, grammar.Order}, block.Kind) {
			continue
		}
		for i, line := range block.Lines {
			name := line.Name.Text
			next := block.Lines[(i+1)%len(block.Lines)]
			for _, edit := range []string{
				"remove " + name,
				"move " + name + " after " + next.Name.Text,
				"replace " + name + ": " + next.Body.Text(),
				"replace " + name + ": " + line.Body.Text() + " and positioned",
				"add copy before " + name + ": " + next.Body.Text(),
			} {
				edits = append(edits, fmt.Sprintf("amend %s { %s }", block.Key(), edit))
			}
		}
	}
	return edits
}

func TestAHouseRuleThatDrawsAWarningChangesNoMeasure(t *testing.T) {
	base, err := Load("fow-v4")
	if err != nil {
		t.Fatal(err)
	}
	var fights []string
	var usual []*Odds
	for _, fight := range smallFights {
		fights = append(fights, fmt.Sprintf(fight, "", ""))
		usual = append(usual, tryOdds(t, base, fights[len(fights)-1]))
	}
	edits := editsOf(base)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
	warned := 0
	moved := 0
	tried := max(100, thorough.Cases(t, 100)) // few edits move the odds, and a tenth would hold none
	for _, edit := range edits[:min(tried, len(edits))] {
		rules, err := rulesFrom("use \"fow-v4\"\n" + edit)
		if err != nil {
			continue
		}
		for i, fight := range fights {
			switch odds := tryOdds(t, rules, fight); {
			case odds == nil:
			case warnsOf(odds, "idle-rule") && !sameMeasures(odds, usual[i]):
				t.Errorf("%s has an effect on:\n%s", edit, fight)
			case warnsOf(odds, "idle-rule"):
				warned++
			case !sameMeasures(odds, usual[i]):
				moved++
			}
		}
	}
	if warned == 0 || moved == 0 {
		t.Errorf("%d house rules drew a warning, and %d moved the odds", warned, moved)
	}
}

func TestASettingBesideAProfileThatDrawsAWarningChangesNoMeasure(t *testing.T) {
	rules, err := Load("fow-v4")
	if err != nil {
		t.Fatal(err)
	}
	settings := []string{
		"skill: conscript", "motivation: reluctant", "front: 1", "side: 12", "top: 0", "hit_on: 6+", "save: 6+",
		"remount: 6+", "last_stand: 6+", "assault: 6+", "concealed: yes", "dug_in: yes", "moved: yes", "tank_assault: 6",
	}
	warned := 0
	for _, fight := range smallFights {
		usual := tryOdds(t, rules, fmt.Sprintf(fight, "", ""))
		for _, setting := range settings {
			for _, text := range []string{fmt.Sprintf(fight, ", "+setting, ""), fmt.Sprintf(fight, "", ", "+setting)} {
				odds := tryOdds(t, rules, text)
				if !warnsOf(odds, "idle-setting") {
					continue
				}
				warned++
				if !sameMeasures(odds, usual) {
					t.Errorf("%s has an effect on:\n%s", setting, text)
				}
			}
		}
	}
	if warned == 0 {
		t.Error("no setting drew a warning")
	}
}

func TestABuiltInDeadLineIsNotBlamedOnAHouseRule(t *testing.T) {
	for edit, want := range map[string]int{
		"add smoke before armoured: when hit.weapon.heat -> nothing":     0,
		"add smoke before shielded: when hit.weapon.heat -> nothing":     0,
		"add smoke before armoured: when hit.target.armoured -> nothing": 1,
	} {
		rules, err := rulesFrom("use \"fow-v4\"\namend shooting_hit { " + edit + " }")
		if err != nil {
			t.Fatal(err)
		}
		findings, err := rules.Check(t.Context())
		if err != nil || len(findings) != want {
			t.Errorf("%s: got %v, %v; want %d findings", edit, findings, err, want)
		}
	}
}
