package grammar

import (
	"slices"
	"unicode/utf8"
)

// The limits of a rule file. They lie far above real use, and keep the cost of reading a
// stranger's file in proportion to its size.
const (
	MaxFileSize       = 2 << 20           // bytes in a rule file or a scenario
	MaxTokens         = 120_000           // words, numbers and signs in a rule file
	MaxNesting        = 50                // brackets and braces that are open at once
	MaxLineSize       = 2_000             // words, numbers and signs in one named line
	MaxExpressionSize = 1_000             // values and operators in one expression
	MaxNameLength     = 100               // characters in a name
	MaxNumber         = 1_000_000_000_000 // a number or a score
	MaxAmount         = 100_000           // a length or an angle, in the unit that it is written in
	MaxDice           = 1000              // dice in one throw, such as 100d6
	MaxSides          = 1_000             // sides of a die
	MaxErrors         = 50                // errors reported for one file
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
	statements       []sentence
	parts            int // of all the expressions so far
	problems         Diagnostics
	layout           Diagnostics // from before any sentence was read

	matcher *matcher
	lexemes []lexeme // of the sentence being matched
	retried int      // lexemes that were matched again, to find what was expected after them
}

func newParser(source *Source) *parser {
	s := scan(Span{source, 0, len(source.Text)})
	statements, problems := outline(source, s.tokens)
	if s.abandoned {
		// The last statement was cut short, and what that seems to leave open is no fault of the file.
		statements = statements[:max(len(statements)-1, 0)]
		problems = nil
	}
	return &parser{
		source:     source,
		tokens:     s.tokens,
		comments:   s.comments,
		statements: statements,
		layout:     append(s.problems, problems...),
	}
}

func (p *parser) diagnostics() Diagnostics {
	all := slices.Concat(p.layout, p.problems).Sorted()
	if len(all) > MaxErrors {
		all = append(all[:MaxErrors], tooManyErrors.at(all[MaxErrors].Span))
	}
	return all
}

func (p *parser) file() *File {
	p.matcher = matchers.Get().(*matcher)
	defer p.matcher.release(p.source)
	file := &File{Source: p.source, Doc: p.fileDoc()}
	for e := range p.untilLimit(p.statements) {
		p.statement(e, file)
	}
	return file
}

// untilLimit yields sentences until there are more errors than will be shown, or too many parts.
func (p *parser) untilLimit(sentences []sentence) func(func(sentence) bool) {
	return func(yield func(sentence) bool) {
		for _, e := range sentences {
			if len(p.problems) > MaxErrors || p.parts > MaxTokens || !yield(e) {
				return
			}
		}
	}
}

// A reading turns the syntax of one sentence into its tree. Only its first error is reported,
// because later ones tend to follow from it.
type reading struct {
	*parser
	sentence sentence
	own      run // the sentence's tokens, which its syntax indexes
	failed   bool
}

// read matches a sentence's own tokens to a production. The syntax is nil if the reading has failed.
func read[Production any](p *parser, e sentence, own run) (*reading, *Production) {
	r := &reading{parser: p, sentence: e, own: own}
	r.screen()
	if r.failed {
		return r, nil
	}
	p.lexemes = appendLexemes(p.lexemes[:0], r.own)
	syntax, stop, ok := match[Production](p.matcher, p.lexemes)
	if !ok {
		r.fail(r.explainMismatch(syntax, stop, expected[Production](p, p.lexemes[:stop])))
	}
	return r, syntax
}

func (r *reading) fail(problem Diagnostic) {
	if !r.failed {
		r.failed = true
		r.problems = append(r.problems, problem)
	}
}

// refuse fails with a complaint about one of the sentence's tokens.
func (r *reading) refuse(c complaint, i int) { r.fail(c.about(r.source, r.own[i])) }

// screen refuses what is wrong whatever the sentence was meant to be.
func (r *reading) screen() {
	if len(r.own) == 0 {
		r.fail(namelessBlock.about(r.source, r.tokens[r.sentence.first]))
		return
	}
	if len(r.own) > MaxLineSize {
		r.refuse(lineTooLong, 0)
		return
	}
	var open []int
	for i, t := range r.own {
		switch {
		case t.is("=") && r.isReversedAssignment(i):
			r.fail(r.explainReversedAssignment(i))
		case t.kind == foreignToken:
			r.refuse(foreignComplaint(t), i)
		case t.isWord() && len(t.text) > MaxNameLength && utf8.RuneCountInString(t.text) > MaxNameLength:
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

// span covers the sentence's tokens from first to last.
func (r *reading) span(first, last int) Span {
	return Span{r.source, r.own[first].start(), r.own[last].end()}
}

// spanFrom covers the sentence from one of its tokens to its very end, with any body.
func (r *reading) spanFrom(first int) Span {
	return Span{r.source, r.own[first].start(), r.tokens[r.sentence.last].end()}
}

// spanOf covers the tokens that a production matched.
func (r *reading) spanOf(e extent) Span { return r.span(e.Pos.Offset, e.EndPos.Offset-1) }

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
