package layer

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/rulesets"
)

const extension = ".rules"

var (
	errNotRuleFile = errors.New("it is not an ordinary " + extension + " file")
	errNetworkPath = errors.New("it is on another computer")
)

// A location says where a rule file is.
type location struct {
	name    string // as it was reached, for messages
	path    string // the same by whatever route it was reached
	builtIn bool
}

// IsFileName reports whether a name is that of a rule file, and not of a built-in ruleset.
func IsFileName(name string) bool { return strings.EqualFold(path.Ext(name), extension) }

func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func builtInAt(name string) location { return location{name: name, path: name, builtIn: true} }

// Join finds a path as a user wrote it, from a folder.
func Join(dir, written string) string {
	local := filepath.FromSlash(withSlashes(written))
	if filepath.IsAbs(local) {
		return filepath.Clean(local)
	}
	return filepath.Join(dir, local)
}

// IsRemote reports whether a file wrote a path for which Windows would call another computer,
// which a stranger's file must not bring about.
func (ref Ref) IsRemote() bool {
	written := withSlashes(ref.Name)
	return ref.Span.Source != nil && (strings.HasPrefix(written, "//") || strings.HasPrefix(written, "/??/"))
}

// locate finds the user's file that a ref names. If another file uses it, from is that file.
func (l Loader) locate(ref Ref, from *file) (location, error) {
	at := location{name: Join(ref.Dir, ref.Name)}
	if ref.IsRemote() {
		return location{name: ref.Name}, errNetworkPath
	}
	var err error
	if from == nil {
		at.path, err = l.resolve(at.name)
		return at, err
	}
	// A file's neighbours are those of the file itself, not those of a link to it.
	if at.path, err = l.resolve(Join(filepath.Dir(from.path), ref.Name)); err != nil {
		return at, err
	}
	if asReached, _ := l.resolve(at.name); asReached != at.path {
		at.name = at.path
	}
	return at, nil
}

func (l Loader) resolve(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil || l.ReadFile != nil {
		return absolute, err
	}
	return filepath.EvalSymlinks(absolute)
}

func (l Loader) read(at location) ([]byte, error) {
	switch {
	case at.builtIn:
		return fs.ReadFile(rulesets.Files(), at.path)
	case l.ReadFile != nil:
		return l.ReadFile(at.name)
	default:
		return ReadDisk(at.name)
	}
}

// ReadDisk reads a file as a [Loader] does by default. It refuses all but a regular file
// or a link to one, which for a ".rules" file must be another.
// It stops one byte past [grammar.MaxFileSize].
func ReadDisk(name string) ([]byte, error) {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	// Opening a pipe would wait for ever, so look first.
	info, err := os.Stat(target)
	if err != nil {
		return nil, err
	}
	if IsFileName(name) && !IsFileName(target) || !info.Mode().IsRegular() {
		return nil, errNotRuleFile
	}
	opened, err := os.Open(target)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return io.ReadAll(io.LimitReader(opened, grammar.MaxFileSize+1))
}

func useFor(folder string, target *file) string {
	if target.builtIn {
		if whole := path.Dir(target.path); slices.Contains(builtInNames(), whole) {
			return whole
		}
		return strings.TrimSuffix(target.path, extension)
	}
	relative, err := filepath.Rel(folder, target.path)
	if err != nil {
		relative = target.path // on another drive
	}
	return filepath.ToSlash(relative)
}
