package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/report"
	"github.com/hulldown/hulldown/grammar"
)

const mostVaried = 200 // values in one --vary

// combinations reads the --vary flags. With none, there is one combination, which sets nothing.
func combinations(flags, assignments []string) ([][]report.Setting, error) {
	if len(flags) > 2 {
		return nil, errors.New("--vary may be given at most twice: once for a table, and twice for a grid")
	}
	all := [][]report.Setting{nil}
	for _, flag := range flags {
		key, values, err := parseVary(flag)
		if err != nil {
			return nil, hinted("--vary "+flag+": "+err.Error(), "Write a list such as range=8in,16in or a range such as scout.count=1..5.")
		}
		if slices.ContainsFunc(assignments, func(a string) bool { return sameKey(keyOf(a), key) }) {
			return nil, fmt.Errorf("--vary %s: another --set or --vary gives %s as well", flag, key)
		}
		assignments = append(slices.Clip(assignments), flag)
		var longer [][]report.Setting
		for _, settings := range all {
			for _, value := range values {
				longer = append(longer, append(slices.Clip(settings), report.Setting{Key: key, Value: value}))
			}
		}
		all = longer
	}
	return all, nil
}

func keyOf(assignment string) string {
	key, _, _ := strings.Cut(assignment, "=")
	return strings.TrimSpace(key)
}

// sameKey compares keys as a scenario does: letter case makes no difference, nor a space or hyphen for an underscore.
func sameKey(a, b string) bool {
	underscores := strings.NewReplacer(" ", "_", "-", "_")
	return strings.EqualFold(underscores.Replace(a), underscores.Replace(b))
}

func parseVary(flag string) (key string, values []string, err error) {
	_, list, assigns := strings.Cut(flag, "=")
	if key = keyOf(flag); !assigns || key == "" {
		return "", nil, errors.New("it needs a key, an equals sign and some values")
	}
	for _, item := range splitList(list) {
		expanded, err := expandRange(strings.TrimSpace(item))
		if err != nil {
			return "", nil, err
		}
		for _, value := range expanded {
			if slices.Contains(values, value) {
				return "", nil, fmt.Errorf("it has %s twice", value)
			}
			if values = append(values, value); len(values) > mostVaried {
				return "", nil, fmt.Errorf("it has more than %d values", mostVaried)
			}
		}
	}
	return key, values, nil
}

// splitList cuts at the commas that are outside brackets, so that a value may be [2, 3].
func splitList(list string) []string {
	var items []string
	depth, start := 0, 0
	for i, r := range list {
		switch {
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth--
		case r == ',' && depth == 0:
			items, start = append(items, list[start:i]), i+1
		}
	}
	return append(items, list[start:])
}

// expandRange spells out 5..9, 2+..6+ or 8..12in, and stops one value past the limit. Any other item stands for itself.
func expandRange(item string) ([]string, error) {
	if item == "" {
		return nil, errors.New("a value is missing")
	}
	if !strings.Contains(item, "..") {
		return []string{item}, nil
	}
	parts := regexp.MustCompile(`^(-?\d{1,9})\s*([\pL"+°]*)\s*\.\.\s*(-?\d{1,9})\s*([\pL"+°]*)$`).FindStringSubmatch(item)
	if parts == nil || parts[2] != "" && parts[2] != parts[4] {
		return nil, fmt.Errorf("%s is not a range of whole numbers in one unit", item)
	}
	from, _ := strconv.Atoi(parts[1]) // at most nine digits
	to, _ := strconv.Atoi(parts[3])
	step := 1
	if to < from {
		step = -1
	}
	var values []string
	for n := from; n != to+step && len(values) <= mostVaried; n += step {
		values = append(values, strconv.Itoa(n)+parts[4])
	}
	return values, nil
}

func assignmentsOf(settings []report.Setting) []string {
	assignments := make([]string, len(settings))
	for i, setting := range settings {
		assignments[i] = setting.Key + "=" + setting.Value
	}
	return assignments
}

// blameVary says in an error which values were being tried.
func blameVary(err error, settings []report.Setting) error {
	if len(settings) == 0 {
		return err
	}
	if found, ok := errors.AsType[grammar.Diagnostics](err); ok {
		if varied := asVaried(found, settings); varied[0].Span != found[0].Span {
			return varied
		}
	}
	return fmt.Errorf("%w\n  (when --vary gives %s)", err, strings.Join(assignmentsOf(settings), " and "))
}

// asVaried names the right flag in diagnostics, since the interpreter knows every assignment as a --set.
func asVaried(found grammar.Diagnostics, settings []report.Setting) grammar.Diagnostics {
	found, tried := slices.Clone(found), assignmentsOf(settings)
	for i, d := range found {
		if source := d.Span.Source; source != nil && slices.Contains(tried, source.Text) {
			found[i].Span.Source = grammar.NewSource("--vary", source.Text)
		}
	}
	return found
}
