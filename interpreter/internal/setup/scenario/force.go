package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// force reads the name of an entry or a platoon. Names for the same teams give the same value.
// It is not named if the scenario says `none`, which lets a --set or a --vary take a target away.
func (b *binder) force(n *node) (force program.Value, isNamed bool) {
	if !b.is(n, scalar, program.Type{Kind: program.Force}.Describe()) {
		return 0, false
	}
	key := program.Fold(n.text)
	teams := b.choose(n.text)
	switch {
	case len(teams) == 1 && b.members[teams[0]].entry.teams > 1: // like teams cannot be told apart
		b.fail(partOfEntry, n.span, n.text)
	case len(teams) > 0 || b.leftOut(key):
	case key == "none":
		return 0, false
	default:
		b.suggest(unknownForce.at(n.span, n.text), key, b.forceNames())
	}
	forces := &b.setup.Forces
	known := slices.IndexFunc(*forces, func(other Force) bool { return slices.Equal(other.Teams, teams) })
	if known < 0 {
		known = len(*forces)
		*forces = append(*forces, Force{n.text, teams})
	}
	return program.Value(known), true
}

func (b *binder) forceNames() (names []string) {
	for _, m := range b.members {
		names = append(names, m.entry.name.Text, b.platoonOf(m.entry).Text)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
