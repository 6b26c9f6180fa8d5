package grammar

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestKeywordsAreThoseOfTheGrammar(t *testing.T) {
	// The grammar leaves expressions raw, and takes `nothing` for a name and a weapon's card for a block.
	// It has a symbol for any kind, and one for any qualifier.
	inGrammar := slices.Concat(words("and or not true false nothing weapon"), namedKinds, qualifierWords)
	for _, match := range regexp.MustCompile(`"([a-z]+)"`).FindAllStringSubmatch(fileGrammar().String(), -1) {
		inGrammar = append(inGrammar, match[1])
	}
	var inTable vocabulary
	for _, keyword := range Keywords() {
		inTable = append(inTable, strings.Fields(keyword.Text)...)
	}
	for _, word := range slices.Concat(inGrammar, inTable) {
		isInGrammar := slices.Contains(inGrammar, word)
		isInTable := slices.Contains(inTable, word)
		if isInGrammar != isInTable {
			t.Errorf("`%s`: in the grammar %t, in the table %t", word, isInGrammar, isInTable)
		}
	}
}

// A file that already uses a word as a name must still load when that word becomes a keyword.
func TestKeywordsGiveWayToNames(t *testing.T) {
	const uses = `let NAME = 1
enum e {
  NAME
  other
}
enum f { NAME, other }
attributes team {
  NAME: NAME
  a: state NAME = NAME
}
profile NAME { NAME: NAME, w: weapon { NAME: NAME } }
value NAME(NAME: int) {
  a: NAME when NAME
  b: NAME + 1 when team.NAME and NAME(1)
  c: plus NAME for NAME in NAME
}
table t { a: roll NAME on NAME reroll 1 if NAME }
sequence s {
  a: f(NAME) repeat NAME times
  b: f() repeat NAME(1) + 1 times when NAME
  c: set team.NAME = NAME
  d: allocate by NAME
}
amend s {
  remove NAME
  move NAME before NAME
  add NAME: f()
}`
	for _, keyword := range Keywords() {
		for _, word := range strings.Fields(keyword.Text) {
			_, reserved := expressionWord(word)
			if reserved || slices.Contains(words("report require inch nothing"), word) || slices.Contains(prefixWords, word) {
				continue // these have a meaning when they stand alone, and a prefix takes `NAME + 1` for its operand
			}
			if _, problems := Parse(NewSource(word, strings.ReplaceAll(uses, "NAME", word))); problems != nil {
				t.Error(problems)
			}
		}
	}
}
