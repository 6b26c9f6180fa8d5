package layer

import "github.com/hulldown/hulldown/grammar"

// A size counts the parts of files: their blocks, parameters, lines, actions, values and operators.
// These, and not bytes, are what take time and memory.
type size int

func (s *size) addFile(file *grammar.File) {
	grammar.Walk(file, func(node grammar.Node) bool {
		switch n := node.(type) {
		case *grammar.Block:
			*s += 1 + size(len(n.Params))
		case *grammar.Line:
			*s += 1 + size(len(n.Rerolls))
		case *grammar.Action, *grammar.Expr:
			*s++
		}
		return true
	})
}
