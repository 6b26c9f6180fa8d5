// Package script turns a scenario's sequence into a control-flow graph of small steps, for the exact
// engine and the simulator.
//
// It is a partial evaluator. Much of a play is settled before any die is rolled: who fires, how often, at
// what score. The builder walks the sequences as a play would, and works out on the spot each expression
// that reads only state which no earlier step can have changed. Loops unroll, and steps that cannot apply
// vanish. Where an expression is not settled, it leaves a [Step] for the machine to run or a [Fork] to branch on.
//
// [Build] goes only as far as the forks: each branch, such as the body of a `repeat until`, is built when an engine
// first takes it. In a play with such a loop, a line that goes through teams becomes a [Sweep].
// Start reading at builder.line, in unroll.go.
//
// Where choices are weighed, whatever leads to one is unrolled, and it becomes a [Choice]. Otherwise a step makes it
// as usual.
//
// Small steps are what let the engines see that teams are independent: each touches only a few cells.
package script

import (
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Node is a [Step], a [Sweep], an [EachHit], a [Fork], a [Choice] or an [Allocation]. The nil Node is the end.
type Node interface{ Place() *Site }

// A Site is a node's place in the play.
type Site struct {
	ID   int // counts the tasks of a script from 0, as they are built
	Line *program.Line
	Next Node
	// Path orders the nodes of a play with no loop: a node can lead only to those with a greater path.
	Path []int32
	// Volatile holds the attributes that may have changed by now. Any other state still has its first value.
	Volatile program.AttributeSet
	// Later is what the play may do after this node.
	Later program.Effects
	// Counting says that the measure which marks the teams that it counts may still run.
	Counting bool
	// Held says that a variable names a team, so like teams must not change places after this node.
	Held bool
	// Spent holds the locals that a play may still have values in, but that the script has put back to their start.
	Spent program.AttributeSet
	// HitsLive says that a later rule may read the hits of the latest allocation.
	HitsLive bool

	readsHits, allocates bool
	trail                machine.Trail // that leads here, if choices are weighed
}

// Place implements [Node].
func (s *Site) Place() *Site { return s }

// KeepsHits reports whether this node or a later one may read the hits of an earlier allocation.
func (s *Site) KeepsHits() bool { return s.readsHits || s.HitsLive && !s.allocates }

// A Step is a piece of the play that is run whole, some number of times. It never allocates.
type Step struct {
	Task
	Times int
	// Decides says that a fork on its result comes next. The cases are then best split on what it reads, too.
	Decides bool

	isLandmark bool

	run func(*machine.Machine, machine.Frame)
}

// Run runs the step once.
func (s *Step) Run(m *machine.Machine) { s.run(m, s.frame) }

// AtOnce gives a step that does in one run what this one does in all of its.
func (s *Step) AtOnce() *Step {
	whole := *s
	whole.Times = 1
	whole.Key.number = s.Times // an engine runs either this step or the other, so they can share an ID
	whole.run = func(m *machine.Machine, _ machine.Frame) { m.World.Each(s.Times, func(int) { s.Run(m) }) }
	return &whole
}

// A Sweep is a line that goes through teams or hits, in a play with a loop. It is the same as its
// turns in order, and the same as the whole step. Like teams may change places only after it.
type Sweep struct {
	Step
	// Turns has what the line does for each unit of the board, or nil where it does nothing.
	Turns []*Step
	// OverHits says that a turn does nothing on a side that has taken no hits.
	OverHits bool
}

// An EachHit runs a body for each hit of the latest allocation, in a play with no loop. The body knows the
// hit's target, and leaves its source as [board.InHand], so that one body serves every source.
type EachHit struct {
	Site

	bodies map[program.Value]Node
	build  func(target program.Value) Node
	turns  map[program.Value]*Step
	turn   func(target program.Value) *Step
}

// Turn gives one step for all the hits on a team, for when it is uncertain what those are.
func (e *EachHit) Turn(target program.Value) *Step { return branch(e.turns, target, e.turn) }

// Body gives the first of the nodes for a hit on a team. They end with nil.
func (e *EachHit) Body(target program.Value) Node { return branch(e.bodies, target, e.build) }

// A Fork is a large piece of the play that hangs on something unsettled, such as a condition.
type Fork struct {
	Question
	// Whole, if not nil, does the same as a single step. A fork has one if it is inside a `for` or a `repeat` and does
	// not allocate, unless the turns are few and the teams many. That is the better way to run it when its answer is
	// uncertain, as every turn would double the cases.
	Whole *Step
	// Loop, if not nil, is the open-ended loop that it is the head of. One of its branches then leads back to it.
	Loop *machine.Loop

	branches map[program.Value]Node
	build    func(answer program.Value) Node
	// answerOn reads off a trail, from where it passes the fork, the answer that it took. It is nil if none can pass.
	answerOn func(rest machine.Trail) program.Value
}

// Branch gives the node that follows from an answer.
func (f *Fork) Branch(answer program.Value) Node { return branch(f.branches, answer, f.build) }

// branch builds nodes only once a play gets to them.
func branch[N any](built map[program.Value]N, key program.Value, build func(program.Value) N) N {
	first, known := built[key]
	if !known {
		first = build(key)
		built[key] = first
	}
	return first
}

// An Allocation allocates the hits that have been scored. Its Later includes what its order reads.
type Allocation struct {
	Task
	Order *program.Block
	// Landings has a step for each team, which gives it the hits that were aimed at it.
	// It is nil in a play that has a loop, or that aims none.
	Landings []*Step
	// Chooses says that a player may have to pick the total of one of the order's lines.
	Chooses bool
}

// A Solver helps the builder, now and whenever a branch is built. It may stop it as a machine does.
type Solver interface {
	// Settle answers a question, unless that depends on something volatile.
	Settle(*Question) (answer program.Value, settled bool)
	// IsIdle reports whether a step is sure to do nothing.
	IsIdle(*Step) bool
	// Hold is told of memory that the script keeps.
	Hold(bytes int)
}

// Build gives the first node of a board's sequence and its report. The machine works out what reads no state,
// and marks the lines that are settled.
func Build(m *machine.Machine, solver Solver) Node { return build(m, solver, !m.Board.Looped) }

// BuildWithWholeTables is [Build], except that a table that goes through teams is one step and no fork.
func BuildWithWholeTables(m *machine.Machine, solver Solver) Node { return build(m, solver, false) }

func build(m *machine.Machine, solver Solver, forksTables bool) Node {
	s := &shared{machine: m, board: m.Board, solver: solver, exposure: exposure{}, breadth: breadth{}}
	s.forksTables = forksTables
	return s.body(origin{volatile: s.board.Uneven}, (*builder).play)
}
