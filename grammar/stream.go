package grammar

import (
	"io"

	"github.com/alecthomas/participle/v2/lexer"
)

// This file hands the scanner's tokens to participle.

// The grammar's symbols are the kinds of token, and these two sorts of word.
const (
	kindSymbol lexer.TokenType = lexer.EOF - 1 - iota
	keywordSymbol
)

// symbolAt says what a token is to the grammar. A word is special only if what follows fits.
func (r run) symbolAt(i int) lexer.TokenType {
	switch t, next := r[i], r.at(i+1); {
	case t.kind != wordToken, r.callsSum(i):
	case next.isWord() && t.in(namedKinds):
		return kindSymbol
	case next.kind == wordToken && t.in(phraseWords), next.startsValue() && t.in(prefixWords):
		return keywordSymbol
	}
	return lexer.TokenType(r[i].kind)
}

// peek gives the next token's spelling, and the kind that the scanner gave it.
func peek(stream *lexer.PeekingLexer) token {
	switch t := stream.Peek(); t.Type {
	case lexer.EOF:
		return token{}
	case kindSymbol, keywordSymbol:
		return token{text: t.Value, kind: wordToken}
	default:
		return token{text: t.Value, kind: tokenKind(t.Type)}
	}
}

type definition struct{}

func (definition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF":      lexer.EOF,
		"Kind":     kindSymbol,
		"Keyword":  keywordSymbol,
		"Word":     lexer.TokenType(wordToken),
		"Reserved": lexer.TokenType(reservedToken),
	}
}

func (definition) Lex(name string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &feed{tokens: scan(Span{NewSource(name, string(text)), 0, len(text)}).tokens}, err
}

// A feed is a lexer over a run. The offset of each token is its index, which leads back to it.
type feed struct {
	tokens run
	next   int
}

func (f *feed) Next() (lexer.Token, error) {
	i := f.next
	if i == len(f.tokens) {
		return lexer.EOFToken(lexer.Position{Offset: i}), nil
	}
	f.next++
	return lexer.Token{Type: f.tokens.symbolAt(i), Value: f.tokens[i].spelling(), Pos: lexer.Position{Offset: i}}, nil
}

// stream hands participle the tokens of one entry.
func (r run) stream() *lexer.PeekingLexer {
	stream, _ := lexer.Upgrade(&feed{tokens: r}) // a feed never fails
	return stream
}
