package explore

import (
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

var errUnsettled = errors.New("this depends on the dice")

// unknown is a state of which nothing is known. A task that finishes without asking it is the same in every play.
type unknown struct{}

func (unknown) Read(board.Cell, *program.Line) program.Value {
	machine.Halt(errUnsettled)
	return 0
}

func (u unknown) AnySource() program.Value { return u.Read(board.SourceInHand, nil) }

// Settle implements [script.Solver].
func (x *Explorer[W]) Settle(question *script.Question) (answer program.Value, settled bool) {
	err := x.unlimited(func() { answer = x.Answer(question, unknown{}) })
	if err != nil && !errors.Is(err, errUnsettled) {
		machine.Halt(err)
	}
	return answer, err == nil
}

// IsIdle implements [script.Solver]. A fault is left for the play to meet in its turn.
func (x *Explorer[W]) IsIdle(step *script.Step) (idle bool) {
	err := x.unlimited(func() { idle = len(x.TwinTransition(step, unknown{}).Cells) == 0 })
	if _, isFault := errors.AsType[grammar.Diagnostics](err); err != nil && !isFault && !errors.Is(err, errUnsettled) {
		machine.Halt(err)
	}
	return idle
}

func (x *Explorer[W]) unlimited(work func()) error {
	defer func(limit int) { x.Limit = limit }(x.Limit)
	x.Limit = 0
	return machine.Catch(work)
}
