package result

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Option is one value for each key that varies.
type Option []Setting

// A Setting is one value of a --vary.
type Setting struct {
	Key, Value string
	force      *Force // all the values of the key, if each is known to be a ready-made platoon
}

const (
	mostVaried = 200 // values in one --vary
	advice     = "Write a list such as range=8in,16in or a range such as scout.count=1..5."
)

// Options reads the values of --vary, such as "range=8in,16in", beside those of --set.
// With none, there is one option, which sets nothing.
func Options(flags, assignments []string) ([]Option, error) {
	if len(flags) > 2 {
		return nil, errors.New("--vary may be given at most twice: once for a table, and twice for a grid")
	}
	all := []Option{nil}
	for _, flag := range flags {
		key, values, err := parseVary(flag)
		if err != nil {
			return nil, fmt.Errorf("--vary %s: %w\n  %s", flag, err, advice)
		}
		if slices.ContainsFunc(assignments, func(a string) bool { return sameName(keyOf(a), key) }) {
			return nil, fmt.Errorf("--vary %s: another --set or --vary gives %s as well", flag, key)
		}
		assignments = append(slices.Clip(assignments), flag)
		all = withEach(all, Map(values, func(value string) Setting { return Setting{Key: key, Value: value} }))
	}
	return all, nil
}

// withEach makes of each option one for each setting of another key.
func withEach(options []Option, settings []Setting) (longer []Option) {
	for _, option := range options {
		for _, setting := range settings {
			longer = append(longer, append(slices.Clip(option), setting))
		}
	}
	return longer
}

func keyOf(assignment string) string {
	key, _, _ := strings.Cut(assignment, "=")
	return strings.TrimSpace(key)
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

// sameName compares names as a scenario does: letter case makes no difference, nor a space or hyphen for an underscore.
func sameName(a, b string) bool {
	return strings.EqualFold(underscores.Replace(a), underscores.Replace(b))
}

func parseVary(flag string) (key string, values []string, err error) {
	_, list, assigns := strings.Cut(flag, "=")
	key = keyOf(flag)
	if !assigns || key == "" {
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
			values = append(values, value)
			if len(values) > mostVaried {
				return "", nil, fmt.Errorf("it has more than %d values", mostVaried)
			}
		}
	}
	return key, values, nil
}

// splitList cuts at the commas that are outside brackets, so that a value may be [2, 3].
func splitList(list string) []string {
	var items []string
	depth := 0
	start := 0
	for i, r := range list {
		switch {
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth--
		case r == ',' && depth == 0:
			items = append(items, list[start:i])
			start = i + 1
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
	const end = `(-?\d{1,9})\s*([\pL"+°]*)` // a number and its unit
	parts := regexp.MustCompile(`^` + end + `\s*\.\.\s*` + end + `$`).FindStringSubmatch(item)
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
