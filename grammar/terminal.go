package grammar

import (
	"slices"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// This file holds the grammar's terminals. Each notes which of the sentence's tokens it took, and leaves them unread.

// peek gives the next token's stand-in, and the kind that the scanner gave it. A sentence ends at its opening brace.
func peek(stream *lexer.PeekingLexer) token {
	t := stream.Peek()
	switch {
	case t.EOF(), t.Value == "{":
		return token{kind: endToken}
	case isKeyword(t.Type):
		return token{text: t.Value, kind: wordToken}
	}
	return token{text: t.Value, kind: tokenKind(t.Type)}
}

func atEnd(stream *lexer.PeekingLexer) bool { return peek(stream).kind == endToken }

// These are one token each.
type (
	nameSyntax   struct{ index int }
	quotedSyntax struct{ index int }
	faceSyntax   struct{ index int }
)

func (n *nameSyntax) Parse(stream *lexer.PeekingLexer) error {
	return take(stream, &n.index, wordToken, reservedToken)
}

func (q *quotedSyntax) Parse(stream *lexer.PeekingLexer) error {
	return take(stream, &q.index, textToken)
}

func (f *faceSyntax) Parse(stream *lexer.PeekingLexer) error {
	return take(stream, &f.index, numeralToken)
}

func take(stream *lexer.PeekingLexer, index *int, kinds ...tokenKind) error {
	if !slices.Contains(kinds, peek(stream).kind) {
		return participle.NextMatch
	}
	*index = stream.Cursor()
	stream.Next()
	return nil
}

// An exprSyntax is the raw tokens of an expression, which expr parses later.
type exprSyntax struct{ first, end int }

func (e *exprSyntax) isOneToken() bool { return e.end == e.first+1 }

// Parse takes tokens for as long as they could belong to one expression. A word that follows a
// whole value, and is no operator, can only start the next clause, so few words need be reserved.
func (e *exprSyntax) Parse(stream *lexer.PeekingLexer) error {
	e.first = stream.Cursor()
	depth := 0
	var afterValue, afterDot bool
	for t := peek(stream); t.kind != endToken; t = peek(stream) {
		if depth == 0 && endsExpression(t, afterValue) {
			break
		}
		if t.opens() {
			depth++
		} else if t.closes() {
			depth--
		}
		afterValue = t.isOperand() || t.closes() || afterDot
		afterDot = t.is(".")
		stream.Next()
	}
	e.end = stream.Cursor()
	if e.end == e.first {
		return participle.NextMatch
	}
	return nil
}

func endsExpression(t token, afterValue bool) bool {
	if t.kind == reservedToken {
		return t.is("when", "for", "otherwise")
	}
	return t.is(",", "->", "=", "+=", "-=") || t.closes() || afterValue && t.isOperand()
}

// A plainSyntax is an expression that is the whole of a form, and not the start of teams, an attribute or steps.
type plainSyntax struct{ exprSyntax }

func (p *plainSyntax) Parse(stream *lexer.PeekingLexer) error {
	start := stream.MakeCheckpoint()
	first := stream.Peek()
	if isKeyword(first.Type) && first.Type != kindSymbol || startsTeams(stream) {
		return participle.NextMatch
	}
	if err := p.exprSyntax.Parse(stream); err != nil {
		return err
	}
	if peek(stream).is("=", ",", "repeat", "during") || first.Value == string(Nothing) && p.isOneToken() {
		stream.LoadCheckpoint(start)
		return participle.NextMatch
	}
	return nil
}

// A countSyntax is the number that opens `3 sherman` or `4 rifle_team in truck`, where that is the whole body.
type countSyntax struct{ exprSyntax }

func (c *countSyntax) Parse(stream *lexer.PeekingLexer) error {
	if !startsTeams(stream) {
		return participle.NextMatch
	}
	c.first = stream.Cursor()
	stream.Next()
	c.end = stream.Cursor()
	return nil
}

func startsTeams(stream *lexer.PeekingLexer) bool {
	if !peek(stream).isNumber() {
		return false
	}
	defer stream.LoadCheckpoint(stream.MakeCheckpoint())
	const enough = 5 // one more than the longer form has
	ahead := make(run, 0, enough)
	for len(ahead) < enough && !atEnd(stream) {
		ahead = append(ahead, peek(stream))
		stream.Next()
	}
	carried := len(ahead) == 4 && ahead[2].is("in") && ahead[3].isWord()
	return (len(ahead) == 2 || carried) && ahead[1].kind == wordToken && !isDie(ahead[1].text)
}

var rollClauseWords = words("reroll explode keep")

// A keptSyntax is how many dice are kept. It may be left out, and so is not the word that opens the next clause.
type keptSyntax struct{ exprSyntax }

func (k *keptSyntax) Parse(stream *lexer.PeekingLexer) error {
	if peek(stream).in(rollClauseWords) {
		return participle.NextMatch
	}
	return k.exprSyntax.Parse(stream)
}

// A diceSyntax is one expression, or else two side by side: how many dice, and of what kind.
type diceSyntax struct {
	first exprSyntax
	kind  *exprSyntax
}

func (d *diceSyntax) Parse(stream *lexer.PeekingLexer) error {
	opening := peek(stream)
	if err := d.first.Parse(stream); err != nil {
		return err
	}
	isCount := !d.first.isOneToken() || opening.isNumber() || opening.isWord() && !isDie(opening.text)
	if !isCount || peek(stream).is("on") || peek(stream).in(rollClauseWords) {
		return nil
	}
	// If anything but a clause follows, the second is more likely a misspelt clause, and is explained as one.
	start := stream.MakeCheckpoint()
	var kind exprSyntax
	if kind.Parse(stream) == nil && (atEnd(stream) || peek(stream).in(rollClauseWords)) {
		d.kind = &kind
	} else {
		stream.LoadCheckpoint(start)
	}
	return nil
}
