package program

import (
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
