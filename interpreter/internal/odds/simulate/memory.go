package simulate

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
)

// A player's memory, in bytes. What it only remembers, it forgets when that outgrows its room.
// No result depends on when.
const (
	usualRoom      = 24 << 20
	roomPerTeam    = 16 << 10
	mostInOneTrial = 200 << 20 // of what cannot be forgotten until the trial ends
)

func (p *player) room() int { return usualRoom + roomPerTeam*len(p.board.Teams) }

// Hold implements [script.Solver].
func (p *player) Hold(bytes int) {
	p.scripted += bytes
	if p.scripted+p.game.Machine.HitLists.Bytes() > mostInOneTrial {
		p.game.Machine.FailLimit("this play has too many separate steps to simulate")
	}
}

// cached counts what can be forgotten between two steps.
func (p *player) cached() int {
	return p.remembered + p.Bytes + p.offered + p.game.Machine.Dice.Bytes()
}

// tidy makes room, between two steps.
func (p *player) tidy() {
	if p.cached() <= p.room() {
		return
	}
	p.forgetResults()
	p.game.Machine.Dice.Empty()
	p.offered = 0
	for _, m := range p.all {
		m.allocator = nil
	}
}

// forgetResults lets go of what can be forgotten even in the middle of a step.
func (p *player) forgetResults() {
	p.Forget()
	p.remembered = 0
	for _, m := range p.all {
		m.shortcuts = explore.Memo[*shortcut]{}
		if m.offers != nil {
			*m.offers = explore.Memo[*allocate.Offer]{}
		}
	}
}

// A meter is a [chance.Meter] that makes room as the work goes on, and stops it only if it has been cancelled.
type meter struct {
	player *player
	spent  int
}

func (m *meter) Spend(nanoseconds int) {
	const checkEvery = 1_000_000
	p := m.player
	p.work += nanoseconds
	m.spent += nanoseconds
	if m.spent <= checkEvery {
		return
	}
	m.spent = 0
	if err := p.ctx.Err(); err != nil {
		machine.Halt(err)
	}
	if p.remembered+p.Bytes > p.room() {
		p.forgetResults()
	}
}

func (*meter) Fit(int) {} // the limit on a shortcut's work keeps it small
