package grammar

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	endToken      tokenKind = iota // what lies past either end of a run of tokens
	wordToken                      // a name, or a keyword that can also be a name
	reservedToken                  // a word that joins or ends expressions, and so cannot start one
	numeralToken                   // anything that starts with a digit: 5, 3+, 16", 40 cm, 2d6
	textToken
	symbolToken
	commentToken
	notatedToken // a part of a rating as a card prints it: see notated.go
	foreignToken // something that has no place anywhere in the language
)

type token struct {
	text   string
	offset int32
	kind   tokenKind
	breaks uint8 // line ends since the token or comment before it; 2 stands for more as well
}

func (t token) start() int { return int(t.offset) }
func (t token) end() int   { return t.start() + len(t.text) }

func (t token) is(texts ...string) bool  { return slices.Contains(texts, t.text) }
func (t token) in(words vocabulary) bool { return slices.Contains(words, t.text) }

func (t token) isWord() bool    { return t.kind == wordToken || t.kind == reservedToken }
func (t token) opens() bool     { return t.text == "(" || t.text == "[" || t.text == "{" }
func (t token) closes() bool    { return t.text == ")" || t.text == "]" || t.text == "}" }
func (t token) beginsRow() bool { return t.breaks > 0 }

func (t token) touches(next token) bool { return t.kind != endToken && t.end() == next.start() }

func (t token) lower() string { return strings.ToLower(t.text) }

// isNumber reports whether the token is digits alone.
func (t token) isNumber() bool {
	return t.kind == numeralToken && prefixLength(t.text, isDigit) == len(t.text)
}

// isOperand reports whether the token is a value on its own.
func (t token) isOperand() bool {
	return t.kind == numeralToken || t.kind == textToken || t.kind == wordToken && t.text != "not" || t.text == "#"
}

func (t token) startsValue() bool {
	return t.isOperand() || t.kind == wordToken || t.is("(", "[", "-", "+", "!")
}

// spelling gives the usual form of a keyword or an operator that has two.
func (t token) spelling() string {
	switch t.text {
	case "re-roll":
		return "reroll"
	case "&&":
		return "and"
	case "||":
		return "or"
	case "!":
		return "not"
	}
	return t.text
}

// A run is a stretch of tokens that can be read past its ends.
type run []token

func (r run) at(i int) token {
	if i < 0 || i >= len(r) {
		return token{}
	}
	return r[i]
}

// has reports whether a word or a sign is among the tokens.
func (r run) has(text string) bool {
	return slices.ContainsFunc(r, func(t token) bool { return t.text == text })
}

// isMember reports whether a token follows a dot, where no word is a keyword.
func (r run) isMember(i int) bool { return r.at(i - 1).is(".") }

// endsOperand reports whether an expression could end with this token.
func (r run) endsOperand(i int) bool {
	return r.at(i).isOperand() || r.at(i).closes() || r.at(i).isWord() && r.isMember(i)
}

// callsSum tells the function in `sum(dice)` and `sum(teams, .points)` from the keyword in `sum (a + b) for ...`.
func (r run) callsSum(i int) bool {
	if !r.at(i).is("sum") || !r.at(i+1).is("(") {
		return false
	}
	depth := 0
	for _, t := range r[i+1:] {
		if t.opens() {
			depth++
		} else if t.closes() {
			depth--
		}
		if depth == 0 || depth == 1 && t.is(",") {
			break
		}
	}
	return depth > 0 || !slices.ContainsFunc(r[i:], func(t token) bool { return t.kind == reservedToken && t.is("for") })
}
