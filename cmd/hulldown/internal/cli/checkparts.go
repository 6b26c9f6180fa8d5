package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/coverage"
	"github.com/hulldown/hulldown/grammar"
)

// A role says how a rule file stands to the others that are being checked.
type role uint8

const (
	whole       role = iota
	part             // it is checked with the file that uses it
	usedOverlay      // another uses it, but it must also work alone
)

func (e *env) findParts(paths []string) map[string]role {
	files := map[string]*grammar.File{} // by real path
	for _, path := range paths {
		if isRuleFile(path) && !isSpecial(path) {
			files[coverage.RealPath(path)] = e.parseQuietly(path)
		}
	}
	used := map[string]bool{}
	for path := range files {
		markUsed(path, files, used)
	}
	reached := map[string]bool{} // from a file that nothing uses, which a cycle is not
	for path := range files {
		if !used[path] {
			markUsed(path, files, reached)
		}
	}
	roles := map[string]role{}
	for _, path := range paths {
		if found := coverage.RealPath(path); reached[found] && files[found] != nil {
			roles[path] = part
			if slices.ContainsFunc(files[found].Statements, func(s *grammar.Statement) bool { return s.Verb != grammar.Add }) {
				roles[path] = usedOverlay
			}
		}
	}
	return roles
}

func markUsed(user string, files map[string]*grammar.File, used map[string]bool) {
	if files[user] == nil {
		return
	}
	for _, use := range files[user].Uses {
		path := strings.ReplaceAll(use.Text, `\`, "/")
		if strings.HasPrefix(path, "//") || strings.HasPrefix(path, "/??/") {
			continue // on another computer, which loading refuses to call
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(user), path)
		}
		if path = coverage.RealPath(path); isRuleFile(use.Text) && !used[path] {
			used[path] = true
			markUsed(path, files, used)
		}
	}
}

// parseQuietly gives nil for a file with faults, which loading it will report.
func (e *env) parseQuietly(path string) *grammar.File {
	source, _, err := e.readSource(path)
	if err != nil {
		return nil
	}
	file, _ := grammar.Parse(source)
	return file
}
