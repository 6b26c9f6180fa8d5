package simulate

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// lastTurns is how many of the turns before the limit show where a loop has got stuck.
const lastTurns = 200

// countTurn notes that a loop's condition has been tested, and cuts the trial short at the limit that a play has.
//
// A fight that cannot end would take that many turns in every trial. So the states in which a trial spent its last
// turns are taken for a stalemate, and the other trials of its batch are cut short as soon as they come to one.
func (p *player) countTurn(head *move, over bool) {
	m := p.game.Machine
	if last := len(p.loops) - 1; last < 0 || p.loops[last] != head {
		p.loops, head.turns = append(p.loops, head), 0
		m.OpenLoops++
	}
	if over {
		p.loops = p.loops[:len(p.loops)-1]
		m.OpenLoops--
		return
	}
	if head.turns++; head.turns > machine.MostTurns-lastTurns {
		p.lingered = append(p.lingered, p.position(head))
	}
	if head.turns > machine.MostTurns {
		for _, position := range p.lingered {
			p.stalemates[position] = true
		}
		machine.Halt(machine.ErrCutShort)
	}
	if len(p.stalemates) > 0 && p.stalemates[p.position(head)] {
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
