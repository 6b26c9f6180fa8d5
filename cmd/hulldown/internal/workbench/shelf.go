package workbench

import (
	"context"
	"fmt"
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

// redirect gives a `use` line to read in place of a brought file that some rules have reached by another path.
// Read twice it would be two files, and what amends the one would clash with the other.
func (s shelf) redirect(name string, rules *ruleset) (use string, ok bool) {
	if _, isBrought := s.find(name); !isBrought || rules == nil {
		return "", false
	}
	i := slices.IndexFunc(rules.sources, func(source file) bool { return s.sameFile(name, source.Path) })
	if i < 0 || slices.ContainsFunc(rules.sources, func(source file) bool { return source.Path == name }) {
		return "", false
	}
	relative, err := filepath.Rel(filepath.Dir(name), rules.sources[i].Path)
	return fmt.Sprintf("use \"%s\"\n", filepath.ToSlash(relative)), err == nil
}

func (s shelf) sameFile(a, b string) bool {
	first, isBrought := s.find(a)
	if second, _ := s.find(b); isBrought {
		return first.Path == second.Path
	}
	return s.folder.sameFile(a, b)
}
