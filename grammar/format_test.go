package grammar_test

import (
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func format(t *testing.T, text string) string {
	t.Helper()
	formatted, problems := grammar.Format(grammar.NewSource("test.rules", text))
	if problems != nil {
		t.Fatalf("%q was refused:\n%v", text, problems)
	}
	return formatted
}

func TestFormat(t *testing.T) {
	for _, source := range corpus(t, validFiles) {
		t.Run(source.Name, func(t *testing.T) { golden(t, source, ".formatted", format(t, source.Text)) })
	}
}

func TestShippedRulesetsAreFormatted(t *testing.T) {
	for _, source := range corpus(t, shippedFiles, shippedParts) {
		t.Run(source.Name, func(t *testing.T) { sameText(t, source.Name, source.Text, format(t, source.Text)) })
	}
}

func TestCanonical(t *testing.T) {
	for want, spellings := range map[string][]string{
		"roll d6 + 1 reroll 1, 2":          {"roll  D6+1 re-roll 1s,2s", "roll 1d6 + 1 // why\n reroll 1, 2"},
		"16in when not a and f(b, [40cm])": {`16" when !a&&f( b,[40 cm,] )`, "16.0 in\n when not a and\n f(b, [40CM])"},
		"weapon { arc: 45deg, rof: 2 }":    {"weapon {\n arc: 45°\n rof: 2,\n }"},
		`"it's \"so\""`:                    {`'it\'s "so"'`},
		"plus -1 when a - 1 > (b ? 1 : 2)": {"plus-1 when a-1>(b?1:2)"},
		"t.D30 + 3+":                       {"t . D30+3+"},
	} {
		for _, body := range append(spellings, want) {
			line := parse(t, "value v { a: "+body+" }").Statements[0].Block.Lines[0]
			sameText(t, body, grammar.Canonical(line.Body), want)
		}
	}
	sameText(t, "nowhere", grammar.Canonical(grammar.Span{}), "")
}
