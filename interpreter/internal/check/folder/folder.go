// Package folder holds a user's rule files and scenarios together, to be checked or changed as one.
//
// A rule file does not say which scenarios are played by it, nor which files build on it. So whatever checks
// it or changes a name in it must start from a list of files, and work out the games that they make. A game is a
// ruleset that is loaded on its own, with the scenarios that it plays. A part is a rule file that only declares
// things, and that another uses: it need not load on its own, and makes no game. Its wholes are the rule files
// that use it, directly or not, and do make games.
//
// Changes are kept in memory. Writing them is the caller's business.
package folder

import (
	"cmp"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Folder is some files, and the changes made to them so far.
type Folder struct {
	Paths []string // the files that make games; those that they use are read as needed
	With  []string // rules that are added to every scenario's

	read  func(path string) ([]byte, error)
	files map[string]*File // by key
	games map[string]*Game // by their refs; only those that no change has outdated
	parts map[string]bool  // by key; nil until they are needed

	realPaths map[string]string // by absolute path; nil unless the files are on the disk
}

// A File is one state of a file. It never changes.
type File struct {
	Path   string
	Saved  []byte // nil if the file is new
	Source *grammar.Source
	Err    error // why it cannot be read, or its faults of syntax

	Rules     *grammar.File // if it is a rule file that could be read
	Scenarios []*scenario.Document
}

// New makes a folder of the files at some paths. If read is nil, they are on the disk.
func New(read func(path string) ([]byte, error), paths []string) *Folder {
	f := &Folder{Paths: paths, read: read, files: map[string]*File{}, games: map[string]*Game{}}
	if read == nil {
		f.read = layer.ReadDisk
		f.FollowLinks()
	}
	return f
}

// FollowLinks has the folder ask the disk which paths lead to the same file. It must be called first.
func (f *Folder) FollowLinks() { f.realPaths = map[string]string{} }

// Fork gives a copy with other paths. What is done to it leaves the original as it was.
func (f *Folder) Fork(paths []string) *Folder {
	fork := *f
	fork.Paths = paths
	fork.parts = nil
	fork.files = maps.Clone(f.files)
	fork.games = maps.Clone(f.games)
	return &fork
}

// Key is the same for a file by whatever route it is reached.
func (f *Folder) Key(path string) string {
	absolute, _ := filepath.Abs(path) // fails only with no working folder
	absolute = cmp.Or(absolute, path)
	if f.realPaths == nil {
		return absolute
	}
	if f.realPaths[absolute] == "" {
		f.realPaths[absolute] = realPath(absolute)
	}
	return f.realPaths[absolute]
}

// realPath sees through links, even to a file that does not exist yet.
func realPath(absolute string) string {
	if target, err := filepath.EvalSymlinks(absolute); err == nil {
		return target
	}
	parent := filepath.Dir(absolute)
	if parent == absolute {
		return absolute
	}
	return filepath.Join(realPath(parent), filepath.Base(absolute))
}

// File gives the present state of a file.
func (f *Folder) File(path string) *File {
	key := f.Key(path)
	if f.files[key] == nil {
		file := &File{Path: path}
		file.Saved, file.Err = f.read(path)
		if file.Err == nil {
			file.Source, file.Err = grammar.Decode(path, file.Saved)
		}
		if file.Err == nil {
			file.parse()
		}
		f.files[key] = file
	}
	return f.files[key]
}

func (file *File) parse() {
	var faults grammar.Diagnostics
	if layer.IsFileName(file.Path) {
		file.Rules, faults = grammar.Parse(file.Source)
	} else {
		file.Scenarios, faults = scenario.Parse(file.Path, []byte(file.Source.Text))
	}
	file.Err = faults.Err()
}

// Write gives a file new text.
func (f *Folder) Write(path, text string) {
	old := f.File(path)
	file := &File{Path: old.Path, Saved: old.Saved, Source: grammar.NewSource(old.Path, text)}
	file.parse()
	key := f.Key(path)
	f.files[key] = file
	f.parts = nil
	maps.DeleteFunc(f.games, func(_ string, g *Game) bool { return slices.Contains(g.Keys, key) })
}

// Apply makes patches to the files that their spans are in. A patch that is given twice counts once.
func (f *Folder) Apply(patches ...grammar.Patch) {
	for path, own := range f.ByFile(patches) {
		f.Write(path, f.File(path).Source.Patched(own))
	}
}

// ByFile sorts patches by the path of their file, and drops repeats.
func (f *Folder) ByFile(patches []grammar.Patch) map[string][]grammar.Patch {
	byFile := map[string][]grammar.Patch{}
	seen := map[grammar.Patch]bool{}
	for _, patch := range patches {
		file := f.File(patch.Span.Source.Name)
		patch.Span.Source = file.Source // each game has read the file for itself
		if !seen[patch] {
			seen[patch] = true
			byFile[file.Path] = append(byFile[file.Path], patch)
		}
	}
	return byFile
}

// Files lists the files that have been read or written, by path.
func (f *Folder) Files() []*File {
	return slices.SortedFunc(maps.Values(f.files), func(a, b *File) int { return cmp.Compare(a.Path, b.Path) })
}

// SavedText gives the text that the file had before any change.
func (file *File) SavedText() string {
	source, err := grammar.Decode(file.Path, file.Saved)
	if err != nil {
		return ""
	}
	return source.Text
}

// IsChanged reports whether the file's text differs from what was saved.
func (file *File) IsChanged() bool { return file.Source != nil && file.Source.Text != file.SavedText() }

// readRules is how layering reads the folder.
func (f *Folder) readRules(path string) ([]byte, error) {
	file := f.File(path)
	switch {
	case file.Source != nil:
		return []byte(file.Source.Text), nil
	case file.Saved != nil:
		return file.Saved, nil // layering will say why it is not text
	default:
		return nil, cmp.Or(file.Err, fs.ErrNotExist)
	}
}
