package lsp

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hulldown/hulldown/grammar"
)

// tokenPattern is looser than the grammar's scanner, since it only has to find words in unfinished text.
var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?://|#).*|/\*(?s:.*?)(?:\*/|$)` + // comments
		`|\d[\pL\d_.]*["+]?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?` + // figures and quotes
		`|[\pL_][\pL\pN\pM_]*|->|[=!<>+-]=|\S`) // words and signs
})

type token struct {
	text      string
	start     int
	beginsRow bool
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

func (t token) isQuote() bool { return strings.IndexAny(t.text, `"'`) == 0 }

func (t token) isComment() bool {
	return strings.HasPrefix(t.text, "//") || strings.HasPrefix(t.text, "/*") || strings.HasPrefix(t.text, "#")
}

func (t token) isWord() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return first == '_' || unicode.IsLetter(first)
}

func (t token) isFigure() bool { return strings.IndexFunc(t.text, unicode.IsDigit) == 0 }

// tokens can be read past their ends.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// back counts from the end: back(1) is the last token.
func (ts tokens) back(n int) token { return ts.at(len(ts) - n) }

func (ts tokens) drop(n int) tokens { return ts[:max(0, len(ts)-n)] }

func (ts tokens) has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.is(texts...) })
}

// unclosed finds the innermost bracket or brace that is still open at the end, or gives -1.
func (ts tokens) unclosed(opening, closing string) int {
	depth := 0
	for i, t := range slices.Backward(ts) {
		switch {
		case t.is(closing):
			depth++
		case t.is(opening) && depth == 0:
			return i
		case t.is(opening):
			depth--
		}
	}
	return -1
}

// startsLine reports whether the token at i starts an edit or a named line.
func (ts tokens) startsLine(i int) bool {
	return (ts[i].beginsRow || ts.at(i-1).is("{", ",")) && (ts.at(i+1).is(":") || ts[i].is(editWords...))
}

// isFinished reports whether a line could end here, so that the next row need not go on with it.
func (ts tokens) isFinished() bool {
	last := ts.back(1)
	isName := last.isWord() && (!last.is(joiningWords...) || ts.back(2).is("."))
	return (isName || last.isFigure() || last.isQuote() || last.is(")", "]", "}", ",", "°")) &&
		ts.unclosed("(", ")") < 0 && ts.unclosed("[", "]") < 0
}

// A cursor is a place in a document where a name could stand.
type cursor struct {
	workspace
	file *grammar.File
	// word is the name or the quoted text at the place. It is empty if none has been typed yet.
	word   grammar.Span
	quoted bool
	// before and after are the rest of its line or, outside braces, of its statement's head.
	before, after tokens
	// statement is the one whose braces it is in, if any, and inner says that it is in a second pair.
	statement *grammar.Statement
	inner     bool
}

// cursorAt gives nil where there can be no name, as in a comment.
func (w workspace) cursorAt(source *grammar.Source, offset int) *cursor {
	file, _ := grammar.Parse(source)
	c := &cursor{workspace: w, file: file, word: grammar.Span{Source: source, Start: offset, End: offset}}
	var last *grammar.Statement
	start := 0
	for _, statement := range file.Statements {
		if statement.Span.Start <= offset {
			last, start = statement, statement.Span.Start
		}
	}
	if !c.split(scan(source.Text, start)) {
		return nil
	}
	brace := c.before.unclosed("{", "}")
	if brace < 0 {
		c.narrowToHead()
		return c
	}
	if last == nil || c.before[brace].start >= last.Span.End {
		return nil // the block has no name yet
	}
	c.statement, c.inner = last, c.before[:brace].unclosed("{", "}") >= 0
	c.narrowToLine(brace + 1)
	return c
}

func scan(text string, from int) tokens {
	var all tokens
	end := from
	for _, match := range tokenPattern().FindAllStringIndex(text[from:], -1) {
		t := token{text: text[from+match[0] : from+match[1]], start: from + match[0]}
		t.beginsRow = len(all) == 0 || strings.Contains(text[end:t.start], "\n")
		all, end = append(all, t), t.end()
	}
	return all
}

// split finds the word, and sorts the other tokens round it.
func (c *cursor) split(all tokens) bool {
	offset := c.word.Start
	for _, t := range all {
		inside := t.start < offset && offset <= t.end()
		switch {
		case inside && (t.isComment() || t.isFigure()):
			return false
		case t.isComment():
		case inside && t.isQuote():
			c.word.Start, c.quoted = t.start+1, true
			c.word.End = c.word.Start + len(strings.TrimSuffix(t.text[1:], t.text[:1]))
			if offset > c.word.End {
				return false
			}
		case t.isWord() && (inside || t.start == offset):
			c.word.Start, c.word.End = t.start, t.end()
		case t.end() <= offset:
			c.before = append(c.before, t)
		default:
			c.after = append(c.after, t)
		}
	}
	return true
}

// beginsRow reports whether the word is the first thing on its row.
func (c *cursor) beginsRow() bool {
	return len(c.before) == 0 || strings.Contains(c.word.Source.Text[c.before.back(1).end():c.word.Start], "\n")
}

func (c *cursor) narrowToHead() {
	start := len(c.before)
	for starts := c.beginsRow(); start > 0 && (!starts || !c.before[:start].isFinished()); {
		start--
		starts = c.before[start].beginsRow
		if starts && c.before[start].is(statementWords...) {
			break
		}
	}
	c.before = c.before[start:]
}

// narrowToLine cuts the tokens down to the word's own line, in a body that starts at an index.
func (c *cursor) narrowToLine(body int) {
	start := len(c.before) - 1
	for start > body && !c.before.startsLine(start) {
		start--
	}
	line := c.before[max(start, body):]
	apart := c.beginsRow() || line.back(1).is(",")
	named := c.after.at(0).is(":") || slices.Contains(editWords, c.word.Text()) && c.after.at(0).isWord()
	continues := line.back(1).is(",") && !c.inner && line.has("->", "spread", "set", "(")
	if apart && (named || line.isFinished() && !continues) {
		line = nil
	}
	c.before = line
	for i, t := range c.after {
		if t.is("}") || c.after.startsLine(i) {
			c.after = c.after[:i]
			break
		}
	}
}
