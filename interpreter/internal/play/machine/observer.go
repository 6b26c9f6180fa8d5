package machine

import (
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An Observer is told what a play does, in order to explain it.
type Observer interface {
	// Enter and Leave bracket a table or a sequence that an action runs.
	Enter(call *program.Action, caller, frame Frame)
	Leave()
	// Begin and End bracket a step or a row that applies, and Skip marks one that does not.
	Begin(*program.Line, Frame)
	End()
	Skip(*program.Line, Frame)

	// Rolled follows a roll, or the throw of a step or a row that is repeated by dice.
	Rolled(*program.Line, Frame, dice.Throw)
	// Changing is called before a state changes.
	Changing(cell board.Cell, change program.Value)
	// Scored has the target None for a hit that is left to the order.
	Scored(source *board.Source, target program.Value)
	Placed(Placing)
}

// A Bystander is an [Observer] that takes no notice. An observer that wants only some events embeds one.
type Bystander struct{}

// Enter implements [Observer].
func (Bystander) Enter(*program.Action, Frame, Frame) {}

// Leave implements [Observer].
func (Bystander) Leave() {}

// Begin implements [Observer].
func (Bystander) Begin(*program.Line, Frame) {}

// End implements [Observer].
func (Bystander) End() {}

// Skip implements [Observer].
func (Bystander) Skip(*program.Line, Frame) {}

// Rolled implements [Observer].
func (Bystander) Rolled(*program.Line, Frame, dice.Throw) {}

// Changing implements [Observer].
func (Bystander) Changing(board.Cell, program.Value) {}

// Scored implements [Observer].
func (Bystander) Scored(*board.Source, program.Value) {}

// Placed implements [Observer].
func (Bystander) Placed(Placing) {}
