package workbench

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// needs says how the rule files that some work brings differ from those that it uses.
type needs struct {
	// Missing files are named by the work, but neither brought nor in the folder. The page may have them.
	Missing []string `json:"missing,omitempty"`
	// Unused files are brought, and nothing names them. None is listed while a fault may hide a name.
	Unused []string `json:"unused,omitempty"`
}

// needs follows every `use`, from the house rule and from each scenario of the file, chosen or not.
func (b *bench) needs(from shelf) (n needs) {
	isUsed := map[string]bool{}
	isKnown := b.err == nil && b.aside == nil
	loader := interpreter.Loader{ReadFile: func(name string) ([]byte, error) {
		data, err := from.read(name)
		if found, ok := from.find(name); ok {
			isUsed[found.Path] = true
		} else if err != nil {
			n.Missing = append(n.Missing, filepath.ToSlash(name))
		}
		return data, err
	}}
	if named := b.namedFiles(); len(named) > 0 {
		loader.Outline(named...)
	}
	for _, f := range from.brought {
		if isKnown && !isUsed[f.Path] {
			n.Unused = append(n.Unused, f.Path)
		}
	}
	return n
}

// namedFiles gives the rule files that the scenarios and the house rule themselves name.
func (b *bench) namedFiles() (paths []string) {
	add := func(by, name string) {
		if target, isFile := namedBy(by, name); isFile && !slices.Contains(paths, target) {
			paths = append(paths, target)
		}
	}
	for _, p := range b.parts {
		if p.scenario == nil {
			continue
		}
		for _, name := range p.scenario.Rules() {
			add(b.work.scenarioPath(), name)
		}
	}
	for _, use := range usesOf(b.work) {
		add(b.house, use.Text)
	}
	return paths
}

// namedBy gives the path of the rules that a file names, unless they are built in.
func namedBy(by, name string) (target string, isFile bool) {
	return path.Join(path.Dir(by), strings.ReplaceAll(name, `\`, "/")), disk.IsRules(name)
}

// usesOf gives what the house rule's own `use` lines name.
func usesOf(w work) []grammar.Name {
	parsed, _ := grammar.Parse(grammar.NewSource(w.housePath(), w.House.Text))
	if parsed == nil {
		return nil
	}
	return parsed.Uses
}
