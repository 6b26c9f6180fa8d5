package workbench

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
	"github.com/hulldown/hulldown/rulesets"
)

var (
	errNoFolder  = errors.New("it is not among the files that you have opened in the workbench")
	errOutside   = errors.New("it leads outside the folder that the workbench was given")
	errOtherKind = errors.New("the workbench opens only scenarios and rule files that are not hidden")
)

// A folder is the only way to the disk.
type folder struct {
	root *os.Root // nil if none was given
}

func canOpen(name string) bool {
	hidden := strings.Contains("/"+name, "/.")
	return !hidden && disk.IsUsers(name)
}

func (f folder) read(name string) ([]byte, error) {
	switch {
	case f.root == nil:
		return nil, errNoFolder
	case !filepath.IsLocal(name):
		return nil, errOutside
	}
	if err := f.check(filepath.ToSlash(name)); err != nil {
		return nil, err
	}
	file, err := f.root.Open(name)
	if err != nil {
		return nil, fs.ErrPermission
	}
	defer file.Close()
	return disk.Read(file)
}

// check says why a file is not to be opened. Opening a pipe would wait for ever.
func (f folder) check(name string) error {
	if !canOpen(name) {
		return errOtherKind
	}
	info, err := f.root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return fs.ErrNotExist
	case errors.Is(err, fs.ErrPermission):
		return fs.ErrPermission
	case err != nil:
		return errOutside
	case !info.Mode().IsRegular() || !f.canOpenTarget(name):
		return errOtherKind
	}
	return nil
}

// canOpenTarget keeps a link from lending a fit name to a file that is hidden, or of another kind.
func (f folder) canOpenTarget(name string) bool {
	top, topErr := filepath.EvalSymlinks(f.root.Name())
	target, targetErr := filepath.EvalSymlinks(filepath.Join(top, name))
	inside, err := filepath.Rel(top, target)
	return errors.Join(topErr, targetErr, err) == nil && canOpen(filepath.ToSlash(inside))
}

// sameFile sees through links, and through disks that ignore letter case.
func (f folder) sameFile(a, b string) bool {
	if a == b || f.root == nil {
		return a == b
	}
	first, _ := f.root.Stat(a)
	second, _ := f.root.Stat(b)
	return os.SameFile(first, second) // false if either is missing
}

// A listing is what the page can offer to open.
type listing struct {
	BuiltIn  []interpreter.Term `json:"builtIn"`
	First    string             `json:"first"` // the built-in ruleset to open on
	Files    []string           `json:"files"`
	Partial  bool               `json:"partial,omitempty"` // the folder was too large to search in full
	Keywords []string           `json:"keywords"`          // of rule files, for the editor's colours
}

func (s *server) listing() (list listing) {
	for _, summary := range interpreter.BuiltIn() {
		list.BuiltIn = append(list.BuiltIn, interpreter.Term{Name: summary.Name, Doc: summary.Description})
	}
	for _, keyword := range grammar.Keywords() {
		list.Keywords = append(list.Keywords, keyword.Text)
	}
	list.First = rulesets.FirstExample
	if s.folder.root != nil {
		isOffered := func(name string, _ fs.DirEntry) bool { return s.folder.check(name) == nil }
		walk := func(top string, visit fs.WalkDirFunc) error { return fs.WalkDir(s.folder.root.FS(), top, visit) }
		list.Files, list.Partial = disk.Search(walk, ".", isOffered)
	}
	list.Files = append([]string{}, list.Files...) // so that it is never null
	return list
}

func (f folder) open(name string) (file, error) {
	data, err := f.read(filepath.FromSlash(name))
	if err != nil {
		return file{}, refusal(refuse(statusNotFound, "Cannot open %s: %v.", name, err))
	}
	return fileOf(name, data)
}

func (f folder) has(name string) bool {
	return f.root != nil && filepath.IsLocal(name) && f.check(filepath.ToSlash(name)) == nil
}
