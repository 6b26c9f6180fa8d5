package assist

import (
	"slices"
	"strings"
	"sync"

	"github.com/hulldown/hulldown/grammar"
)

type token grammar.Token

func (t token) end() int { return t.Start + len(t.Text) }

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.Text) }

func (t token) isWord() bool { return t.Class == grammar.Word }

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
	return (ts[i].BeginsRow || ts.at(i-1).is("{", ",")) && (ts.at(i+1).is(":") || ts[i].isAmong(editKeywords))
}

// isFinished reports whether a line could end here, so that the next row need not go on with it.
func (ts tokens) isFinished() bool {
	last := ts.back(1)
	isName := last.isWord() && (!last.isAmong(unfinishedKeywords) || ts.back(2).is("."))
	return (isName || last.Class == grammar.Numeral || last.Class == grammar.Quoted || last.is(")", "]", "}", ",")) &&
		ts.unclosed("(", ")") < 0 && ts.unclosed("[", "]") < 0
}

// A cursor is a place in a document where a name could stand.
type cursor struct {
	Surroundings
	file *grammar.File
	// word is the name or the quoted text at the place. It is empty if none has been typed yet.
	word   grammar.Span
	quoted bool
	// before and after are the rest of its line or, outside braces, of its statement's head.
	before, after tokens
	// statement is the one whose braces it is in, if any, and inner says that it is in a second pair.
	statement *grammar.Statement
	inner     bool
	// candidates remembers what findCandidates gives, which takes a reading of all the rules.
	candidates func() []symbol
}

// cursorAt gives nil where there can be no name, as in a comment.
func cursorAt(around Surroundings, source *grammar.Source, offset int) *cursor {
	file, _ := grammar.Parse(source)
	c := &cursor{Surroundings: around, file: file, word: grammar.Span{Source: source, Start: offset, End: offset}}
	c.candidates = sync.OnceValue(c.findCandidates)
	var last *grammar.Statement
	start := 0
	for _, statement := range file.Statements {
		if statement.Span.Start <= offset {
			last = statement
			start = statement.Span.Start
		}
	}
	if !c.split(grammar.Scan(grammar.Span{Source: source, Start: start, End: len(source.Text)})) {
		return nil
	}
	brace := c.before.unclosed("{", "}")
	if brace < 0 {
		c.narrowToHead()
		return c
	}
	if last == nil || c.before[brace].Start >= last.Span.End {
		return nil // the block has no name yet
	}
	c.statement = last
	c.inner = c.before[:brace].unclosed("{", "}") >= 0
	c.narrowToLine(brace + 1)
	return c
}

// split finds the word, and sorts the other tokens round it.
func (c *cursor) split(all []grammar.Token) bool {
	offset := c.word.Start
	for _, scanned := range all {
		t := token(scanned)
		inside := t.Start < offset && offset <= t.end()
		switch {
		case inside && (t.Class == grammar.Comment || t.Class == grammar.Numeral):
			return false
		case t.Class == grammar.Comment:
		case inside && t.Class == grammar.Quoted:
			c.word.Start = t.Start + 1
			c.quoted = true
			c.word.End = c.word.Start + len(strings.TrimSuffix(t.Text[1:], t.Text[:1]))
			if offset > c.word.End {
				return false
			}
		case t.isWord() && (inside || t.Start == offset):
			c.word.Start = t.Start
			c.word.End = t.end()
		case t.end() <= offset:
			c.before = append(c.before, t)
		default:
			c.after = append(c.after, t)
		}
	}
	return true
}

// lineName gives the name of the line that the cursor is in the body of.
func (c *cursor) lineName() token {
	if c.statement.Verb == grammar.Amend {
		return c.before.at(1)
	}
	return c.before.at(0)
}

// beginsRow reports whether the word is the first thing on its row.
func (c *cursor) beginsRow() bool {
	return len(c.before) == 0 || strings.Contains(c.word.Source.Text[c.before.back(1).end():c.word.Start], "\n")
}

func (c *cursor) narrowToHead() {
	start := len(c.before)
	for starts := c.beginsRow(); start > 0 && (!starts || !c.before[:start].isFinished()); {
		start--
		starts = c.before[start].BeginsRow
		if starts && c.before[start].isAmong(statementKeywords) {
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
	opens := c.after.at(0).is(":") || token{Text: c.word.Text()}.isAmong(editKeywords) && c.after.at(0).isWord()
	isClause := token{Text: c.word.Text()}.isAmong(clauseKeywords) && len(c.after) > 0 && !c.after[0].BeginsRow
	continues := isClause || line.back(1).is(",") && !c.inner && line.has("->", "spread", "set", "(")
	if apart && (opens || line.isFinished() && !continues) {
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
