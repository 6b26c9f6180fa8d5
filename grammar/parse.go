package grammar

import (
	"slices"
	"unicode/utf8"
)

// Parse reads a rule file. It always returns a file: where there are errors, that file holds
// everything but the broken lines. The diagnostics are in file order, and nil if there are none.
func Parse(source *Source) (*File, Diagnostics) {
	p := newParser(source)
	return p.file(), p.diagnostics()
}

type parser struct {
	source           *Source
	tokens, comments run
	statements       []entry
	parts            int // of all the expressions so far
	problems         Diagnostics
	layout           Diagnostics // from before any entry was read
}

func newParser(source *Source) *parser {
	s := scan(Span{source, 0, len(source.Text)})
	statements, problems := outline(source, s.tokens)
	if s.abandoned {
		// The last statement was cut short, and what that seems to leave open is no fault of the file.
		statements, problems = statements[:max(len(statements)-1, 0)], nil
	}
	return &parser{source: source, tokens: s.tokens, comments: s.comments, statements: statements, layout: append(s.problems, problems...)}
}

func (p *parser) diagnostics() Diagnostics {
	all := slices.Concat(p.layout, p.problems).Sorted()
	if len(all) > MaxErrors {
		all = append(all[:MaxErrors], tooManyErrors.at(all[MaxErrors].Span))
	}
	return all
}

func (p *parser) file() *File {
	file := &File{Source: p.source, Doc: p.fileDoc()}
	for e := range p.untilLimit(p.statements) {
		p.statement(e, file)
	}
	return file
}

// untilLimit yields entries until there are more errors than will be shown, or too many parts.
func (p *parser) untilLimit(entries []entry) func(func(entry) bool) {
	return func(yield func(entry) bool) {
		for _, e := range entries {
			if len(p.problems) > MaxErrors || p.parts > MaxTokens || !yield(e) {
				return
			}
		}
	}
}

// A reading turns the syntax of one entry into its tree. Only its first error is reported,
// because later ones tend to follow from it.
type reading struct {
	*parser
	entry  entry
	own    run // the entry's tokens, which its syntax indexes
	failed bool
}

// read matches an entry to a production. The syntax is nil, or partial, if the reading has failed.
func read[Production any](p *parser, e entry) (*reading, *Production) {
	r := &reading{parser: p, entry: e, own: p.tokens[e.first:e.end]}
	if r.screen(); r.failed {
		return r, nil
	}
	syntax, failure := match[Production](r.own.stream())
	if failure != nil {
		r.fail(r.explainMismatch(syntax, *failure))
	}
	return r, syntax
}

func (r *reading) fail(problem Diagnostic) {
	if !r.failed {
		r.failed, r.problems = true, append(r.problems, problem)
	}
}

// refuse fails with a complaint about one of the entry's tokens.
func (r *reading) refuse(c complaint, i int) { r.fail(c.about(r.source, r.own[i])) }

// screen refuses what is wrong whatever the entry was meant to be.
func (r *reading) screen() {
	if len(r.own) == 0 {
		r.fail(namelessBlock.about(r.source, r.tokens[r.entry.first]))
		return
	}
	if len(r.own) > MaxLineSize {
		r.refuse(lineTooLong, 0)
		return
	}
	var open []int
	for i, t := range r.own {
		switch {
		case r.isReversedAssignment(i):
			r.fail(r.explainReversedAssignment(i))
		case t.kind == foreignToken:
			r.refuse(foreignComplaint(t), i)
		case t.isWord() && utf8.RuneCountInString(t.text) > MaxNameLength:
			r.refuse(nameTooLong, i)
		case t.is("{"):
			r.refuse(misplacedBrace, i)
		case t.opens():
			open = append(open, i)
		case t.closes() && len(open) > 0 && r.own[open[len(open)-1]].is("(") == t.is(")"):
			open = open[:len(open)-1]
		case t.closes():
			r.refuse(strayBracket, i)
		}
		if r.failed {
			return
		}
	}
	if len(open) > 0 {
		r.refuse(unclosedBracket, open[len(open)-1])
	}
}

// span covers the entry's tokens from first to last.
func (r *reading) span(first, last int) Span {
	return Span{r.source, r.own[first].start(), r.own[last].end()}
}

// spanFrom covers the entry from one of its tokens to its very end, with any body.
func (r *reading) spanFrom(first int) Span {
	return Span{r.source, r.own[first].start(), r.tokens[r.entry.last].end()}
}

func (r *reading) spanOf(tokens matched) Span {
	return r.span(tokens[0].Pos.Offset, tokens[len(tokens)-1].Pos.Offset)
}

func (r *reading) name(n nameSyntax) Name {
	return Name{Text: r.own[n.index].spelling(), Span: r.span(n.index, n.index)}
}

// variable reads a name that expressions will refer to, so it must not mean something else there.
func (r *reading) variable(n nameSyntax) Name {
	if t := r.own[n.index]; isDie(t.text) {
		r.refuse(dieAsName, n.index)
	} else if _, ok := expressionWord(t.text); ok {
		r.refuse(reservedName, n.index)
	}
	return r.name(n)
}
