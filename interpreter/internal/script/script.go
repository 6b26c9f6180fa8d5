// Package script unrolls a scenario's sequence into small steps, for the exact engine and the simulator.
//
// Much of a play is settled before any die is rolled: who fires, how often, at what score. The builder
// walks the sequences as a play would, and works out each expression on the spot if it reads only
// state that no earlier step can have changed. Loops unroll, and steps that cannot apply vanish. Where
// an expression is not settled, the builder stops and leaves a [Step] for the machine to run.
//
// Small steps are what let the engines see that teams are independent: each touches only a few cells.
package script

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A Node is a [Step], an [EachHit], a [Fork] or an [Allocation].
type Node interface{ site() *Site }

// A Site is a node's place in the play.
type Site struct {
	ID   int // counts the nodes of a script from 0, as they are built
	Line *program.Line
	// Volatile holds the attributes that may have changed by now. Any other state still has its first value.
	Volatile program.AttributeSet
	// Later is what the play may do after this node.
	Later program.Effects
	// Counting says that the first measure, which marks the teams that it counts, may still run.
	Counting bool
}

func (s *Site) site() *Site { return s }

// A Step is a piece of the play that is run whole, some number of times. It never allocates.
type Step struct {
	Site
	Times int
	// Subject, unless it is None, is the one team that the step is about. The same line's step for a twin of
	// that team does just the same, to the twin's own cells.
	Subject program.Value

	frame machine.Frame
	run   func(*machine.Machine, machine.Frame)
}

// Run runs the step once.
func (s *Step) Run(m *machine.Machine) { s.run(m, s.frame) }

// AtOnce gives a step that does in one run what this one does in all of its.
func (s *Step) AtOnce() *Step {
	whole := *s
	whole.Times, whole.run = 1, func(m *machine.Machine, _ machine.Frame) { m.World.Each(s.Times, func(int) { s.Run(m) }) }
	return &whole
}

// An EachHit runs a body for each hit of the latest allocation. The body knows the hit's target,
// and leaves its source as [board.InHand], so that one body serves every source.
type EachHit struct {
	Site
	bodies []*Body // by team
	build  func(target program.Value) *Body
}

// Body gives the nodes for a hit on a team.
func (e *EachHit) Body(target program.Value) []Node {
	if e.bodies[target] == nil {
		e.bodies[target] = e.build(target)
	}
	return e.bodies[target].Nodes
}

// A Body is a run of nodes that is built only once a play gets to it.
type Body struct{ Nodes []Node }

// A Fork is a large piece of the play that hangs on something unsettled, such as a condition.
type Fork struct {
	Site
	// Whole, if not nil, does the same as a single step. A fork has one if it is inside a loop and does not
	// allocate. That is the better way to run it when its answer is uncertain, as every turn would double the cases.
	Whole *Step

	questions []*program.Expr
	frame     machine.Frame
	bodies    map[string]*Body
	build     func(answers []program.Value) *Body
}

// Choose asks the fork's questions, and gives the body that follows from the answers.
func (f *Fork) Choose(m *machine.Machine) *Body {
	m.Line = f.Line
	var answers []program.Value
	var key []byte
	for i, question := range f.questions {
		answers = append(answers, m.Identify(question, f.frame))
		key = binary.AppendVarint(key, int64(answers[i]))
	}
	if f.bodies[string(key)] == nil {
		f.bodies[string(key)] = f.build(answers)
	}
	return f.bodies[string(key)]
}

// An Allocation allocates the hits that have been scored. Its Later includes what its order reads.
type Allocation struct {
	Site
	Order *program.Block
}

// A Meter is told of the builder's work, now and whenever a body is built. It may stop it as a machine does.
type Meter interface {
	// Tick is as in [machine.World].
	Tick()
	// Hold is told of memory that the script keeps.
	Hold(bytes int)
}

// Build unrolls a board's sequence and its report. It marks in acted the lines that it settles, and stops as a machine does.
func Build(b *board.Board, acted []bool, meter Meter) []Node {
	build, slots := builder{settler: newSettler(b, acted, meter)}, b.Play.Slots
	if b.Play.Effects.Open || len(b.Play.Resets) > 0 {
		build.machine.FailLimit("odds cannot be worked out for a play that has `repeat until`, or locals of its own")
	}
	for _, measure := range b.Report {
		slots = max(slots, measure.Block.Slots)
	}
	build.lines(withMeasures(b.Play.Lines, b.Report), make(machine.Frame, slots), scope{})
	return slices.Clip(build.nodes)
}

// withMeasures puts each measure directly after the last step that could change it. The state that it
// reads is then of no more use, and need not be carried through the rest of the play.
func withMeasures(steps, measures []*program.Line) []*program.Line {
	var lines []*program.Line
	waiting := slices.Clone(measures)
	for _, step := range slices.Backward(steps) {
		for i, measure := range slices.Backward(waiting) {
			if step.Effects.Writes.Meets(measure.Effects.Reads) || step.Effects.Allocates && measure.Effects.ReadsHits {
				lines, waiting = append(lines, measure), slices.Delete(waiting, i, i+1)
			}
		}
		lines = append(lines, step)
	}
	slices.Reverse(lines)
	return append(waiting, lines...)
}
