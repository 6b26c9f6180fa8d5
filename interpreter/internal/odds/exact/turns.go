package exact

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A turnMemo spares a sweep that reads both sides from being run for every pair of their censuses.
//
// Shooters look at the enemy, but few things about it change what they do. So the turn of a unit in some state is
// remembered by what it read of the enemy, and the sweep by its own side and what the turns came to. That is sound if each
// turn does what it would have done first: if none is singled out, or can read a shared cell that another changes.
type turnMemo[W any] struct {
	side    program.Value
	turns   []*explore.Memo[int] // by unit state: 0 if the turn was singled out, and otherwise a number for its transition
	numbers map[*explore.Transition[W]]int
	sweeps  map[string]*explore.Memo[*effect[W]]
}

// newTurnMemo gives nil for a node that cannot use one.
func (c *chain[W]) newTurnMemo(node script.Node) *turnMemo[W] {
	sweep, is := node.(*script.Sweep)
	if !is || sweep.OverHits || c.sourcesApart || sweep.Turns[0] != nil && sweep.Turns[1] != nil {
		return nil
	}
	effects := &sweep.Line.Effects
	if slices.ContainsFunc(c.board.Cells[:c.board.Shared], func(info board.CellInfo) bool {
		return info.Attribute != nil && effects.Reads.Has(info.Attribute.ID) && effects.Writes.Has(info.Attribute.ID)
	}) {
		return nil
	}
	return &turnMemo[W]{
		side:    program.FlagOf(sweep.Turns[0] == nil),
		numbers: map[*explore.Transition[W]]int{}, sweeps: map[string]*explore.Memo[*effect[W]]{},
	}
}

// sweepByTurns gives the effect of a sweep from a state that is certain, or nil if some turn is singled out.
func (c *chain[W]) sweepByTurns(node *script.Sweep, memo *turnMemo[W], r *rowReader[W]) *effect[W] {
	l := c.lumper
	own := r.Read(board.Census.Of(memo.side), node.Line)
	key := binary.AppendUvarint(c.turnsKey[:0], uint64(own))
	for _, t := range l.censuses[own].tallies {
		number := c.turnOf(node, memo, own, t.state, r)
		if number == 0 {
			return nil
		}
		key = binary.AppendUvarint(key, uint64(number))
	}
	c.turnsKey = key
	c.budget.Spend(100 + 40*len(key))
	sweeps := memo.sweeps[string(key)]
	if sweeps == nil {
		sweeps = &explore.Memo[*effect[W]]{}
		memo.sweeps[string(key)] = sweeps
	}
	taken, found := sweeps.Recall(r)
	if !found {
		if taken = l.effectOf(node, r); l.sweeping {
			c.explorer.Bytes += sweeps.Store(l.readsBetweenTurns, taken) + 400
		}
	}
	return taken
}

func (c *chain[W]) turnOf(node *script.Sweep, memo *turnMemo[W], own program.Value, state *unitState, r *rowReader[W]) int {
	l := c.lumper
	if memo.turns = lengthen(memo.turns, int(state.id)+1, c.budget); memo.turns[state.id] == nil {
		memo.turns[state.id] = &explore.Memo[int]{}
	}
	number, found := memo.turns[state.id].Recall(r)
	if found {
		return number
	}
	l.begin(r)
	t := l.nothing
	turn := node.Turns[memo.side][slices.Index(l.statesIn(memo.side, own), state)]
	if turn != nil {
		t = c.explorer.TwinTransition(turn, l)
	}
	if turn == nil || !c.explorer.SingledOut() {
		if memo.numbers[t] == 0 {
			memo.numbers[t] = len(memo.numbers) + 1
		}
		number = memo.numbers[t]
	}
	reads := slices.DeleteFunc(slices.Clone(l.reads), func(read explore.Read) bool { return read.Cell == board.Census.Of(memo.side) })
	c.explorer.Bytes += memo.turns[state.id].Store(reads, number)
	return number
}
