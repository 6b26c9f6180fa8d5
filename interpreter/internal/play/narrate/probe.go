package narrate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A probe makes up the dice that have not been given, until the phase of the first is over or a player must answer.
type probe struct {
	ownHigh    bool // it gives the highest face to dice of the first's kind, and else the lowest
	othersHigh bool

	kind   dieKind
	owners []string // of the dice of that kind
	// guessed has the runs that have gone by made-up dice of other kinds. Their later dice must wait for the real ones.
	guessed []*blockRun
	putOff  bool // some die of the first's kind was left out for that
}

func (p *probe) hasGuessed(run *blockRun) bool { return slices.Contains(p.guessed, run) }

// gather finds the rest of the handful by playing on with the lowest dice and the highest.
// A hit that one of those wastes, another is likely to need.
func (h *Handful) gather(replay func() *narrator) error {
	var found [][]string
	for _, p := range []*probe{{}, {ownHigh: true}, {othersHigh: true}, {ownHigh: true, othersHigh: true}} {
		n := replay()
		n.probe = p
		// Whatever else stops it is for the play itself to meet, if its dice fall that way.
		if err := n.game.Play(); errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		found = append(found, p.owners)
		h.MayWaste = h.MayWaste || p.putOff || !slices.Equal(p.owners, found[0])
	}
	h.Owners = slices.MaxFunc(found, func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
	return nil
}

// mostInHandful is more than any two hands can hold.
const mostInHandful = 200

func (n *narrator) probeDie(roll *program.Line, sides int) int {
	p := n.probe
	d := n.nextDieFor(roll)
	if p.owners == nil {
		p.kind = d.dieKind
	}
	if !n.isIn(p.kind.phase) || d.phase.turn != p.kind.phase.turn || len(p.owners) == mostInHandful {
		machine.Halt(errAsked)
	}
	isHigh := p.ownHigh
	switch {
	case d.dieKind != p.kind:
		isHigh = p.othersHigh
		p.guessed = append(p.guessed, n.runOfHit())
	case slices.ContainsFunc(n.blocks, p.hasGuessed):
		p.putOff = true
	default:
		p.owners = append(p.owners, d.owner)
	}
	if isHigh && (!d.isFurther || n.throw.Explodes == 0) {
		return sides
	}
	return 1 + int(program.FlagOf(n.throw.Explodes == 1))
}

// runOfHit gives the outermost run that deals with one hit. Where there is none, it gives the table that is rolling.
func (n *narrator) runOfHit() *blockRun {
	isHit := func(param program.Variable) bool { return param.Type.Kind == program.Hit }
	for _, run := range n.blocks {
		if slices.ContainsFunc(run.block.Params, isHit) {
			return run
		}
	}
	return n.blocks[len(n.blocks)-1]
}
