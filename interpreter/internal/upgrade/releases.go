package upgrade

import (
	"embed"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

//go:embed releases/*.txtar
var archives embed.FS

// A release is the built-in rules as they once were.
type release struct {
	number string
	files  []txtar.File
}

func releaseNumbered(number string) func() release {
	return sync.OnceValue(func() release {
		data, _ := archives.ReadFile("releases/" + number + ".txtar") // embedded
		return release{number, txtar.Parse(data).Files}
	})
}

var (
	firstRelease  = releaseNumbered("1")
	secondRelease = releaseNumbered("2")
	thirdRelease  = releaseNumbered("3")
)

// firstNames gives, for each name that the first release declared, the ruleset that did.
var firstNames = sync.OnceValue(func() map[symbols.Symbol][]string {
	names := map[symbols.Symbol][]string{}
	for _, file := range firstRelease().files {
		ruleset := file.Name
		if !slices.Contains([]string{".", "house"}, path.Dir(ruleset)) { // it is a part of one
			ruleset = path.Dir(ruleset) + ".rules"
		}
		syntax, _ := grammar.Parse(grammar.NewSource(file.Name, string(file.Data)))
		for _, statement := range syntax.Statements {
			for _, name := range declaredBy(statement) {
				names[name] = append(names[name], ruleset)
			}
		}
	}
	return names
})

func declaredBy(statement *grammar.Statement) []symbols.Symbol {
	key := statement.Block.Key()
	names := []symbols.Symbol{{Block: key}}
	for _, param := range statement.Block.Params {
		names = append(names, symbols.Symbol{Block: key, Variable: param.Name.Text})
	}
	for _, line := range statement.Block.Lines {
		names = append(names, symbols.Symbol{Block: key, Line: line.Name.Text})
	}
	for _, edit := range statement.Edits {
		names = append(names, symbols.Symbol{Block: key, Line: edit.Line.Name.Text})
	}
	return names
}

// wasAlwaysTaken reports whether the rulesets of a game had a name in the first release. The second let a user's file
// declare any other.
func wasAlwaysTaken(g *folder.Game, name symbols.Symbol) bool {
	return slices.ContainsFunc(shippedFiles(g), func(file *grammar.File) bool {
		return slices.ContainsFunc(firstNames()[name], func(ruleset string) bool {
			return strings.HasSuffix("/"+filepath.ToSlash(file.Source.Name), "/"+ruleset)
		})
	})
}

// secondFiles holds the rule files of the second release, by name.
var secondFiles = sync.OnceValue(func() map[string]*grammar.File {
	files := map[string]*grammar.File{}
	for _, file := range secondRelease().files {
		files[file.Name], _ = grammar.Parse(grammar.NewSource(file.Name, string(file.Data)))
	}
	return files
})

// released gives what the built-in files of a game declared in the second release.
func (a *attempt) released(g *folder.Game) *symbols.Index {
	if index := a.releasedIndexes[g.Flat]; index != nil {
		return index
	}
	var files []*grammar.File
	for _, file := range g.Flat.Files {
		if old := secondFiles()[a.laterName(g, file.Source)]; old != nil {
			files = append(files, old)
		}
	}
	a.releasedIndexes[g.Flat] = symbols.NewIndex(files)
	return a.releasedIndexes[g.Flat]
}

// laterName gives the name of a file of the rules that came after the second release: a built-in one, or a copy
// that the attempt puts in its place. For any other it gives "".
func (a *attempt) laterName(g *folder.Game, source *grammar.Source) string {
	if g.Flat.IsBuiltIn(source) {
		return source.Name
	}
	if !a.pinsToThird {
		return ""
	}
	_, name, _ := strings.Cut(filepath.ToSlash(source.Name), thirdsFolder)
	return name
}

// copiesPrefix starts the name of the folder that holds a release's rules.
const copiesPrefix = "hulldown-release-"

var copiesFolder = regexp.MustCompile(`(^|/)` + copiesPrefix + `\d+/`)

func isCopy(path string) bool { return copiesFolder.MatchString(filepath.ToSlash(path)) }

const thirdsFolder = copiesPrefix + "3/"

func isCopyOfThird(path string) bool { return strings.Contains(filepath.ToSlash(path), thirdsFolder) }

// pin has a group build on copies of a release's rules, wherever it names a built-in ruleset.
func (a *attempt) pin(r release) {
	home := filepath.Join(a.commonFolder(), copiesPrefix+r.number)
	for queue := slices.Clone(a.Paths); len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		var patches []grammar.Patch
		for _, name := range a.rulesNamedIn(path) {
			copied, isNew := a.copyOf(r, home, path, name.Text)
			if isNew {
				queue = append(queue, copied)
				a.Paths = append(slices.Clip(a.Paths), copied)
			}
			if copied != "" && !layer.IsFileName(name.Text) {
				patches = append(patches, replacing(name, a.relative(path, copied)))
			}
		}
		if len(patches) > 0 && !isCopy(path) {
			a.tell(path, "is pinned to the rules of release %s, since today's lack what your files need", r.number)
		}
		a.Apply(patches...)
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
	case isCopy(from):
		path = layer.Join(filepath.Dir(from), name)
	}
	i := slices.IndexFunc(r.files, func(file txtar.File) bool { return layer.Join(home, file.Name) == path })
	if i < 0 {
		return "", false
	}
	isNew = !overlap(a.Folder, a.Paths, []string{path})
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
