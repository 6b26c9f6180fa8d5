package grammar

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// This file hands the scanner's tokens to participle, and runs the grammar on them.

var fileGrammar = sync.OnceValue(func() *participle.Parser[fileSyntax] {
	return participle.MustBuild[fileSyntax](participle.Lexer(definition{}), participle.UseLookahead(0))
})

// A lexeme is a token as participle has it.
type lexeme = lexer.Token

// match parses the lexemes of one sentence as one production. If they do not fit, it gives the index of the first that
// does not, which is their number if they end too soon.
func match[Production any](lexemes []lexeme) (syntax *Production, stop int, ok bool) {
	production, err := participle.ParserForProduction[Production](fileGrammar())
	if err != nil {
		panic(err) // the production is no part of the grammar
	}
	stream, _ := lexer.Upgrade(&feed{lexemes}) // a feed never fails
	syntax, err = production.ParseFromLexer(stream)
	if err == nil {
		return syntax, len(lexemes), true
	}
	unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok {
		panic(err) // no terminal has errors of its own
	}
	if unexpected.Unexpected.EOF() {
		return nil, len(lexemes), false
	}
	return nil, slices.Index(lexemes, unexpected.Unexpected), false
}

// expected finds what a production needs after the start of a sentence, or nothing if the sentence could end there.
// Participle tells that only in English, so the grammar is tried with a sample of each thing in turn.
func expected[Production any](p *parser, start []lexeme) expectation {
	// Each sample costs a parse, so a file of very long, broken lines soon gets a vaguer answer.
	const mostRetried = 5 * MaxLineSize
	p.retried += len(start)
	if p.retried > mostRetried {
		return expectation{description: somethingElse}
	}
	if _, _, ok := match[Production](start); ok {
		return expectation{}
	}
	for _, candidate := range expectations {
		sample := newParser(NewSource("", candidate.sample))
		longer := sample.appendLexemes(slices.Clip(start), sample.tokens)
		if _, stop, _ := match[Production](longer); stop == len(longer) {
			return candidate
		}
	}
	return expectation{}
}

// The grammar's symbols are the kinds of token, and these sorts of keyword.
const (
	kindSymbol      lexer.TokenType = lexer.EOF - 1 - iota // of block
	qualifierSymbol                                        // of an attribute
	commandSymbol                                          // opens an action
	openerSymbol                                           // opens any other form
)

func isKeyword(symbol lexer.TokenType) bool { return symbol < lexer.EOF }

// symbolAt says what a token is to the grammar. A word is special only if what follows fits.
func (r run) symbolAt(i int) lexer.TokenType {
	t := r[i]
	next := r.at(i + 1)
	switch {
	case t.kind != wordToken, r.callsSum(i):
	case next.isWord() && t.in(namedKinds):
		return kindSymbol
	case next.kind == wordToken && t.in(phraseWords), next.startsValue() && t.in(prefixWords):
		if t.in(qualifierWords) {
			return qualifierSymbol
		}
		if t.in(commandWords) {
			return commandSymbol
		}
		return openerSymbol
	}
	return lexer.TokenType(t.kind)
}

// appendLexemes converts some tokens. They must follow all that it has converted before.
func (p *parser) appendLexemes(lexemes []lexeme, tokens run) []lexeme {
	for i, t := range tokens {
		p.position.Advance(p.source.Text[p.position.Offset:t.start()])
		lexemes = append(lexemes, lexeme{Type: tokens.symbolAt(i), Value: t.spelling(), Pos: p.position})
	}
	return lexemes
}

// appendSentences converts whole sentences, with an End after each.
func (p *parser) appendSentences(lexemes []lexeme, sentences []sentence) []lexeme {
	for _, e := range sentences {
		lexemes = p.appendLexemes(lexemes, p.tokens[e.first:e.end])
		if e.braced {
			lexemes = p.appendLexemes(lexemes, p.tokens[e.end:e.end+1])
			lexemes = p.appendSentences(lexemes, e.body)
			lexemes = p.appendLexemes(lexemes, p.tokens[e.last:e.last+1])
		}
		lexemes = append(lexemes, lexeme{Type: lexer.TokenType(endToken), Pos: p.position})
	}
	return lexemes
}

// A definition is the scanner and the outline, as the lexer of a whole file.
type definition struct{}

func (definition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF":       lexer.EOF,
		"End":       lexer.TokenType(endToken),
		"Kind":      kindSymbol,
		"Qualifier": qualifierSymbol,
		"Command":   commandSymbol,
		"Opener":    openerSymbol,
		"Word":      lexer.TokenType(wordToken),
		"Reserved":  lexer.TokenType(reservedToken),
	}
}

func (definition) Lex(name string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	p := newParser(NewSource(name, string(text)))
	if err := p.layout.Err(); err != nil {
		return nil, err
	}
	return &feed{p.appendSentences(nil, p.statements)}, nil
}

// A feed is a lexer whose work is already done.
type feed struct{ rest []lexeme }

func (f *feed) Next() (lexeme, error) {
	if len(f.rest) == 0 {
		return lexer.EOFToken(lexer.Position{}), nil
	}
	next := f.rest[0]
	f.rest = f.rest[1:]
	return next, nil
}
