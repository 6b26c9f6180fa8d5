package layer

import (
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// clash shows two operations, and what a file that uses both could write to settle them.
func clash(message string, first, second *operation, remedies ...string) grammar.Diagnostic {
	if first.by.index > second.by.index {
		first, second = second, first
	}
	d := grammar.Errorf(opening(second.span), "clash", "%s", message).
		WithNote(opening(first.span), "the other edit is here").
		WithHint("To settle it, make a file that uses both, and write there `%s`.", tame(strings.Join(remedies, "` or `")))
	if first.by.builtIn && !second.by.builtIn {
		d.Hint += " `hulldown upgrade` settles it in your file's favour."
	}
	return d
}

func disagreement(what string, first, second *operation) string {
	if first.verb == second.verb {
		return fmt.Sprintf("%s and %s both %s %s, in different ways", place(first.span), place(second.span), first.verb, what)
	}
	return fmt.Sprintf("%s %ss %s, but %s %ss it", place(first.span), first.verb, what, place(second.span), second.verb)
}

func blockClash(r *record, first, second *operation) fault {
	return func() grammar.Diagnostic {
		remedy := "replace " + r.key + " { ... }"
		if kept := find(r.definitions.heads(everyone), defines); kept != nil && kept.body.syntax.Constant != nil {
			remedy = "replace " + r.key + " = " + grammar.Canonical(kept.body.syntax.Constant.Span)
		}
		d := clash(disagreement(blockNamed(r.key), first, second), first, second, remedy, "remove "+r.key)
		if first.verb == grammar.Add && second.verb == grammar.Add {
			return d.WithHint("Rename one of them. %s", d.Hint)
		}
		if first.change != nil && first.change.OldBlock != nil {
			return d.WithNote(opening(first.change.OldBlock.Span), "the original is here")
		}
		return d
	}
}

func amending(key, edit string) string { return fmt.Sprintf("amend %s { %s }", key, edit) }

func lineClash(key string, b *body, l *line, first, second *edit) fault {
	return func() grammar.Diagnostic {
		d := clash(disagreement(lineNamed(key, l.name), &first.operation, &second.operation), &first.operation,
			&second.operation,
			amending(key, siding(b, l, first, second)), amending(key, siding(b, l, second, first)))
		if first.verb == grammar.Add && second.verb == grammar.Add && first.text != second.text {
			return d.WithHint("Rename one of them. %s", d.Hint)
		}
		return withOriginal(d, l, first.by, second.by)
	}
}

// siding words what settles a clash in favour of one edit.
func siding(b *body, l *line, e, rival *edit) string {
	switch {
	case e.verb == grammar.Remove:
		return "remove " + l.name
	case e.verb == grammar.Move || e.verb == rival.verb && e.text == rival.text:
		return moving(e.slot)
	case b.rivalPlace(l) != nil:
		return "replace " + OneLine(e.syntax) + ", " + moving(l.slotFor(e.by))
	}
	return "replace " + OneLine(e.syntax)
}

// withOriginal adds the line as it stood when two files parted ways.
func withOriginal(d grammar.Diagnostic, l *line, first, second *file) grammar.Diagnostic {
	shared := &file{}
	for i := range shared.view {
		shared.view[i] = first.view[i] & second.view[i]
	}
	if !l.existsFor(shared) {
		return d
	}
	return d.WithNote(opening(l.textFor(shared).span), "the original is here")
}

// moving words an edit that keeps a line in a slot, by the nearest other line.
func moving(at *slot) string {
	beside := func(other *slot) bool { return other.line != at.line && other.filledFor(everyone) }
	for other := at.next; other.line != nil; other = other.next {
		if beside(other) {
			return fmt.Sprintf("move %s before %s", at.line.name, other.line.name)
		}
	}
	for other := at.prev; other.line != nil; other = other.prev {
		if beside(other) {
			return fmt.Sprintf("move %s after %s", at.line.name, other.line.name)
		}
	}
	return "replace " + OneLine(at.line.textFor(everyone).syntax)
}

func anchorClash(key string, at *slot, upset *edit) fault {
	return func() grammar.Diagnostic {
		placing := at.placing()
		anchor := at.gap.anchor.line
		message := fmt.Sprintf("%s puts `%s` next to %s, but %s %ss that line",
			place(placing.span), at.line.name, lineNamed(key, anchor.name), place(upset.span), upset.verb)
		d := clash(message, &placing.operation, &upset.operation, amending(key, moving(at)),
			amending(key, "remove "+at.line.name))
		return withOriginal(d, anchor, placing.by, upset.by)
	}
}

func orderClash(key string, first, second *slot) fault {
	return func() grammar.Diagnostic {
		a := first.placing()
		b := second.placing()
		message := fmt.Sprintf("%s puts `%s` and %s puts `%s` at the same place in `%s`, and their order matters",
			place(a.span), first.line.name, place(b.span), second.line.name, key)
		move := func(side string) string { return amending(key, "move "+second.line.name+side+first.line.name) }
		d := clash(message, &a.operation, &b.operation, move(" after "), move(" before "))
		if anchor := first.gap.anchor.line; anchor != nil {
			return withOriginal(d, anchor, a.by, b.by)
		}
		return d
	}
}
