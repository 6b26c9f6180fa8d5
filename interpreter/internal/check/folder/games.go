package folder

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Game is a ruleset, loaded as far as its faults allow, and the scenarios that are played by it.
type Game struct {
	Flat      *layer.Ruleset
	Program   *program.Program // nil if there are errors
	Errors    grammar.Diagnostics
	Index     func() *symbols.Index
	Keys      []string // of its rule files, but for the built-in ones
	Scenarios []*scenario.Document

	mentions map[any][]symbols.Mention // by rule file or scenario
}

// Games lists the games that the folder's files make.
// A scenario that does not name its rules could be meant for any, and so is in every game.
func (f *Folder) Games() []*Game {
	var games []*Game
	var unruled []*scenario.Document
	byRefs := map[string]*Game{}
	gameOf := func(refs []layer.Ref) *Game {
		name := f.nameOf(refs)
		if byRefs[name] == nil {
			if f.games[name] == nil {
				f.games[name] = f.load(refs)
			}
			byRefs[name] = new(*f.games[name])
			games = append(games, byRefs[name])
		}
		return byRefs[name]
	}
	parts := f.parts()
	for _, path := range f.Paths {
		if layer.IsFileName(path) && !parts[f.Key(path)] {
			gameOf([]layer.Ref{{Name: path}})
		}
		for _, document := range f.File(path).Scenarios {
			if refs := f.RefsOf(document); len(refs) > 0 {
				g := gameOf(refs)
				g.Scenarios = append(g.Scenarios, document)
			} else {
				unruled = append(unruled, document)
			}
		}
	}
	for _, g := range games {
		g.Scenarios = append(g.Scenarios, unruled...)
	}
	return games
}

// RefsOf gives the rules that a scenario is played by.
func (f *Folder) RefsOf(document *scenario.Document) []layer.Ref {
	var refs []layer.Ref
	for _, name := range document.Rules {
		refs = append(refs, layer.Ref{Name: name.Text, Dir: filepath.Dir(name.Span.Source.Name), Span: name.Span})
	}
	for _, name := range f.With {
		refs = append(refs, layer.Ref{Name: name})
	}
	return refs
}

func (f *Folder) nameOf(refs []layer.Ref) string {
	var names []string
	for _, ref := range refs {
		if layer.IsFileName(ref.Name) {
			names = append(names, f.Key(layer.Join(ref.Dir, ref.Name)))
		} else {
			names = append(names, ref.Name)
		}
	}
	slices.Sort(names)
	return fmt.Sprintf("%q", names)
}

func (f *Folder) load(refs []layer.Ref) *Game {
	g := &Game{mentions: map[any][]symbols.Mention{}}
	read := func(path string) ([]byte, error) {
		g.Keys = append(g.Keys, f.Key(path))
		return f.readRules(path)
	}
	var found grammar.Diagnostics
	g.Flat, found = layer.Loader{ReadFile: read}.Load(refs...)
	if found.Err() == nil {
		g.Program, found = compile.Compile(g.Flat)
	}
	g.Errors = slices.DeleteFunc(found, func(d grammar.Diagnostic) bool { return d.Severity != grammar.Error })
	if len(g.Errors) > 0 {
		g.Program = nil
	}
	g.Index = sync.OnceValue(func() *symbols.Index { return symbols.NewIndex(g.Flat.Files) })
	return g
}

// Uses gives the paths of the rule files that a file names, whether it is a rule file or holds scenarios.
func (f *Folder) Uses(path string) []string {
	file := f.File(path)
	var refs []layer.Ref
	if file.Rules != nil {
		for _, use := range file.Rules.Uses {
			refs = append(refs, layer.Ref{Name: use.Text, Dir: filepath.Dir(path), Span: use.Span})
		}
	}
	for _, document := range file.Scenarios {
		refs = append(refs, f.RefsOf(document)...)
	}
	var paths []string
	for _, ref := range refs {
		if layer.IsFileName(ref.Name) && !ref.IsRemote() {
			paths = append(paths, layer.Join(ref.Dir, ref.Name))
		}
	}
	return paths
}

// Reach gives some paths, and then those of all the rule files that they use, directly or not.
func (f *Folder) Reach(paths ...string) []string {
	var reached []string
	seen := map[string]bool{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		if key := f.Key(queue[0]); !seen[key] {
			seen[key] = true
			reached = append(reached, queue[0])
			queue = append(queue, f.Uses(queue[0])...)
		}
	}
	return reached
}

// parts gives the keys of the parts. A file that edits other rules is none, since it must also work alone.
// Nor is one in a circle of files that nothing else uses, whose error would then never show.
func (f *Folder) parts() map[string]bool {
	var ruleFiles, tops []string
	used := map[string]bool{}
	for _, path := range f.Paths {
		if layer.IsFileName(path) {
			ruleFiles = append(ruleFiles, path)
			for _, other := range f.Uses(path) {
				used[f.Key(other)] = true
			}
		}
	}
	for _, path := range ruleFiles {
		if !used[f.Key(path)] {
			tops = append(tops, path)
		}
	}
	parts := map[string]bool{}
	edits := func(s *grammar.Statement) bool { return s.Verb != grammar.Add }
	for _, path := range f.Reach(tops...)[len(tops):] {
		rules := f.File(path).Rules
		parts[f.Key(path)] = rules != nil && !slices.ContainsFunc(rules.Statements, edits)
	}
	return parts
}

// Mentions lists the names in the game's scenarios, and in those of its rule files that are the user's own.
func (g *Game) Mentions(isOwn func(*grammar.Source) bool) []symbols.Mention {
	var mentions []symbols.Mention
	for _, file := range g.Flat.Files {
		if !g.Flat.IsBuiltIn(file.Source) && isOwn(file.Source) {
			if g.mentions[file] == nil {
				g.mentions[file] = g.Index().Mentions(file)
			}
			mentions = append(mentions, g.mentions[file]...)
		}
	}
	for _, document := range g.Scenarios {
		if g.mentions[document] == nil {
			g.mentions[document] = document.Mentions(g.Index())
		}
		mentions = append(mentions, g.mentions[document]...)
	}
	return mentions
}
