package simulate

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
)

// A running loop has had some turns in this trial.
type running struct {
	loop  *machine.Loop
	turns int
}

// countTurn notes that a loop is about to have a turn. It cuts the trial short where a play would be:
// at the limit on turns, or once the loop is proved never to end.
// A sampler tests the loop's condition only afterwards, so its turn may not come.
func (p *player) countTurn(loop *machine.Loop) {
	depth := p.depthOf(loop)
	if depth == len(p.loops) {
		p.loops = append(p.loops, running{loop: loop})
	}
	p.keepLoops(depth + 1)
	head := &p.loops[depth]
	isAtLimit := head.turns == machine.MostTurns
	mustStop := isAtLimit || p.judge.Looks(head.turns) && p.judge.IsStuck(*loop, head.turns, p.state())
	if mustStop && (p.rows == nil || !p.rows.LoopIsOver()) {
		machine.Halt(machine.ErrCutShort)
	}
	head.turns++
	if head.turns%16 == 0 {
		p.game.Tick() // so that loops within loops end too
	}
}

// depthOf counts the running loops that are outside a loop.
func (p *player) depthOf(loop *machine.Loop) int {
	if depth := slices.IndexFunc(p.loops, func(r running) bool { return r.loop == loop }); depth >= 0 {
		return depth
	}
	return len(p.loops)
}

func (p *player) keepLoops(outermost int) {
	p.loops = p.loops[:outermost]
	p.game.Machine.OpenLoops = outermost
}
