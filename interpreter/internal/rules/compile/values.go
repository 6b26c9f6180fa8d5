package compile

import (
	"regexp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func adjusts(form grammar.Form) bool {
	return slices.Contains([]grammar.Form{grammar.Plus, grammar.Minus, grammar.AtLeast, grammar.AtMost}, form)
}

func (s *scope) compileValue(syntax *grammar.Block, sources []*layer.Line) {
	block := s.block
	s.compileLines(slices.DeleteFunc(slices.Clone(sources), func(l *layer.Line) bool { return adjusts(l.Syntax.Form) }),
		(*scope).answer)
	if len(block.Lines) == 0 {
		s.report(emptyBlock(syntax))
		return
	}
	s.settleType()
	s.checkReachable(s.withoutModifiers(block.Lines))
	for _, source := range sources {
		if adjusts(source.Syntax.Form) {
			line := s.newLine(source)
			s.compileLine(line, source.Syntax, (*scope).adjustment)
			block.Adjustments = append(block.Adjustments, line)
		}
	}
}

var signed = regexp.MustCompile(`^(\+|-\s*d?\d)`)

// withoutModifiers refuses answers such as `+1 when ...`, which is how a rulebook prints an adjustment.
// Where every answer has a sign or is 0, the value is itself a modifier, and they mean what they say.
func (s *scope) withoutModifiers(answers []*program.Line) []*program.Line {
	isSigned := func(line *program.Line) bool { return signed.MatchString(line.Body.Text()) }
	isZero := func(e *program.Expr) bool { return e.Op == program.Const && e.Value == 0 }
	if !slices.ContainsFunc(answers,
		func(line *program.Line) bool { return !isSigned(line) && !isZero(line.Operands[0]) }) {
		return answers
	}
	return slices.DeleteFunc(slices.Clone(answers), func(line *program.Line) bool {
		refused := isSigned(line) && line.When != nil
		if refused {
			s.report(signedAnswer(line))
		}
		return refused
	})
}

// answer compiles a line that can give a value. Its one operand is what it gives, or what it gathers.
func (s *scope) answer(line *program.Line, syntax *grammar.Line) {
	var operand *program.Expr
	switch line.Form {
	case grammar.Plain:
		operand = s.expr(syntax.Value, s.block.Type)
	case grammar.Count:
		operand = &program.Expr{Op: program.Const, Type: number, Value: 1, Span: line.Body}
	case grammar.Any, grammar.All:
		operand = &program.Expr{Op: program.Const, Type: flag, Value: 1, Span: line.Body}
	case grammar.First:
		item := line.Loops[0]
		operand = &program.Expr{Op: program.Local, Slot: item.Slot, Type: item.Type, Span: line.Body}
	case grammar.Sum, grammar.Lowest, grammar.Highest:
		operand = s.expectOrdered(syntax.Value)
	default:
		panic(unknownForm(line))
	}
	if kind := operand.Type.Kind; kind == program.List || kind == program.Facts || kind == program.Hit {
		s.report(cannotGive(operand))
		operand = &program.Expr{Span: operand.Span}
	}
	line.Operands = []*program.Expr{operand}
	s.block.Type = common(s.block.Type, operand.Type)
}

// settleType holds every line to one type. Where they disagree, the lines of the block's own file
// outrank an overlay's, so that the error falls on the line that was just written.
func (s *scope) settleType() {
	block := s.block
	var original program.Type
	for _, line := range block.Lines {
		if line.Span.Source == block.Span.Source {
			original = common(original, line.Operands[0].Type)
		}
	}
	if original.Kind != program.Invalid && (original != number || block.Type == length || block.Type == angle) {
		block.Type = original // though an overlay may still widen a number to a score or to dice
	}
	for _, line := range block.Lines {
		if line.Form != grammar.Plain && block.Type == dice {
			s.report(wrongType(line.Operands[0], dice))
		}
		line.Operands[0] = s.convert(line.Operands[0], block.Type)
	}
}

func (s *scope) adjustment(line *program.Line, syntax *grammar.Line) {
	t := s.block.Type
	var amount *program.Expr
	switch {
	case t == dice && line.Form == grammar.Plus:
		amount = s.expect(syntax.Value, dice)
	case t == dice && line.Form == grammar.Minus:
		amount = s.expect(syntax.Value, number)
	case isOrdered(t), t.Kind == program.Invalid:
		amount = s.expect(syntax.Value, t)
	default:
		s.report(cannotAdjust(line))
		amount = invalid(syntax.Value)
	}
	line.Operands = []*program.Expr{amount}
}
