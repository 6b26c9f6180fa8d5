// Package explore finds everything that one step of a script can do from a given state, and what it
// read to decide that. It is a [machine.World], so the rules are run by the same code as in a play.
//
// A step is run again and again, each time with the next combination of rolls. Changes go into an
// overlay, and runs that end with the same overlay are merged. So they are after each turn of a loop,
// which is why twenty shots cost twenty small steps and not a million runs.
package explore

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/dice"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// A State is what a step starts from.
type State interface {
	Read(cell board.Cell, by *program.Line) program.Value
	Hits() []program.Value
}

// StepCost is about how many nanoseconds the machine takes for one step.
const StepCost = 50

// An Explorer explores the steps of one board. It stops as a machine does.
type Explorer[W any] struct {
	Machine *machine.Machine
	// Bytes is about how much memory its answers have taken since it last forgot them.
	Bytes int

	numbers     chance.Arithmetic[W]
	one         W
	meter       chance.Meter
	draws       map[*dice.Draw]choice[W]
	transitions map[string]*Transition[W]
	families    map[family]*Memo[*Transition[W]]
	renamings   map[renaming[W]]*Transition[W]
	view        twinView
	spots       [][]program.Value // by team: every spot that it has been put on
	spotCount   int

	state    State
	volatile program.AttributeSet
	reads    []Read
	readAt   []int // by cell: 1 more than its index in reads, or 0
	twins    twinWatch

	overlay []Change
	path    path[W]
	room    [16]choice[W] // for the usual path
	weight  W             // of the path that has just ended
	key     []byte
}

// New makes an explorer, which marks in acted the lines that act.
func New[W any](b *board.Board, acted []bool, numbers chance.Arithmetic[W], meter chance.Meter) *Explorer[W] {
	x := &Explorer[W]{
		numbers: numbers, one: numbers.Ratio(1, 1), meter: meter,
		spots: make([][]program.Value, len(b.Teams)), readAt: make([]int, len(b.Cells)),
	}
	x.Machine = machine.New(b, (*world[W])(x))
	x.Machine.Acted = acted
	x.Forget()
	return x
}

// Forget lets go of the transitions that were found. Equal ones found later are no longer the same pointer.
func (x *Explorer[W]) Forget() {
	x.draws, x.transitions, x.Bytes = map[*dice.Draw]choice[W]{}, map[string]*Transition[W]{}, 0
	x.families, x.renamings = map[family]*Memo[*Transition[W]]{}, map[renaming[W]]*Transition[W]{}
}

// Reads lists what the latest work read, even if it was stopped.
func (x *Explorer[W]) Reads() []Read { return x.reads }

// SpotCount counts the spots that teams have been put on. A placement reads only the teams that are known
// to come near it, so what was remembered of one is out of date once this has grown.
func (x *Explorer[W]) SpotCount() int { return x.spotCount }

// NoteSpot notes that a team has been put on a spot. The explorer must know every spot in a state that it starts from.
func (x *Explorer[W]) NoteSpot(team, spot program.Value) {
	if spot != board.Aboard && !slices.Contains(x.spots[team], spot) {
		x.spots[team] = append(x.spots[team], spot)
		x.spotCount++
	}
}

// Answer gives the result of some work with the explorer's machine, from a memo if it can.
func Answer[T, W any](x *Explorer[W], memo *Memo[T], site *script.Site, state State, work func() T) T {
	result, found := memo.Recall(state)
	if !found {
		x.Watch(site, state, func() { result = work() })
		x.Bytes += memo.Store(x.reads, result)
	}
	return result
}

// Watch does some work with the explorer's machine, and records what it reads.
func (x *Explorer[W]) Watch(site *script.Site, state State, work func()) {
	for _, read := range x.reads {
		x.readAt[read.Cell] = 0
	}
	x.state, x.volatile, x.reads, x.twins = state, site.Volatile, x.reads[:0], twinWatch{}
	for {
		x.Machine.Reset()
		x.Machine.Line, x.overlay, x.path = site.Line, x.overlay[:0], path[W]{choices: x.room[:0]}
		err := machine.Catch(work)
		if err == nil {
			x.meter.Spend(StepCost * x.Machine.StepsSinceTick())
			return
		}
		if !errors.Is(err, errSingledOut) {
			machine.Halt(err)
		}
		x.twins = twinWatch{apartBy: x.Machine.Line}
	}
}

// LinesActing does some work within [Explorer.Watch], and gives a key for the set of lines that acted in it.
func (x *Explorer[W]) LinesActing(work func()) string {
	all := x.Machine.Acted
	defer func() { x.Machine.Acted = all }()
	x.Machine.Acted = make([]bool, len(all))
	work()
	var key []byte
	for id, acted := range x.Machine.Acted {
		if acted && id >= len(x.Machine.Board.Program.Lines) {
			all[id] = true
		} else if acted {
			key = binary.AppendUvarint(key, uint64(id))
		}
	}
	return string(key)
}

// start reads the value that a cell had when the step began.
func (x *Explorer[W]) start(cell board.Cell) program.Value { return x.startFor(x.Machine.Line, cell) }

func (x *Explorer[W]) startFor(line *program.Line, cell board.Cell) program.Value {
	if x.readAt[cell] == 0 {
		x.reads = append(x.reads, Read{cell, x.state.Read(cell, line), line})
		x.readAt[cell] = len(x.reads)
	}
	return x.reads[x.readAt[cell]-1].Value
}
