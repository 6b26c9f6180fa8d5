package grammar

import (
	"errors"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// This file runs the grammar, and holds its terminals.

var entryGrammar = sync.OnceValue(func() *participle.Parser[entrySyntax] {
	return participle.MustBuild[entrySyntax](participle.Lexer(definition{}), participle.UseLookahead(0))
})

// match parses the tokens of one entry as one production of the grammar.
// On failure it gives as much as it read, and where and why it stopped.
func match[Production any](stream *lexer.PeekingLexer) (*Production, *mismatch) {
	production, err := participle.ParserForProduction[Production](entryGrammar())
	if err != nil {
		panic(err) // the production is not a part of entrySyntax
	}
	syntax, err := production.ParseFromLexer(stream)
	if err == nil {
		return syntax, nil
	}
	failure := &mismatch{index: stream.Cursor()}
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		failure.index = unexpected.Unexpected.Pos.Offset
		_, failure.expected, _ = strings.Cut(unexpected.Message(), " (expected ")
	}
	return syntax, failure
}

// A mismatch is the token at which the grammar stopped, and the rest of its production there in EBNF.
type mismatch struct {
	index    int
	expected string
}

// matched is the type of the field in which participle leaves the tokens of a production.
type matched = []lexer.Token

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
	return take(stream, &f.index, figureToken)
}

func take(stream *lexer.PeekingLexer, index *int, kinds ...tokenKind) error {
	for _, kind := range kinds {
		if peek(stream).kind == kind {
			*index = stream.Next().Pos.Offset
			return nil
		}
	}
	return participle.NextMatch
}

// An exprSyntax is the raw tokens of an expression, which expr parses later.
type exprSyntax struct{ first, end int }

// Parse takes tokens for as long as they could belong to one expression. A word that follows a
// whole value, and is no operator, can only start the next clause, so few words need be reserved.
func (e *exprSyntax) Parse(stream *lexer.PeekingLexer) error {
	e.first = stream.Cursor()
	var previous token
	for depth, whole := 0, false; !stream.Peek().EOF(); stream.Next() {
		t := peek(stream)
		if depth == 0 && endsExpression(t, whole) {
			break
		}
		if t.opens() {
			depth++
		} else if t.closes() {
			depth--
		}
		whole, previous = t.isOperand() || t.closes() || previous.is("."), t
	}
	if e.end = stream.Cursor(); e.end == e.first {
		return participle.NextMatch
	}
	return nil
}

// A valueSyntax is an expression that is the whole of a form, and not the start of an attribute or of steps.
type valueSyntax struct{ exprSyntax }

func (v *valueSyntax) Parse(stream *lexer.PeekingLexer) error {
	start, first := stream.MakeCheckpoint(), stream.Peek()
	if first.Type == keywordSymbol || v.exprSyntax.Parse(stream) != nil ||
		peek(stream).is("=", ",", "repeat") || first.Value == string(Nothing) && v.end == v.first+1 {
		stream.LoadCheckpoint(start)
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
