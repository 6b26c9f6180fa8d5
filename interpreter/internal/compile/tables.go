package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

func (s *scope) compileTable(syntax *grammar.Block, sources []*layer.Line) {
	s.rolls = map[string]*pendingRoll{}
	var rows []*layer.Line
	for _, source := range sources {
		if source.Syntax.Form != grammar.Roll {
			rows = append(rows, source)
			continue
		}
		if len(s.variables) >= mostVariables {
			s.report(tooManyVariables(source.Syntax.Name.Span))
			return
		}
		line := s.newLine(source)
		line.Result = s.bind(source.Syntax.Name, program.Type{})
		s.rolls[line.Name] = &pendingRoll{source: source, line: line}
		s.block.Rolls = append(s.block.Rolls, line)
	}
	for _, line := range s.block.Rolls {
		s.finishRoll(s.rolls[line.Name])
	}
	if len(rows) == 0 {
		s.report(emptyBlock(syntax))
	}
	s.compileLines(rows, (*scope).row)
	s.checkReachable(s.block.Lines)
}

func (s *scope) finishRoll(roll *pendingRoll) {
	if !roll.started {
		roll.started = true
		s.compileLine(roll.line, roll.source.Syntax, (*scope).roll)
		roll.finished = true
	}
}

func (s *scope) roll(line *program.Line, syntax *grammar.Line) {
	what := s.expr(syntax.Operands[0], program.Type{})
	switch {
	case len(syntax.Operands) > 1:
		line.Operands, line.Result.Type = []*program.Expr{s.expect(syntax.Operands[1], dice), s.convert(what, score)}, flag
	case what.Type == score:
		d6 := constant(syntax.Operands[0], dice, program.DiceOf(1, 6, 0))
		line.Operands, line.Result.Type = []*program.Expr{d6, what}, flag
	case what.Type == dice:
		line.Operands, line.Result.Type = []*program.Expr{what}, number
	case !failed(what):
		s.report(s.withOrigin(cannotRoll(what), what))
	}
	for _, written := range syntax.Rerolls {
		reroll := program.Reroll{Passes: written.Passes, Failures: written.Failures, Faces: written.Faces}
		if written.If != nil {
			reroll.If = s.expect(written.If, flag)
		}
		s.checkReroll(line, written)
		line.Rerolls = append(line.Rerolls, reroll)
	}
}

func (s *scope) checkReroll(line *program.Line, reroll grammar.Reroll) {
	if len(line.Operands) == 0 {
		return
	}
	if len(reroll.Faces) == 0 && line.Result.Type != flag {
		s.report(rerollNeedsTest(reroll.Span))
	}
	if rolled := line.Operands[0]; rolled.Op == program.Const {
		_, sides, _ := rolled.Value.Dice()
		if sides > 0 && slices.ContainsFunc(reroll.Faces, func(face int) bool { return face > sides }) {
			s.report(noSuchFace(reroll.Span, sides))
		}
	}
}

func (s *scope) row(line *program.Line, syntax *grammar.Line) {
	line.Actions = s.actions(syntax.Effects)
	s.forbidPhases(line.Span, "a table")
}
