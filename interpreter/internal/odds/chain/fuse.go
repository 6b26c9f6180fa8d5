package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// fusedFrom gives a sweep, and those after it that it can be fused with.
func (e *engine[W]) fusedFrom(node *script.Sweep) []*script.Sweep {
	canFuse := func(node *script.Sweep) bool {
		return e.ties[node.Line] == untied && !node.Held && (!node.Line.Effects.Places || !e.board.Positioned)
	}
	nodes := []*script.Sweep{node}
	writes := node.Line.Effects.Writes
	for canFuse(node) && node.HitsLive && !e.sourcesApart {
		next, isSweep := node.Next.(*script.Sweep)
		// The last to overwrite a cell of no team would no longer be the last line.
		if !isSweep || !canFuse(next) || slices.ContainsFunc(e.board.Cells[:e.board.Shared], func(info board.CellInfo) bool {
			a := info.Attribute
			return a != nil && info.Update == program.Overwrite && writes.Has(a.ID) && next.Line.Effects.Writes.Has(a.ID)
		}) {
			break
		}
		node = next
		nodes = append(nodes, node)
		writes = writes.Union(node.Line.Effects.Writes)
	}
	return nodes
}

// checkFusing makes sure that a cell outside the unit in hand is the same whichever lines have been run.
// To read whether a side is shuffled is to ask for the order of its teams.
func (s *sweep[W]) checkFusing(cell board.Cell) {
	attribute := s.board.Cells[cell].Attribute
	if attribute != nil && s.writes.Has(attribute.ID) || s.reorders && cell.IsOf(board.Shuffled) {
		s.tie()
	}
}

// fuse gives the fate in which each term of one is followed by another fate.
func (s *sweep[W]) fuse(first *fate[W], rest []*fate[W]) *fate[W] {
	e := s.engine
	f := s.blankFate()
	f.earned = slices.Clone(first.earned)
	f.changes = first.changes
	f.shuffles = first.shuffles
	rows := make([]row[W], len(rest))
	for i, next := range rest {
		outside := e.without(first.whole.terms[i], func(cell board.Cell) bool { return cell == s.part.Census })
		rows[i].weights = next.whole.weights
		for _, term := range next.whole.terms {
			rows[i].terms = append(rows[i].terms, e.join(outside, term))
		}
		if next.earned != nil {
			f.earned = e.addEarnings(f.earned, next.earned, &first.whole.weights[i])
			e.needAmounts(len(rest) == 1)
		}
		f.changes = f.changes.Union(next.changes)
		f.shuffles = f.shuffles || next.shuffles
	}
	f.whole = e.sumOf(rows, first.whole.weights)
	return f
}
