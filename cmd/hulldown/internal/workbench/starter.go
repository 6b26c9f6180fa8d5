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

	"github.com/hulldown/hulldown/interpreter"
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

// starter makes a fight from a ruleset's own profiles, in the first play that rolls any dice.
// Whatever is wrong with the rules or the fight is reported when it is read, as for any scenario.
func (s *server) starter(ctx context.Context, path string, names []string) string {
	fight := sketch{Rules: names, Attackers: []entry{{Name: "attacker", Count: 3}}, Defenders: []entry{{Name: "defender", Count: 2}}}
	scenarios, err := interpreter.ReadScenarios(path, []byte(fight.text()))
	if err != nil {
		return fight.text()
	}
	rules, err := interpreter.Loader{ReadFile: s.folder.read}.LoadFor(scenarios[0])
	if err != nil {
		return fight.text()
	}
	v := rules.Vocabulary()
	if len(v.Profiles) > 0 {
		fight.cast(v)
	}
	for _, play := range v.Plays {
		if fight.Play = play.Name; rollsDice(ctx, rules, fight.text()) {
			break
		}
	}
	return fight.text()
}

// cast sets the first armed profile, at half its reach, against its closest match and the plainest profile of all.
func (s *sketch) cast(v interpreter.Vocabulary) {
	attacker := v.Profiles[max(0, slices.IndexFunc(v.Profiles, func(p interpreter.Profile) bool { return len(p.Weapons) > 0 }))]
	match := slices.MaxFunc(v.Profiles, func(a, b interpreter.Profile) int { return cmp.Compare(likeness(a, attacker), likeness(b, attacker)) })
	plainest := slices.MinFunc(v.Profiles, func(a, b interpreter.Profile) int {
		return cmp.Compare(len(a.Settings)+len(a.Weapons), len(b.Settings)+len(b.Weapons))
	})
	s.Range, s.Attackers[0] = halfReach(attacker), entry{Profile: attacker.Name, Count: 3}
	if s.Defenders[0].Profile = match.Name; match.Name != attacker.Name {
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
	if root := restyle(f.root()); len(s.Rules) == 1 {
		root.Content[1] = root.Content[1].Content[0] // one name needs no list
	}
	text, _ := f.text()
	return text
}
