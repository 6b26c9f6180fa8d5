package workbench

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A file is a text, and the path in the folder at which it is taken to stand.
type file struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// fileOf reads bytes as the command line does, whatever their encoding and line ends.
func fileOf(name string, data []byte) (file, error) {
	source, err := grammar.Decode(name, data)
	if err != nil {
		return file{}, refusal(refuse(statusUnreadable, "Cannot open %s: %s.", name, problemsOf(err)[0].Message))
	}
	return file{Path: name, Text: source.Text}, nil
}

// An upload is a file that the player has picked on their own device.
type upload struct {
	Path  string `json:"path"`
	Bytes []byte `json:"bytes"`
}

func decode(_ context.Context, picked upload) (file, error) { return fileOf(picked.Path, picked.Bytes) }

// A shelf holds the rule files that a request can reach: those that it brings, and then the folder's.
type shelf struct {
	brought   []file
	standsFor map[string][]string
	folder    folder
}

func (s *server) shelfOf(w work) shelf { return shelf{w.Files, w.StandsFor, s.folder} }

// find gives the brought file that a name stands for. A browser does not say in which folder a file was
// picked, so one with no folder may stand for others of its name. If the work does not say which, it stands for
// any that is not to be had otherwise.
func (s shelf) find(name string) (file, bool) {
	at := func(wanted string) int {
		return slices.IndexFunc(s.brought, func(f file) bool { return f.Path == wanted })
	}
	wanted := filepath.ToSlash(name)
	if i := at(wanted); i >= 0 {
		return s.brought[i], true
	}
	loose := at(path.Base(wanted))
	names, isSaid := s.standsFor[path.Base(wanted)]
	if loose >= 0 && (slices.Contains(names, wanted) || !isSaid && !s.folder.has(name)) {
		return s.brought[loose], true
	}
	return file{}, false
}

func (s shelf) read(name string) ([]byte, error) {
	if found, ok := s.find(name); ok {
		return []byte(found.Text), nil
	}
	return s.folder.read(name)
}

func (s shelf) sameFile(a, b string) bool {
	first, isBrought := s.find(a)
	if second, _ := s.find(b); isBrought {
		return first.Path == second.Path
	}
	return s.folder.sameFile(a, b)
}
