// Package disk finds and reads users' files, in the same way for the commands, the editor and the workbench.
package disk

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// IsRules reports whether a path has the name of a rule file.
func IsRules(path string) bool { return strings.EqualFold(filepath.Ext(path), ".rules") }

// IsScenario reports whether a path has the name of a file of scenarios.
func IsScenario(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// IsUsers reports whether a path has a name of either kind.
func IsUsers(path string) bool { return IsRules(path) || IsScenario(path) }

// IsSpecial reports whether a path leads to a pipe, a device or a folder. Opening a pipe would wait for ever.
// A broken link is left for reading to report.
func IsSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// RealPath gives one name to a file however it is reached. A file that is not there keeps its own.
func RealPath(path string) string {
	absolute, err := filepath.Abs(path)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return path
	}
	return absolute
}

// Read stops one byte past the size that [grammar.Decode] refuses.
func Read(from io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(from, grammar.MaxFileSize+1))
}

// ReadFile is like [Read], for the file at a path.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// Search lists the wanted files that a walk such as [filepath.WalkDir] finds, but for those in folders that are
// hidden or cannot be read. It gives up part of the way through a folder that is as large as a whole disk.
func Search(
	walk func(string, fs.WalkDirFunc) error, top string, wanted func(string, fs.DirEntry) bool,
) (paths []string, partial bool) {
	const mostEntries = 20_000
	seen := 0
	_ = walk(top, func(path string, entry fs.DirEntry, err error) error { // this passes no failure on
		seen++
		switch {
		case seen > mostEntries:
			return fs.SkipAll
		case err != nil, path != top && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case wanted(path, entry):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, seen > mostEntries
}

// FilesBelow searches a folder, or a link to one, for its ordinary rule files and scenarios.
func FilesBelow(folder string) (paths []string, partial bool) {
	isWanted := func(path string, entry fs.DirEntry) bool { return entry.Type().IsRegular() && IsUsers(path) }
	return Search(filepath.WalkDir, folder+string(filepath.Separator), isWanted)
}
