package layer

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A role says which other lines of its block a line can swap with, and leave the meaning as it was.
type role uint8

const (
	free    role = iota // any line
	ranked              // any but another ranked line: the earlier one wins, or runs first
	rolled              // any but a choice, whose player sees the rolls above it
	chosen              // any but a roll or another choice
	shift               // `plus` and `minus`, which are applied after the ranked lines
	floor               // `at least`, likewise
	ceiling             // `at most`, likewise
)

func (b *body) roleOf(l *line) role {
	form := l.textFor(everyone).syntax.Form
	if b.syntax.Kind == grammar.Goals && b.leaders()[l] {
		return ranked // the first goal is the default
	}
	if b.syntax.Kind == grammar.Army || b.syntax.Kind == grammar.Notation {
		return free
	}
	switch form {
	case grammar.Roll:
		return rolled
	case grammar.Choose:
		return chosen
	case grammar.Only, grammar.Attribute, grammar.Within, grammar.NoCloser, grammar.ClearOf:
		return free
	case grammar.Plus, grammar.Minus:
		return shift
	case grammar.AtLeast:
		return floor
	case grammar.AtMost:
		return ceiling
	case grammar.Weapon, grammar.Teams, grammar.TakeOff:
		return ranked
	case grammar.Bare, grammar.Plain, grammar.Notated, grammar.Steps, grammar.Count, grammar.Any, grammar.All,
		grammar.First, grammar.Sum, grammar.Lowest, grammar.Highest, grammar.Prefer, grammar.Spread:
		if slices.Contains([]grammar.Kind{grammar.Value, grammar.Table, grammar.Order, grammar.Sequence},
			b.syntax.Kind.Like()) {
			return ranked
		}
		return free
	}
	panic("layer: unknown form " + string(form))
}

func orderMatters(a, b role) bool {
	return a == ranked && b == ranked || min(a, b) >= rolled && max(a, b) == chosen || min(a, b) >= shift && a != b
}

// leaders gives the lines that edits have put above all those that stand where the block declared them.
// It is asked only once every file has been layered.
func (b *body) leaders() map[*line]bool {
	if b.leading == nil {
		b.leading = map[*line]bool{}
		for at := range b.slots.all() {
			if !at.filledFor(everyone) {
				continue
			}
			if at.line.places.heads(everyone)[0].by == origin {
				break
			}
			b.leading[at.line] = true
		}
	}
	return b.leading
}

// placeMatters reports whether the block could mean something else with a line in another place.
// It is asked only once every file has been layered.
func (b *body) placeMatters(l *line) bool {
	if b.roles == nil {
		b.roles = map[role]bool{}
		for at := range b.slots.all() {
			if at.filledFor(everyone) {
				b.roles[b.roleOf(at.line)] = true
			}
		}
	}
	for other := range b.roles {
		if orderMatters(b.roleOf(l), other) {
			return true
		}
	}
	return false
}

// findOrderClashes reports lines that unrelated files put in one place, where their order matters.
func (s *stack) findOrderClashes(key string, b *body, placed []*slot) {
	// Of one file's earlier lines in a role, the nearest is the likeliest to share a place with a later line.
	var nearest []*slot
	for _, at := range placed {
		role := b.roleOf(at.line)
		own := slices.IndexFunc(nearest, func(other *slot) bool {
			return slices.Equal(other.authors, at.authors) && b.roleOf(other.line) == role
		})
		for _, other := range slices.Backward(nearest[own+1:]) {
			if orderMatters(role, b.roleOf(other.line)) && inOnePlace(other, at) {
				s.clash(staying(key, other), staying(key, at), orderClash(key, other, at))
				break
			}
		}
		if own >= 0 {
			nearest = slices.Delete(nearest, own, own+1)
		}
		nearest = append(nearest, at)
	}
}

// inOnePlace reports whether nothing decides the order of two slots: neither's file
// knew of the other, and no line that both knew of stands between them.
func inOnePlace(first, second *slot) bool {
	if slices.ContainsFunc(first.authors, second.knownTo) || slices.ContainsFunc(second.authors, first.knownTo) {
		return false
	}
	for at := first.next; at != second; at = at.next {
		if slices.ContainsFunc(first.authors, at.knownTo) && slices.ContainsFunc(second.authors, at.knownTo) &&
			(slices.ContainsFunc(first.authors, at.filledFor) || slices.ContainsFunc(second.authors, at.filledFor)) {
			return false
		}
	}
	return true
}
