package grammar

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
	exprparser "github.com/expr-lang/expr/parser"
)

// This file hands the scanner's tokens to participle, and runs the grammar on them.

var fileGrammar = sync.OnceValue(func() *participle.Parser[fileSyntax] {
	return participle.MustBuild[fileSyntax](participle.Lexer(definition{}), participle.UseLookahead(0))
})

// A lexeme is a token as participle has it. Its offset is its index among the lexemes.
type lexeme = lexer.Token

// A matcher remembers what participle and expr made of the text so far. Most sentences have the same lexemes as an
// earlier one, as `rof: 2` and `front: 6` do, and so share its syntax, which must not be changed.
type matcher struct {
	known map[string]any              // syntax, by its lexemes
	trees map[string]*exprparser.Tree // by the text that expr was given
	bytes int                         // of all the files that it has served

	stream *lexer.PeekingLexer
	room   []lexeme // the stream's own, which each sentence overwrites, since a new stream costs much of a parse
	key    []byte
}

var matchers = sync.Pool{New: func() any {
	return &matcher{known: map[string]any{}, trees: map[string]*exprparser.Tree{}}
}}

// release offers the matcher to the next file, unless it may have grown large.
func (m *matcher) release(served *Source) {
	const mostBytes = 200_000
	m.bytes += len(served.Text)
	if m.bytes < mostBytes {
		matchers.Put(m)
	}
}

// match parses the lexemes of one sentence as one production. If they do not fit, it gives the index of the first that
// does not, which is their number if they end too soon.
func match[Production any](m *matcher, lexemes []lexeme) (syntax *Production, stop int, ok bool) {
	m.key = m.key[:0]
	for _, l := range lexemes {
		m.key = append(m.key, byte(l.Type), byte(len(l.Value)))
		m.key = append(m.key, l.Value...)
	}
	if syntax, ok := m.known[string(m.key)].(*Production); ok {
		return syntax, len(lexemes), true
	}
	production, err := participle.ParserForProduction[Production](fileGrammar())
	if err != nil {
		panic(err) // the production is no part of the grammar
	}
	m.load(lexemes)
	syntax, err = production.ParseFromLexer(m.stream)
	if err == nil {
		m.known[string(m.key)] = syntax
		return syntax, len(lexemes), true
	}
	unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok {
		panic(err) // no terminal has errors of its own
	}
	return nil, unexpected.Unexpected.Pos.Offset, false
}

func (m *matcher) load(lexemes []lexeme) {
	end := len(lexemes)
	if end >= len(m.room) {
		size := 2*end + 1
		m.stream, _ = lexer.Upgrade(&feed{make([]lexeme, size)}) // a feed never fails
		m.room = m.stream.Range(0, lexer.RawCursor(size+1))
	}
	copy(m.room, lexemes)
	m.room[end] = lexer.EOFToken(lexer.Position{Offset: end})
	m.stream.LoadCheckpoint(lexer.Checkpoint{})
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
	if _, _, ok := match[Production](p.matcher, start); ok {
		return expectation{}
	}
	for _, candidate := range expectations {
		sample := newParser(NewSource("", candidate.sample))
		longer := appendLexemes(slices.Clip(start), sample.tokens)
		if _, stop, _ := match[Production](p.matcher, longer); stop == len(longer) {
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

var keywordWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, keyword := range keywords {
		for word := range strings.FieldsSeq(keyword.Text) {
			set[word] = true
		}
	}
	return set
})

// standIn gives the usual spelling of a keyword or a sign. Any other token has one spelling for all of its sort,
// since the grammar does not tell them apart.
func (t token) standIn() string {
	switch {
	case t.kind == textToken:
		return `"text"`
	case t.kind == notatedToken:
		return "notated"
	case t.isNumber():
		return "1"
	case t.kind == numeralToken:
		return "1in"
	case t.kind != wordToken, keywordWords()[t.spelling()]:
		return t.spelling()
	case isDie(t.text):
		return "d6"
	}
	return "name"
}

func appendLexemes(lexemes []lexeme, tokens run) []lexeme {
	for i, t := range tokens {
		at := lexer.Position{Offset: len(lexemes)}
		lexemes = append(lexemes, lexeme{Type: tokens.symbolAt(i), Value: t.standIn(), Pos: at})
	}
	return lexemes
}

// appendSentences converts whole sentences, with an End after each.
func (p *parser) appendSentences(lexemes []lexeme, sentences []sentence) []lexeme {
	for _, e := range sentences {
		lexemes = appendLexemes(lexemes, p.withNotation(e))
		if e.braced {
			lexemes = appendLexemes(lexemes, p.tokens[e.end:e.end+1])
			lexemes = p.appendSentences(lexemes, e.body)
			lexemes = appendLexemes(lexemes, p.tokens[e.last:e.last+1])
		}
		lexemes = append(lexemes, lexeme{Type: lexer.TokenType(endToken), Pos: lexer.Position{Offset: len(lexemes)}})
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
		"Notated":   lexer.TokenType(notatedToken),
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
