package layer

import "github.com/hulldown/hulldown/grammar"

// A size counts the parts of files: their blocks, parameters, lines, actions, values and operators.
// These, and not bytes, are what take time and memory.
type size int

func (s *size) addFile(file *grammar.File) {
	for _, statement := range file.Statements {
		*s += 1 + size(len(statement.Block.Params))
		s.addExprs(statement.Block.Constant)
		s.addLines(statement.Block.Lines...)
		for _, edit := range statement.Edits {
			s.addLines(edit.Line)
		}
	}
}

func (s *size) addLines(lines ...*grammar.Line) {
	for _, line := range lines {
		*s++
		s.addExprs(line.Operands...)
		s.addExprs(line.When)
		s.addLines(line.Fields...)
		s.addActions(line.Actions...)
		s.addActions(line.Effects...)
		for _, loop := range line.Loops {
			s.addExprs(loop.List)
		}
		for _, reroll := range line.Rerolls {
			*s++
			s.addExprs(reroll.If)
		}
	}
}

func (s *size) addActions(actions ...*grammar.Action) {
	for _, action := range actions {
		if action != nil {
			*s++
			s.addExprs(action.Operands...)
			s.addExprs(action.Times, action.Until)
			s.addActions(action.Then, action.Else)
		}
	}
}

func (s *size) addExprs(exprs ...*grammar.Expr) {
	for _, e := range exprs {
		if e != nil {
			*s++
			s.addExprs(e.Operands...)
		}
	}
}
