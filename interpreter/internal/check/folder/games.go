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
	f.parts = nil // a caller may have changed the paths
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
	for _, path := range f.Paths {
		if layer.IsFileName(path) && !f.IsPart(path) {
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
