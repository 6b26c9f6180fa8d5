package layer

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

func (s *stack) clash(one, other Side, why fault) {
	s.clashes = append(s.clashes, Clash{one, other})
	s.faults.add(why)
}

// restated is the side of a statement, which wins by being made again.
func restated(o *operation) Side { return Side{o.span, o.span.Text} }

// staying is the side of an edit that put a line in a slot, which wins if the line is told to stay there.
func staying(key string, at *slot) Side {
	return Side{at.placing().span, func() string { return amending(key, moving(at)) }}
}

// findClashes reports where unrelated files disagree about a block, and no file has settled it.
func (s *stack) findClashes(r *record) {
	heads := r.definitions.heads(everyone)
	inForce := heads[0]
	if rival := find(heads, func(d *definition) bool { return !sameBody(d.body, inForce.body) }); rival != nil {
		s.clash(restated(&inForce.operation), restated(&rival.operation), blockClash(r, &inForce.operation, &rival.operation))
		return
	}
	for _, a := range r.amendments {
		if a.body != inForce.body && !r.overruled(a) && !inForce.body.redoes(a) {
			s.clash(restated(&inForce.operation), restated(&a.operation), blockClash(r, &inForce.operation, &a.operation))
			return
		}
	}
	if b := inForce.body; b != nil && len(r.amendments) > 0 && !b.misplaced {
		s.findLineClashes(r.key, b)
	}
}

// overruled reports whether a file that saw an amendment went on to replace or remove the block.
func (r *record) overruled(a *amendment) bool {
	return slices.ContainsFunc(r.definitions, func(d *definition) bool {
		return precedes(&a.operation, d.by, d.span)
	})
}

// redoes reports whether, for every line that an amendment of another body edited,
// a file that saw the amendment has edited this body's line of that name.
func (b *body) redoes(a *amendment) bool {
	return b != nil && !slices.ContainsFunc(a.edits, func(written *grammar.Edit) bool {
		l := b.lines[written.Line.Name.Text]
		return l == nil || !l.latest.knows(a.by)
	})
}

func (s *stack) findLineClashes(key string, b *body) {
	var placed []*slot // those that an edit filled without dispute
	for at := range b.slots.all() {
		l := at.line
		if !at.filledFor(everyone) {
			continue
		}
		if first, second := b.rivalEdits(l); first != nil {
			side := func(e, rival *edit) Side {
				return Side{e.span, func() string { return amending(key, siding(b, l, e, rival)) }}
			}
			s.clash(side(first, second), side(second, first), lineClash(key, b, l, first, second))
		} else if upset := upsetAnchor(at); upset != nil {
			s.clash(staying(key, at), Side{upset.span, staying(key, at).Remedy}, anchorClash(key, at, upset))
		} else if at.gap != nil && b.roleOf(l) != free {
			placed = append(placed, at)
		}
	}
	s.findOrderClashes(key, b, placed)
}

// rivalEdits returns two edits that disagree about a line, or nils.
func (b *body) rivalEdits(l *line) (first, second *edit) {
	latest := l.latest.heads(everyone)
	texts := l.texts.heads(everyone)
	places := l.places.heads(everyone)
	if removal := find(latest, func(e *edit) bool { return !keeps(e) }); removal != nil {
		return removal, find(latest, keeps)
	}
	if rival := find(texts, func(e *edit) bool { return e.text != texts[0].text }); rival != nil {
		return texts[0], rival
	}
	if rival := b.rivalPlace(l); rival != nil {
		return places[0], rival
	}
	// What is left is one file that replaces the line while another moves it.
	text := texts[0]
	place := places[0]
	textSeen := slices.ContainsFunc(texts, func(e *edit) bool { return l.places.knows(e.by) })
	placeSeen := slices.ContainsFunc(places, func(e *edit) bool { return l.texts.knows(e.by) })
	if !textSeen && !placeSeen {
		return text, place
	}
	return nil, nil
}

// rivalPlace returns an edit that wants a line somewhere other than where it is, or nil.
func (b *body) rivalPlace(l *line) *edit {
	places := l.places.heads(everyone)
	return find(places, func(e *edit) bool {
		return e.slot != places[0].slot && (e.verb == grammar.Move && e.slot.gap != places[0].slot.gap || b.placeMatters(l))
	})
}

// upsetAnchor returns the edit of an unrelated file that removed or moved the line beside which a slot was put, or nil.
func upsetAnchor(at *slot) *edit {
	if at.gap == nil || at.gap.anchor.line == nil || at.gap.anchor.filledFor(everyone) {
		return nil
	}
	anchor := at.gap.anchor.line
	by := at.placing().by
	return find(slices.Concat(anchor.removals, anchor.places), func(e *edit) bool {
		if e.verb == grammar.Add || e.slot == at.gap.anchor || at.knownTo(e.by) {
			return false
		}
		agreed := func(f *file) bool {
			return f.sees(e.by) || e.slot == nil && !anchor.existsFor(f) || e.slot != nil && e.slot.knownTo(f)
		}
		return !slices.ContainsFunc(at.authors, agreed) && !at.line.latest.knows(by, e.by) && !anchor.latest.knows(by, e.by)
	})
}
