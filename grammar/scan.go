package grammar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Token is a piece of a rule file, as [Scan] finds it.
type Token struct {
	Class     Class
	Text      string
	Start     int  // its offset in the source
	BeginsRow bool // nothing comes before it on its row
}

// A Class is a sort of token.
type Class uint8

// The classes.
const (
	Sign    Class = iota // an operator, a bracket, or a character that has no place in the language
	Word                 // a name or a keyword
	Numeral              // a number, score, length or angle, or dice with their count
	Quoted               // text, which may lack its closing quote
	Comment
)

// Scan cuts a stretch of text into tokens, comments included.
// The text need not parse, so editors can use it on an unfinished line.
func Scan(span Span) []Token {
	s := scan(span)
	all := slices.Concat(s.tokens, s.comments)
	slices.SortFunc(all, func(a, b token) int { return a.start() - b.start() })
	tokens := make([]Token, len(all))
	for i, t := range all {
		tokens[i] = Token{t.class(), t.text, t.start(), t.beginsRow()}
	}
	return tokens
}

func (t token) class() Class {
	switch {
	case t.isWord():
		return Word
	case t.kind == numeralToken:
		return Numeral
	case t.kind == commentToken:
		return Comment
	case t.text[0] == '"' || t.text[0] == '\'':
		return Quoted
	}
	return Sign
}

// A scanner cuts text into tokens. It keeps the comments apart, and refuses almost nothing:
// what a wrong token means is better said once its line is known.
type scanner struct {
	source *Source
	text   string // the source's text, up to the end of what is scanned
	offset int

	tokens, comments run
	depth            int  // brackets and braces that are open
	brackets         int  // that are open, since the last brace
	abandoned        bool // the scan stopped short of the end
	problems         Diagnostics
}

func scan(span Span) *scanner {
	s := &scanner{source: span.Source, text: span.Source.Text[:span.End], offset: span.Start}
	const usualSize = 6 // bytes of text for each token, with its share of comments and spaces
	s.tokens = make(run, 0, min((span.End-span.Start)/usualSize+1, MaxTokens))
	for breaks := 2; !s.abandoned; breaks = 0 {
		rest := s.text[s.offset:]
		space := rest[:prefixLength(rest, unicode.IsSpace)]
		s.offset += len(space)
		if s.offset == len(s.text) {
			break
		}
		breaks += strings.Count(space, "\n")
		kind, size := s.measure(s.text[s.offset:])
		s.add(token{s.text[s.offset : s.offset+size], int32(s.offset), kind, uint8(min(breaks, 2))})
		s.offset += size
	}
	return s
}

func (s *scanner) add(t token) {
	span := Span{s.source, t.start(), t.end()}
	last := len(s.tokens) - 1
	switch {
	case len(s.tokens) == MaxTokens:
		s.problems = append(s.problems, tooManyTokens.at(span))
		s.abandoned = true
		return
	case t.kind == commentToken:
		if !strings.HasPrefix(t.text, "//") && len(s.problems) <= MaxErrors {
			s.problems = append(s.problems, foreignComment.at(span))
		}
		s.comments = append(s.comments, t)
		return
	case t.kind == wordToken && t.in(reservedWords) && !s.tokens.isMember(last+1):
		t.kind = reservedToken
		if t.is("in") && s.tokens.at(last).is("not") && !s.tokens.isMember(last) {
			s.tokens[last].kind = reservedToken
		}
	case t.opens():
		s.brackets++
		s.depth++
		if s.depth > MaxNesting {
			s.problems = append(s.problems, tooDeep.at(span))
			s.abandoned = true
			return
		}
	case t.closes():
		s.depth = max(s.depth-1, 0)
		s.brackets = max(s.brackets-1, 0)
	}
	if t.is("{", "}") {
		s.brackets = 0
	}
	s.tokens = append(s.tokens, t)
}

const (
	curlyQuotes = "“”„‘’«»"
	inchMarks   = "\"”“″"
)

var (
	longSymbols    = words("-> == != <= >= += -= && || ..")
	foreignSymbols = words("** ?. ?? ?: => =< <> ::")
)

// measure finds the kind and the size of the token that starts the text.
func (s *scanner) measure(text string) (tokenKind, int) {
	r, size := utf8.DecodeRuneInString(text)
	pair := text[:min(2, len(text))]
	switch {
	case pair == "//" || r == '#' && s.brackets == 0:
		return commentToken, len(firstRow(text))
	case pair == "/*":
		inside, _, _ := strings.Cut(text, "*/")
		return commentToken, min(len(inside)+len("*/"), len(text))
	case isDigit(r) || r == '.' && prefixLength(pair[1:], isDigit) > 0:
		return numeralToken, numeralLength(text)
	case r == '_' || unicode.IsLetter(r):
		return wordToken, wordLength(text)
	case r == '"' || r == '\'':
		return measureText(text)
	case strings.ContainsRune(curlyQuotes, r):
		return foreignToken, size + prefixLength(text[size:], func(r rune) bool {
			return r != '\n' && !strings.ContainsRune(curlyQuotes, r)
		})
	case slices.Contains(longSymbols, pair):
		return symbolToken, len(pair)
	case slices.Contains(foreignSymbols, pair):
		return foreignToken, len(pair)
	case strings.ContainsRune("()[]{},:.?=<>+-*%!#", r):
		return symbolToken, size
	}
	return foreignToken, size
}

func measureText(text string) (tokenKind, int) {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == text[0] {
			return textToken, i + 1
		}
		if text[i] == '\\' && !strings.HasPrefix(text[i+1:], "\n") {
			i++
		}
	}
	return foreignToken, len(firstRow(text))
}

func wordLength(text string) int {
	if rest, ok := strings.CutPrefix(text, "re-roll"); ok && prefixLength(rest, isWordPart) == 0 {
		return len("re-roll")
	}
	return prefixLength(text, isWordPart)
}

// numeralLength measures a numeral. A length that is given twice, as in 32"/80cm, is one.
func numeralLength(text string) int {
	size := simpleNumeralLength(text)
	rest, halved := strings.CutPrefix(strings.TrimLeftFunc(text[size:], isBlank), "/")
	rest = strings.TrimLeftFunc(rest, isBlank)
	if halved && numberLength(rest) > 0 {
		if other := rest[:simpleNumeralLength(rest)]; areTwoMeasures(text[:size], other) {
			return len(text) - len(rest) + len(other)
		}
	}
	return size
}

// simpleNumeralLength measures a number with whatever belongs to it: a plus, a unit, or letters that touch it.
func simpleNumeralLength(text string) int {
	size := numberLength(text)
	rest := text[size:]
	if r, width := utf8.DecodeRuneInString(rest); r == '+' || r == '°' || strings.ContainsRune(inchMarks, r) {
		return size + width
	} else if r == '\'' || r == '’' { // two make an inch mark, and one is explained with its number
		return size + prefixLength(rest, func(next rune) bool { return next == r || isWordPart(next) })
	}
	gap := prefixLength(rest, isBlank)
	word := rest[gap : gap+prefixLength(rest[gap:], isWordPart)]
	if gap == 0 || unitOf(word) != "" && (word != "in" || !startsList(rest[gap+len(word):])) {
		return size + gap + len(word)
	}
	return size
}

func numberLength(text string) int {
	size := prefixLength(text, isDigit)
	if rest, ok := strings.CutPrefix(text[size:], "."); ok && prefixLength(rest, isDigit) > 0 {
		size += 1 + prefixLength(rest, isDigit)
	}
	return size
}

// startsList tells the operator in `5 in [4, 5]` from the unit in `5 in`.
func startsList(text string) bool {
	text = text[prefixLength(text, isBlank):]
	word := text[:prefixLength(text, isWordPart)]
	if word == "" {
		return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "(")
	}
	return !slices.Contains(reservedWords, strings.ToLower(word))
}

func prefixLength(text string, within func(rune) bool) int {
	for i, r := range text {
		if !within(r) {
			return i
		}
	}
	return len(text)
}

func firstRow(text string) string {
	row, _, _ := strings.Cut(text, "\n")
	return row
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isBlank(r rune) bool { return r != '\n' && unicode.IsSpace(r) }

func isWordPart(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || isDigit(r)
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}
