package answer

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// Common keeps the warnings that every version of a fight draws. What is idle in only some of them has its use in the others.
func Common(byVersion ...grammar.Diagnostics) grammar.Diagnostics {
	return slices.DeleteFunc(slices.Clone(byVersion[0]), func(d grammar.Diagnostic) bool {
		return slices.ContainsFunc(byVersion[1:], func(others grammar.Diagnostics) bool {
			return !slices.ContainsFunc(others, func(other grammar.Diagnostic) bool { return other.Code == d.Code && subject(other) == subject(d) })
		})
	})
}

// OfChange is like [Common], for a fight before and after a change of rules. A house rule that only the later one has
// is idle all the same.
func OfChange(before, after grammar.Diagnostics) grammar.Diagnostics {
	warnings := Common(after, before)
	for _, d := range after {
		if d.Code == "idle-rule" || d.Code == "no-loss" {
			warnings = append(warnings, d)
		}
	}
	return warnings.Sorted()
}

// subject is what a warning is about: the key of a flag, whatever its value, or else a place in a file.
func subject(d grammar.Diagnostic) string {
	if source := d.Span.Source; source != nil && strings.HasPrefix(source.Name, "--") {
		key, _, _ := strings.Cut(source.Text, "=")
		return key
	}
	return d.Span.Position().String()
}

// Relabel names the flag that gave some assignments, since the interpreter knows each as a --set.
func Relabel(found grammar.Diagnostics, flag string, assignments []string) grammar.Diagnostics {
	found = slices.Clone(found)
	for i, d := range found {
		if source := d.Span.Source; source != nil && slices.Contains(assignments, source.Text) {
			found[i].Span.Source = grammar.NewSource(flag, source.Text)
		}
	}
	return found
}
