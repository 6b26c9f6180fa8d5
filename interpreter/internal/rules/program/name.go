package program

import (
	"slices"
	"strings"
	"unicode"
)

// Fold makes one name of its spellings: lower case, with an underscore for each space or hyphen.
func Fold(typed string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Dash, r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, typed)
}

// NameHas reports whether a name has one of some words or phrases, whatever their case and the signs between them.
func NameHas(name string, phrases []string) bool {
	spaced := func(text string) string {
		isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isSign), " ") + " "
	}
	name = spaced(name)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(name, spaced(phrase)) })
}
