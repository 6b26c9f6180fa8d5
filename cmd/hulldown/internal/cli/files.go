package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
)

const (
	stdinPath = "-"
	stdinName = "stdin" // in messages
)

// nameOf gives the name by which messages know a path.
func nameOf(path string) string {
	if path == stdinPath {
		return stdinName
	}
	return path
}

// readFile reads a file, or standard input for "-".
func (e *env) readFile(path string) ([]byte, error) {
	if path == stdinPath {
		if e.stdinIsSpent {
			return nil, errors.New("standard input can hold the scenario or the rules, but not both")
		}
		e.stdinIsSpent = true
	} else if err := e.saved.refuseInput(path); err != nil {
		return nil, err
	}
	var data []byte
	done := make(chan error, 1)
	// A terminal or a pipe can keep us waiting, and Ctrl-C must still work.
	go func() {
		var err error
		if path == stdinPath {
			data, err = disk.Read(e.stdin)
		} else {
			data, err = disk.ReadFile(path)
		}
		done <- err
	}()
	select {
	case <-e.ctx.Done():
		return nil, e.ctx.Err()
	case err := <-done:
		return data, fileError("read", nameOf(path), err)
	}
}

// findFiles replaces each folder among paths with the wanted files below it, in the order of their names.
// It skips names that start with a dot, the output of `hulldown schema`, and links to folders. Other paths
// stay as they are, whether or not they exist. Each file is listed once.
func findFiles(paths []string, wanted func(path string) bool) ([]string, error) {
	var found []string
	seen := map[string]bool{}
	add := func(path string) {
		if clean := filepath.Clean(path); !seen[clean] {
			seen[clean] = true
			found = append(found, path)
		}
	}
	for _, top := range paths {
		if top == stdinPath || !isFolder(top) {
			add(top)
		} else if err := walk(top, wanted, add); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func walk(folder string, wanted func(string) bool, add func(string)) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fileError("read", folder, err)
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."), strings.HasSuffix("."+entry.Name(), ".schema.json"):
		case entry.IsDir():
			if err := walk(path, wanted, add); err != nil {
				return err
			}
		case wanted(path) && !disk.IsSpecial(path):
			add(path)
		}
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isSameFile is false if either is missing.
func isSameFile(first, second string) bool {
	a, _ := os.Stat(first)
	b, _ := os.Stat(second)
	return os.SameFile(a, b)
}

// writeFile writes all of a file or none of it. A link stays a link.
func writeFile(path string, data []byte) error {
	info, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case isNew:
		// The system follows a dangling link and applies the umask, and the replacement then keeps both.
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return fmt.Errorf("cannot write %s: its folder is missing or read-only", path)
		}
		file.Close()
	case err != nil:
		return fileError("write", path, err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is not an ordinary file", path)
	case info.Mode().Perm()&0o222 == 0: // the file is replaced and not opened, so the system would not check this
		return fmt.Errorf("cannot write %s: it is read-only", path)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return fileError("write", path, err)
	}
	if replaceFile(target, data) != nil {
		if isNew {
			_ = os.Remove(target) // it is empty, and the failure to write is the one to report
		}
		return fmt.Errorf("cannot write %s: its folder is read-only or full", path)
	}
	return nil
}

// replaceFile puts a new file in the place of an old one, whose permissions and owner it takes first.
func replaceFile(path string, data []byte) error {
	old, err := os.Stat(path)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".hulldown-")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	copyOwner(file, old) // which may clear some permissions, so those come after
	err = errors.Join(err, copyMode(file, old), file.Sync(), file.Close())
	if err == nil {
		err = atomic.ReplaceFile(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the failure to write is the one to report
	}
	return err
}

// copyMode asks for no change where none is needed, since a disk that has no permissions may refuse any.
func copyMode(file *os.File, from fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil || info.Mode() == from.Mode() {
		return err
	}
	return file.Chmod(from.Mode())
}

// fileError puts a failure to read or write a file in plain words. It returns nil if err is nil.
func fileError(verb, path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
