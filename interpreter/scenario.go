package interpreter

import (
	"path/filepath"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Scenario says who attacks whom. It is not tied to a ruleset until [Ruleset.SetUp].
type Scenario struct {
	document *scenario.Document
	folder   string
}

// ReadScenarios reads the scenarios in the bytes of a YAML or JSON file. The path appears in messages,
// and the rule files that a scenario names are relative to it. Beside an error, it returns those that have none.
func ReadScenarios(path string, data []byte) ([]*Scenario, error) {
	documents, found := scenario.Parse(path, data)
	scenarios := make([]*Scenario, len(documents))
	for i, document := range documents {
		scenarios[i] = &Scenario{document: document, folder: filepath.Dir(path)}
	}
	return scenarios, found.Err()
}

// SplitScenarios gives the text of each scenario of a file, sound or not, for an editor that rewrites one of them.
// Markers such as `---` are left out, so a text may start in the middle of a line.
func SplitScenarios(source *grammar.Source) []grammar.Span { return scenario.Split(source) }

// Name gives the scenario's name or, if it has none, one made from its file's.
func (s *Scenario) Name() string { return s.document.Name }

// Span gives the place where the scenario starts.
func (s *Scenario) Span() grammar.Span { return s.document.Span }

// Rules gives the rulesets that the scenario names, as typed.
func (s *Scenario) Rules() []string {
	names := make([]string, len(s.document.Rules))
	for i, name := range s.document.Rules {
		names[i] = name.Text
	}
	return names
}

// Dice gives the dice that the scenario is to be played with, if it lists them.
func (s *Scenario) Dice() (dice []int, given bool) {
	return s.document.Faces(), s.document.HasDice
}

// Set returns a copy with one change, such as "range=20in" or "scouts.count=3".
// A change that names nothing in the scenario or its rules is reported by [Ruleset.SetUp].
func (s *Scenario) Set(assignment string) (*Scenario, error) {
	document, err := s.document.Set(assignment)
	if err != nil {
		return nil, err
	}
	return &Scenario{document: document, folder: s.folder}, nil
}
