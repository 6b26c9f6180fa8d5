package folder

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// MentionsOf finds every mention of a symbol in the games that have the file which declares it.
// Elsewhere the same name means something else. It fails if a mention could be in text that cannot be read.
func (f *Folder) MentionsOf(
	symbol symbols.Symbol, declaredIn string, isOwn func(*grammar.Source) bool,
) ([]symbols.Mention, error) {
	var found []symbols.Mention
	for _, g := range f.Games() {
		if !slices.Contains(g.Keys, f.Key(declaredIn)) {
			continue
		}
		for _, mention := range g.Mentions(isOwn) {
			if mention.Symbol == symbol {
				found = append(found, mention)
			}
		}
	}
	for _, path := range f.Reach(f.Paths...) {
		if file := f.File(path); file.Err != nil && file.couldMention(symbol) {
			return nil, file.Err
		}
	}
	return found, nil
}

func (file *File) couldMention(symbol symbols.Symbol) bool {
	text := string(file.Saved)
	if file.Source != nil {
		text = file.Source.Text
	}
	text = program.Fold(text)
	isRelated := layer.IsFileName(file.Path) || strings.Contains(text, ".rules")
	return isRelated && strings.Contains(text, program.Fold(symbol.Name()))
}

// Renaming gives the patches that put another name at some mentions.
func Renaming(name string, mentions ...symbols.Mention) []grammar.Patch {
	var patches []grammar.Patch
	for _, mention := range mentions {
		patches = append(patches, grammar.Patch{Span: mention.Span, Text: name})
		patches = append(patches, mention.Along...)
	}
	return patches
}

func everyFile(*grammar.Source) bool { return true }

// Rename gives the patches that rename what a rule file mentions at an offset, by the path of their file.
// It refuses a name that would change what any file means.
func (f *Folder) Rename(path string, offset int, name string) (map[string][]grammar.Patch, error) {
	declaration, err := f.declarationOf(path, offset)
	if err != nil {
		return nil, err
	}
	mentions, err := f.MentionsOf(declaration.Symbol, declaration.Span.Source.Name, everyFile)
	if err != nil {
		return nil, err
	}
	words := grammar.Scan(grammar.Span{Source: grammar.NewSource("", name), End: len(name)})
	if len(words) != 1 || words[0].Class != grammar.Word || words[0].Text != name {
		return nil, fmt.Errorf("`%s` is not a name, which has only letters, digits and _", name)
	}
	patches := Renaming(name, mentions...)
	renamed := f.Fork(f.Paths)
	renamed.Apply(patches...)
	after := renamed.Games()
	for i, before := range f.Games() {
		if len(after[i].Errors) > len(before.Errors) {
			return nil, fmt.Errorf("with that name, %s", firstNew(before.Errors, after[i].Errors).Message)
		}
		if !haveSameLinks(before.Mentions(everyFile), after[i].Mentions(everyFile)) {
			return nil, fmt.Errorf("`%s` already means something else", name)
		}
	}
	return f.ByFile(patches), nil
}

// firstNew passes over the errors that a game had already, unless it has no others.
func firstNew(before, after grammar.Diagnostics) grammar.Diagnostic {
	for _, d := range after {
		if !slices.ContainsFunc(before, func(old grammar.Diagnostic) bool { return old.Message == d.Message }) {
			return d
		}
	}
	return after[0]
}

// declarationOf finds the user's declaration of what a rule file mentions at an offset.
func (f *Folder) declarationOf(path string, offset int) (symbols.Mention, error) {
	key := f.Key(path)
	for _, g := range f.Games() {
		if !slices.Contains(g.Keys, key) {
			continue
		}
		mentions := g.Mentions(everyFile)
		i := slices.IndexFunc(mentions, func(m symbols.Mention) bool {
			return m.Span.Start <= offset && offset <= m.Span.End && f.Key(m.Span.Source.Name) == key
		})
		if i < 0 {
			continue
		}
		for _, mention := range mentions {
			if mention.Declares && mention.Symbol == mentions[i].Symbol {
				return mention, nil
			}
		}
		if g.Index().Declares(mentions[i].Symbol) {
			return symbols.Mention{}, fmt.Errorf("`%s` is built in", mentions[i].Name())
		}
		return symbols.Mention{}, fmt.Errorf("`%s` is not declared in your files", mentions[i].Name())
	}
	return symbols.Mention{}, fmt.Errorf("there is no name of your own here")
}

// haveSameLinks reports whether two mentions mean the same thing in one list just when they do in the other.
func haveSameLinks(before, after []symbols.Mention) bool {
	if len(before) != len(after) {
		return false
	}
	became := map[symbols.Symbol]symbols.Symbol{}
	was := map[symbols.Symbol]symbols.Symbol{}
	for i := range before {
		old := before[i].Symbol
		now := after[i].Symbol
		if other, seen := became[old]; seen && other != now {
			return false
		}
		if other, seen := was[now]; seen && other != old {
			return false
		}
		became[old] = now
		was[now] = old
	}
	return true
}
