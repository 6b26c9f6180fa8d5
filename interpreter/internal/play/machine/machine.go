// Package machine gives the language its one meaning.
//
// A machine walks a program plainly, line by line. It holds no state of the fight and rolls no dice, but asks a
// [World] to read a cell (one piece of state), to change one, to make a draw or to allocate hits. A play gives it
// a world with one state and real dice. The engines, which are exact odds and simulation, give it a world that
// records what is read and tries every draw. So they have no rules code of their own that could drift from this.
//
// Start at [Machine.Step], which runs a line of a sequence, and [Machine.Eval], which works out an expression.
//
// Each running block has a [Frame], which holds the values of its variables. An expression is operators and terms.
// The operators run on expr's VM. A term is what the machine supplies: a variable, a roll, an attribute or a call.
// The VM asks for a term only when it needs the value, so the world sees each read as it happens, and a roll that
// nothing reads is never made.
//
// A fault in the rules stops the machine with a panic, which [Catch] turns into an error.
package machine

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A World is everything that a rule can touch, apart from the unchanging board.
type World interface {
	Read(board.Cell) program.Value
	// Change changes a cell in the sense of [board.CellInfo.Apply].
	Change(cell board.Cell, change program.Value)
	// Draw leaves a choice to chance. A play rolls it, and an engine tries each of its results.
	Draw(*program.Line, *dice.Draw) program.Value
	Allocate(order *program.Block)

	// Source says where a hit came from.
	Source(hit program.Value) *board.Source
	// Spots lists every spot that a passenger may have been placed on so far.
	Spots(team program.Value) []program.Value

	// Each runs body for 0 to n-1 in turn. Nothing but the world's own state passes from one turn to the next.
	Each(n int, body func(i int))
	// Tick is called once for every [StepsPerTick] steps, so that the world can stop a long play.
	Tick()
}

// A Memory lets an engine reuse what a part of the rules did, whenever it runs on the same
// variables and would read the same state.
type Memory interface {
	Run(part Part, variables Frame, body func())
	Answer(part Part, variables Frame, body func() program.Value) program.Value
}

// A Guide takes over the parts of the rules that a world cannot follow if its cells have several values at once.
type Guide interface {
	// Step stands in for [Machine.Step]. It calls run to have the machine carry the step out.
	Step(line *program.Line, loopsSet int, f Frame, run func())
	Loop(Loop)
	// Fold combines the operand of a value's line over its loops, and reports whether anything met its condition.
	Fold(line *program.Line, op program.Op, f Frame) (result program.Value, found bool)
	Restart(board.Cell)
	// Aim scores a hit on a named team.
	Aim(source *board.Source, target program.Value)
	// Choose stands in for a [Pick]. It gives the option that is taken, or [Unrolled] for the usual one.
	Choose(line *program.Line, f Frame) program.Value
}

// A Loop is one run of a `repeat until`.
type Loop struct {
	Line   *program.Line
	Action *program.Action
	Frame  Frame
}

// A Part numbers the blocks and lines of a program together.
type Part int

func partOfBlock(block *program.Block) Part { return Part(2 * block.ID) }
func partOfLine(line *program.Line) Part    { return Part(2*line.ID + 1) }

// Block gives the block that a part is, or is a line of.
func (p Part) Block(rules *program.Program) *program.Block {
	if p%2 == 0 {
		return rules.Blocks[p/2]
	}
	return rules.Lines[p/2].Block
}

// remembers reports whether to go through the memory.
// What a placement reads depends on the spots met before, so it cannot be reused.
func (m *Machine) remembers(effects *program.Effects) bool {
	return m.Memory != nil && (!effects.Places || !m.Board.Positioned)
}

// StepsPerTick is how many steps make a tick. A step is a line tried, or one turn of a loop.
const StepsPerTick = 256

// A Frame holds the variables of one run of a block, by slot.
type Frame []program.Value

// A Machine runs the rules of one board. It is not safe for concurrent use.
// Its methods stop with a panic that [Catch] turns into an error.
type Machine struct {
	Board    *board.Board
	World    World
	Observer Observer // may be nil
	Memory   Memory   // may be nil
	Guide    Guide    // may be nil
	// Pick, if not nil, makes the players' choices. Otherwise they choose as usual.
	Pick Pick

	// IsStuck, if not nil, is asked before each turn of a loop whether to cut the play short.
	IsStuck func(loop Loop, turns int) bool
	// HitLists gives meaning to the cells that hold hits, so machines that share a state must share it.
	HitLists *board.HitLists
	// OpenLoops counts the `repeat until` that are running.
	OpenLoops int
	// KeepsRanks says that the order of like teams is kept in their ranks. The engines move the teams' states instead.
	KeepsRanks bool
	// Dice gives meaning to the hands that frames hold, so machines that share a frame must share it.
	Dice *dice.Bag
	// Acted says, by line ID, which lines have had an effect or given an answer.
	Acted []bool
	// Consulted says, by [board.Board.Input], which attributes a rule has read or asked about.
	Consulted []bool
	// TracksOrders extends Acted to the criteria of orders, which takes extra work.
	TracksOrders bool
	// OnGap, if not nil, is called just before the machine stops because no line of a block matches.
	OnGap func(block *program.Block, f Frame, calledAt grammar.Span)
	// Line is the line that is running.
	Line *program.Line

	stack       []program.Value
	footings    []footing     // kept only if there is a Pick
	activations []*activation // of the VM, of which the first depth are running
	depth       int
	item        program.Value // what `#` stands for
	untilTick   int
	held        int                      // how many of the blocks and loops that are running name a team
	answered    map[*program.Expr]recall // questions of dice, with the whole frame for arguments
	recalled    []recall                 // by block ID
	epoch       uint64                   // see Epoch
	rosters     *rosters
	inquiry     *inquiry // set only while the cause of an unmet requirement is sought
}

// New makes a machine for a board.
func New(b *board.Board, world World) *Machine {
	return &Machine{
		Board:     b,
		World:     world,
		HitLists:  &board.HitLists{},
		Dice:      &dice.Bag{},
		Acted:     make([]bool, len(b.Program.Lines)),
		Consulted: make([]bool, b.Inputs()),
		untilTick: StepsPerTick,
		answered:  map[*program.Expr]recall{},
		recalled:  make([]recall, len(b.Program.Blocks)),
		epoch:     1,
		rosters:   &rosters{},
	}
}

// consult finds an attribute of an owner for a rule.
func (m *Machine) consult(attribute *program.Attribute, owner program.Value) *board.Rating {
	m.Consulted[m.Board.Input(attribute, owner)] = true
	if m.inquiry != nil {
		m.noteRating(attribute, owner)
	}
	return m.Board.Rating(attribute, owner)
}

// Second makes another machine, in another world, that can work on this one's frames.
func (m *Machine) Second(world World) *Machine {
	second := New(m.Board, world)
	second.Dice = m.Dice
	second.HitLists = m.HitLists
	second.rosters = m.rosters
	return second
}

// Forget drops the answers that the machine has kept. It must be called whenever the world's state changes.
func (m *Machine) Forget() { m.epoch++ }

// Epoch gives a number that changes whenever the state may have.
func (m *Machine) Epoch() uint64 { return m.epoch }

// Reset readies the machine for fresh work, even if a panic cut the last short.
func (m *Machine) Reset() {
	m.Forget()
	m.stack = m.stack[:0]
	m.footings = m.footings[:0]
	m.untilTick = StepsPerTick
	m.OpenLoops = 0
	m.held = 0
}

// StepsSinceTick counts the steps that no tick has covered yet.
func (m *Machine) StepsSinceTick() int { return StepsPerTick - m.untilTick }

// countStep notes which line is running, and counts one step towards the next tick.
func (m *Machine) countStep(line *program.Line) {
	m.Line = line
	m.untilTick--
	if m.untilTick == 0 {
		m.untilTick = StepsPerTick
		m.World.Tick()
	}
}

// push makes a frame for a block, with its arguments worked out in the caller's frame.
func (m *Machine) push(block *program.Block, args []*program.Expr, caller Frame) Frame {
	start := len(m.stack)
	end := start + block.Slots
	if end > cap(m.stack) {
		// Frames that are in use keep the old array, so nothing needs copying.
		m.stack = make([]program.Value, start, 2*end+64)
	}
	m.stack = m.stack[:end]
	frame := Frame(m.stack[start:end:end])
	for i, arg := range args {
		frame[i] = m.Eval(arg, caller)
	}
	return frame
}

func (m *Machine) pop(frame Frame) { m.stack = m.stack[:len(m.stack)-len(frame)] }
