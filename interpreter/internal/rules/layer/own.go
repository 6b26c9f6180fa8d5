package layer

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/rulesets"
)

// This file tells a club's own files from the edition below them.

// isEdition reports whether a file is part of a built-in game. So is a copy of one, which has kept that part's name
// and builds on copies alone.
func (f *file) isEdition() bool {
	if f.builtIn {
		return !rulesets.IsHouseRule(f.path)
	}
	isNamedSo := slices.ContainsFunc(builtInPaths(), func(part string) bool {
		return !rulesets.IsHouseRule(part) && strings.HasSuffix("/"+filepath.ToSlash(f.path), "/"+part)
	})
	return isNamedSo && !slices.ContainsFunc(f.uses, func(used *file) bool { return used.builtIn || used.own })
}

// IsOwn reports whether a source is one of the ruleset's files, and no part of an edition.
func (r *Ruleset) IsOwn(source *grammar.Source) bool {
	return r.files[source] != nil && r.files[source].own
}

// HouseFiles lists the user's own files that build on a game. The rest of theirs are a game, or only declare.
func (r *Ruleset) HouseFiles() []*grammar.File {
	isSequence := func(s *grammar.Statement) bool { return s.Block.Kind == grammar.Sequence }
	return slices.DeleteFunc(slices.Clone(r.Files), func(f *grammar.File) bool {
		isGameBelow := func(used *grammar.File) bool {
			return used != f && r.Sees(f.Source, used.Source) && slices.ContainsFunc(used.Statements, isSequence)
		}
		return !r.IsOwn(f.Source) || !r.files[f.Source].overlay || !slices.ContainsFunc(r.Files, isGameBelow)
	})
}

// Editions gives the first row of the opening comment of each file on which the user's own build directly.
func (r *Ruleset) Editions() []string {
	var rows []string
	for _, syntax := range r.Files {
		f := r.files[syntax.Source]
		isBelow := func(other *grammar.File) bool { return r.IsOwn(other.Source) && r.Sees(other.Source, f.syntax.Source) }
		isCovered := func(other *grammar.File) bool {
			return other != syntax && !r.IsOwn(other.Source) && r.Sees(other.Source, f.syntax.Source)
		}
		row, _, _ := strings.Cut(syntax.Doc, "\n")
		if !f.own && row != "" && slices.ContainsFunc(r.Files, isBelow) && !slices.ContainsFunc(r.Files, isCovered) {
			rows = append(rows, row)
		}
	}
	return rows
}

// OwnCards names the cards that the user's own files declare or change.
func (r *Ruleset) OwnCards() []string {
	var names []string
	for _, block := range r.Blocks {
		if block.Syntax.Kind.IsCard() && (r.IsOwn(block.Syntax.Span.Source) || r.IsChangedByOwn(block)) {
			names = append(names, block.Syntax.Key())
		}
	}
	return names
}

// IsChangedByOwn reports whether one of the user's own files has added, replaced or amended a block.
func (r *Ruleset) IsChangedByOwn(block *Block) bool {
	return slices.ContainsFunc(block.Changes, func(c *Change) bool { return r.IsOwn(c.Span.Source) })
}

// uppermost gives the files whose changes are news: the house files or, with none, the user's own game or the
// edition that was asked for.
func (r *Ruleset) uppermost() map[*grammar.Source]bool {
	top := map[*grammar.Source]bool{}
	for _, f := range r.HouseFiles() {
		top[f.Source] = true
	}
	if len(top) > 0 {
		return top
	}
	for source, asked := range r.files {
		if asked.own || asked.askedFor {
			top[source] = true
		}
		if !asked.askedFor {
			continue
		}
		parts := strings.TrimSuffix(asked.path, extension)
		for other, f := range r.files {
			top[other] = top[other] || filepath.ToSlash(filepath.Dir(f.path)) == filepath.ToSlash(parts)
		}
	}
	return top
}

// A Place is where a statement or an edit starts. It is the same in every ruleset that has its file.
type Place struct {
	path   string
	offset int
}

// PlaceOf gives the place of a span in one of the ruleset's files.
func (r *Ruleset) PlaceOf(span grammar.Span) Place {
	return Place{r.files[span.Source].path, span.Start}
}

// Without layers the same files again, as if the statements and the edits at some places had not been written.
func (r *Ruleset) Without(omitted map[Place]bool) (*Ruleset, grammar.Diagnostics) {
	var files []*file
	for _, syntax := range r.Files {
		f := *r.files[syntax.Source]
		f.syntax = new(*syntax)
		f.syntax.Statements = nil
		for _, statement := range syntax.Statements {
			if omitted[r.PlaceOf(statement.Span)] {
				continue
			}
			kept := *statement
			kept.Edits = slices.DeleteFunc(slices.Clone(kept.Edits), func(edit *grammar.Edit) bool {
				return omitted[r.PlaceOf(edit.Span)]
			})
			if len(kept.Edits) > 0 || len(statement.Edits) == 0 {
				f.syntax.Statements = append(f.syntax.Statements, &kept)
			}
		}
		files = append(files, &f)
	}
	return flatten(files, true)
}
