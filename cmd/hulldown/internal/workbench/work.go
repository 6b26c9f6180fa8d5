package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// work is what the player has made. Every question holds it.
type work struct {
	Scenario file `json:"scenario"`
	Index    int  `json:"index"` // which of the file's scenarios, from 0
	House    file `json:"house"`
	// Files are the work's own copies of rule files, which hide the folder's.
	Files []file `json:"files"`
	// StandsFor gives, by its path, all the names that a file with no folder stands for. See [shelf.find].
	StandsFor map[string][]string `json:"standsFor,omitempty"`
}

// A bench is work that has been read, as far as its faults allow.
type bench struct {
	work     work
	parts    []part
	chosen   part
	scenario *interpreter.Scenario
	aside    error // the faults of the file's other scenarios, which do not stop this one
	// The rules without the house rule and with it. If there is none, or it is faulty, after is nil.
	before, after *ruleset
	house         string // the path of the house rule, as the rules spell it
	opening       string // the `use` lines that go above it
	isPlayedBy    bool   // it is a file that the scenario already plays by
	isOtherGame   bool   // it is a whole game, and not that of the fight
	err           error  // what stopped the reading
}

func (w work) scenarioPath() string { return path.Clean(cmp.Or(w.Scenario.Path, "fight.yaml")) }

func (w work) housePath() string { return path.Clean(cmp.Or(w.House.Path, "what-if.rules")) }

func (s *server) read(w work) *bench {
	b := &bench{work: w, house: w.housePath()}
	b.err = b.readScenario(w)
	if b.err == nil {
		b.err = b.readRules(w, s.shelfOf(w), &s.rulesets)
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
	b.scenario = b.chosen.scenario
	switch {
	case b.scenario != nil:
		b.aside = err
		return nil
	case err == nil:
		return grammar.Diagnostics{grammar.Errorf(b.chosen.span, "empty-file", "there is no scenario here")}
	default:
		return err
	}
}

func (b *bench) readRules(w work, from shelf, cache *rulesetCache) (err error) {
	if !disk.IsRules(b.house) {
		return errors.New("the path of the house rule must end in .rules")
	}
	// A file that the scenario already plays by is being edited. Its saved text is then what came before.
	b.before, err = cache.load(func(name string) ([]byte, error) {
		if !b.isPlayedBy && from.sameFile(name, filepath.FromSlash(b.house)) {
			b.house = filepath.ToSlash(name)
			b.isPlayedBy = true
		}
		return from.read(name)
	}, w.scenarioPath(), b.scenario)
	if err == nil && !b.isPlayedBy {
		b.opening = opening(w, b.scenario.Rules())
	}
	if strings.TrimSpace(w.House.Text) == "" || err != nil && !b.isPlayedBy {
		return err
	}
	house := filepath.FromSlash(b.house)
	edited := func(name string) ([]byte, error) {
		if name == house {
			return []byte(b.opening + w.House.Text), nil
		}
		return from.read(name)
	}
	if b.after, err = cache.load(edited, w.scenarioPath(), b.scenario, house); err != nil && !b.isPlayedBy {
		return cmp.Or(b.asOtherGame(interpreter.Loader{ReadFile: edited}, house), err)
	}
	return err
}

// asOtherGame gives the true faults of a house rule that is a whole game, in place of its clashes with the fight's.
// Such a file has a play and attributes, and shares no file with the fight's rules. For any other it gives nil.
func (b *bench) asOtherGame(loader interpreter.Loader, house string) error {
	opening := b.opening
	b.opening = ""
	alone := loader.Outline(house)
	ofFight := map[string]bool{}
	for _, block := range b.before.Blocks() {
		ofFight[block.Span.Source.Name] = true
	}
	isShared := func(block *grammar.Block) bool { return ofFight[block.Span.Source.Name] }
	isPlay := func(block *grammar.Block) bool { return block.Kind == grammar.Sequence && len(block.Params) == 0 }
	isAttributes := func(block *grammar.Block) bool { return block.Kind == grammar.Attributes }
	isGame := slices.ContainsFunc(alone, isPlay) && slices.ContainsFunc(alone, isAttributes)
	b.isOtherGame = isGame && !slices.ContainsFunc(alone, isShared)
	if !b.isOtherGame {
		b.opening = opening
		return nil
	}
	_, err := loader.Load(house)
	own, _ := errors.AsType[grammar.Diagnostics](err)
	message := b.house + " is a whole game, and this fight is played by other rules"
	return append(grammar.Diagnostics{{Severity: grammar.Error, Message: message}}, own...)
}

// opening gives the `use` lines that build a house rule on the scenario's rules, unless it has its own.
func opening(w work, rules []string) string {
	if len(usesOf(w)) > 0 {
		return ""
	}
	var lines strings.Builder
	for _, name := range rules {
		if target, isFile := namedBy(w.scenarioPath(), name); isFile {
			relative, _ := filepath.Rel(path.Dir(w.housePath()), target) // both are relative to the folder
			name = filepath.ToSlash(relative)
		}
		fmt.Fprintf(&lines, "use \"%s\"\n", name)
	}
	return lines.String() + "\n"
}

// inForce gives the rules with the house rule or, failing that, without it. It is nil if neither loaded.
func (b *bench) inForce() *ruleset { return cmp.Or(b.after, b.before) }

// setUp sets the fight up under the rules in force.
func (b *bench) setUp(ctx context.Context) (*interpreter.Fight, error) {
	switch {
	case b.err != nil:
		return nil, b.err
	case b.before != nil && b.after != nil:
		return b.after.SetUpBeside(ctx, b.scenario, b.before.Ruleset)
	default:
		return b.inForce().SetUp(ctx, b.scenario)
	}
}
