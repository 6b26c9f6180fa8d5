package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A change that a turn makes to a team of another part is posted: it waits in a variable of the control, and is
// delivered once the line has been through every part. So a volley that marks its target needs only its own side.
// The variable holds 0, or else postmark more than the team's new value.
const postmark program.Value = 1 << 60

// newDelivery makes the op that delivers what has been posted for a cell.
func (e *engine[W]) newDelivery(cell board.Cell) *op[W] {
	written := []board.Cell{e.variableOf(cell)}
	return &op[W]{run: func() {
		if posted := e.need(cell); posted != 0 {
			e.settle(written, e.certain, true, func(int) { e.Cells[cell] = posted - postmark })
			e.set(cell, 0)
		}
	}}
}

// post makes sure that a change to another unit's cell can be posted. The order of like teams, or a turn that is
// still to come, might hang on it.
func (s *sweep[W]) post(cell board.Cell) {
	info := &s.board.Cells[cell]
	isSwept := len(s.nodes) > 1 || s.node.Turns[s.board.UnitOf(info.Team).Index] != nil
	if isSwept || s.board.PartOf(info.Team) == s.part || s.board.HasLike(info.Team) || info.Update == program.Counter ||
		info.Attribute == nil {
		s.tie()
	}
	if !slices.Contains(s.posted, cell) {
		s.posted = append(s.posted, cell)
		machine.Halt(errStartAgain)
	}
}
