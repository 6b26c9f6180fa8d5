package scenario

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// notationOf finds the notation that a key may be typed in: the one of that name, or one that starts with that
// attribute.
func (b *binder) notationOf(kind program.Kind, typed string) *program.Notation {
	key := program.Fold(typed)
	for _, fits := range []func(*program.Notation) bool{
		func(n *program.Notation) bool { return program.Fold(n.Name) == key },
		func(n *program.Notation) bool { return len(n.Parts) > 1 && program.Fold(n.Parts[0].Name) == key },
	} {
		if i := slices.IndexFunc(b.notations[kind], fits); i >= 0 {
			return b.notations[kind][i]
		}
	}
	return nil
}

// reads reports whether a node is a value of a type, and reports no error if it is not.
func (b *binder) reads(n *node, t program.Type) bool {
	trial := reader{program: b.program}
	trial.value(n, t)
	return trial.failures == 0
}

// spellOut turns a field that is typed as a card prints it into one for each attribute.
// A value that suits an attribute of the key's own name is left as it is.
func (b *binder) spellOut(kind program.Kind, f field) fields {
	notation := b.notationOf(kind, f.Text)
	own := b.attribute(kind, f.Text)
	if notation == nil || own != nil && (f.value.shape != scalar || b.reads(f.value, own.Type)) {
		return fields{f}
	}
	form := strings.Join(namesOf(notation.Parts, func(part *program.Attribute) string { return part.Name }), "/")
	texts := []string{f.value.text}
	if len(notation.Parts) > 1 {
		texts = strings.Split(f.value.text, "/")
	}
	switch {
	case own != nil && len(texts) == 1 && (len(notation.Parts) > 1 || !b.reads(f.value, notation.Parts[0].Type)):
		b.explainEitherWay(f, own, notation)
		return nil
	case !b.is(f.value, scalar, form):
		return nil
	case len(texts) != len(notation.Parts):
		b.fail(wrongParts, f.value.span, f.value.text, form)
		return nil
	}
	parts := make(fields, len(texts))
	for i, part := range notation.Parts {
		value := &node{shape: scalar, span: f.value.span, text: strings.TrimSpace(texts[i])}
		parts[i] = field{Name: grammar.Name{Text: part.Name, Span: f.Span}, key: program.Fold(part.Name), value: value}
	}
	return parts
}

// explainEitherWay reports a value that suits neither an attribute nor the notation that shares its name.
func (b *binder) explainEitherWay(f field, own *program.Attribute, notation *program.Notation) {
	if len(notation.Parts) > 1 || own.Type.Kind != program.Word {
		b.value(f.value, own.Type)
		return
	}
	b.add(unknownValue.at(f.value.span, f.value.text, own.Type.Enum.Name).
		WithHint("Write one of %s, or else just %s.", strings.Join(own.Type.Enum.Values, ", "),
			notation.Parts[0].Type.Describe()))
}

// spellOutAll does so for the fields of one mapping, in which no attribute may then be given twice.
func (b *binder) spellOutAll(kind program.Kind, given fields) fields {
	if len(b.notations[kind]) == 0 {
		return given
	}
	var all fields
	givenAt := map[string]grammar.Span{}
	for _, f := range given {
		for _, part := range b.spellOut(kind, f) {
			// An assignment has a source of its own, and may override what the file gave.
			if first, repeated := givenAt[part.key]; repeated && first.Source == part.Span.Source {
				b.add(repeatedRating.at(part.Span, part.Text).WithNote(first, "it is first given here"))
			}
			all = append(all, part)
			givenAt[part.key] = part.Span
		}
	}
	return all
}
