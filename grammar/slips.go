package grammar

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// This file recognises habits from rulebooks, word processors, other countries and other languages.

// slipInHead explains a token that follows the name of a block.
func (r *reading) slipInHead(i int) (Diagnostic, bool) {
	name := r.own.at(i - 1)
	t := r.own.at(i)
	next := r.own.at(i + 1)
	if i < 2 || !name.isWord() || slices.ContainsFunc(r.own[:i], func(t token) bool { return !t.isWord() }) {
		return Diagnostic{}, false
	}
	switch {
	case t.is("-") && next.isWord():
		return splitName.at(r.span(i-1, i+1), name.text, next.text), true
	case t.isWord() && (next.kind == endToken || next.is("(", "=")):
		if slip, ok := r.misspelt(guess{i - 1, namedKinds}); ok && i == 2 && r.own[0].is("amend", "remove", "replace") {
			return slip, true
		}
		return splitName.at(r.span(i-1, i), name.text, t.text), true
	case t.is(".") && next.isWord() && r.own[0].is("amend", "remove", "replace"):
		return dottedLine.at(r.span(i-1, i+1), name.text, next.text), true
	case t.is("=") && r.own[0].is("amend"),
		r.own[0].is("replace") && (t.kind == numeralToken || t.is(":") && next.kind == numeralToken):
		return changedConstant.at(r.span(i, i), name.text), true
	}
	return Diagnostic{}, false
}

// slipInWords explains a word that is right in English, or in another language, or in another place.
func (r *reading) slipInWords(i int, wanted string) (Diagnostic, bool) {
	before := r.own.at(i - 1)
	t := r.own[i]
	next := r.own.at(i + 1)
	if before.is("each", "every") && r.own.at(i-2).is("for") {
		return needless.about(r.source, before), true
	}
	if wanted != "" && wanted != anOperator {
		return Diagnostic{}, false
	}
	if usual, ok := usualClauses[t.lower()]; ok {
		return wrongWord.at(r.span(i, i), t.text, usual), true
	}
	last := i + 1
	if next.is("-") {
		last++
	}
	switch {
	case t.lower() == "re" && strings.HasPrefix(r.own.at(last).lower(), "roll"):
		return misspeltKeyword.at(r.span(i, last), r.span(i, last).Text(), "re-roll"), true
	case t.is("before", "after") && r.own[0].is("add") && next.isWord():
		return lateAnchor.at(r.span(i, i+1), r.own[1].text, t.text+" "+next.text), true
	case t.is("matches", "contains", "startsWith", "endsWith"):
		return unsupported.about(r.source, t), true
	case before.is("let") && i > 1 && t.isWord() && next.is("="):
		return noLet.about(r.source, before), true
	case before.is("count", "any", "all", "first") && next.is("in"):
		return innerLoop.about(r.source, before), true
	case before.is("highest", "lowest", "best", "worst") && t.is("of"):
		return noKeptDice.at(r.span(i-1, i), r.span(i-1, i).Text()), true
	case before.is("if"):
		return noIf.about(r.source, before), true
	case t.is("if"):
		return noIf.about(r.source, t), true
	case t.is("for", "when", "otherwise") && wanted == "" && !before.is(","):
		return clauseOrder.about(r.source, t), true
	}
	return Diagnostic{}, false
}

var usualClauses = map[string]string{"is": "==", "unless": "when not", "else": "otherwise", "then": "->"}

// slipInLoop explains a loop that is put as other languages put it, wherever the grammar stopped in it.
func (r *reading) slipInLoop(stop int) (Diagnostic, bool) {
	for i, t := range r.own[:min(stop+1, len(r.own))] {
		before := r.own.at(i - 1)
		next := r.own.at(i + 1)
		opensBody := before.is(":") && next.kind != endToken && i+1 >= stop
		switch {
		case t.lower() == "while" && (before.is("repeat", ")") || opensBody):
			return noWhile.about(r.source, t), true
		case t.is("until", "repeat") && (opensBody || i == stop && r.own.endsOperand(i-1)),
			t.is("times") && i == stop && r.own[:i].has("until"):
			return misplacedLoop.about(r.source, t), true
		case before.is("repeat") && i+1 == stop && next.kind != endToken:
			return r.misspelt(guess{i, words("until")})
		}
	}
	return Diagnostic{}, false
}

// slipInChoice explains a choice that lacks a part, or has its parts out of order.
func (r *reading) slipInChoice(stop int, next expectation) (Diagnostic, bool) {
	first := colonOf(r.own) + 1
	if first == 0 || stop <= first || !r.own[first].is("choose") {
		return Diagnostic{}, false
	}
	switch {
	case stop > first+1 && !r.own[first+1].is("from", "by"), stop == first+1 && next.description == "":
		return choiceNeedsFrom.about(r.source, r.own[first]), true
	case next.description == "" && r.own.at(stop).is("weighing"):
		return lateWeighing.about(r.source, r.own[stop]), true
	case next.keywords == nil:
		return Diagnostic{}, false
	}
	slip := r.explain(stop, next.description, guess{stop, next.keywords})
	slip.Hint = cmp.Or(slip.Hint, choicesRead)
	return slip, true
}

// isReversedAssignment reports whether an equals sign starts `=+ 1` or `=- 1` where that changes something,
// and so may be a slip for `+= 1` or `-= 1`. With no spaces at all, `x=-1` is just what it seems.
func (r *reading) isReversedAssignment(i int) bool {
	target := r.own.at(i - 1)
	t := r.own[i]
	sign := r.own.at(i + 1)
	amount := r.own.at(i + 2)
	if !sign.is("+", "-") || amount.kind == endToken {
		return false
	}
	changes := r.own.isMember(i-1) || r.own[0].is("replace") && r.beforeColon(i)
	if !changes {
		return false
	}
	if sign.is("+") {
		return t.touches(sign) || !sign.touches(amount)
	}
	return t.touches(sign) && (!target.touches(t) || !sign.touches(amount))
}

func (r *reading) explainReversedAssignment(i int) Diagnostic {
	c := reversedInReplace
	sign := r.own[i+1].text
	amount := "..."
	if r.own.isMember(i - 1) {
		c = reversedSigns
	}
	if r.own[i+2].kind == numeralToken {
		amount = r.own[i+2].text
	}
	return c.at(r.span(i, i+1), sign, amount, strings.TrimPrefix(sign, "+")+amount)
}

// slipInSigns explains a number or a sign with a space too many or too few, or a comma too many.
func (r *reading) slipInSigns(i int, wanted string) (Diagnostic, bool) {
	before := r.own.at(i - 1)
	t := r.own.at(i)
	switch {
	case r.isDecimalComma(i):
		return decimalComma.at(r.span(i-1, i+1), before.text, r.own[i+1].text), true
	case before.kind == numeralToken && strings.HasSuffix(before.text, "+") && (t.isOperand() || t.is("(")) &&
		(before.touches(t) || t.kind == numeralToken || i+1 == len(r.own) && !strings.HasPrefix(t.lower(), "oth")):
		return scoreOrSum.at(r.span(i-1, i), strings.TrimSuffix(before.text, "+")), true
	case before.is("+") && r.own.at(i-2).isNumber() && wanted == aValue:
		return looseScore.at(r.span(i-2, i-1), r.own[i-2].text), true
	case before.isNumber() && (isDie(t.text) || t.is("''")),
		t.kind == symbolToken && before.kind == symbolToken && slices.Contains(longSymbols, before.text+t.text):
		return needlessSpace.at(r.span(i-1, i), before.text+t.text), true
	case before.isNumber() && slices.Contains(foreignUnits, t.lower()):
		return unknownUnit.at(r.span(i-1, i), before.text+" "+t.text), true
	case before.is("*", "%") && t.is("=") && before.touches(t):
		return shorthand.at(r.span(i-1, i), before.text+t.text), true
	case before.is("+", "-") && r.own.at(i-2).is(before.text) && r.own.isMember(i-3):
		return shorthand.at(r.span(i-2, i-1), before.text+before.text), true
	case before.is("-") && t.is("->"):
		return wrongSign("->").at(r.span(i-1, i), "-->"), true
	case t.is("=") && (wanted == "" || wanted == anOperator):
		return singleEquals.about(r.source, t), true
	case t.is(",") && wanted == "" && (i+1 == len(r.own) || r.own[i+1].beginsRow() || r.own[i+1].in(leaders)):
		return needless.about(r.source, t), true
	case t.is(",") && wanted == "":
		return strayComma.about(r.source, t), true
	case before.is(",") && t.is("for", "when", "otherwise", "->") && wanted != aValue:
		return needless.about(r.source, before), true
	}
	return Diagnostic{}, false
}

var foreignUnits = words("m ft foot feet yd yards")

// isDecimalComma reports whether a token is a comma with digits touching it on both sides.
func (r *reading) isDecimalComma(i int) bool {
	before := r.own.at(i - 1)
	t := r.own.at(i)
	after := r.own.at(i + 1)
	return t.is(",") && before.touches(t) && t.touches(after) && after.kind == numeralToken && before.isNumber()
}

// A guess is that the token at an index was meant to be one of some keywords.
type guess struct {
	index    int
	keywords vocabulary
}

// synonyms are words whose spelling would suggest no keyword, or the wrong one.
var synonyms = map[string]string{
	"import": "use", "include": "use", "delete": "remove",
	"misses": "failures", "fails": "failures", "hits": "passes", "successes": "passes",
	"pick": "choose", "select": "choose", "default": "usually", "normally": "usually",
	"atleast": "at least", "at_least": "at least", "atmost": "at most", "at_most": "at most",
}

// misspelt reports the guess that needs the fewest changes, if any is close.
func (r *reading) misspelt(guesses ...guess) (Diagnostic, bool) {
	var best Diagnostic
	fewest := MaxNameLength
	for _, g := range guesses {
		t := r.own.at(g.index)
		if t.kind != wordToken || t.in(g.keywords) || r.own.isMember(g.index) {
			continue
		}
		usual := synonyms[t.lower()]
		if opening, _, _ := strings.Cut(usual, " "); slices.Contains(g.keywords, opening) {
			return misspeltKeyword.at(r.span(g.index, g.index), t.text, usual), true
		}
		keyword, ok := nearest(t.text, g.keywords)
		if !ok {
			continue
		}
		edits := levenshtein.ComputeDistance(t.lower(), keyword)
		if edits >= fewest || 2*edits > len(keyword) {
			continue
		}
		c := misspeltKeyword
		if edits == 0 {
			c = keywordCase
		}
		best = c.at(r.span(g.index, g.index), t.text, keyword)
		fewest = edits
	}
	return best, fewest < MaxNameLength
}

func foreignComplaint(t token) complaint {
	switch first := []rune(t.text)[0]; {
	case t.is("/", "÷"):
		return division
	case first == '"' || first == '\'':
		return unclosedText
	case strings.ContainsRune(curlyQuotes, first):
		return curlyQuote
	case unicode.Is(unicode.Dash, first):
		return typesetDash
	case t.is(";"):
		return semicolon
	case t.is("**", "^", "?.", "??", "?:", "|", "::", "`", "$"):
		return unsupported
	}
	if usual, ok := usualSigns[t.text]; ok {
		return wrongSign(usual)
	}
	if plain := norm.NFKC.String(t.text); len(plain) == 1 && plain != t.text {
		return wrongSign(plain) // a full-width sign
	}
	return strayCharacter(t.text)
}

var usualSigns = map[string]string{
	"=>": "->` or `>=", "=<": "<=", "<>": "!=", "&": "and",
	"≤": "<=", "≥": ">=", "≠": "!=", "→": "->", "×": "*",
}
