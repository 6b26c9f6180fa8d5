package workbench

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
	"github.com/hulldown/hulldown/rulesets"
)

// mostEntries bounds the search for files, in case the folder is a whole disk.
const mostEntries = 20_000

var (
	errNoFolder  = errors.New("it is not among the files that you have opened in the workbench")
	errOutside   = errors.New("it leads outside the folder that the workbench was given")
	errOtherKind = errors.New("the workbench opens only scenarios and rule files that are not hidden")
)

// A folder is the only way to the disk.
type folder struct {
	root *os.Root // nil if none was given
}

func isRuleFile(name string) bool { return strings.EqualFold(path.Ext(name), ".rules") }

func canOpen(name string) bool {
	hidden := strings.Contains("/"+name, "/.")
	isScenario := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
	return !hidden && (isRuleFile(name) || isScenario)
}

// read stops one byte past the size that [grammar.Decode] refuses.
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
	return io.ReadAll(io.LimitReader(file, grammar.MaxFileSize+1))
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
	BuiltIn  []term   `json:"builtIn"`
	First    string   `json:"first"` // the built-in ruleset to open on
	Files    []string `json:"files"`
	Partial  bool     `json:"partial,omitempty"` // the folder was too large to search in full
	Keywords []string `json:"keywords"`          // of rule files, for the editor's colours
}

func (s *server) listing() (list listing) {
	for _, summary := range interpreter.BuiltIn() {
		list.BuiltIn = append(list.BuiltIn, term{Name: summary.Name, Doc: summary.Description})
	}
	for _, keyword := range grammar.Keywords() {
		list.Keywords = append(list.Keywords, keyword.Text)
	}
	list.First = rulesets.FirstExample
	list.Files, list.Partial = s.folder.list()
	return list
}

func (f folder) list() (files []string, partial bool) {
	files = []string{}
	if f.root == nil {
		return files, false
	}
	seen := 0
	// What cannot be read cannot be offered, so errors are passed over.
	_ = fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, _ error) error {
		seen++
		switch {
		case seen > mostEntries:
			return fs.SkipAll
		case name != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case f.check(name) == nil:
			files = append(files, name)
		}
		return nil
	})
	return files, seen > mostEntries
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
