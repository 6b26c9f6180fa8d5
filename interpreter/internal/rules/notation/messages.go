package notation

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func wrongParts(typed Typed, key *Key) grammar.Diagnostic {
	return grammar.Errorf(typed.Span, "wrong-type", "`%s` is not of the form %s", typed.Text, key.Form())
}

func neitherWay(typed Typed, key *Key) grammar.Diagnostic {
	enum := key.own.Type.Enum
	words := slices.Clone(enum.Values)
	for _, word := range key.Words() {
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return grammar.Errorf(typed.Span, "unknown-value", "`%s` is not a value of %s", typed.Text, enum.Name).
		WithHint("Write one of %s, or else just %s.", strings.Join(words, ", "), key.parts[0].own.Type.Describe())
}

func unknownWord(typed Typed, key *Key, attribute *program.Attribute, word string) grammar.Diagnostic {
	otherwise := key.Form()
	if attribute != nil {
		otherwise = attribute.Type.Describe()
	}
	if word == Dash {
		word = "-"
	}
	return grammar.Errorf(typed.Span, "unknown-value", "`%s` is not a value of %s", word, key.Name).
		WithHint("Write %s, or one of these words: %s.", otherwise, strings.Join(key.Words(), ", "))
}

func disagreement(typed Typed, word, meant, number string) grammar.Diagnostic {
	return grammar.Errorf(typed.Span, "unknown-value", "`%s` is %s in these rules, and not %s", word, meant, number).
		WithHint("Write the word alone, or the number alone.")
}

func needlessNumber(typed Typed, word string) grammar.Diagnostic {
	return grammar.Errorf(typed.Span, "unknown-value", "`%s` takes no number beside it", word)
}

// Repeated is for an attribute that two keys of one card or one entry both give.
func Repeated(attribute string, at, first grammar.Span) grammar.Diagnostic {
	return grammar.Errorf(at, "repeated-key", "`%s` is given twice, once as a part of another key", attribute).
		WithHint("Keep one.").WithNote(first, "it is first given here")
}
