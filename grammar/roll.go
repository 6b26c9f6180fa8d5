package grammar

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// This file reads what follows `roll`.

type rollSyntax struct {
	Operand diceSyntax          `parser:"@@"`
	Dice    *diceSyntax         `parser:"( 'on' @@ )?"`
	Clauses []*rollClauseSyntax `parser:"@@*"`
}

type rollClauseSyntax struct {
	Tokens  matched
	Reroll  *rerollSyntax  `parser:"  'reroll' @@"`
	Explode bool           `parser:"| @'explode'"`
	Face    *faceSyntax    `parser:"  @@?"`
	Keep    string         `parser:"| 'keep' @( 'highest' | 'lowest' )"`
	Kept    *operandSyntax `parser:"  @@?"`
}

type rerollSyntax struct {
	Passes   bool          `parser:"( @'passes'"`
	Failures bool          `parser:"| @'failures'"`
	Faces    []*faceSyntax `parser:"| @@ ( ',' @@ )*"`
	Each     *nameSyntax   `parser:"| 'each' @@ )"`
	If       *exprSyntax   `parser:"( 'if' @@ )?"`
}

var rollClauseWords = words("reroll explode keep")

// An operandSyntax is an expression that may be left out, and so is not the word that opens the next clause.
type operandSyntax struct{ exprSyntax }

func (o *operandSyntax) Parse(stream *lexer.PeekingLexer) error {
	if peek(stream).in(rollClauseWords) {
		return participle.NextMatch
	}
	return o.exprSyntax.Parse(stream)
}

// A diceSyntax is one expression, or else two side by side: how many dice, and of what kind.
type diceSyntax struct {
	first exprSyntax
	kind  *operandSyntax
}

func (d *diceSyntax) Parse(stream *lexer.PeekingLexer) error {
	opening := peek(stream)
	if err := d.first.Parse(stream); err != nil {
		return err
	}
	// Anything else that follows is more likely a misspelt clause, and is explained as one.
	isCount := d.first.end > d.first.first+1 || opening.isNumber() || opening.isWord() && !isDie(opening.text)
	start, kind := stream.MakeCheckpoint(), &operandSyntax{}
	if isCount && !peek(stream).is("on") && kind.Parse(stream) == nil && (stream.Peek().EOF() || peek(stream).in(rollClauseWords)) {
		d.kind = kind
	} else {
		stream.LoadCheckpoint(start)
	}
	return nil
}

func (r *reading) roll(line *Line, syntax *rollSyntax) {
	line.Form = Roll
	line.Value = r.dice(&syntax.Operand)
	if syntax.Dice != nil {
		line.Dice = r.dice(syntax.Dice)
	}
	for _, clause := range syntax.Clauses {
		span := r.spanOf(clause.Tokens)
		switch {
		case clause.Reroll != nil:
			line.Rerolls = append(line.Rerolls, r.reroll(clause.Reroll, span))
		case clause.Explode && line.Explosion != nil, !clause.Explode && line.Keep != nil:
			r.fail(secondClause.at(span, clause.Tokens[0].Value))
		case clause.Explode:
			if line.Explosion = (&Explosion{Span: span}); clause.Face != nil {
				line.Explosion.Face = r.face(clause.Face, badExplosion)
			}
		default:
			if line.Keep = (&Keep{Lowest: clause.Keep == "lowest", Span: span}); clause.Kept != nil {
				line.Keep.Count = r.expr(&clause.Kept.exprSyntax)
			}
		}
	}
}

func (r *reading) dice(syntax *diceSyntax) *Expr {
	first := r.expr(&syntax.first)
	if syntax.kind == nil {
		return first
	}
	isSum := first.Shape == BinaryExpr && (first.Text == "+" || first.Text == "-")
	if (isSum || first.Shape == ChoiceExpr) && first.Span.Start == r.own[syntax.first.first].start() {
		r.fail(looseCount.at(first.Span, first.Span.Text()))
	}
	return counted(first, r.expr(&syntax.kind.exprSyntax))
}

// counted puts a count before dice. It binds more tightly than a sum, so that `n d6 + 1` reads as `3d6 + 1` does.
func counted(count, dice *Expr) *Expr {
	span := Span{count.Span.Source, count.Span.Start, dice.Span.End}
	if dice.Shape == BinaryExpr && (dice.Text == "+" || dice.Text == "-") {
		dice.Left = counted(count, dice.Left)
		dice.Span = span
		return dice
	}
	return &Expr{Shape: PoolExpr, Count: count, Dice: dice, Span: span}
}

func (r *reading) reroll(syntax *rerollSyntax, span Span) Reroll {
	reroll := Reroll{Passes: syntax.Passes, Failures: syntax.Failures, Span: span}
	for _, written := range syntax.Faces {
		reroll.Faces = append(reroll.Faces, r.face(written, badFace))
	}
	if syntax.Each != nil {
		if reroll.Each = new(r.variable(*syntax.Each)); syntax.If == nil {
			r.fail(eachNeedsIf.at(span, reroll.Each.Text))
		}
	}
	reroll.If = r.expr(syntax.If)
	return reroll
}

func (r *reading) face(syntax *faceSyntax, ifBad complaint) int {
	face, ok := readFace(r.own[syntax.index].text)
	if !ok {
		r.refuse(ifBad, syntax.index)
	}
	return face
}
