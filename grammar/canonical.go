package grammar

import "strings"

// Canonical gives the text of a span on one row, with normal spacing, one spelling for each value
// and operator, and no comments. Two parts of a file that differ only in how they were typed give
// the same text, and that text parses as they did. The span should come from the file's tree.
func Canonical(span Span) string {
	if span.Source == nil {
		return ""
	}
	tokens := scan(span).tokens
	sentences, _ := outline(span.Source, tokens)
	var out strings.Builder
	writeCanonical(&out, tokens, sentences, " ")
	return out.String()
}

func writeCanonical(out *strings.Builder, tokens run, sentences []sentence, separator string) {
	for i, e := range sentences {
		if i > 0 {
			out.WriteString(separator)
		}
		own := respell(tokens[e.first:e.end])
		for j, spaced := range spacing(own) {
			if spaced {
				out.WriteByte(' ')
			}
			out.WriteString(own[j].text)
		}
		if len(e.body) > 0 {
			out.WriteString(" { ")
			writeCanonical(out, tokens, e.body, ", ")
			out.WriteString(" }")
		} else if e.braced {
			out.WriteString(" {}")
		}
	}
}

// respell gives each token its usual spelling, and drops a comma that comes last in its brackets.
func respell(tokens run) run {
	usual := make(run, 0, len(tokens))
	for i, t := range tokens {
		before := tokens.at(i - 1)
		isValue := before.is("roll", "on", "(", ":") || before.in(operators) && !before.is(".")
		switch {
		case t.is(",") && tokens.at(i+1).closes():
			continue
		case t.kind == numeralToken, isDie(t.text) && isValue:
			t.text = usualNumeral(t.text)
		case t.kind == textToken:
			t.text = usualText(t.text)
		default:
			t.text = t.spelling()
		}
		usual = append(usual, t)
	}
	return usual
}

var inDoubleQuotes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`)

func usualText(quoted string) string {
	return `"` + inDoubleQuotes.Replace(quoted[1:len(quoted)-1]) + `"`
}
