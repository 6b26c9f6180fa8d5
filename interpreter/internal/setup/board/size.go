package board

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Limits on a board. Each team, weapon and platoon has all the attributes of its kind, given or not.
const (
	mostAttributes = 2_000_000
	mostStates     = 100_000
)

// CheckSize refuses a scenario whose board would be too large. It points at the first entry that does not fit.
func CheckSize(rules *program.Program, setup *scenario.Setup) error {
	b := &Board{Setup: setup}
	attributes := 0
	states := 0
	for _, kind := range []program.Kind{program.Facts, program.Team, program.Weapon, program.Platoon} {
		statesEach := 0
		for _, attribute := range rules.AttributesOf[kind] {
			statesEach += int(program.FlagOf(attribute.State))
		}
		for owner := range b.Count(kind) {
			states += statesEach
			if states > mostStates {
				return b.tooLarge(kind, owner, "states and locals", statesEach, mostStates)
			}
			attributes += len(rules.AttributesOf[kind])
			if attributes > mostAttributes {
				return b.tooLarge(kind, owner, "attributes", len(rules.AttributesOf[kind]), mostAttributes)
			}
		}
	}
	return nil
}

func (b *Board) tooLarge(kind program.Kind, owner program.Value, what string, each, most int) error {
	at := b.Record(kind, owner).Span
	if at.Source == nil {
		at = b.Span
	}
	const format = "a scenario may have at most %d %s in all, and these rules give %d to each of its %d %ss"
	fault := grammar.Errorf(at, "limit", format, most, what, each, b.Count(kind), kind)
	return grammar.Diagnostics{fault.WithHint("Use fewer %ss, or rules that declare less for each.", kind)}
}
