package simulate

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/chain"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
)

// A pilot ends at whichever of these comes first. No simulation that is held to an effort stops at fewer trials.
const (
	pilotTrials = 20
	pilotLegs   = 4000
)

// pilot has a fresh player run through the first trials without counting them, and halts with [chain.ErrNoRows] if its
// rows do not pay. The two ways to play draw different dice, so this must not rest on how the trials are shared out.
func (p *player) pilot(seed uint64, trials int) {
	for trial := 0; trial < min(trials, pilotTrials) && p.rows.Legs().All < pilotLegs; trial++ {
		p.playTrial(seed, trial)
	}
	// To run a leg afresh costs about as much as to take this many teams through it by their shortcuts.
	const teamsPerLeg = 20
	legs := p.rows.Legs()
	if legs.BothSides*teamsPerLeg > legs.All*len(p.board.Teams) {
		machine.Halt(chain.ErrNoRows)
	}
}
