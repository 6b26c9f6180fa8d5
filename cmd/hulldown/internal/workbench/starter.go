package workbench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
	"github.com/hulldown/hulldown/rulesets"
)

// A sketch is the scenario that a player starts from.
type sketch struct {
	Rules     []string `json:"rules"`
	Play      string   `json:"play,omitempty"`
	Range     string   `json:"range,omitempty"`
	Attackers []entry  `json:"attackers"`
	Defenders []entry  `json:"defenders"`
}

type entry struct {
	Name    string `json:"name,omitempty"`
	Profile string `json:"profile,omitempty"`
	Count   int    `json:"count"`
}

// starter gives a fight to start from: the example of a built-in ruleset, or else one made from the rules' profiles.
// Whatever is wrong with the rules or the fight is reported when it is read, as for any scenario.
func (s *server) starter(ctx context.Context, w work, names []string) string {
	if own, found := rulesets.Example(names[0]); found && len(names) == 1 {
		return own
	}
	fight := sketch{
		Rules:     names,
		Attackers: []entry{{Name: "attacker", Count: 3}},
		Defenders: []entry{{Name: "defender", Count: 2}},
	}
	w.Scenario.Text = fight.text()
	w.Index = 0
	rules := s.read(w).inForce()
	if rules == nil {
		return fight.text()
	}
	// Rules that build on a built-in game can play its example.
	for _, summary := range interpreter.BuiltIn() {
		if example, found := exampleUnder(summary.Name, names); found && rollsDice(ctx, rules.Ruleset, example) {
			return example
		}
	}
	v := rules.Vocabulary()
	if len(v.Profiles) > 0 {
		fight.pickTeams(v)
	}
	for _, play := range v.Plays {
		fight.Play = play.Name
		if rollsDice(ctx, rules.Ruleset, fight.text()) {
			break
		}
	}
	return fight.text()
}

// exampleUnder gives the example of a built-in ruleset, played by other rules.
func exampleUnder(builtIn string, names []string) (text string, found bool) {
	example, found := rulesets.Example(builtIn)
	if !found {
		return "", false
	}
	text, err := edited(work{Scenario: file{Text: example}}, []edit{rulesEdit(names)})
	return text, err == nil
}

func rulesEdit(names []string) edit {
	value, _ := json.Marshal(names) // text cannot fail
	if len(names) == 1 {
		value = value[1 : len(value)-1] // one name needs no list
	}
	return edit{Path: []string{"rules"}, Value: value}
}

// pickTeams sets the first armed profile, at half its reach, against its closest match and the plainest profile of all.
func (s *sketch) pickTeams(v interpreter.Vocabulary) {
	isArmed := func(p interpreter.Profile) bool { return len(p.Weapons) > 0 }
	attacker := v.Profiles[max(0, slices.IndexFunc(v.Profiles, isArmed))]
	match := slices.MaxFunc(v.Profiles, func(a, b interpreter.Profile) int {
		return cmp.Compare(likeness(a, attacker), likeness(b, attacker))
	})
	plainest := slices.MinFunc(v.Profiles, func(a, b interpreter.Profile) int {
		return cmp.Compare(len(a.Settings)+len(a.Weapons), len(b.Settings)+len(b.Weapons))
	})
	s.Range = halfReach(attacker)
	s.Attackers[0] = entry{Profile: attacker.Name, Count: 3}
	s.Defenders[0].Profile = match.Name
	if match.Name != attacker.Name {
		s.Defenders[0].Name = ""
	}
	if plainest.Name != attacker.Name && plainest.Name != match.Name {
		s.Defenders = append(s.Defenders, entry{Profile: plainest.Name, Count: 2})
	}
}

// likeness counts the settings that two profiles share. A variant, whose name starts with the other's, makes no enemy.
func likeness(p, other interpreter.Profile) int {
	if strings.HasPrefix(p.Name, other.Name) {
		return -1
	}
	shared := 0
	for _, setting := range p.Settings {
		if slices.Contains(other.Settings, setting) {
			shared++
		}
	}
	return shared
}

func halfReach(p interpreter.Profile) string {
	for _, weapon := range p.Weapons {
		for _, setting := range weapon.Settings {
			number, isLength := strings.CutSuffix(setting.Value, "in")
			if inches, err := strconv.ParseFloat(number, 64); isLength && err == nil {
				return fmt.Sprintf("%gin", inches/2)
			}
		}
	}
	return ""
}

func rollsDice(ctx context.Context, rules *interpreter.Ruleset, text string) bool {
	scenarios, err := interpreter.ReadScenarios("", []byte(text))
	if err != nil {
		return false
	}
	fight, err := rules.SetUp(ctx, scenarios[0])
	if err != nil {
		return false
	}
	play, err := fight.Play(ctx, interpreter.PlayOptions{})
	return err == nil && len(play.Dice) > 0
}

func (s *sketch) text() string {
	var f form
	data, _ := json.Marshal(s)       // it holds only text and numbers,
	_ = yaml.Load(data, &f.document) // and JSON is YAML
	f.span = grammar.Span{Source: grammar.NewSource("", "")}
	text, _ := f.rewrite([]edit{rulesEdit(s.Rules)})
	return text
}
