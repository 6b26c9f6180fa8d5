package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

const tacticsKey = "tactics"

// tactics are the values of the key of that name. A side that it leaves out plays its best.
var tactics = program.Type{Kind: program.Word, Enum: &program.Enum{Name: tacticsKey, Values: []string{"best", "usual"}}}

var sideKeys = []string{program.Attacking: attackers, program.Defending: defenders}

func (b *binder) readGoal() {
	if f, given := b.document.fields.get("goal"); given {
		b.setup.Goal, _ = b.name(f.value)
	}
}

func (b *binder) readTactics() {
	b.setup.Thinks = [2]bool{true, true}
	switch f, given := b.document.fields.get(tacticsKey); {
	case !given:
	case f.value.shape == mapping:
		for _, own := range f.value.fields {
			b.readTacticsOf(own)
		}
	default:
		thinks := b.isBest(f)
		b.setup.Thinks = [2]bool{thinks, thinks}
	}
	for i, a := range b.document.assignments {
		if own, isTactics := b.asTactics(a); isTactics {
			b.readTacticsOf(own)
			b.substituted[i] = true
			b.applied[a.Span.Source] = true
		}
	}
}

// asTactics reads tactics.SIDE=VALUE, or SIDE.tactics=VALUE, as a key of the scenario's `tactics`.
// A team or an attribute that is called `tactics` keeps its assignments.
func (b *binder) asTactics(a assignment) (own field, ok bool) {
	owner := program.Fold(a.owner.Text)
	if a.key == tacticsKey && slices.Contains(sideKeys, owner) {
		own = field{Name: a.owner, key: owner, value: a.value}
		return own, !b.declares(a.key, program.Team, program.Weapon, program.Platoon)
	}
	return a.field, owner == tacticsKey && (slices.Contains(sideKeys, a.key) || b.choose(owner) == nil)
}

func (b *binder) readTacticsOf(own field) {
	b.onlyKeys(fields{own}, sideKeys, "`tactics`")
	if side := slices.Index(sideKeys, own.key); side >= 0 {
		b.setup.Thinks[side] = b.isBest(own)
	}
}

func (b *binder) isBest(f field) bool {
	b.setup.TacticsSpan = f.Span
	return b.word(f.value, tactics) == 0
}
