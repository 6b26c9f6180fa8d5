package scenario_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

func TestSchemaAcceptsShippedScenarios(t *testing.T) {
	schemas := map[*program.Program]*jsonschema.Resolved{}
	for _, path := range shipped(t) {
		for text := range strings.SplitSeq(string(read(t, path)), "\n---\n") {
			document := parse(t, path, []byte(text))[0]
			p := rulesOf(t, document)
			if schemas[p] == nil {
				schemas[p] = schemaOf(t, p)
			}
			if err := schemas[p].Validate(asJSON(t, text)); err != nil {
				t.Errorf("%s, %s: %v", path, document.Name, err)
			}
		}
	}
}

func TestSchemaRefusesFaults(t *testing.T) {
	schema := schemaOf(t, load(t, smallGame))
	for team, sound := range map[string]bool{
		"{profile: archers, save: AUTO, move: 40cm, wounds: 2d6+1, dug_in: yes}": true,
		"{profile: archer}":                          false,
		"{name: d}":                                  false,
		"{name: d, type: fot}":                       false,
		"{profile: archers, armor: 1}":               false,
		"{profile: archers, count: -1}":              false,
		"{profile: archers, weapons: [{armour: 1}]}": false,
	} {
		if err := schema.Validate(asJSON(t, against("- "+team))); (err == nil) != sound {
			t.Errorf("%s: %v", team, err)
		}
	}
}

func TestSchemaKnowsTacticsGoalsAndTargets(t *testing.T) {
	schema := schemaOf(t, load(t, "fow-v3"))
	for keys, sound := range map[string]bool{
		"tactics: usual":              true,
		"tactics: {defenders: usual}": true,
		"tactics: optimal":            false,
		"tactics: {attacker: best}":   false,
		"goal: win":                   true,
		"goal: points":                true,
		"goal: glory":                 false,
		"choices: [tiger, 2, true]":   true,
		"choices: tiger":              false,
		"expect: {goal: 1/2}":         true,
		"defenders: {profile: tiger, target: sherman}": true,
		"defenders: {profile: tiger, target: [a, b]}":  false,
	} {
		text := "attackers: sherman\n" + keys
		if !strings.HasPrefix(keys, "defenders") {
			text += "\ndefenders: tiger"
		}
		if err := schema.Validate(asJSON(t, text)); (err == nil) != sound {
			t.Errorf("%s: %v", keys, err)
		}
	}
}

func TestSchemaKnowsPrintedCardsAndArmies(t *testing.T) {
	for _, rules := range []string{"fow-v4", "team-yankee"} {
		schema := schemaOf(t, load(t, rules))
		for side, sound := range map[string]bool{
			"us_tank_company":                                                            true,
			"{profile: us_tank_company, moved: yes}":                                     true,
			"{profile: tiger, hit_on: Careful 4+}":                                       true,
			"{profile: tiger, hit_on: AGGRESSIVE}":                                       true,
			"{profile: tiger, hit_on: Carful 4+}":                                        false,
			"{profile: tiger, skill: Green 5+}":                                          true,
			"{profile: tiger, remount: Confident 4+}":                                    true,
			"{profile: tiger, motivation: Veteran 3+}":                                   false,
			"{profile: tiger, armour: 7/4/1}":                                            true,
			"{profile: tiger, weapons: [{rof: 1/-}, {rof: ARTILLERY}, {moving_rof: –}]}": true,
			"{profile: tiger, weapons: [{rof: lots}]}":                                   false,
		} {
			if err := schema.Validate(asJSON(t, "attackers: sherman\ndefenders: "+side)); (err == nil) != sound {
				t.Errorf("%s, %s: %v", rules, side, err)
			}
		}
	}
}

func schemaOf(t *testing.T, p *program.Program) *jsonschema.Resolved {
	t.Helper()
	text, err := scenario.Schema(p)
	if err != nil {
		t.Fatal(err)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

// asJSON reads YAML as an editor does, with every key as text.
func asJSON(t *testing.T, text string) map[string]any {
	t.Helper()
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		t.Fatal(err)
	}
	quoteKeys(&root)
	var value map[string]any
	if err := root.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func quoteKeys(n *yaml.Node) {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 {
			child.Tag = "!!str"
		}
		quoteKeys(child)
	}
}
