package lsp

import (
	"errors"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/uri"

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
	if !isRuleFile(path) {
		path += extension
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func isRuleFile(name string) bool { return strings.EqualFold(filepath.Ext(name), extension) }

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

func (w workspace) loader() interpreter.Loader { return interpreter.Loader{ReadFile: w.read} }

func (w workspace) read(path string) ([]byte, error) {
	if d, ok := w.find(path); ok {
		return []byte(d.text), nil
	}
	// Opening a pipe would wait for ever, so look first.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, grammar.MaxFileSize+1))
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
