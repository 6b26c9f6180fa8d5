package explore

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// fewReads is how many cells of a side a scope reads one by one, before it depends on the side's census instead.
// Counting a hundred teams is then one branch of a memo and not a hundred, while a look at the first few stays precise.
const fewReads = 4

// A sideSet has a bit for each side.
type sideSet uint8

// coarseSides gives the sides whose census a task may stand on. Those must have no team that it could single out.
func (x *Explorer[W]) coarseSides(task *script.Task) (sides sideSet) {
	if effects := &task.Line.Effects; !x.HasCensus || effects.ReadsHits || effects.Allocates {
		return 0
	}
	for side, held := range task.Holds {
		if !held {
			sides |= 1 << side
		}
	}
	return sides
}

// stillCoarse gives the sides on which a scope is coarse, and which it has not changed. Their census holds for a call.
func (s *scope[W]) stillCoarse() sideSet {
	sides := s.coarse
	for i := len(s.overlay) - 1; sides != 0 && i >= 0 && s.overlay[i].Cell >= s.board.Shared; i-- {
		sides &^= 1 << s.board.UnitOf(s.board.Cells[s.overlay[i].Cell].Team).Side
	}
	return sides
}

// readCoarsely reads a cell by way of its side's census, if the scope should.
func (s *scope[W]) readCoarsely(cell board.Cell, by *program.Line) (value program.Value, done bool) {
	if s.coarse == 0 || cell < s.board.Shared {
		return 0, false
	}
	side := s.board.UnitOf(s.board.Cells[cell].Team).Side
	if s.sideReads[side]++; s.coarse>>side&1 == 0 || s.sideReads[side] <= fewReads {
		return 0, false
	}
	s.start(board.Census.Of(side), by)
	return s.state.Read(cell, by), true
}
