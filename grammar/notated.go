package grammar

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// A card prints ratings that are no expressions: 7/4/1, 1/-, Careful 4+. The parser only finds where one starts and
// ends, since what it means depends on the rules' notations. An amendment does not say whether it is for a card,
// so there a slip such as `10 / 2` passes for one too, and is explained later by [Line.Fault].

// withNotation gives a sentence's own tokens, with those of its body marked if that is such a rating.
func (p *parser) withNotation(e sentence) run {
	own := p.tokens[e.first:e.end]
	start := colonOf(own) + 1
	if start == 0 || e.braced || !isNotated(own[start:]) {
		return own
	}
	marked := slices.Clone(own)
	for i := start; i < len(marked); i++ {
		marked[i].kind = notatedToken
	}
	return marked
}

func isNotated(body run) bool {
	for i, t := range body {
		isPiece := t.kind == numeralToken || t.kind == wordToken || t.is("/", "+") || t.isDash()
		if !isPiece || i > 0 && t.beginsRow() {
			return false
		}
	}
	first := body.at(0)
	last := body.at(len(body) - 1)
	switch {
	case body.has("/"), last.is("+"), last.isDash():
		return true
	case first.kind == numeralToken: // with a bare number, it is a count of teams
		return len(body) == 2 && !first.isNumber() && last.kind == wordToken
	}
	isWords := !slices.ContainsFunc(body[:max(len(body)-1, 0)], func(t token) bool { return t.kind != wordToken })
	return len(body) > 1 && isWords && last.kind == numeralToken && !first.in(bodyWords)
}

func (t token) isDash() bool {
	r, size := utf8.DecodeRuneInString(t.text)
	return size == len(t.text) && unicode.Is(unicode.Dash, r)
}

// Fault says what is wrong with a [Notated] line where no notation applies.
func (l *Line) Fault() Diagnostic {
	p, whole := parserOf(l.Span)
	defer p.matcher.release(p.source)
	own := slices.Delete(slices.Clone(p.tokens), 1, colonOf(p.tokens)) // without any `before other`
	if r, syntax := read[lineSyntax](p, whole, own); !r.failed {
		r.line(syntax.Name, syntax.Body)
	}
	return append(p.problems, unsupported.at(l.Body, l.Body.Text()))[0]
}

// ParseExpr reads a stretch of text, such as a part of a [Notated] line, as one expression. It gives nil if it is none.
func ParseExpr(span Span) *Expr {
	p, whole := parserOf(span)
	defer p.matcher.release(p.source)
	if len(p.tokens) == 0 {
		return nil
	}
	r := &reading{parser: p, sentence: whole, own: p.tokens}
	r.screen()
	if e := r.expr(&exprSyntax{0, len(p.tokens)}); !r.failed {
		return e
	}
	return nil
}

// parserOf takes a stretch of text for one sentence.
func parserOf(span Span) (*parser, sentence) {
	p := &parser{source: span.Source, tokens: scan(span).tokens, matcher: matchers.Get().(*matcher)}
	return p, sentence{end: len(p.tokens), last: len(p.tokens) - 1}
}
