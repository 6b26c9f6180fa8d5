package upgrade

import (
	"embed"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/symbols"
)

//go:embed releases/*.txtar
var archives embed.FS

// A release is the built-in rules as they once were.
type release struct {
	number string
	files  []txtar.File
}

// releases lists the releases, the latest first.
var releases = sync.OnceValue(func() []release {
	var all []release
	entries, _ := archives.ReadDir("releases") // embedded
	for _, entry := range slices.Backward(entries) {
		data, _ := fs.ReadFile(archives, "releases/"+entry.Name())
		all = append(all, release{strings.TrimSuffix(entry.Name(), ".txtar"), txtar.Parse(data).Files})
	}
	return all
})

// firstRelease holds the names that have always been taken.
var firstRelease = sync.OnceValue(func() *symbols.Index {
	var files []*grammar.File
	for _, file := range releases()[len(releases())-1].files {
		syntax, _ := grammar.Parse(grammar.NewSource(file.Name, string(file.Data)))
		files = append(files, syntax)
	}
	// The files that declare come before those that edit.
	slices.SortStableFunc(files, func(a, b *grammar.File) int {
		return strings.Count(b.Source.Name, "/") - strings.Count(a.Source.Name, "/")
	})
	return symbols.NewIndex(files)
})

// pin has a group build on copies of a release's rules, wherever it names a built-in ruleset.
func (a *attempt) pin(r release) {
	home := filepath.Join(a.commonFolder(), "hulldown-release-"+r.number)
	for queue := slices.Clone(a.Paths); len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		var patches []grammar.Patch
		for _, name := range a.rulesNamedIn(path) {
			copied, isNew := a.copyOf(r, home, path, name.Text)
			if isNew {
				queue = append(queue, copied)
			}
			if copied != "" && !layer.IsFileName(name.Text) {
				patches = append(patches, replacing(name, a.relative(path, copied)))
			}
		}
		if a.pinned[a.Key(path)] {
			a.Apply(patches...)
		} else {
			a.change(patches, "builds on the rules of release %s, since today's lack something that it or its fellows need", r.number)
		}
	}
}

func (a *attempt) rulesNamedIn(path string) []grammar.Name {
	file := a.File(path)
	if file.Rules != nil {
		return file.Rules.Uses
	}
	var names []grammar.Name
	for _, document := range file.Scenarios {
		names = append(names, document.Rules...)
	}
	return names
}

// copyOf gives the path of the release's file that a name stands for, or "" if it stands for none.
// It writes the copy, unless there is one already.
func (a *attempt) copyOf(r release, home, from, name string) (path string, isNew bool) {
	switch {
	case !layer.IsFileName(name):
		path = layer.Join(home, strings.ToLower(name)+".rules")
	case a.pinned[a.Key(from)]:
		path = layer.Join(filepath.Dir(from), name)
	}
	i := slices.IndexFunc(r.files, func(file txtar.File) bool { return layer.Join(home, file.Name) == path })
	if i < 0 {
		return "", false
	}
	isNew = !a.pinned[a.Key(path)]
	a.pinned[a.Key(path)] = true
	if a.File(path).Source == nil {
		a.Write(path, string(r.files[i].Data))
		a.tell(path, "is a copy from release %s, without the corrections made since", r.number)
	}
	return path, isNew
}

// commonFolder gives the nearest folder that holds all the files of the group.
func (a *attempt) commonFolder() string {
	common := filepath.Dir(a.Paths[0])
	for _, path := range a.Paths {
		for {
			relative, err := filepath.Rel(a.Key(common), a.Key(path))
			if err != nil || filepath.IsLocal(relative) {
				break
			}
			common = filepath.Join(common, "..")
		}
	}
	return common
}

// relative gives what one file must write to name another.
func (a *attempt) relative(from, to string) string {
	path, err := filepath.Rel(a.Key(filepath.Dir(from)), a.Key(to))
	if err != nil { // it is on another drive
		path = a.Key(to)
	}
	return filepath.ToSlash(path)
}

// replacing gives the patch that names other rules in place of some, and keeps any quotes.
func replacing(name grammar.Name, rules string) grammar.Patch {
	written := name.Span.Text()
	if strings.Contains(written, name.Text) && !strings.ContainsAny(rules, `,:#[]{}'"`) {
		return grammar.Patch{Span: name.Span, Text: strings.Replace(written, name.Text, rules, 1)}
	}
	return grammar.Patch{Span: name.Span, Text: fmt.Sprintf("%q", rules)}
}
