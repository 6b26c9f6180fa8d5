package chain

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An asker answers the questions of forks. Whether a fight is over is a question about both sides, but is made of
// calls that are each about one. So the asker is a [machine.Memory] in which each such call is a probe.
type asker[W any] struct {
	*play.Game // for the parts of a world that a question needs besides reading
	engine     *engine[W]
	calls      probes      // their side is None until it is known, or control if they look beyond one side
	looked     coordinates // in the call in hand
}

func newAsker[W any](ctx context.Context, e *engine[W]) *asker[W] {
	a := &asker[W]{Game: play.NewGame(ctx, e.board, nil), engine: e}
	dealer := e.dealer.Machine
	a.Machine = dealer.Second(a)
	a.Machine.Acted = dealer.Acted
	a.Machine.Consulted = dealer.Consulted
	a.Machine.Memory = a
	return a
}

// ask asks a question, or else has it explored. It reports false if that needs a variable which is uncertain.
func (a *asker[W]) ask(question func(*machine.Machine), explored func()) (certain bool) {
	e := a.engine
	return e.whileCertain(func() {
		// Only the explorer notices if a rule tells the sources of hits apart.
		if e.isUnsettled(program.Attacking) || e.isUnsettled(program.Defending) {
			explored()
			return
		}
		a.Refuel()
		a.Machine.Reset()
		question(a.Machine)
		e.budget.Spend(200 + explore.StepCost*a.StepsTaken())
	})
}

// isUnsettled reports whether a side has hits on it, or like teams out of order.
func (e *engine[W]) isUnsettled(side program.Value) bool {
	return e.state[board.Shuffled.Of(side)] != 0 || e.state[board.Struck.Of(side)] != 0
}

// whileCertain does some work that changes nothing. It reports false if that needs a variable which is uncertain.
func (e *engine[W]) whileCertain(work func()) bool {
	noted := e.notes()
	err := machine.Catch(work)
	if errors.Is(err, errUncertain) {
		e.retract(noted)
	} else if err != nil {
		machine.Halt(err)
	}
	return err == nil
}

// Read implements [machine.World].
func (a *asker[W]) Read(cell board.Cell) program.Value {
	e := a.engine
	isFlag := cell.IsOf(board.Shuffled) || cell.IsOf(board.Struck) // neither is set, or the question would be explored
	if info := &e.board.Cells[cell]; info.Role == board.Constant || cell.IsToken() || isFlag {
		return info.Start
	}
	a.looked |= e.coordinateOf[e.variableOf(cell)]
	return e.Read(cell, nil)
}

// Change implements [machine.World], for a measure.
func (a *asker[W]) Change(cell board.Cell, change program.Value) {
	a.engine.set(cell, a.engine.need(cell)+change)
}

// Run implements [machine.Memory].
func (*asker[W]) Run(_ machine.Part, _ machine.Frame, body func()) { body() }

// Answer implements [machine.Memory].
func (a *asker[W]) Answer(part machine.Part, args machine.Frame, body func() program.Value) program.Value {
	e := a.engine
	e.key = append(append(e.key[:0], program.Value(part)), args...)
	p := e.probeOf(&a.calls, e.key, program.None)
	if p.side == control {
		return body()
	}
	if p.side != program.None {
		if known := p.answers.at(e.number(p.side)); known != 0 {
			a.looked |= sideCoordinate(p.side)
			e.observe(p, p.values[known-1])
			return p.values[known-1]
		}
	}
	outer := a.looked
	noted := e.notes()
	a.looked = 0
	answer := body()
	side := program.Value(a.looked >> 1)
	if side != control && a.looked == sideCoordinate(side) && (p.side == program.None || p.side == side) {
		e.retract(noted)
		p.side = side
		e.observe(p, answer)
	} else {
		p.side = control
	}
	a.looked |= outer
	return answer
}
