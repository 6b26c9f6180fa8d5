package explore

import (
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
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
	if x.unsettled[question.Key] {
		return 0, false
	}
	err := x.within(0, func() { answer = x.Answer(question, unknown{}) })
	if errors.Is(err, errUnsettled) {
		x.unsettled[question.Key] = !x.SingledOut() // a halt is slow, so its twins are spared one
	} else if err != nil {
		machine.Halt(err)
	}
	return answer, err == nil
}

// IsIdle implements [script.Solver]. A fault is left for the play to meet in its turn.
func (x *Explorer[W]) IsIdle(step *script.Step) bool { return x.IsIdleWithin(0, step) }

// IsIdleWithin is like [Explorer.IsIdle], but gives up past a limit on its work, unless that is 0.
func (x *Explorer[W]) IsIdleWithin(limit int, step *script.Step) (idle bool) {
	err := x.within(limit, func() { idle = len(x.TwinTransition(step, unknown{}).Cells) == 0 })
	if errors.Is(err, ErrPastLimit) {
		return false
	}
	if _, isFault := errors.AsType[grammar.Diagnostics](err); err != nil && !isFault && !errors.Is(err, errUnsettled) {
		machine.Halt(err)
	}
	return idle
}

func (x *Explorer[W]) within(limit int, work func()) error {
	defer func(outer int) { x.Limit = outer }(x.Limit)
	x.Limit = limit
	return machine.Catch(work)
}
