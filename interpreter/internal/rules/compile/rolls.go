package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (s *scope) roll(line *program.Line, syntax *grammar.Line) {
	if syntax.Dice != nil {
		line.Operands = []*program.Expr{s.expect(syntax.Dice, dice), s.expect(syntax.Value, score)}
		line.Result.Type = flag
	} else if !s.symbolRoll(line, syntax) {
		s.plainRoll(line, syntax.Value)
	}
	for _, reroll := range syntax.Rerolls {
		line.Rerolls = append(line.Rerolls, s.reroll(line, reroll))
	}
	if keep := syntax.Keep; keep != nil {
		line.Keep = &program.Expr{Type: number, Value: 1, Span: keep.Span}
		line.KeepsLowest = keep.Lowest
		if keep.Count != nil {
			line.Keep = s.expect(keep.Count, number)
		}
		s.checkOneSortOfReroll(line, keep.Span)
	}
	if explosion := syntax.Explosion; explosion != nil {
		line.Explodes = true
		line.ExplodingFace = explosion.Face
		line.Hand = line.Result.Type == number
		s.checkFaces(line, explosion.Span, explosion.Face)
		s.checkOneSortOfReroll(line, explosion.Span)
		if line.Symbols != nil {
			s.report(symbolsExplode(explosion.Span))
		}
	}
}

func (s *scope) plainRoll(line *program.Line, operand *grammar.Expr) {
	switch what := s.expr(operand, program.Type{}); {
	case what.Type == score:
		d6 := constant(operand, dice, program.DiceOf(1, 6, 0))
		line.Operands = []*program.Expr{d6, what}
		line.Result.Type = flag
	case what.Type == dice:
		line.Operands = []*program.Expr{what}
		line.Result.Type = number
	case !failed(what):
		s.report(s.withOrigin(cannotRoll(what), what))
	}
}

// symbolRoll compiles `roll ENUM` or `roll N ENUM`, and reports whether the line is one.
func (s *scope) symbolRoll(line *program.Line, syntax *grammar.Line) bool {
	whole := syntax.Value
	name := whole
	if whole.Shape == grammar.PoolExpr {
		name = whole.Dice
	}
	enum := s.enums[name.Text]
	if _, hidden := s.variable(name.Text); enum == nil || hidden || name.Shape != grammar.NameExpr {
		return false
	}
	if sides := len(enum.Faces); sides < 1 || sides > program.MostSides {
		s.report(badSymbolDie(name.Span, enum))
		return true
	}
	enum.Used = true
	line.Symbols = enum
	line.Result.Type = program.Type{Kind: program.Word, Enum: enum}
	die := constant(name, dice, program.DiceOf(1, len(enum.Faces), 0))
	if whole != name {
		die = s.arithmetic(whole.Span, program.MultiplyDice, dice, s.expect(whole.Count, number), die)
	}
	// Symbols have no total, so unless there is plainly just one, they are only ever a list.
	if keep := syntax.Keep; keep == nil && whole != name || keep != nil && keep.Count != nil {
		line.Result.Type = line.Result.Type.List()
		line.Hand = true
	}
	line.Operands = []*program.Expr{die}
	return true
}

// pool compiles a number of dice, as in `roll attacks d6`.
func (s *scope) pool(e *grammar.Expr) *program.Expr {
	return s.arithmetic(e.Span, program.MultiplyDice, dice, s.expect(e.Count, number), s.expect(e.Dice, dice))
}

func (s *scope) reroll(line *program.Line, syntax grammar.Reroll) program.Reroll {
	reroll := program.Reroll{Passes: syntax.Passes, Failures: syntax.Failures, Faces: syntax.Faces}
	if syntax.Each != nil {
		defer func(outer []program.Variable) { s.variables = outer }(s.variables)
		reroll.Each = new(s.bind(*syntax.Each, line.FaceType()))
	}
	if syntax.If != nil {
		reroll.If = s.expect(syntax.If, flag)
	}
	if reroll.IsWhole() && len(line.Operands) == 1 {
		s.report(rerollNeedsTest(syntax.Span))
	}
	if len(reroll.Faces) > 0 && line.Symbols != nil {
		s.report(symbolsHaveNoNumbers(syntax.Span, line.Symbols))
	} else {
		s.checkFaces(line, syntax.Span, reroll.Faces...)
	}
	return reroll
}

func (s *scope) checkFaces(line *program.Line, at grammar.Span, faces ...int) {
	if len(line.Operands) == 0 {
		return
	}
	die := line.Operands[0]
	if die.Op == program.MultiplyDice {
		die = die.Args[1]
	}
	_, sides, _ := die.Value.Dice()
	if die.Op == program.Const && sides > 0 && slices.ContainsFunc(faces, func(face int) bool { return face > sides }) {
		s.report(noSuchFace(at, sides))
	}
}

// checkOneSortOfReroll refuses a roll where it would be unclear which dice make the first total.
func (s *scope) checkOneSortOfReroll(line *program.Line, clause grammar.Span) {
	isSingle := func(r program.Reroll) bool { return !r.IsWhole() }
	if slices.ContainsFunc(line.Rerolls, program.Reroll.IsWhole) && slices.ContainsFunc(line.Rerolls, isSingle) {
		s.report(mixedRerolls(clause))
	}
}

// facesOf reads a roll as the list of its dice.
func (s *scope) facesOf(rolled *program.Expr) *program.Expr {
	line := rolled.Roll()
	if line.Explodes {
		s.report(explodingList(rolled, line))
		return &program.Expr{Span: rolled.Span}
	}
	line.Hand = true
	return &program.Expr{
		Op: program.FacesOf, Type: line.FaceType().List(), Args: []*program.Expr{rolled}, Span: rolled.Span,
	}
}

// natural compiles `roll.natural`, the total of the dice with nothing added.
func (s *scope) natural(e *grammar.Expr, rolled *program.Expr) *program.Expr {
	return node(e, program.Sum, number, s.facesOf(rolled), node(e, program.Item, number))
}

// facesIn reads how many faces of a die show a value of an enum.
func (c *compiler) facesIn(line *grammar.Line) int {
	if line.Form == grammar.Bare {
		return 1
	}
	count := line.Value
	if count.Shape != grammar.NumberExpr || count.Number > program.MostSides {
		c.report(badFaceCount(count.Span))
		return 1
	}
	return int(count.Number)
}
