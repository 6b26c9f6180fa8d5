package simulate

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
)

// countTurn notes that a loop's condition has been tested. It cuts the trial short where a play would be:
// at the limit on turns, or once the loop is proved never to end.
func (p *player) countTurn(head *move, node *script.Fork, over bool) {
	m := p.game.Machine
	if len(p.loops) == 0 || p.loops[len(p.loops)-1] != head {
		p.loops = append(p.loops, head)
		head.turns = 0
		m.OpenLoops++
	}
	if over {
		p.loops = p.loops[:len(p.loops)-1]
		m.OpenLoops--
		return
	}
	if head.turns == machine.MostTurns || p.judge.IsStuck(*node.Loop, head.turns, p.game.State) {
		machine.Halt(machine.ErrCutShort)
	}
	head.turns++
	if head.turns%16 == 0 {
		p.game.Tick() // so that loops within loops end too
	}
}
