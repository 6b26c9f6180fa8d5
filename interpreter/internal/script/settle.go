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
	meter     Meter
	changed   program.AttributeSet
	stepsLeft int
	nodeCount int

	// shared holds the answers that are the same for twins, while the same attributes are volatile.
	shared     map[question]program.Value
	singledOut bool
}

// A question is a call, with the first twin in place of its one argument.
type question struct {
	call *program.Expr
	twin int
}

func newSettler(b *board.Board, acted []bool, meter Meter) *settler {
	s := &settler{meter: meter, stepsLeft: play.MostSteps(b), shared: map[question]program.Value{}}
	s.machine = machine.New(b, s)
	s.machine.Acted = acted
	return s
}

// settle works out expressions, unless one reads a volatile attribute or depends on the hits.
func (s *settler) settle(line *program.Line, exprs []*program.Expr, f machine.Frame, volatile program.AttributeSet) (values []program.Value, settled bool) {
	if s.changed != volatile {
		s.changed = volatile
		clear(s.shared)
	}
	s.machine.Line, values = line, make([]program.Value, len(exprs))
	err := machine.Catch(func() {
		for i, e := range exprs {
			values[i] = s.answer(e, f)
		}
	})
	if err != nil && !errors.Is(err, errUnsettled) {
		machine.Halt(err)
	}
	steps := s.machine.StepsSinceTick()
	s.machine.Reset()
	s.count(line, steps)
	return values, err == nil
}

// answer works out an expression. Fifty shooters often ask one costly thing, such as their easiest target.
// Twins begin alike, so if the answer never singled one out, and is no team or weapon itself, it serves them all.
func (s *settler) answer(e *program.Expr, f machine.Frame) program.Value {
	if e.Op != program.Call || len(e.Args) != 1 || e.Type.Kind == program.Team || e.Type.Kind == program.Weapon {
		return s.machine.Eval(e, f)
	}
	b, arg := s.machine.Board, e.Args[0]
	if arg.Op != program.Local || b.TeamBehind(arg.Type.Kind, f[arg.Slot]) == program.None {
		return s.machine.Eval(e, f)
	}
	weapon := program.None
	if arg.Type.Kind == program.Weapon {
		weapon = f[arg.Slot]
	}
	asked := question{e, b.SourceFor(b.TeamBehind(arg.Type.Kind, f[arg.Slot]), weapon).Twin}
	value, known := s.shared[asked]
	if !known {
		s.singledOut = false
		s.machine.Forget()
		if value = s.machine.Eval(e, f); !s.singledOut {
			s.shared[asked] = value
		}
	}
	return value
}

// count holds the steps that are settled or unrolled to the limit of one play.
func (s *settler) count(line *program.Line, steps int) {
	for range s.stepsLeft/machine.StepsPerTick - (s.stepsLeft-steps)/machine.StepsPerTick {
		s.meter.Tick()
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

func (s *settler) SingleOut(program.Value) { s.singledOut = true }

func (s *settler) Tick() { s.count(s.machine.Line, machine.StepsPerTick) }
