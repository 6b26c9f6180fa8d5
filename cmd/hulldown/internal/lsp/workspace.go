package lsp

import (
	"errors"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/uri"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

const extension = ".rules"

// A document is a file as the editor has it, saved or not.
type document struct {
	uri     uri.URI
	path    string
	version int32
	text    string
}

func newDocument(address uri.URI, version int32, text string) document {
	return document{uri: address, path: pathOf(address), version: version, text: text}
}

// pathOf gives the absolute path by which a document is loaded. It is made up for one that was never saved.
func pathOf(address uri.URI) string {
	path := address.FsPath()
	if !address.IsFile() {
		path = url.QueryEscape(address.String())
	}
	if !disk.IsRules(path) {
		path += extension
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// sameFile sees through links, and through disks that ignore letter case.
func sameFile(a, b string) bool {
	if a == b {
		return true
	}
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false if either is missing
}

// A workspace is the open documents by path, laid over the disk.
type workspace map[string]document

func (w workspace) startingWith(first string) []document {
	var documents []document
	for _, path := range slices.Sorted(maps.Keys(w)) {
		if path == first {
			documents = slices.Insert(documents, 0, w[path])
		} else {
			documents = append(documents, w[path])
		}
	}
	return documents
}

func (w workspace) find(path string) (document, bool) {
	for _, d := range w.startingWith(path) {
		if sameFile(d.path, path) {
			return d, true
		}
	}
	return document{}, false
}

func (w workspace) loader() interpreter.Loader {
	return interpreter.Loader{ReadFile: w.read, OverDisk: true}
}

// folderAround takes a file together with those that may use it: the open ones, those beside it, and those in
// the folders above, up to the first that has no rule file.
func (w workspace) folderAround(path string) *interpreter.Folder {
	paths := slices.AppendSeq(ruleFilesIn(filepath.Dir(path)), maps.Keys(w))
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		above := ruleFilesIn(filepath.Dir(dir))
		if len(above) == 0 {
			break
		}
		paths = append(paths, above...)
	}
	slices.Sort(paths)
	return w.loader().Folder(slices.Compact(paths)...)
}

func ruleFilesIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // a file that was never saved may have no folder
	var paths []string
	for _, entry := range entries {
		if disk.IsRules(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

func (w workspace) read(path string) ([]byte, error) {
	if d, ok := w.find(path); ok {
		return []byte(d.text), nil
	}
	if disk.IsSpecial(path) {
		return nil, errors.New("it is not an ordinary file")
	}
	return disk.ReadFile(path)
}

func (w workspace) source(path string) (*grammar.Source, error) {
	data, err := w.read(path)
	if err != nil {
		return nil, err
	}
	return grammar.Decode(path, data)
}

// with returns a copy in which one document has other text.
func (w workspace) with(path, text string) workspace {
	changed := maps.Clone(w)
	changed[path] = document{path: path, text: text}
	return changed
}

// surroundings are the workspace, as one of its files sees it.
type surroundings struct {
	workspace
	path string
}

func (s surroundings) InForce() []*grammar.Block { return s.folderAround(s.path).Outline(s.path) }

func (s surroundings) OutlineOf(text string) []*grammar.Block {
	return s.with(s.path, text).loader().Outline(s.path)
}

func (surroundings) IsBuiltIn(source *grammar.Source) bool { return isBuiltIn(source) }

func (surroundings) List(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // a folder that is not there has nothing to offer
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	return names
}
