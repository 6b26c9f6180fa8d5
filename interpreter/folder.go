package interpreter

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
)

// A Folder is some files that are checked together, since what one declares may be of use only to another.
// It reads each file once, and is not safe to share between goroutines.
type Folder struct {
	loader  Loader
	files   *folder.Folder
	checked map[*Ruleset]grammar.Diagnostics
	found   grammar.Diagnostics // in all the rulesets and fights, in the order of their checks
	acting  map[string]bool     // the keys of the rule files that are not idle in some fight
}

// Folder takes some files together. They need not be in one folder of the disk.
func (l Loader) Folder(paths ...string) *Folder {
	files := folder.New(l.ReadFile, paths)
	if l.OverDisk {
		files.FollowLinks()
	}
	return &Folder{
		loader:  l,
		files:   files,
		checked: map[*Ruleset]grammar.Diagnostics{},
		acting:  map[string]bool{},
	}
}

// IsPart reports whether a rule file only declares things, and another of the folder uses it.
// A part need not load on its own, and is checked only with the files that use it.
func (f *Folder) IsPart(path string) bool { return f.files.IsPart(path) }

// UseOf finds the `use` by which one rule file reaches another, directly or not. It gives the zero Span if none does.
func (f *Folder) UseOf(used, user string) grammar.Span { return f.files.UseOf(used, user) }

// CheckRules adds what [Ruleset.Check] finds to the folder's findings. Its only error is the context's.
func (f *Folder) CheckRules(ctx context.Context, rules *Ruleset) error {
	if _, done := f.checked[rules]; done {
		return nil
	}
	found, err := rules.Check(ctx)
	if err != nil {
		return err
	}
	f.checked[rules] = found
	f.found = append(f.found, found...)
	return nil
}

// CheckFight adds what [Fight.Check] finds to the folder's findings. Its only error is the context's.
func (f *Folder) CheckFight(ctx context.Context, fight *Fight) error {
	found, err := fight.Check(ctx)
	if err != nil {
		return err
	}
	f.found = append(f.found, found...)
	for _, source := range fight.ruleset.Sources() {
		isIdle := func(d grammar.Diagnostic) bool { return d.Code == "idle-rule" && d.Span.Source == source }
		if !fight.ruleset.IsBuiltIn(source) && !slices.ContainsFunc(found, isIdle) {
			f.acting[f.files.Key(source.Name)] = true
		}
	}
	return nil
}

// Findings gives what the checks so far have found, sorted.
// Something is said to be of no use only if every fight, or every ruleset that has its file, agrees.
func (f *Folder) Findings() grammar.Diagnostics {
	return slices.DeleteFunc(slices.Clone(f.found), f.hasUseElsewhere).Sorted()
}

func saysUnused(d grammar.Diagnostic) bool { return d.Code == "unused" || d.Code == "idle-amendment" }

func (f *Folder) hasUseElsewhere(finding grammar.Diagnostic) bool {
	if finding.Code == "idle-rule" {
		return f.acting[f.files.Key(finding.Span.Source.Name)]
	}
	if !saysUnused(finding) {
		return false
	}
	key := f.files.Key(finding.Span.Source.Name)
	isItsFile := func(source *grammar.Source) bool { return f.files.Key(source.Name) == key }
	agrees := func(d grammar.Diagnostic) bool {
		return d.Code == finding.Code && d.Span.Start == finding.Span.Start && isItsFile(d.Span.Source)
	}
	for rules, found := range f.checked {
		if slices.ContainsFunc(rules.Sources(), isItsFile) && !slices.ContainsFunc(found, agrees) {
			return true
		}
	}
	return false
}

// CheckFile gives what a check of the folder's rule files would find in one of them, and in those that it uses.
// It checks no more than bears on that. Its only error is the context's.
func (f *Folder) CheckFile(ctx context.Context, path string) (grammar.Diagnostics, error) {
	var found grammar.Diagnostics
	if !f.IsPart(path) {
		var err error
		if found, err = f.loadAndCheck(ctx, path); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(found, saysUnused) {
			return found, nil // no other ruleset could take any of it back
		}
	}
	for _, whole := range f.files.WholesOf(path) {
		inWhole, err := f.loadAndCheck(ctx, whole)
		if err != nil {
			return nil, err
		}
		for _, d := range inWhole {
			if f.IsPart(path) && d.Span.Source != nil && f.files.Reaches(path, d.Span.Source.Name) {
				found = append(found, d)
			}
		}
	}
	return slices.DeleteFunc(found, f.hasUseElsewhere).Sorted(), nil
}

func (f *Folder) loadAndCheck(ctx context.Context, path string) (grammar.Diagnostics, error) {
	rules, err := f.loader.Load(path)
	if faults, ok := errors.AsType[grammar.Diagnostics](err); ok {
		return faults, nil
	}
	if err == nil {
		err = f.CheckRules(ctx, rules)
	}
	return slices.Clone(f.checked[rules]), err
}

// Outline is like [Loader.Outline], but gives a part the blocks of the rulesets that it is a part of too.
func (f *Folder) Outline(path string) []*grammar.Block {
	blocks := f.loader.Outline(path)
	if !f.IsPart(path) {
		return blocks
	}
	for _, whole := range f.files.WholesOf(path) {
		for _, block := range f.loader.Outline(whole) {
			if !slices.ContainsFunc(blocks, func(own *grammar.Block) bool { return own.Key() == block.Key() }) {
				blocks = append(blocks, block)
			}
		}
	}
	return blocks
}

// Rename gives the patches that rename whatever a rule file names at a byte offset, by the path of their file.
// They cover that file, and those of the others that share rules with it. It refuses a name that would change
// what any of them means.
func (l Loader) Rename(path string, offset int, name string, others []string) (map[string][]grammar.Patch, error) {
	files := folder.New(l.ReadFile, append([]string{path}, others...))
	return files.Rename(path, offset, name)
}
