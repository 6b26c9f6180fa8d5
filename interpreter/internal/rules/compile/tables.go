package compile

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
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
		table := s.forLine()
		table.variables = s.variables[:len(s.block.Params)+len(s.block.Rolls)] // without those of the line that reads it
		table.compileLine(roll.line, roll.source.Syntax, (*scope).roll)
		roll.finished = true
	}
}

func (s *scope) row(line *program.Line, syntax *grammar.Line) {
	line.Actions = s.actions(syntax.Effects)
	s.forbidPhases(line.Span, "a table")
}
