package simulate

import (
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A shortcut is all that a step can do from the states that it cannot tell apart. One random number
// then stands for all the step's dice. A step that has no shortcut is played in full.
//
// For a step that rolls, whether there is one decides which random numbers are drawn. So it depends
// only on the state, and never on what this player happens to have met before.
type shortcut struct {
	steps int      // that a play would take at least, if it rolls no dice
	edits [][]edit // for each ending
	below []uint64 // for each ending but the last: a draw below this gives that ending or an earlier one
}

// An edit is a change to a cell, in a form with no branch: the cell becomes its bits under a mask, plus an addend.
type edit struct {
	cell         board.Cell
	mask, addend program.Value
}

// drawBits is how many bits a draw has.
const drawBits = 53

func newShortcut(b *board.Board, transition *explore.Transition[float64]) *shortcut {
	way := &shortcut{edits: make([][]edit, len(transition.Weights))}
	sum := 0.0
	for ending := range transition.Weights {
		for i, by := range transition.Row(ending) {
			if cell := transition.Cells[i]; by != explore.Unchanged {
				info := &b.Cells[cell]
				mask := -program.FlagOf(info.Update == program.Counter)
				way.edits[ending] = append(way.edits[ending], edit{cell, mask, info.Apply(0, by)})
			}
		}
		sum += transition.Weights[ending]
		if ending < len(transition.Weights)-1 {
			way.below = append(way.below, uint64(sum*(1<<drawBits)))
		}
	}
	return way
}

func (s *shortcut) pick(random uint64) []edit {
	draw := random >> (64 - drawBits)
	var ending uint64
	for _, bound := range s.below {
		ending += (bound - draw - 1) >> 63 // 1 unless the draw is below it; a branch here could never be predicted
	}
	return s.edits[ending]
}

func apply(edits []edit, state []program.Value) {
	for _, e := range edits {
		state[e.cell] = state[e.cell]&e.mask + e.addend
	}
}

// A step that rolls has no shortcut if it reads so much that the same state would seldom come again.
const mostStepReads = 48

// mostStepWork is the most that finding the shortcut of a step that rolls may take. It grows with the teams, since
// a step may look at each of them before its first die, and without a shortcut would do so in every trial.
func (p *player) mostStepWork() int {
	return 2_000_000 + 200*explore.StepCost*len(p.board.Teams)
}

// IsIdle implements [script.Solver]. A step whose dice fall in too many ways for a shortcut is kept.
func (p *player) IsIdle(step *script.Step) bool {
	if step.Line.Effects.Rolls {
		return p.IsIdleWithin(p.mostStepWork(), step)
	}
	return p.Explorer.IsIdle(step)
}

var errNoShortcut = errors.New("this is quicker to play")

// A watcher shows a game's state to the explorer, and records what is read of it.
type watcher struct {
	game    *play.Game
	reads   []explore.Read
	readIn  []int // by cell: the last watch that read it
	watches int
	left    int // how many more cells may be read
}

func (w *watcher) watch(mostReads int) *watcher {
	w.watches++
	w.reads = w.reads[:0]
	w.left = mostReads
	return w
}

// Read implements [explore.State].
func (w *watcher) Read(cell board.Cell, _ *program.Line) program.Value {
	value := w.game.State[cell]
	if w.readIn[cell] != w.watches {
		w.left -= int(program.FlagOf(!cell.IsToken()))
		if w.left < 0 {
			machine.Halt(errNoShortcut)
		}
		w.readIn[cell] = w.watches
		w.reads = append(w.reads, explore.Read{Cell: cell, Value: value})
	}
	return value
}

// AnySource implements [explore.State].
func (w *watcher) AnySource() program.Value { return w.game.State[board.SourceInHand] }

// stepSlowly runs a step whose shortcut has still to be found, or that has none.
func (p *player) stepSlowly(m *move) {
	p.tidy()
	step := m.node.(*script.Step)
	way, found := m.shortcuts.Find(p.game.State)
	if !found {
		way = p.findShortcut(step, &m.shortcuts)
	}
	if way == nil {
		p.playInFull(step)
	} else {
		p.take(way, step)
	}
	if p.spotCount != p.SpotCount() {
		p.spotCount = p.SpotCount()
		for _, placement := range p.placements {
			placement.shortcuts = explore.Memo[*shortcut]{}
		}
	}
}

func (p *player) take(way *shortcut, step script.Node) {
	if way.below != nil {
		apply(way.pick(p.source.Uint64()), p.game.State)
		return
	}
	apply(way.edits[0], p.game.State)
	p.stepsLeft -= way.steps
	if p.stepsLeft < 0 {
		p.game.Machine.Line = step.Place().Line
		play.FailSteps(p.game.Machine)
	}
}

func (p *player) playInFull(step *script.Step) {
	p.game.Machine.Forget()
	step.Run(p.game.Machine)
	if !step.Line.Effects.Places {
		return
	}
	for team, cell := range p.board.SpotOf {
		if cell != board.NoCell {
			p.NoteSpot(program.Value(team), p.game.State[cell])
		}
	}
}

func (p *player) findShortcut(step *script.Step, memo *explore.Memo[*shortcut]) (way *shortcut) {
	effects := &step.Line.Effects
	if effects.Rolls && effects.Places && p.board.Positioned {
		memo.Store(nil, nil) // what a placement reads depends on the spots met before
		return nil
	}
	// A step with no dice is much like a play of it, which is where the limit on steps is held to.
	p.Limit = explore.StepCost * play.MostSteps(p.board)
	reads := len(p.board.Cells)
	if effects.Rolls {
		p.Limit = p.mostStepWork()
		reads = mostStepReads
	}
	err := machine.Catch(func() { way = newShortcut(p.board, p.Transition(step, p.watcher.watch(reads))) })
	_, unbounded := errors.AsType[*machine.UnboundedError](err)
	if err != nil && !unbounded && !errors.Is(err, errNoShortcut) && !errors.Is(err, explore.ErrPastLimit) {
		machine.Halt(err)
	}
	p.remembered += memo.Store(p.watcher.reads, way)
	if way != nil {
		for _, edits := range way.edits {
			p.remembered += 48 + 32*len(edits)
		}
	}
	if way != nil && !effects.Rolls {
		const mostCostOfStep = 4 * explore.StepCost // with all that exploring adds to it
		way.steps = p.Work / mostCostOfStep
	}
	return way
}
