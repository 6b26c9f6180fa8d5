package layer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A body is one declaration or replacement of a block, with every edit that was made to its lines.
type body struct {
	syntax     *grammar.Block
	doc        string
	definers   []*file
	normalForm string // see signature

	lines     map[string]*line
	slots     *slots
	roles     map[role]bool  // see placeMatters
	leading   map[*line]bool // see leaders
	misplaced bool           // a line is not where its file wanted it, so clashes of order mean nothing
}

// A line is all that has been said about one name in a body.
type line struct {
	name     string
	latest   history[*edit] // every verb
	texts    history[*edit] // add and replace
	places   history[*edit] // add and move
	removals history[*edit]
	made     map[effect]*edit // the last edit with each effect
}

// An edit is one thing that a file did to a line. A block's own lines are additions by [origin].
type edit struct {
	operation
	syntax *grammar.Line
	doc    string
	text   string // in normal form, for add and replace
	slot   *slot  // for add and move
}

// An effect is the same for identical edits.
type effect struct {
	verb grammar.Verb
	text string
	gap  *gap
}

func keeps(e *edit) bool { return e.verb != grammar.Remove }

// existsFor reports whether a file sees the line. One that some file removed is
// still there to be settled if an unrelated file kept it.
func (l *line) existsFor(f *file) bool {
	return l != nil && slices.ContainsFunc(l.latest.heads(f), keeps)
}

func (l *line) textFor(f *file) *edit { return l.texts.heads(f)[0] }
func (l *line) slotFor(f *file) *slot { return l.places.heads(f)[0].slot }

func (l *line) record(e *edit) {
	l.latest.record(e)
	if e.verb == grammar.Add || e.verb == grammar.Replace {
		l.texts.record(e)
	}
	if e.slot != nil {
		l.places.record(e)
	}
	if e.verb == grammar.Remove {
		l.removals.record(e)
	}
}

func (s *stack) newBody(block *grammar.Block, doc string) *body {
	b := &body{syntax: block, doc: doc, lines: make(map[string]*line, len(block.Lines)), slots: newSlots()}
	for _, written := range block.Lines {
		if first := b.lines[written.Name.Text]; first != nil {
			s.faults.add(repeatedIn(block, written, first.texts[0].syntax))
			continue
		}
		l := &line{name: written.Name.Text}
		b.lines[l.name] = l
		l.record(&edit{
			operation: operation{by: origin, verb: grammar.Add, span: written.Span},
			syntax:    written, doc: written.Doc, slot: b.slots.declare(l),
		})
	}
	return b
}

func repeatedIn(block *grammar.Block, written, existing *grammar.Line) fault {
	d := repeatedLine(block.Key(), written, existing)()
	if block.Kind == grammar.Army && written.Form == grammar.Bare {
		d = d.WithHint("To take two, write `%s: 2 %[1]s`.", written.Name.Text)
	}
	return ready(d)
}

// edit applies one edit of an `amend`, whose comment is doc.
func (s *stack) edit(f *file, owner *record, b *body, written *grammar.Edit, doc string) {
	name := written.Line.Name.Text
	switch {
	case written.Verb == grammar.Add, b.lines[name].existsFor(f):
	case written.Verb == grammar.Replace && (s.inherits(f, b, name) || s.givesOtherwise(f, b, name)):
		written = &grammar.Edit{Verb: grammar.Add, Line: written.Line, Span: written.Span}
	case s.inherits(f, b, name):
		s.refuse(f, inheritedLine(owner.key, written, b.syntax.Base.Text))
		return
	}
	if why := b.objection(f, owner, written); why != nil {
		s.refuse(f, why)
		if written.Verb != grammar.Add || b.lines[name].existsFor(f) {
			return
		}
		// Only the anchor is wrong. The line goes at the end, since later edits may name it.
		written = &grammar.Edit{Verb: grammar.Add, Line: written.Line, Span: written.Span}
		b.misplaced = true
	}
	if b.lines[name] == nil {
		b.lines[name] = &line{name: name}
	}
	l := b.lines[name]
	e := &edit{
		operation: operation{by: f, verb: written.Verb, span: written.Span}, syntax: written.Line,
		doc: cmp.Or(written.Line.Doc, doc),
	}
	e.change = &Change{Verb: e.verb, Block: owner.key, Line: name, Span: e.span}
	if e.verb == grammar.Replace || e.verb == grammar.Remove {
		e.change.OldLine = l.textFor(f).syntax
	}
	if e.verb == grammar.Add || e.verb == grammar.Replace {
		e.text = grammar.Canonical(written.Line.Body)
	}
	var where *gap
	if e.verb == grammar.Add || e.verb == grammar.Move {
		where = b.gapFor(f, written)
		e.slot = b.slots.place(f, l, where)
	}
	if duplicate := l.duplicateOf(e, effect{e.verb, e.text, where}); duplicate != nil {
		e.change = duplicate.change
	} else {
		s.changes = append(s.changes, e.change)
	}
	l.record(e)
}

// inherits reports whether a file sees a line in one of the blocks that a body is `like`.
func (s *stack) inherits(f *file, b *body, name string) bool {
	for range maxUseDepth { // a circle is for the compiler to report
		if s.byKey[b.syntax.BaseKey()] == nil {
			return false
		}
		b = s.byKey[b.syntax.BaseKey()].bodyFor(f)
		if b == nil || b.lines[name].existsFor(f) {
			return b != nil
		}
	}
	return false
}

// duplicateOf returns the identical edit of an unrelated file. If there is none, it remembers this edit.
func (l *line) duplicateOf(e *edit, what effect) *edit {
	if other := l.made[what]; other != nil && !e.by.sees(other.by) {
		return other
	}
	if l.made == nil {
		l.made = map[effect]*edit{}
	}
	l.made[what] = e
	return nil
}

// objection returns the reason why a file cannot make an edit, or nil.
func (b *body) objection(f *file, owner *record, written *grammar.Edit) fault {
	name := written.Line.Name
	anchor := written.Anchor
	l := b.lines[name.Text]
	switch exists := l.existsFor(f); {
	case written.Verb == grammar.Add && exists:
		taken := l.textFor(f)
		return duplicateLine(owner.key, written.Line, taken.syntax, taken.by.builtIn ||
			taken.by == origin && b.definers[0].builtIn)
	case written.Verb != grammar.Add && !exists:
		return func() grammar.Diagnostic { return explainMissingLine(f, owner, b, name) }
	case anchor != nil && anchor.Text == name.Text:
		return selfAnchor(*anchor)
	case anchor != nil && !b.lines[anchor.Text].existsFor(f):
		return func() grammar.Diagnostic { return explainMissingLine(f, owner, b, *anchor) }
	}
	return nil
}

func (b *body) gapFor(f *file, written *grammar.Edit) *gap {
	if written.Anchor == nil {
		return b.slots.beside(b.slots.end, false)
	}
	return b.slots.beside(b.lines[written.Anchor.Text].slotFor(f), written.After)
}

func (b *body) flatLines() []*Line {
	var lines []*Line
	for at := range b.slots.all() {
		if !at.filledFor(everyone) {
			continue
		}
		text := at.line.textFor(everyone)
		last := find(at.line.latest.heads(everyone), keeps)
		flat := &Line{Syntax: text.syntax, Doc: text.doc, Change: last.change}
		if last.verb == grammar.Move {
			// A move leaves the line's meaning, and so its comment, as it was.
			flat.Doc = cmp.Or(last.syntax.Doc, text.doc, last.doc)
		}
		lines = append(lines, flat)
	}
	return lines
}

// One card may have the line `armour: 7/4/1` where another has `front`, `side` and `top`. A house rule may replace
// the ratings in either way. Where two lines are left that give one rating, the compiler takes the later edit.

// keysTogether gives the names on each line of the notation for a card: the line's own, and then its attributes.
func (s *stack) keysTogether(f *file, card *body) (groups [][]string) {
	owner, isCard := program.CardOwners[card.syntax.Kind]
	r := s.byKey[string(grammar.Notation)+" "+owner.String()]
	if !isCard || r == nil || r.bodyFor(f) == nil {
		return nil
	}
	for name, l := range r.bodyFor(f).lines {
		if !l.existsFor(f) || l.textFor(f).syntax.Value == nil {
			continue
		}
		group := []string{name}
		for _, part := range l.textFor(f).syntax.Value.Items {
			group = append(group, part.Text)
		}
		groups = append(groups, group)
	}
	slices.SortFunc(groups, slices.Compare)
	return groups
}

// givesOtherwise reports whether a card has a line that a notation puts together with a key.
func (s *stack) givesOtherwise(f *file, card *body, key string) bool {
	has := func(name string) bool { return card.lines[name].existsFor(f) || s.inherits(f, card, name) }
	return slices.ContainsFunc(s.keysTogether(f, card), func(group []string) bool {
		return slices.Contains(group, key) && slices.ContainsFunc(group, has)
	})
}

// outdatedBy names the other lines that a card has no more use for, once it has one such as `armour: 7/4/1`.
func (s *stack) outdatedBy(f *file, card *body, line *grammar.Line) []string {
	if line.Form != grammar.Notated {
		return nil
	}
	key := line.Name.Text
	parts := 1 + strings.Count(line.Body.Text(), "/")
	for _, group := range s.keysTogether(f, card) {
		if parts > 1 && len(group) == 1+parts && slices.Contains(group[:2], key) {
			return slices.DeleteFunc(group, func(name string) bool { return name == key })
		}
	}
	return nil
}
