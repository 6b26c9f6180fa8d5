package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// tactics are the values of the key of that name. A side that it leaves out plays its best.
var tactics = program.Type{Kind: program.Word, Enum: &program.Enum{Name: "tactics", Values: []string{"usual", "best"}}}

func (b *binder) readTactics() {
	if f, given := b.document.fields.get("goal"); given {
		b.setup.Goal, _ = b.name(f.value)
	}
	thinks := &b.setup.Thinks
	*thinks = [2]bool{true, true}
	f, given := b.document.fields.get("tactics")
	if !given {
		return
	}
	sides := []string{attackers, defenders}
	if f.value.shape == mapping {
		b.onlyKeys(f.value.fields, sides, "`tactics`")
	}
	for side, key := range sides {
		if own, given := f.value.fields.get(key); given {
			thinks[side] = b.word(own.value, tactics) != 0
		} else if f.value.shape != mapping {
			thinks[side] = b.word(f.value, tactics) != 0
		}
	}
}

// force reads the name of an entry or a platoon. Names for the same teams give the same value.
func (b *binder) force(n *node) program.Value {
	name, ok := b.name(n)
	if !ok {
		return 0
	}
	teams := b.choose(name.Text)
	if len(teams) == 0 && !b.leftOut(program.Fold(name.Text)) {
		var names []string
		for _, m := range b.members {
			names = append(names, m.entry.name.Text, b.platoonOf(m.entry).Text)
		}
		b.suggest(unknownForce.at(name.Span, name.Text), program.Fold(name.Text), slices.Compact(slices.Sorted(slices.Values(names))))
	}
	// Like teams cannot be told apart.
	if len(teams) == 1 && b.members[teams[0]].entry.teams > 1 {
		b.fail(partOfEntry, name.Span, name.Text)
	}
	forces := &b.setup.Forces
	known := slices.IndexFunc(*forces, func(other Force) bool { return slices.Equal(other.Teams, teams) })
	if known < 0 {
		known = len(*forces)
		*forces = append(*forces, Force{name.Text, teams})
	}
	return program.Value(known)
}
