package lsp

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/rulesets"
)

// isBuiltIn tells a built-in file by its name, since the server loads all others by an absolute path.
func isBuiltIn(source *grammar.Source) bool { return !filepath.IsAbs(source.Name) }

// builtInFiles lists the built-in files, with a digest that tells one release's from another's.
var builtInFiles = sync.OnceValues(func() (names []string, digest string) {
	hash := sha256.New()
	// The files are embedded, so the walk cannot fail.
	_ = fs.WalkDir(rulesets.Files(), ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := fs.ReadFile(rulesets.Files(), name); err == nil {
			names = append(names, name)
			fmt.Fprintf(hash, "%q%q", name, text)
		}
		return nil
	})
	return names, fmt.Sprintf("%.6x", hash.Sum(nil))
})

// copying keeps a request and the diagnostics from writing the same copy at once.
var copying sync.Mutex

// copyOfBuiltIn gives the path of a read-only copy of a built-in file. The others are copied beside it,
// so that its `use` lines lead somewhere.
func copyOfBuiltIn(name string) (string, error) {
	copying.Lock()
	defer copying.Unlock()
	cache, err := os.UserCacheDir()
	names, digest := builtInFiles()
	folder := filepath.Join(cache, "hulldown", "rulesets-"+digest)
	for i := 0; i < len(names) && err == nil; i++ {
		err = restore(names[i], filepath.Join(folder, filepath.FromSlash(names[i])))
	}
	if err != nil {
		return "", fmt.Errorf("cannot copy the built-in rules to the cache folder: %w", err)
	}
	return filepath.Join(folder, filepath.FromSlash(name)), nil
}

func isCopyOfBuiltIn(path string) bool {
	_, digest := builtInFiles()
	return strings.Contains(path, "rulesets-"+digest)
}

// restore writes a copy, unless it is there and intact.
func restore(name, path string) error {
	text, _ := fs.ReadFile(rulesets.Files(), name) // embedded, and just listed
	if copied, err := os.ReadFile(path); err == nil && string(copied) == string(text) {
		return nil
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o444)
}
