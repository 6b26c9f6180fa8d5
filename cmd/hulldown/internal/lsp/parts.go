package lsp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// wholesOf finds the rulesets that a file is a part of: the files that lead to it through `use`, and that nothing uses.
func (w workspace) wholesOf(part string) []string {
	var wholes []string
	reached := []string{part}
	for i := 0; i < len(reached); i++ {
		users := w.usersOf(reached[i])
		if len(users) == 0 && i > 0 {
			wholes = append(wholes, reached[i])
		}
		for _, user := range users {
			if !slices.Contains(reached, user) {
				reached = append(reached, user)
			}
		}
	}
	return wholes
}

// usersOf looks for the files that use one among those that are open, beside it, or in the folder above.
func (w workspace) usersOf(used string) []string {
	nearby := slices.Collect(maps.Keys(w))
	for _, folder := range []string{filepath.Dir(used), filepath.Dir(filepath.Dir(used))} {
		entries, _ := os.ReadDir(folder) // a file that was never saved may have no folder
		for _, entry := range entries {
			if isRuleFile(entry.Name()) {
				nearby = append(nearby, filepath.Join(folder, entry.Name()))
			}
		}
	}
	slices.Sort(nearby)
	return slices.DeleteFunc(slices.Compact(nearby), func(path string) bool { return w.useOf(used, path).Source == nil })
}

// useOf finds where one file uses another. It gives the zero Span if it does not.
func (w workspace) useOf(used, user string) grammar.Span {
	source, err := w.source(user)
	if err != nil || !strings.Contains(strings.ToLower(source.Text), strings.ToLower(filepath.Base(used))) {
		return grammar.Span{}
	}
	file, _ := grammar.Parse(source)
	for _, use := range file.Uses {
		if path, ok := usedPath(user, use.Text); ok && sameFile(path, used) {
			return use.Span
		}
	}
	return grammar.Span{}
}

// usedPath finds a path as `use` does, and like it refuses one for which Windows would call another computer.
func usedPath(user, written string) (string, bool) {
	written = strings.ReplaceAll(written, `\`, "/")
	if strings.HasPrefix(written, "//") || strings.HasPrefix(written, "/??/") {
		return "", false
	}
	if filepath.IsAbs(written) {
		return filepath.Clean(written), true
	}
	return filepath.Join(filepath.Dir(user), written), true
}
