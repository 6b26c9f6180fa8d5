package scenario

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/notation"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// spellOut turns a field that is typed as a card prints it into one for each attribute.
func (b *binder) spellOut(kind program.Kind, f field) fields {
	key := b.notations.Key(kind, f.Text)
	if key == nil || f.value.shape != scalar && b.knows(kind, f.Text) {
		return fields{f}
	}
	if !b.is(f.value, scalar, key.Form()) {
		return nil
	}
	read := func(text string, t program.Type) (program.Value, bool) {
		value, fault := ParseValue(b.program, t, text, f.value.span)
		return value, fault == nil
	}
	parts, fault := key.SpellOut(notation.Typed{Text: f.value.text, Span: f.value.span, Read: read})
	if fault != nil {
		b.add(*fault)
	}
	spelt := make(fields, len(parts))
	for i, part := range parts {
		name := part.Attribute.Name
		value := &node{shape: scalar, span: f.value.span, text: part.Text}
		if part.IsWord {
			value = nodeOf(part.Attribute.Type, part.Attribute.Type.Format(part.Value), f.value.span)
		}
		spelt[i] = field{
			Name: grammar.Name{Text: name, Span: f.Span}, key: program.Fold(name), value: value,
			typedAs: key.Name, under: part.Under,
		}
	}
	return spelt
}

// retract takes away what a field's key implied when it was last typed, on a card or in the scenario.
func (r *Record) retract(f field) {
	for i, given := range r.Given {
		if given.Under != "" && given.Under == f.typedAs && given.Span != f.Span {
			r.Given[i] = Given{}
		}
	}
}

// spellOutAll spells out the fields of one mapping, in which no attribute may then be given twice.
func (b *binder) spellOutAll(kind program.Kind, given fields) fields {
	var all fields
	givenAt := map[string]grammar.Span{}
	for _, f := range given {
		for _, part := range b.spellOut(kind, f) {
			// An assignment has a source of its own, and may override what the file gave.
			if first, repeated := givenAt[part.key]; repeated && first.Source == part.Span.Source {
				b.add(notation.Repeated(part.Text, part.Span, first))
			}
			all = append(all, part)
			givenAt[part.key] = part.Span
		}
	}
	return all
}
