package layer

import (
	"github.com/hulldown/hulldown/grammar"
)

// explainMissingBlock says why a file cannot see the block that it names. It looks at every file,
// so it is called only when all of them have been layered.
func (s *stack) explainMissingBlock(f *file, verb grammar.Verb, written *grammar.Block) grammar.Diagnostic {
	key := written.Key()
	at := written.Name.Span
	if r := s.byKey[key]; r != nil {
		removal := find(r.definitions, func(d *definition) bool { return d.body == nil && precedes(&d.operation, f, at) })
		if removal != nil {
			return removedName(at, blockNamed(key), removal.span)
		}
		first := r.definitions[0]
		missing := declaredOutOfSight(f, at, blockNamed(key), &first.operation)
		if last := r.definitions.heads(everyone)[0]; last.body == nil {
			return alsoRemoved(missing, last.span)
		}
		return missing
	}
	attributes := grammar.Block{Kind: grammar.Attributes, Name: written.Name}
	for _, other := range []string{attributes.Key(), written.Name.Text} {
		if s.byKey[other] != nil {
			return unknownBlockMeaning(verb, at, key, other)
		}
	}
	var keys []string
	for _, r := range s.records {
		if find(r.definitions.heads(f), defines) != nil {
			keys = append(keys, r.key)
		}
	}
	if len(f.uses) == 0 && len(keys) == 0 {
		return unknownBlockWithoutUse(at, key)
	}
	return unknownBlock(at, key, keys)
}

// explainMissingLine does the same for a line of a body.
func explainMissingLine(f *file, owner *record, b *body, name grammar.Name) grammar.Diagnostic {
	what := lineNamed(owner.key, name.Text)
	l := b.lines[name.Text]
	if l != nil {
		if removal := find(l.removals, func(e *edit) bool { return precedes(&e.operation, f, name.Span) }); removal != nil {
			return removedName(name.Span, what, removal.span)
		}
		return declaredOutOfSight(f, name.Span, what, &l.texts[0].operation)
	}
	for i, d := range owner.definitions {
		if d.body == nil || d.body.lines[name.Text] == nil {
			continue
		}
		if !f.sees(d.by) {
			return declaredOutOfSight(f, name.Span, what, &d.operation)
		}
		if next := find(owner.definitions[i+1:], func(later *definition) bool {
			return f.sees(later.by) && (later.body == nil || later.body.lines[name.Text] == nil)
		}); next != nil {
			return removedName(name.Span, what, next.span)
		}
	}
	var names []string
	for at := range b.slots.all() {
		if at.filledFor(f) {
			names = append(names, at.line.name)
		}
	}
	return unknownLine(owner.key, name, names)
}

// precedes reports whether an operation had been done when a file came to a place.
func precedes(d *operation, f *file, at grammar.Span) bool {
	return f.sees(d.by) && (d.by != f || d.span.Start < at.Start)
}

// explainUnknownBlock says why the flat ruleset has no block with a key.
func (r *Ruleset) explainUnknownBlock(key string) grammar.Diagnostic {
	var nowhere grammar.Span
	if removal := find(r.removedBlocks(), func(c *Change) bool { return c.Block == key }); removal != nil {
		return removedName(nowhere, blockNamed(key), removal.Span)
	}
	var keys []string
	for _, block := range r.Blocks {
		if block.Syntax.Name.Text == key {
			return unknownBlock(nowhere, key, nil).WithHint("Did you mean `%s`?", block.Syntax.Key())
		}
		keys = append(keys, block.Syntax.Key())
	}
	return unknownBlock(nowhere, key, keys)
}
