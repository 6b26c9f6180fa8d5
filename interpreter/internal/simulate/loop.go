package simulate

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

const (
	// lastTurns is how many of the turns before the limit show where a loop has got stuck.
	lastTurns = 200
	// trialsToBeSure is how many trials must be cut short in a position before it is taken for a stalemate.
	trialsToBeSure = 3
	// longFight is the turns after which a fight that does end shows that the others may only be slow.
	longFight = 100
)

// countTurn notes that a loop's condition has been tested, and cuts the trial short at the limit that a play has.
//
// A fight that cannot end would take that many turns in every trial. So a position in which several trials spent their last
// turns is taken for a stalemate, and the other trials of the batch are cut short as soon as they come to it. That is
// never done once a long fight has been seen to end.
func (p *player) countTurn(head *move, over bool) {
	m := p.game.Machine
	if last := len(p.loops) - 1; last < 0 || p.loops[last] != head {
		p.loops, head.turns = append(p.loops, head), 0
		m.OpenLoops++
	}
	if over {
		p.loops = p.loops[:len(p.loops)-1]
		m.OpenLoops--
		p.endsSlowly = p.endsSlowly || head.turns > longFight
		return
	}
	if head.turns++; head.turns > machine.MostTurns-lastTurns {
		p.lingered = append(p.lingered, p.position(head))
	}
	if head.turns > machine.MostTurns {
		slices.Sort(p.lingered)
		for _, position := range slices.Compact(p.lingered) {
			p.stalemates[position]++
		}
		machine.Halt(machine.ErrCutShort)
	}
	if !p.endsSlowly && len(p.stalemates) > 0 && p.stalemates[p.position(head)] >= trialsToBeSure {
		machine.Halt(machine.ErrCutShort)
	}
	if head.turns%16 == 0 {
		p.game.Tick() // so that loops within loops end too
	}
}

// position is a key for the state at the head of a loop, without the totals that only grow.
func (p *player) position(head *move) string {
	b := p.board
	key := binary.AppendUvarint(nil, uint64(head.node.Place().Line.ID))
	for cell := board.Census; int(cell) < len(b.Cells); cell++ {
		info := &b.Cells[cell]
		isTotal := info.Update == program.Counter && (info.Attribute == nil || !b.Reads.Has(info.Attribute.ID) || slices.Contains(b.Measures, cell))
		isHits := info.Team != program.None && (cell == b.CellsOf[info.Team].Received || cell == b.CellsOf[info.Team].LatestHits)
		if !isTotal && !isHits {
			key = binary.AppendVarint(key, int64(p.game.State[cell]))
		}
	}
	return string(key)
}
