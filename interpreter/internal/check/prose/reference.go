package prose

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// This file picks what goes on a quick-reference sheet.

// Reference words what players look up, in the order in which the plays come to it: the procedures, the scores,
// the rolls, the orders and the constants. It leaves out what can never apply, and an edition's own bookkeeping.
func (w *Writer) Reference() []Passage {
	s := &sheet{Writer: w, seen: map[*program.Block]bool{}, shown: map[string]bool{}}
	for _, play := range w.Program.Plays() {
		program.Walk(play, s.visit)
	}
	var passages []Passage
	var lines []grammar.Node
	for _, compiled := range s.reached {
		block := w.Rules.Block(compiled.Name)
		for _, line := range block.Lines {
			lines = append(lines, line.Syntax)
		}
		p := w.Passage(compiled.Name)
		p.Clauses = slices.DeleteFunc(p.Clauses, func(c Clause) bool { return !s.shown[c.Rule] })
		if len(p.Clauses) > 0 && (w.Rules.IsChangedByOwn(block) || s.isLookedUp(compiled, p)) {
			passages = append(passages, p)
		}
	}
	named := w.Words(lines)
	for _, constant := range w.Program.Constants {
		if named[constant.Name] {
			passages = append(passages, w.Passage(constant.Name))
		}
	}
	return passages
}

// A sheet follows the plays down through all that they call.
type sheet struct {
	*Writer
	seen    map[*program.Block]bool
	reached []*program.Block // each before those that it calls
	shown   map[string]bool  // by rule
}

func (s *sheet) visit(node program.Node) bool {
	switch n := node.(type) {
	case *program.Block:
		if s.seen[n] {
			return false
		}
		s.seen[n] = true
		// A play that runs for each item of a list is two blocks of one name.
		if !slices.ContainsFunc(s.reached, func(other *program.Block) bool { return other.Name == n.Name }) {
			s.reached = append(s.reached, n)
		}
	case *program.Line:
		if s.isDead(n) {
			return false
		}
		isSilent := n.Block.Kind == grammar.Sequence && n.Doc == "" && s.onlyNotes(n.Effects)
		if !n.Implied && (!isSilent || s.Rules.IsOwn(n.Span.Source)) {
			s.shown[n.Rule()] = true
		}
	case *program.Action:
		program.Walk(n.Block, s.visit)
	case *program.Expr:
		program.Walk(n.Block, s.visit)
	}
	return true
}

// isDead reports whether an edition or a house rule has switched a line off, or every row that reads a roll.
func (s *sheet) isDead(line *program.Line) bool {
	if line.Form == grammar.Roll {
		return !slices.ContainsFunc(s.ReadsOfRoll(line), func(site usage.Site) bool { return !s.isDead(site.Line) })
	}
	return line.Choice == nil && len(line.Loops) == 0 && line.When != nil && s.isNever(line.When, line.Block)
}

// isNever reports whether a condition in some block is plainly false in any game at the table.
func (s *sheet) isNever(e *program.Expr, in *program.Block) bool {
	switch e.Op {
	case program.Const:
		return e.Value == 0
	case program.Given:
		return e.Attribute.OfOnePlay // which only a scenario gives, in place of playing
	case program.And:
		return slices.ContainsFunc(e.Args, func(arg *program.Expr) bool { return s.isNever(arg, in) })
	case program.Call:
		first := e.Block.Lines[0]
		return first.Form == grammar.Plain && first.When == nil && s.isNever(first.Operands[0], e.Block)
	case program.Local:
		mayPass := func(call usage.Site) bool { return call.Line == nil || !s.isNever(call.Args[e.Slot], call.Block()) }
		return e.Slot < len(in.Params) && !in.Playable() && !slices.ContainsFunc(s.Calls(in), mayPass)
	default:
		return false
	}
}

// onlyNotes reports whether something leaves no mark on the table, but at most in the rules' own attributes.
func (s *sheet) onlyNotes(effects program.Effects) bool {
	isSeen := func(a *program.Attribute) bool { return effects.Writes.Has(a.ID) && !a.Local && !a.OfOnePlay }
	return !effects.Rolls && !effects.Scores && !slices.ContainsFunc(s.Program.Attributes, isSeen)
}

// isLookedUp tells a block that a player would turn to from one that only passes the question on.
func (s *sheet) isLookedUp(block *program.Block, p Passage) bool {
	switch block.Kind {
	case grammar.Value:
		isAmount := block.Type.Kind >= program.Number && block.Type.Kind <= program.Dice
		isFixed := block.Lines[0].Form == grammar.Plain && block.Lines[0].Operands[0].Op == program.Const
		return block.Type.Kind == program.Score || isAmount && (len(p.Clauses) > 1 || isFixed)
	case grammar.Table:
		return block.Effects.Rolls
	case grammar.Sequence:
		return len(p.Clauses) > 1 || block.Playable() && !block.Included
	default:
		return true
	}
}
