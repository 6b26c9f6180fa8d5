package idle

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A barrier is a line on the way to a read: the read is in it, or in a block that it calls.
type barrier struct {
	read *program.Expr
	line *program.Line
	way  program.Node // the read, or the call that leads to it
}

// barrierBefore explains why a setting was never read. It goes up from each read, through the blocks that never ran,
// to the nearest line of one that did. It prefers a line that has a condition to show.
func (f Fight) barrierBefore(s *setting, seen *activity) (nearest *barrier) {
	used := f.Usage.Of(f.Play)
	var pending []*barrier
	for _, at := range used.Sites[s.attribute] {
		if at.On&s.on != 0 {
			pending = append(pending, &barrier{at.Expr, at.Line, at.Expr})
		}
	}
	for climbed := (map[*program.Block]bool{}); len(pending) > 0; pending = pending[1:] {
		b, block := pending[0], pending[0].line.Block
		acted := func(line *program.Line) bool { return seen.acted[line.ID] }
		ran := block == f.Play || slices.ContainsFunc(block.Lines, acted)
		switch {
		case ran && len(b.guards()) > 0:
			return b
		case ran && nearest == nil:
			nearest = b
		case !ran && !climbed[block]:
			climbed[block] = true
			for _, line := range used.Lines {
				for node := range program.All[program.Node](line) {
					if calleeOf(node) == block {
						pending = append(pending, &barrier{b.read, line, node})
					}
				}
			}
		}
	}
	return nearest
}

// ratingsAbove finds the ratings of a setting's owner that the rules take in its place: those that a line asks
// for before the line that would read it, and those whose defaults would have read it.
func (f Fight) ratingsAbove(s *setting, seen *activity) []rating {
	var above []rating
	add := func(other *program.Attribute) {
		r := rating{other, s.owners[0]}
		if other == s.attribute || other.Owner != s.attribute.Owner || slices.Contains(above, r) {
			return
		}
		if f.Entry(other, r.owner).Given && seen.read[f.sharedInput(other, r.owner)] {
			above = append(above, r)
		}
	}
	for _, line := range f.Usage.Of(f.Play).Lines {
		if !line.Effects.Reads.Has(s.attribute.ID) {
			continue
		}
		for _, rival := range rivals(line) {
			if seen.acted[rival.ID] && rival.When != nil && rival.When.Op == program.Given {
				add(rival.When.Attribute)
			}
		}
	}
	for _, other := range f.derivedFrom(s.attribute) {
		add(other)
	}
	return above
}

// derivedFrom lists the attributes whose defaults may read one.
func (f Fight) derivedFrom(attribute *program.Attribute) []*program.Attribute {
	readsIt := func(e *program.Expr) bool {
		return e.Attribute == attribute || e.Op == program.Call && e.Block.Effects.Reads.Has(attribute.ID)
	}
	return slices.DeleteFunc(slices.Clone(f.Program.Attributes), func(other *program.Attribute) bool {
		return !other.Default.Mentions(readsIt)
	})
}

func calleeOf(node program.Node) *program.Block {
	if action, isAction := node.(*program.Action); isAction {
		return action.Block
	}
	if e, isExpr := node.(*program.Expr); isExpr && e.Op == program.Call {
		return e.Block
	}
	return nil
}

// guards words what must hold, within the line, before it goes that way. It leaves out what asks about the setting itself.
func (b *barrier) guards() (guards []string) {
	leadsOn := func(e *program.Expr) bool {
		return slices.ContainsFunc(slices.Collect(program.All[*program.Expr](e)), func(part *program.Expr) bool {
			return part == b.way || part.Attribute == b.read.Attribute
		})
	}
	add := func(guard *program.Expr) {
		if guard != nil && !leadsOn(guard) {
			guards = append(guards, "`"+grammar.Canonical(guard.Span)+"`")
		}
	}
	add(b.line.When)
	for e := range program.All[*program.Expr](b.line) {
		if e.Op == program.And && leadsOn(e.Args[1]) {
			add(e.Args[0])
		}
	}
	return guards
}
