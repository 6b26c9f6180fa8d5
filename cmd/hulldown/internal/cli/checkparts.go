package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/coverage"
	"github.com/hulldown/hulldown/grammar"
)

// findParts finds the rule files that are checked only with the files that use them. One that
// edits other rules is no such part, since it must also work alone.
func (e *env) findParts(paths []string) map[string]bool {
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
	parts := map[string]bool{}
	for _, path := range paths {
		if found := coverage.RealPath(path); reached[found] && files[found] != nil {
			parts[path] = !slices.ContainsFunc(files[found].Statements, func(s *grammar.Statement) bool { return s.Verb != grammar.Add })
		}
	}
	return parts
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
