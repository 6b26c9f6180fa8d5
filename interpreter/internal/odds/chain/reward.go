package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// rewards are the counters that a loop adds to and that nothing reads, such as the number of turns. They could grow
// without bound, so they are kept out of the state. Each move of the chain notes the mean that it adds to them instead.
type rewards struct {
	isReward []bool          // by cell
	index    []int           // by cell: its place in outcomes, or -1 if it is not reported
	outcomes []board.Outcome // one for each cell, or set of like cells
}

// purse numbers what has been earned: the mean that has been added to each reward. The first is nothing.
type purse[W any] struct {
	earnings     [][]W
	earningIndex chance.Index
	sums         map[[2]int32]int32
}

// findRewards hopes that no rule reads a shared counter, unless one has been seen to. A rule that could
// read it may never do so in this scenario, as with a limit on turns that is not given.
func findRewards(b *board.Board, isRead map[board.Cell]bool) rewards {
	inLoops := writtenInLoops(b.Play, map[*program.Block]bool{})
	r := rewards{isReward: make([]bool, len(b.Cells)), index: slices.Repeat([]int{-1}, len(b.Cells))}
	r.isReward[b.HitCount] = inLoops.Has(program.HitsTaken)
	for cell, info := range b.Cells {
		switch a := info.Attribute; {
		case a == nil || info.Update != program.Counter:
		case board.Cell(cell) < b.Shared:
			r.isReward[cell] = inLoops.Has(a.ID) && !isRead[board.Cell(cell)]
		default:
			r.isReward[cell] = (inLoops.Has(a.ID) || a.ID == program.HitsTaken) && !b.Reads.Has(a.ID)
		}
	}
	for _, outcome := range b.Outcomes {
		if r.isReward[outcome.Cell] && r.index[outcome.Cell] < 0 {
			for _, cell := range outcome.Cells() {
				r.index[cell] = len(r.outcomes)
			}
			r.outcomes = append(r.outcomes, outcome)
		}
	}
	return r
}

// writtenInLoops finds what the open-ended loops under a sequence may change.
func writtenInLoops(block *program.Block, seen map[*program.Block]bool) (written program.AttributeSet) {
	seen[block] = true
	for _, line := range block.Lines {
		for _, action := range line.Actions {
			if action.Until != nil {
				written = written.Union(line.Effects.Writes)
			} else if action.Block != nil && action.Block.Effects.Open && !seen[action.Block] {
				written = written.Union(writtenInLoops(action.Block, seen))
			}
		}
	}
	return written
}

// earn adds to the mean of a reward, in place, an amount that has some chance.
func (e *engine[W]) earn(earned []W, cell board.Cell, amount program.Value, chance *W) []W {
	reward := e.rewards.index[cell]
	if reward < 0 || amount == 0 {
		return earned
	}
	e.needAmounts(cell < e.board.Shared && e.numbers.Figure(chance).Float == 1)
	if earned == nil {
		earned = make([]W, len(e.rewards.outcomes))
	}
	weight := e.numbers.Ratio(int64(amount), 1)
	e.numbers.AddProduct(&earned[reward], &weight, chance)
	return earned
}

// needAmounts stops a sampler unless a reward's mean is the very amount that each trial earns.
func (e *engine[W]) needAmounts(areCertain bool) {
	if e.samples() && !areCertain {
		machine.Halt(ErrNoRows)
	}
}

// addEarnings adds to the means of the rewards, in place, some others times a weight.
func (e *engine[W]) addEarnings(earned, more []W, weight *W) []W {
	if earned == nil {
		earned = make([]W, len(more))
	}
	e.numbers.AddScaled(earned, more, weight)
	return earned
}

// noteEarnings gives some means of the rewards their index.
func (e *engine[W]) noteEarnings(earned []W) int32 {
	if earned == nil {
		return 0
	}
	var hash chance.Hash
	for i := range earned {
		hash = hash.With(e.numbers.Digest(&earned[i]))
	}
	number, isNew := e.earningIndex.Number(hash, func(i int) bool { return e.numbers.Agree(e.earnings[1+i], earned) })
	if isNew {
		e.earnings = append(e.earnings, earned)
		e.budget.Hold(64 + 8*len(earned))
	}
	return int32(1 + number)
}

// plus adds up two earnings.
func (e *engine[W]) plus(earned, more int32) int32 {
	if earned == 0 || more == 0 {
		return earned + more
	}
	sum := e.sums[[2]int32{earned, more}]
	if sum == 0 {
		sum = e.noteEarnings(e.addEarnings(slices.Clone(e.earnings[earned]), e.earnings[more], &e.certain[0]))
		e.sums[[2]int32{earned, more}] = sum
		e.budget.Hold(32)
	}
	return sum
}

// collect adds some means of the rewards to what the plays in hand have earned.
func (e *engine[W]) collect(earned []W) { e.earned = e.plus(e.earned, e.noteEarnings(earned)) }
