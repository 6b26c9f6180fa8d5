// Package explore finds everything that one step of a script can do from a given state, and what it
// read to decide that. It is a [machine.World], so the rules are run by the same code as in a play.
//
// A step is run again and again, each time with the next combination of draws. Changes go into an
// overlay, and runs that end with the same overlay are merged into one ending. Runs are also merged after each
// round of a `for` or a `repeat N times`, which is why twenty shots cost twenty small steps and not a million runs.
//
// Each call of a block is explored in a scope of its own, and its result is remembered by what it read (scope.go).
// The result of a whole step is shared with the twins of its subject, unless it singled one out (symmetry.go).
package explore

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Reader gives the values of cells, for a line that wants them.
type Reader interface {
	Read(cell board.Cell, by *program.Line) program.Value
}

// A State is what a task starts from.
type State interface {
	Reader
	// AnySource gives what a read of [board.SourceInHand] would, but the result is not taken to depend on it.
	AnySource() program.Value
}

// StepCost is about how many nanoseconds the machine takes for one step.
const StepCost = 80

// ErrPastLimit stops a task that takes more than [Explorer.Limit].
var ErrPastLimit = errors.New("the task is past its limit")

// An Explorer explores the tasks of one board. It stops as a machine does.
type Explorer[W any] struct {
	Machine *machine.Machine
	// PoolsHits counts the hits that are scored in the cells that like sources share.
	PoolsHits bool
	// Work is what the latest task would have cost with nothing remembered, so it depends only on the task and
	// the state. Limit, unless it is 0, is the most that it may be.
	Work, Limit int
	// Bytes is about how much memory its results have taken since it last forgot them.
	Bytes int

	board   *board.Board
	numbers chance.Arithmetic[W]
	one     W
	meter   chance.Meter

	byKey       map[script.Key]*Memo[*result[W]]
	byTask      []*Memo[*result[W]]
	byCall      map[string]*Memo[*result[W]]
	unsettled   map[script.Key]bool
	draws       map[*dice.Draw]*draw[W]
	transitions map[string]*Transition[W]
	swapped     map[swapped[W]]*Transition[W]
	spots       [][]program.Value // by team: every spot that it has been put on
	spotCount   int

	watch   watch
	scopes  []*scope[W]
	scope   *scope[W] // the innermost that is open
	spare   []*endings[W]
	steps   int // of the machine, in the latest task
	charged int // those since its last tick that have been paid for
	key     []byte
	saved   []Change
	weight  W // of the run that has just ended
}

// A result is what a task or a call came to.
type result[W any] struct {
	transition *Transition[W]
	answer     program.Value
	work       int
}

// New makes an explorer. Its machine shares the marks and the hits of another.
func New[W any](beside *machine.Machine, numbers chance.Arithmetic[W], meter chance.Meter) *Explorer[W] {
	b := beside.Board
	x := &Explorer[W]{board: b, numbers: numbers, one: numbers.Ratio(1, 1), meter: meter, watch: newWatch(b)}
	x.spots = make([][]program.Value, len(b.Teams))
	for _, team := range b.AllTeams {
		x.NoteSpot(team, b.FirstSpot(team))
	}
	x.Machine = beside.Second((*world[W])(x))
	x.Machine.Acted = beside.Acted
	x.Machine.Memory = (*world[W])(x)
	x.Machine.Consulted = beside.Consulted
	x.Forget()
	return x
}

// Forget lets go of the results that were found. Equal transitions found later are no longer the same pointer.
func (x *Explorer[W]) Forget() {
	x.byKey = map[script.Key]*Memo[*result[W]]{}
	x.byTask = nil
	x.unsettled = map[script.Key]bool{}
	x.byCall = map[string]*Memo[*result[W]]{}
	x.draws = map[*dice.Draw]*draw[W]{}
	x.transitions = map[string]*Transition[W]{}
	x.swapped = map[swapped[W]]*Transition[W]{}
	x.Bytes = 0
}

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

// Transition gives what one run of a step does from a state. A step's equal transitions are the same pointer.
func (x *Explorer[W]) Transition(step *script.Step, state State) *Transition[W] {
	t := x.TwinTransition(step, state)
	swap := x.watch.view.swap
	if swap.A == nil {
		return t
	}
	key := swapped[W]{t, swap}
	if x.swapped[key] == nil {
		x.swapped[key] = t.swapped(swap)
		x.Bytes += 160 + 4*len(t.Cells)
	}
	return x.swapped[key]
}

type swapped[W any] struct {
	*Transition[W]
	swap board.Swap
}

// TwinTransition is like [Explorer.Transition], but gives it as it would be for the first twin of the step's subject.
func (x *Explorer[W]) TwinTransition(step *script.Step, state State) *Transition[W] {
	memo, known := x.recall(&step.Task, state)
	if known != nil {
		return known.transition
	}
	t := x.explore(x.begin(&step.Task), func() { step.Run(x.Machine) })
	for _, cell := range t.Cells {
		x.watch.touch(cell, step.Line)
	}
	t = x.intern(t.swapped(x.watch.view.swap))
	x.remember(memo, &result[W]{transition: t})
	return t
}

// SingledOut reports whether the latest task's result may fail to hold for a twin of its subject in the same state.
func (x *Explorer[W]) SingledOut() bool { return x.watch.view.singledOut }

// Answer works out a question.
func (x *Explorer[W]) Answer(question *script.Question, state State) program.Value {
	memo, known := x.recall(&question.Task, state)
	if known == nil {
		x.begin(&question.Task)
		known = &result[W]{answer: question.Ask(x.Machine)}
		x.remember(memo, known)
	}
	return known.answer
}

// Compute gives the result of some other work that rolls no dice, from a memo of the caller's if it can.
func Compute[T, W any](x *Explorer[W], memo *Memo[T], task *script.Task, state State, work func() T) T {
	x.look(task, state)
	found, known := memo.Recall(&x.watch.view)
	if !known {
		x.begin(task)
		found = work()
		x.chargeSteps()
		x.Bytes += memo.Store(x.watch.reads, found)
	}
	return found
}

// LinesActing explores some work afresh within [Compute], and gives a key for the set of lines that acted in it.
func (x *Explorer[W]) LinesActing(work func(*machine.Machine)) string {
	m := x.Machine
	all := x.Machine.Acted
	defer func() {
		m.Acted = all
		m.Memory = (*world[W])(x)
	}()
	m.Acted = make([]bool, len(all))
	m.Memory = forgetful{}
	x.explore(x.scope, func() { work(m) })
	key := make([]byte, len(x.board.Program.Lines))
	for id, acted := range m.Acted {
		key[id] = byte(program.FlagOf(acted))
	}
	return string(key)
}

// forgetful is a memory that runs everything anew.
type forgetful struct{}

func (forgetful) Run(_ machine.Part, _ machine.Frame, body func()) { body() }

func (forgetful) Answer(_ machine.Part, _ machine.Frame, body func() program.Value) program.Value {
	return body()
}

func (x *Explorer[W]) look(task *script.Task, state State) {
	x.watch.view = view{State: state, swap: x.board.ToFirstTwin(task.Subject), subject: task.Subject}
	x.Work = 0
}

// recall finds the memo that a task shares with others, and the result if that has it.
func (x *Explorer[W]) recall(task *script.Task, state State) (*Memo[*result[W]], *result[W]) {
	x.look(task, state)
	if task.Line.Effects.Places && x.board.Positioned {
		return nil, nil // what a placement reads depends on the spots met before
	}
	if task.ID >= len(x.byTask) {
		x.byTask = append(x.byTask, make([]*Memo[*result[W]], task.ID+1-len(x.byTask))...)
	}
	memo := x.byTask[task.ID]
	if memo == nil {
		memo = x.byKey[task.Key]
		if memo == nil {
			memo = &Memo[*result[W]]{}
			x.byKey[task.Key] = memo
			x.Bytes += 4 * memoBytes
		}
		x.byTask[task.ID] = memo
	}
	known, _ := memo.Recall(&x.watch.view)
	if known != nil {
		x.recalled(known.work)
	}
	return memo, known
}

func (x *Explorer[W]) remember(memo *Memo[*result[W]], found *result[W]) {
	x.chargeSteps()
	found.work = x.Work
	if memo != nil {
		x.Bytes += memo.Store(x.watch.reads, found)
	}
}

// begin opens the outermost scope of a task.
func (x *Explorer[W]) begin(task *script.Task) *scope[W] {
	x.Machine.Reset()
	x.Machine.Line = task.Line
	x.scope = nil
	x.steps = 0
	x.charged = 0
	x.watch.begin(task)
	return x.open(&x.watch)
}

// Spend implements [chance.Meter].
func (x *Explorer[W]) Spend(nanoseconds int) {
	x.meter.Spend(nanoseconds)
	x.recalled(nanoseconds)
}

// Fit implements [chance.Meter].
func (x *Explorer[W]) Fit(bytes int) { x.meter.Fit(bytes) }

// recalled counts work that was done before.
func (x *Explorer[W]) recalled(work int) {
	const farTooMuch = 1 << 60
	x.Work = min(x.Work+work, farTooMuch)
	if x.Limit > 0 && x.Work > x.Limit {
		machine.Halt(ErrPastLimit)
	}
}

// chargeSteps pays for the machine's steps so far.
func (x *Explorer[W]) chargeSteps() {
	steps := x.Machine.StepsSinceTick() - x.charged
	x.charged += steps
	x.Spend(StepCost * steps)
}

func (x *Explorer[W]) tick() {
	steps := machine.StepsPerTick - x.charged
	x.charged = 0
	x.Spend(StepCost * steps)
	// With no dice there is one path, and so the limit on a play applies.
	x.steps += machine.StepsPerTick
	if x.steps > play.MostSteps(x.board) && !x.watch.task.Line.Effects.Rolls {
		play.FailSteps(x.Machine)
	}
}
