package folder

import (
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

// Uses gives the paths of the rule files that a file names, whether it is a rule file or holds scenarios.
func (f *Folder) Uses(path string) []string {
	var paths []string
	for _, use := range f.usesOf(path) {
		paths = append(paths, use.path)
	}
	return paths
}

// A use is a place where one file names another.
type use struct {
	path string
	at   grammar.Span
}

func (f *Folder) usesOf(path string) []use {
	file := f.File(path)
	var refs []layer.Ref
	if file.Rules != nil {
		// A file's neighbours are those of the file itself, not those of a link to it.
		dir := filepath.Dir(path)
		if realDir := filepath.Dir(f.Key(path)); realDir != f.Key(dir) {
			dir = realDir
		}
		for _, name := range file.Rules.Uses {
			refs = append(refs, layer.Ref{Name: name.Text, Dir: dir, Span: name.Span})
		}
	}
	for _, document := range file.Scenarios {
		refs = append(refs, f.RefsOf(document)...)
	}
	var uses []use
	for _, ref := range refs {
		if layer.IsFileName(ref.Name) && !ref.IsRemote() {
			uses = append(uses, use{layer.Join(ref.Dir, ref.Name), ref.Span})
		}
	}
	return uses
}

// Reach gives some paths, and then those of all the rule files that they use, directly or not. Each file comes once.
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

// Reaches reports whether one file is another, or uses it, directly or not.
func (f *Folder) Reaches(from, to string) bool {
	return slices.ContainsFunc(f.Reach(from), func(path string) bool { return f.Key(path) == f.Key(to) })
}

// UseOf finds the first place at which one file names a file that reaches another. It gives the zero Span for none.
func (f *Folder) UseOf(used, user string) grammar.Span {
	for _, use := range f.usesOf(user) {
		if f.Reaches(use.path, used) {
			return use.at
		}
	}
	return grammar.Span{}
}

// WholesOf lists the other rule files that reach a file, and are not parts.
func (f *Folder) WholesOf(path string) []string {
	var wholes []string
	for _, other := range f.Paths {
		if layer.IsFileName(other) && f.Key(other) != f.Key(path) && !f.IsPart(other) && f.Reaches(other, path) {
			wholes = append(wholes, other)
		}
	}
	return wholes
}

// IsPart reports whether a file is a part. One that edits other rules is none, since it must also work alone.
// Nor is one in a circle of files that nothing else uses, whose error would then never show.
func (f *Folder) IsPart(path string) bool {
	if f.parts == nil {
		f.parts = f.findParts()
	}
	return f.parts[f.Key(path)]
}

func (f *Folder) findParts() map[string]bool {
	ruleFiles := slices.DeleteFunc(slices.Clone(f.Paths), func(path string) bool { return !layer.IsFileName(path) })
	used := map[string]bool{}
	for _, path := range ruleFiles {
		for _, other := range f.Uses(path) {
			used[f.Key(other)] = true
		}
	}
	var usedByTops []string // a top is a file that nothing uses
	isTop := map[string]bool{}
	for _, path := range ruleFiles {
		if !used[f.Key(path)] {
			isTop[f.Key(path)] = true
			usedByTops = append(usedByTops, f.Uses(path)...)
		}
	}
	parts := map[string]bool{}
	edits := func(s *grammar.Statement) bool { return s.Verb != grammar.Add }
	for _, path := range f.Reach(usedByTops...) {
		rules := f.File(path).Rules
		parts[f.Key(path)] = !isTop[f.Key(path)] && rules != nil && !slices.ContainsFunc(rules.Statements, edits)
	}
	return parts
}
