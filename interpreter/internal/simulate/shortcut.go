package simulate

import (
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/explore"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// A shortcut is all that a step can do from the states that it cannot tell apart. One random number
// then stands for all the step's dice. A step that has no shortcut is played in full.
//
// For a step that rolls, whether there is one decides which random numbers are drawn. So it depends
// only on the state, and never on what this player happens to have met before.
type shortcut struct {
	edits [][]edit // for each ending
	below []uint64 // for each ending but the last: a draw below this gives that ending or an earlier one
}

// An edit is a change to a cell, in a form that takes no branch: the cell becomes its bits under a mask, plus an addend.
type edit struct {
	cell         board.Cell
	mask, addend program.Value
}

// drawBits is how many bits a draw has.
const drawBits = 53

func newShortcut(b *board.Board, transition *explore.Transition[float64]) *shortcut {
	way, sum := &shortcut{edits: make([][]edit, len(transition.Changes))}, 0.0
	for ending, changes := range transition.Changes {
		for _, change := range changes {
			info := &b.Cells[change.Cell]
			mask := -program.FlagOf(info.Update == program.Counter)
			way.edits[ending] = append(way.edits[ending], edit{change.Cell, mask, info.Apply(0, change.By)})
		}
		if sum += transition.Weights[ending]; ending < len(transition.Changes)-1 {
			way.below = append(way.below, uint64(sum*(1<<drawBits)))
		}
	}
	return way
}

func (s *shortcut) pick(random uint64) []edit {
	draw, ending := random>>(64-drawBits), uint64(0)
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

// A step that rolls has no shortcut if finding it takes more than this, or if it reads so much that the same state would seldom come again.
const (
	mostStepWork  = 200_000
	mostStepReads = 8
)

var errNoShortcut = errors.New("this is quicker to play")

// An allowance limits one search for a shortcut.
type allowance struct{ work, reads int }

// wholePlay is the allowance for work that rolls no dice, and so takes little longer to explore than to play.
func (p *player) wholePlay() allowance {
	return allowance{work: explore.StepCost * play.MostSteps(p.board), reads: len(p.board.Cells)}
}

func (a *allowance) Spend(nanoseconds int) {
	if a.work -= nanoseconds; a.work < 0 {
		machine.Halt(errNoShortcut)
	}
}

func (*allowance) Fit(int) {} // so little work cannot fill much memory

// Read implements [explore.State].
func (p *player) Read(cell board.Cell, _ *program.Line) program.Value {
	if p.allowance.reads--; p.allowance.reads < 0 || cell == board.HitList {
		machine.Halt(errNoShortcut)
	}
	return p.game.State[cell]
}

// Hits implements [explore.State].
func (p *player) Hits() []program.Value { return p.game.HitList }

// remember does some work with the explorer, and stores its result in a memo. That is nil if the allowance ran out.
func remember[T any](p *player, memo *explore.Memo[*T], site *script.Site, allowed allowance, work func() *T) (result *T) {
	p.Tick()
	p.allowance = allowed
	p.explorer.Forget()
	err := machine.Catch(func() { p.explorer.Watch(site, p, func() { result = work() }) })
	if _, unbounded := errors.AsType[*machine.UnboundedError](err); unbounded || errors.Is(err, errNoShortcut) {
		result = nil
	} else if err != nil {
		machine.Halt(err)
	}
	p.remembered += memo.Store(p.explorer.Reads(), result) + p.explorer.Bytes
	return result
}

// stepSlowly runs a step whose shortcut has still to be found, or that has none.
func (p *player) stepSlowly(m *move) {
	step, state := m.node.(*script.Step), p.game.State
	way, found := m.shortcuts.Find(state)
	if !found {
		way = p.findShortcut(step, &m.shortcuts)
	}
	switch {
	case way == nil:
		p.playInFull(step)
	case way.below == nil:
		apply(way.edits[0], state)
	default:
		apply(way.pick(p.source.Uint64()), state)
	}
	if p.spotCount != p.explorer.SpotCount() {
		p.spotCount = p.explorer.SpotCount()
		for _, placement := range p.placements {
			placement.shortcuts = explore.Memo[*shortcut]{}
		}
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
			p.explorer.NoteSpot(program.Value(team), p.game.State[cell])
		}
	}
}

func (p *player) findShortcut(step *script.Step, memo *explore.Memo[*shortcut]) *shortcut {
	allowed := p.wholePlay()
	if effects := &step.Line.Effects; effects.Rolls && effects.Places && p.board.Positioned {
		memo.Store(nil, nil) // what a placement reads depends on the spots met before
		return nil
	} else if effects.Rolls {
		allowed = allowance{mostStepWork, mostStepReads}
	}
	way := remember(p, memo, &step.Site, allowed, func() *shortcut { return newShortcut(p.board, p.explorer.Transition(step)) })
	if way != nil && !step.Line.Effects.Rolls {
		// Exploring it was much like playing it, so the play's own limit on steps applies.
		p.game.Machine.Line = step.Line
		for range (allowed.work - p.allowance.work) / (2 * explore.StepCost * machine.StepsPerTick) {
			p.game.Tick()
		}
	}
	return way
}

// findOffer works out an offer for the source in hand.
func (p *player) findOffer(node *script.Allocation, allocator *machine.Allocator, memo *explore.Memo[*allocate.Offer]) *allocate.Offer {
	return remember(p, memo, &node.Site, p.wholePlay(), func() *allocate.Offer {
		offer := allocator.Offer(p.explorer.Machine, board.InHand)
		p.remembered += 10 * len(offer.Costs)
		return offer
	})
}
