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
// Whether there is one decides which random numbers are drawn. So it depends only on the
// state, and never on what this player happens to have met before.
type shortcut struct {
	changes [][]explore.Change
	upTo    []float64 // the chance of each ending or an earlier one; the last is left out
}

// A step has no shortcut if finding it takes more than this, or if it reads so much that the same state would seldom come again.
const (
	mostStepWork  = 200_000
	mostStepReads = 8
)

var errNoShortcut = errors.New("this is quicker to play")

// An allowance limits one search for a shortcut.
type allowance struct{ work, reads int }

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
	p.stopIfCancelled()
	p.allowance = allowed
	p.explorer.Forget()
	err := machine.Catch(func() { p.explorer.Watch(site, p, func() { result = work() }) })
	if errors.Is(err, errNoShortcut) {
		result = nil
	} else if err != nil {
		machine.Halt(err)
	}
	p.remembered += memo.Store(p.explorer.Reads(), result) + p.explorer.Bytes
	return result
}

func (p *player) step(step *script.Step) {
	memo, state := &p.memos.At(&step.Site).shortcuts, p.game.State
	for range step.Times {
		way, found := memo.Find(state)
		if !found {
			way = p.findShortcut(step, memo)
		}
		if way == nil {
			p.game.Machine.Forget()
			step.Run(p.game.Machine)
			continue
		}
		ending := 0
		if len(way.upTo) > 0 {
			for draw := float64(p.source.Uint64()>>11) / (1 << 53); ending < len(way.upTo) && draw >= way.upTo[ending]; {
				ending++
			}
		}
		for _, change := range way.changes[ending] {
			state[change.Cell] = p.board.Cells[change.Cell].Apply(state[change.Cell], change.By)
		}
	}
}

func (p *player) findShortcut(step *script.Step, memo *explore.Memo[*shortcut]) *shortcut {
	if step.Line.Effects.Places && p.board.Positioned {
		memo.Store(nil, nil) // what a placement reads depends on the spots met before
		return nil
	}
	return remember(p, memo, &step.Site, allowance{mostStepWork, mostStepReads}, func() *shortcut {
		transition := p.explorer.Transition(step)
		way, sum := &shortcut{changes: transition.Changes}, 0.0
		for _, weight := range transition.Weights[:len(transition.Weights)-1] {
			sum += weight
			way.upTo = append(way.upTo, sum)
		}
		return way
	})
}

// findOffer works out an offer for the source in hand. That takes no dice, and is worth remembering whatever it reads.
func (p *player) findOffer(node *script.Allocation, allocator *machine.Allocator, memo *explore.Memo[*allocate.Offer]) *allocate.Offer {
	allowed := allowance{work: explore.StepCost * play.MostSteps(p.board), reads: len(p.board.Cells)}
	return remember(p, memo, &node.Site, allowed, func() *allocate.Offer {
		offer := allocator.Offer(p.explorer.Machine, board.InHand)
		p.remembered += 10 * len(offer.Costs)
		return offer
	})
}
