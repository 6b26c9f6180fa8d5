package scenario

import (
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/hulldown/hulldown/grammar"
)

var (
	errTooDeep = errors.New("nested too deep")

	// A no-break space in an indent, or after a line's dash or key.
	oddSpaceInLayout = regexp.MustCompile(`(?m)^[ -]*(?:\pL[\pL\d_ -]*:)?(\x{a0})`)
	laterVersion     = regexp.MustCompile(`(?m)^(%YAML[ \t]+1\.)2\b`)
	jsonString       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

func checkDepth(depth int, _ *yaml.DepthContext) error {
	if depth > DeepestNest {
		return errTooDeep
	}
	return nil
}

// screen refuses text that the YAML library would misplace or misread.
func (l *loader) screen() bool {
	text := l.whole.Text()
	before := l.failures
	if at := strings.IndexFunc(text, invisible); at >= 0 {
		r, _ := utf8.DecodeRuneInString(text[at:])
		l.fail(badCharacter, l.character(at), r)
	}
	if found := oddSpaceInLayout.FindStringSubmatchIndex(text); found != nil {
		l.fail(oddSpace, l.character(found[2]))
	}
	return l.failures == before
}

// countMarks bounds the tokens of some YAML, since each needs a mark beside it.
// The library may hold every token of a document before it returns any.
func countMarks(text string) int {
	marks := (strings.Count(text, `"`) + strings.Count(text, "'")) / 2
	for _, mark := range []string{",", ":", "[", "{", "?", "&", "*", "!", "#", "- ", "-\t", "-\n", "\n.", "\n%"} {
		marks += strings.Count(text, mark)
	}
	return marks
}

// joinSurrogates respells the strings in which JSON writes one character as two escapes, since YAML
// cannot read those. It pads each to its old width, so that every place stays as it was.
func joinSurrogates(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	return jsonString.ReplaceAllStringFunc(text, func(quoted string) string {
		var value string
		if !strings.Contains(strings.ToLower(quoted), `\ud`) || json.Unmarshal([]byte(quoted), &value) != nil {
			return quoted
		}
		respelt := strconv.Quote(value)
		return respelt + strings.Repeat(" ", max(0, utf8.RuneCountInString(quoted)-utf8.RuneCountInString(respelt)))
	})
}

func invisible(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' ||
		r > unicode.MaxLatin1 && strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", r)
}

func (l *loader) character(offset int) grammar.Span {
	start := l.whole.Start + offset
	_, size := utf8.DecodeRuneInString(l.rest(start))
	return grammar.Span{Source: l.whole.Source, Start: start, End: start + size}
}

// reword puts an error of the YAML library into our words, at the place most likely to need the change.
func (l *loader) reword(err error) grammar.Diagnostic {
	var cause *yaml.LoadError
	if !errors.As(err, &cause) {
		return badYAML.at(l.character(0))
	}
	opening := l.cursor.seek(cause.ContextMark.Line, cause.ContextMark.Column)
	at := l.cursor.seek(cause.Mark.Line, cause.Mark.Column)
	says := func(words string) bool { return strings.Contains(cause.Message, words) }
	switch {
	case says(errTooDeep.Error()):
		return tooDeep.at(at, DeepestNest)
	case says("incompatible YAML"), says("%YAML directive"):
		return badDirective.at(at)
	case says("expected ',' or"):
		return unclosed.at(opening, opening.Text()).WithNote(at, "reading stopped here")
	case says("end of stream"), says("document indicator"):
		return unclosedQuote.at(opening)
	case says("tab") || at.Text() == "\t":
		return tabIndent.at(at)
	case says("expected ':'"):
		return missingColon.at(opening)
	case says("mapping values"):
		return strayColon.at(at)
	case says("expected key"), says("expected '-'"), says("sequence entries"), says("<document start>"):
		return misaligned.at(at)
	case says("cannot start any token"):
		return badStart.at(at)
	case says("escape"), says("hexadecimal"):
		return badEscape.at(at)
	case says("unknown anchor"):
		return unknownAnchor.at(at)
	default:
		return badYAML.at(at)
	}
}
