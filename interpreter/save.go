package interpreter

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// SaveOptions say where the text of a scenario will be kept, so that it still finds its rules from there.
// With the zero value, its `rules` stay as they were typed.
type SaveOptions struct {
	// Path is the file that the text is for. Rule files are then named from its folder.
	Path string
	// Rules, if not nil, are those that the scenario is played by, such as with a house rule added.
	// The text then names all that they were loaded from. So leave it out if one of those is in no file.
	Rules *Ruleset
}

// WithAnswers writes the scenario as a YAML file of its own, with other dice, choices and allocations.
// Changes made by [Scenario.Set] stay in force. The `expect` goes, unless nothing has changed. Comments stay,
// but for those above that `expect`, inside a key that changes, or inside a scenario that is written in braces.
func (s *Scenario) WithAnswers(answers Answers, options SaveOptions) ([]byte, error) {
	draft := s.document.Draft()
	draft.SetAnswers(answers.given)
	if draft.IsChanged() || options.Rules != nil && !slices.Equal(pathsOf(options.Rules.refs), pathsOf(s.refs())) {
		draft.DropExpect()
	}
	if s.document.MayOverrideState() {
		if err := s.settleState(draft, options.Rules); err != nil {
			return nil, err
		}
	}
	return s.save(draft, options)
}

// settleState leaves out of `state` what [Scenario.Set] has overridden. It loads the rules if it has none.
func (s *Scenario) settleState(draft *scenario.Draft, rules *Ruleset) (err error) {
	if rules == nil {
		if rules, err = (Loader{}).LoadFor(s); err != nil {
			return err
		}
	}
	setup, found := s.document.Bind(rules.program, nil)
	if setup != nil {
		draft.SetState(rules.program, setup, setup.State)
	}
	return found.Err()
}

// CarryForward writes the fight as one of its plays has left it, as a scenario from which another play can start.
// That is the fight's own scenario, written as by [Scenario.WithAnswers], with a `state` for what has changed.
// It has no answers and no `expect`, and nothing that the rules declare as `local` or `during play`.
// The play need not be over, but the next starts from its first step, and a comment at the top then says so.
func (f *Fight) CarryForward(p *Play, options SaveOptions) ([]byte, error) {
	b := f.board
	if len(p.state) != len(b.Cells) {
		return nil, errors.New("the play is not one of this fight")
	}
	draft := f.scenario.document.Draft()
	draft.SetAnswers(scenario.Answers{})
	draft.DropExpect()
	draft.DropSpent(b.Program)
	draft.SetState(b.Program, b.Setup, b.Carried(p.state))
	draft.SetPartWay(!p.isOver)
	return f.scenario.save(draft, options)
}

func (s *Scenario) save(draft *scenario.Draft, options SaveOptions) ([]byte, error) {
	refs := s.refs()
	if options.Rules != nil {
		refs = options.Rules.refs
	}
	folder := s.folder
	if options.Path != "" {
		folder = filepath.Dir(options.Path)
	}
	// Built-in rules come first, as people write them.
	var builtIn, files []string
	for _, ref := range refs {
		switch name := nameFrom(folder, ref); {
		case slices.Contains(builtIn, name), slices.Contains(files, name):
		case layer.IsFileName(name):
			files = append(files, name)
		default:
			builtIn = append(builtIn, name)
		}
	}
	draft.SetRules(append(builtIn, files...))
	text, err := draft.Text()
	return []byte(text), err
}

// pathsOf gives the same list for refs that ask for the same rules.
func pathsOf(refs []layer.Ref) (paths []string) {
	for _, ref := range refs {
		paths = append(paths, nameFrom(".", ref))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// nameFrom gives the name by which a scenario in a folder asks for a ruleset.
func nameFrom(folder string, ref layer.Ref) string {
	if !layer.IsFileName(ref.Name) || filepath.IsAbs(ref.Name) || filepath.Clean(ref.Dir) == filepath.Clean(folder) {
		return ref.Name
	}
	path := absolute(layer.Join(ref.Dir, ref.Name))
	if relative, err := filepath.Rel(absolute(folder), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// absolute leaves a path as it is where there is no working folder, as in a browser.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
