package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/interpreter"
)

// rulesFlags change the rules that a scenario is played by.
type rulesFlags struct {
	Rules []string `sep:"none" placeholder:"NAME|FILE" help:"Use these rules in place of the scenario's. May be repeated."`
	With  []string `sep:"none" placeholder:"NAME|FILE" help:"Add these rules to the scenario's. May be repeated."`
}

// names lists the rules that a scenario is played by, for a heading.
func (f rulesFlags) names(s *interpreter.Scenario) []string {
	base := f.Rules
	if len(base) == 0 {
		base = s.Rules()
	}
	names := slices.Concat(base, f.With)
	for i, name := range names {
		names[i] = nameOf(name)
	}
	return names
}

type loadResult struct {
	ruleset *interpreter.Ruleset
	err     error
}

// rulesFor loads the rules that a scenario is played by. Each distinct set of rules is loaded once,
// so the same rules give the same pointer, or the same error.
func (e *env) rulesFor(s *interpreter.Scenario, flags rulesFlags) (*interpreter.Ruleset, error) {
	if len(flags.Rules) > 0 {
		return e.load(slices.Concat(flags.Rules, flags.With)...)
	}
	names := slices.Clone(flags.With)
	for _, name := range s.Rules() {
		if disk.IsRules(name) && !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(s.Span().Position().File), name)
		}
		names = append(names, name)
	}
	switch {
	case len(names) == 0:
		return interpreter.Loader{}.LoadFor(s) // its error stands at this scenario, so it is not kept
	case slices.Contains(flags.With, stdinPath):
		return e.load(names...)
	}
	load := func() (*interpreter.Ruleset, error) { return interpreter.Loader{}.LoadFor(s, flags.With...) }
	return e.loadOnce(names, load)
}

// load loads rules by name, once. The name "-" stands for standard input.
func (e *env) load(names ...string) (*interpreter.Ruleset, error) {
	return e.loadOnce(names, func() (_ *interpreter.Ruleset, err error) {
		if !slices.Contains(names, stdinPath) {
			return interpreter.Load(names...)
		}
		if e.pipedRules == nil {
			if e.pipedRules, err = e.readFile(stdinPath); err != nil {
				return nil, err
			}
		}
		others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == stdinPath })
		return e.loadText(e.pipedRules, others)
	})
}

func (e *env) loadOnce(names []string, load func() (*interpreter.Ruleset, error)) (*interpreter.Ruleset, error) {
	key := strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), "\x00")
	result, known := e.loaded[key]
	if !known {
		result.ruleset, result.err = load()
		e.loaded[key] = result
	}
	return result.ruleset, result.err
}
