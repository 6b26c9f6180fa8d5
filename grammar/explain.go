package grammar

import (
	"cmp"
	"slices"
)

// This file works out what the author meant, once the grammar or expr has stopped at a token.

// explainMismatch explains the token at which a production stopped. Only the production's type matters.
func (r *reading) explainMismatch(production any, i int, next expectation) Diagnostic {
	if slip, ok := r.slipInLoop(i); ok && !r.beforeColon(i) {
		return slip
	}
	if slip, ok := r.slipInChoice(i, next); ok {
		return slip
	}
	wanted := next.description
	if wanted == aValue && r.own.isMember(i) {
		wanted = aName
	}
	if wanted == anAction && r.own.at(i-1).is(",") && i < len(r.own) {
		wanted = "" // the comma is as likely to be the slip
	}
	if wanted == "" && r.own.at(i-1).is(":") {
		wanted = aValue
	}
	switch production.(type) {
	case *openingSyntax:
		if i == 0 || i == 1 && r.own[0].is("add") {
			return r.explainOpening(i, unknownStatement, statementWords)
		}
		if slip, ok := r.slipInHead(i); ok {
			return slip
		}
		if wanted == "" && !r.own[0].is("use", "remove") && !r.own[:i].has("=") {
			wanted = quote("{")
			if r.own[0].is("let", "inch") {
				wanted = quote("=")
			}
		}
	case *editSyntax:
		if i == 0 {
			return r.explainOpening(i, unknownEdit, editWords)
		}
		if r.beforeColon(i) && wanted == "" && r.own[0].is("add", "replace") {
			return r.explainName(i)
		}
	default:
		switch {
		case i == 0 && r.own[0].kind == numeralToken && !r.own.at(1).is(":"):
			return namelessLine.about(r.source, r.own[0])
		case i == 0:
			wanted = aName
		case r.beforeColon(i):
			return r.explainName(i)
		}
	}
	return r.explain(i, wanted, guess{i, next.keywords})
}

func (r *reading) beforeColon(i int) bool {
	return !r.own[:i].has(":")
}

// explainOpening explains a token that should have been one of the keywords that open a sentence.
func (r *reading) explainOpening(i int, c complaint, keywords vocabulary) Diagnostic {
	if i == len(r.own) {
		return r.explain(i, aKind)
	}
	if r.own[i].is(",") {
		return needless.about(r.source, r.own[i])
	}
	if c == unknownStatement && r.own[i].in(namedKinds) {
		return r.explain(i+1, aName)
	}
	if slip, ok := r.misspelt(guess{i, keywords}); ok && !r.own.at(i+1).is(":", "=") {
		return slip
	}
	return c.about(r.source, r.own[i])
}

// explainName explains a token that follows the name of a line, where a colon should be.
func (r *reading) explainName(i int) Diagnostic {
	name := r.own[i-1]
	t := r.own[i]
	next := r.own.at(i + 1)
	switch {
	case i == 1 && name.in(editWords) && t.isWord() && (next.kind == endToken || next.is(":", "before", "after")):
		return editOutsideAmend.about(r.source, name)
	case i == 2 && r.own[0].is("replace") && t.is("before", "after"):
		return replaceWithAnchor.about(r.source, t)
	case t.is("-") && name.touches(t) && t.touches(next) && next.isWord():
		return splitName.at(r.span(i-1, i+1), name.text, next.text)
	case t.isWord() && next.is(":"):
		return splitName.at(r.span(i-1, i), name.text, t.text)
	case i == 1 && !name.in(reservedWords) && slices.Contains(reservedWords, name.lower()):
		return keywordCase.at(r.span(0, 0), name.text, name.lower())
	case i == 1 && name.is("when", "otherwise", "roll", "choose", "plus", "minus", "set", "at") && !t.is("="):
		return namelessLine.about(r.source, name)
	}
	if slip, ok := r.misspelt(guess{i, words("before after")}); ok && i == 2 {
		return slip
	}
	return missingColon.about(r.source, name)
}

func (r *reading) explainExpression(syntax exprSyntax, i int) Diagnostic {
	switch {
	case r.own.isMember(i):
		return r.explain(i, aName)
	case r.own.at(i).is("#") && !r.own.endsOperand(i-1):
		return strayItem.about(r.source, r.own[i])
	case i == syntax.first || !r.own.endsOperand(i-1):
		return r.explain(i, aValue)
	case i == syntax.end || r.own[i].closes() || r.own[i].is(","):
		if r.own[syntax.first:i].has("?") {
			return r.explain(i, quote(":"))
		}
	}
	return r.explain(i, anOperator)
}

func (r *reading) explainAction(syntax *exprSyntax) Diagnostic {
	if r.isDecimalComma(syntax.end) {
		return r.explain(syntax.end, "")
	}
	if r.own[syntax.first].is("(") || syntax.end > syntax.first+1 {
		return notAnAction.at(r.span(syntax.first, syntax.end-1), r.span(syntax.first, syntax.end-1).Text())
	}
	if slip, ok := r.misspelt(guess{syntax.first, words("nothing")}); ok {
		return slip
	}
	return notAnAction.about(r.source, r.own[syntax.first])
}

// explain explains why a token, or the end of the sentence, cannot stand where it does.
func (r *reading) explain(i int, wanted string, guesses ...guess) Diagnostic {
	if i < len(r.own) {
		if slip, ok := r.slipInWords(i, wanted); ok {
			return slip
		}
	}
	if slip, ok := r.slipInSigns(i, wanted); ok {
		return slip
	}
	if i >= len(r.own) {
		return endsEarly.at(r.span(len(r.own)-1, len(r.own)-1), r.own[len(r.own)-1].text, cmp.Or(wanted, "more"))
	}
	if r.own.at(i-2).is(":", "->", ",", "then", "else") && !r.own[i].is(":") {
		guesses = append(guesses, guess{i - 1, bodyWords})
	} else {
		guesses = append(guesses, guess{i - 1, words("not")})
	}
	if wanted == "" || wanted == anOperator {
		guesses = append(guesses, guess{i, clauseWords})
	}
	if slip, ok := r.misspelt(guesses...); ok {
		return slip
	}
	if wanted == "" {
		return leftOver.about(r.source, r.own[i])
	}
	return unexpected.at(r.span(i, i), r.own[i].text, wanted)
}
