package grammar

// This file reads what follows `roll`.

func (r *reading) roll(line *Line, syntax *rollSyntax) {
	line.Form = Roll
	line.Value = r.dice(&syntax.Operand)
	if syntax.Dice != nil {
		line.Dice = r.dice(syntax.Dice)
	}
	for _, clause := range syntax.Clauses {
		span := r.spanOf(clause.extent)
		switch {
		case clause.Reroll != nil:
			line.Rerolls = append(line.Rerolls, r.reroll(clause.Reroll, span))
		case clause.Explode && line.Explosion != nil, !clause.Explode && line.Keep != nil:
			r.fail(secondClause.at(span, r.own[clause.Pos.Offset].text))
		case clause.Explode:
			line.Explosion = &Explosion{Span: span}
			if clause.Face != nil {
				line.Explosion.Face = r.face(clause.Face, badExplosion)
			}
		default:
			line.Keep = &Keep{Lowest: clause.Keep == "lowest", Span: span}
			if clause.Kept != nil {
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
	return counted(first, r.expr(syntax.kind))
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
		reroll.Each = new(r.variable(*syntax.Each))
		if syntax.If == nil {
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
