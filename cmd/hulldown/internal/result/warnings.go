package result

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// CommonWarnings keeps those that every version of a fight draws. What is idle in only some has its use in the others.
func CommonWarnings(byVersion ...grammar.Diagnostics) grammar.Diagnostics {
	common := byVersion[0]
	for _, others := range byVersion[1:] {
		common = Filter(common, func(d grammar.Diagnostic) bool {
			return slices.ContainsFunc(others, func(other grammar.Diagnostic) bool {
				return other.Code == d.Code && subject(other) == subject(d)
			})
		})
	}
	return common
}

// WarningsOfChange is like [CommonWarnings], for a fight before and after a change of rules.
// A house rule that only the later one has is idle all the same.
func WarningsOfChange(before, after grammar.Diagnostics) grammar.Diagnostics {
	warnings := CommonWarnings(after, before)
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
