package review

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A barrier is a site on the way to a read: the read itself, or a call that leads to it.
type barrier struct {
	usage.Site
	read *program.Expr
}

// barrierBefore explains why a setting was never read. It goes up from each read, through the blocks that never ran,
// to the nearest line of one that did. It prefers a line that has a condition to show.
func (f *Fight) barrierBefore(s *setting, seen *usage.Footprint) (nearest *barrier) {
	var pending []*barrier
	for _, at := range f.used.Within(f.index.Reads(s.attribute)) {
		if f.used.ReadOn(at)&s.on != 0 {
			pending = append(pending, &barrier{at, at.Expr()})
		}
	}
	climbed := map[*program.Block]bool{}
	for len(pending) > 0 {
		b := pending[0]
		pending = pending[1:]
		block := b.Block()
		ran := block == f.Play || slices.ContainsFunc(block.Lines, seen.Acted)
		switch {
		case ran && len(b.guards()) > 0:
			return b
		case ran && nearest == nil:
			nearest = b
		case !ran && !climbed[block]:
			climbed[block] = true
			for _, call := range f.used.Within(f.index.Calls(block)) {
				pending = append(pending, &barrier{call, b.read})
			}
		}
	}
	return nearest
}

// ratingsAbove finds the ratings of a setting's owner that the rules take in its place: those that a line asks
// for before the line that would read it, and those whose defaults would have read it.
func (f *Fight) ratingsAbove(s *setting, seen *usage.Footprint) []usage.Rating {
	var above []usage.Rating
	add := func(other *program.Attribute) {
		r := usage.Rating{Attribute: other, Owner: s.ratings[0].Owner}
		if other == s.attribute || other.Owner != s.attribute.Owner || slices.Contains(above, r) {
			return
		}
		if r.Given(f.Board).Set && seen.Read(r) {
			above = append(above, r)
		}
	}
	for _, line := range f.used.Lines {
		if !line.Effects.Reads.Has(s.attribute.ID) {
			continue
		}
		for _, rival := range usage.Rivals(line) {
			if seen.Acted(rival) && rival.When != nil && rival.When.Op == program.Given {
				add(rival.When.Attribute)
			}
		}
	}
	for _, other := range f.derivedFrom(s.attribute) {
		add(other)
	}
	return above
}

// derivedFrom lists the attributes whose defaults may read one.
func (f *Fight) derivedFrom(attribute *program.Attribute) []*program.Attribute {
	readsIt := func(e *program.Expr) bool {
		return e.Attribute == attribute || e.Op == program.Call && e.Block.Effects.Reads.Has(attribute.ID)
	}
	return slices.DeleteFunc(slices.Clone(f.Program.Attributes), func(other *program.Attribute) bool {
		return !other.Default.Mentions(readsIt)
	})
}

// guards words what must hold, within the line, before it comes to the site.
// It leaves out what asks about the setting itself.
func (b *barrier) guards() []string {
	conditions := []*program.Expr{b.Line.When}
	for _, node := range b.Path {
		if e, ok := node.(*program.Expr); ok && e.Op == program.And {
			conditions = append(conditions, e.Args[0])
		}
	}
	isOfSetting := func(e *program.Expr) bool { return e.Attribute == b.read.Attribute }
	var guards []string
	for _, condition := range conditions {
		if condition != nil && !slices.Contains(b.Path, program.Node(condition)) && !condition.Mentions(isOfSetting) {
			guards = append(guards, "`"+grammar.Canonical(condition.Span)+"`")
		}
	}
	return guards
}
