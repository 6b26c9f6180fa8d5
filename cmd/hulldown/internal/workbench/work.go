package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A file is a text, and the path in the folder at which it is taken to stand.
type file struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// work is what the player has made. Every question holds it.
type work struct {
	Scenario file `json:"scenario"`
	Index    int  `json:"index"` // which of the file's scenarios, from 0
	House    file `json:"house"`
}

// A bench is work that has been read, as far as its faults allow.
type bench struct {
	parts    []part
	chosen   part
	scenario *interpreter.Scenario
	aside    error // the faults of the file's other scenarios, which do not stop this one
	// The rules without the house rule and with it. If there is none, or it is faulty, after is nil.
	before, after *interpreter.Ruleset
	house         string // the path of the house rule, as the rules spell it
	opening       string // the `use` lines that were put above it
	err           error  // what stopped the reading
}

func (w work) scenarioPath() string { return path.Clean(cmp.Or(w.Scenario.Path, "fight.yaml")) }

func (w work) housePath() string { return path.Clean(cmp.Or(w.House.Path, "what-if.rules")) }

func (s *server) read(w work) *bench {
	b := &bench{house: w.housePath()}
	if b.err = b.readScenario(w); b.err == nil {
		b.err = b.readRules(w, s.folder)
	}
	return b
}

func (b *bench) readScenario(w work) error {
	text := []byte(w.Scenario.Text)
	source, err := grammar.Decode(w.scenarioPath(), text)
	if err != nil {
		return err
	}
	scenarios, err := interpreter.ReadScenarios(source.Name, text)
	b.parts = split(source, scenarios)
	b.chosen = b.parts[max(0, min(w.Index, len(b.parts)-1))]
	switch b.scenario = b.chosen.scenario; {
	case b.scenario != nil:
		b.aside = err
		return nil
	case err == nil:
		return grammar.Diagnostics{grammar.Errorf(b.chosen.span, "empty-file", "there is no scenario here")}
	default:
		return err
	}
}

func (b *bench) readRules(w work, from folder) (err error) {
	if !isRuleFile(b.house) {
		return errors.New("the path of the house rule must end in .rules")
	}
	inForce := false
	saved := interpreter.Loader{ReadFile: func(name string) ([]byte, error) {
		if !inForce && from.sameFile(name, filepath.FromSlash(b.house)) {
			b.house, inForce = filepath.ToSlash(name), true
		}
		return from.read(name)
	}}
	b.before, err = saved.LoadFor(b.scenario)
	if strings.TrimSpace(w.House.Text) == "" || err != nil && !inForce {
		return err
	}
	// A file that the scenario already plays by is being edited. Its saved text is then what came before.
	if !inForce {
		b.opening = opening(w, b.scenario.Rules())
	}
	house := filepath.FromSlash(b.house)
	edited := interpreter.Loader{ReadFile: func(name string) ([]byte, error) {
		if name == house {
			return []byte(b.opening + w.House.Text), nil
		}
		return from.read(name)
	}}
	b.after, err = edited.LoadFor(b.scenario, house)
	return err
}

// opening gives the `use` lines that build a house rule on the scenario's rules, unless it has its own.
func opening(w work, rules []string) string {
	if parsed, _ := grammar.Parse(grammar.NewSource(w.housePath(), w.House.Text)); parsed != nil && len(parsed.Uses) > 0 {
		return ""
	}
	var lines strings.Builder
	for _, name := range rules {
		if isRuleFile(name) {
			target := path.Join(path.Dir(w.scenarioPath()), strings.ReplaceAll(name, `\`, "/"))
			relative, _ := filepath.Rel(path.Dir(w.housePath()), target) // both are relative to the folder
			name = filepath.ToSlash(relative)
		}
		fmt.Fprintf(&lines, "use \"%s\"\n", name)
	}
	return lines.String() + "\n"
}

// inForce gives the rules with the house rule or, failing that, without it. It is nil if neither loaded.
func (b *bench) inForce() *interpreter.Ruleset { return cmp.Or(b.after, b.before) }

// setUp sets the fight up under the rules in force.
func (b *bench) setUp(ctx context.Context) (*interpreter.Fight, error) {
	switch {
	case b.err != nil:
		return nil, b.err
	case b.before != nil && b.after != nil:
		return b.after.SetUpBeside(ctx, b.scenario, b.before)
	default:
		return b.inForce().SetUp(ctx, b.scenario)
	}
}
