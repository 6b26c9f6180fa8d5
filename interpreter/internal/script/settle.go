package script

import (
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

var errUnsettled = errors.New("this depends on the dice")

// A settler works out the expressions that are the same in every play. It is a world
// in which the state has its first values, and which gives up when asked anything else.
type settler struct {
	// An expression changes nothing, and outside a table it rolls nothing, so no other method is called.
	machine.World

	machine   *machine.Machine
	tick      func()
	changed   program.AttributeSet
	stepsLeft int
	nodeCount int
}

func newSettler(b *board.Board, acted []bool, tick func()) *settler {
	s := &settler{tick: tick, stepsLeft: play.MostSteps(b)}
	s.machine = machine.New(b, s)
	s.machine.Acted = acted
	return s
}

// settle works out expressions, unless one reads a volatile attribute or depends on the hits.
func (s *settler) settle(line *program.Line, exprs []*program.Expr, f machine.Frame, volatile program.AttributeSet) (values []program.Value, settled bool) {
	s.changed = volatile
	err := machine.Catch(func() { values = evaluate(s.machine, line, exprs, f) })
	if err != nil && !errors.Is(err, errUnsettled) {
		machine.Halt(err)
	}
	steps := s.machine.StepsSinceTick()
	s.machine.Reset()
	s.count(line, steps)
	return values, err == nil
}

// count holds the steps that are settled or unrolled to the limit of one play.
func (s *settler) count(line *program.Line, steps int) {
	for range s.stepsLeft/machine.StepsPerTick - (s.stepsLeft-steps)/machine.StepsPerTick {
		s.tick()
	}
	if s.stepsLeft -= steps; s.stepsLeft < 0 {
		s.machine.Line = line
		play.FailSteps(s.machine)
	}
}

func (s *settler) Read(cell board.Cell) program.Value {
	info := &s.machine.Board.Cells[cell]
	if s.changed.Has(info.Attribute.ID) {
		machine.Halt(errUnsettled)
	}
	return info.Start
}

func (s *settler) Hits() []program.Value {
	machine.Halt(errUnsettled)
	return nil
}

func (s *settler) Source(program.Value) *board.Source {
	machine.Halt(errUnsettled)
	return nil
}

func (s *settler) SingleOut(program.Value) {}

func (s *settler) Tick() { s.count(s.machine.Line, machine.StepsPerTick) }
