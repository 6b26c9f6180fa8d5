package layer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// A stack is the files that have been layered so far.
type stack struct {
	records []*record // in the order in which they were first declared
	byKey   map[string]*record
	changes []*Change
	clashes []Clash
	faults  faults
}

// A record is all that has been said about one block key.
type record struct {
	key         string
	definitions history[*definition]
	amendments  []*amendment
	latest      history[*operation] // definitions and amendments together
}

// A definition declares, replaces or removes a block.
type definition struct {
	operation
	body *body // nil for a removal; shared by identical definitions of unrelated files
}

// An amendment is an `amend`, and the body that its file saw.
type amendment struct {
	operation
	edits []*grammar.Edit
	body  *body
}

func defines(d *definition) bool { return d.body != nil }

// flatten layers files that are already arranged. Unless they are complete, a clash
// may be settled by something that could not be read, and so none is reported.
func flatten(files []*file, complete bool) (*Ruleset, grammar.Diagnostics) {
	s := &stack{byKey: map[string]*record{}}
	ruleset := &Ruleset{files: map[*grammar.Source]*file{}, byKey: map[string]*Block{}}
	for _, f := range files {
		ruleset.Files = append(ruleset.Files, f.syntax)
		ruleset.files[f.syntax.Source] = f
		for _, statement := range f.syntax.Statements {
			s.apply(f, statement)
		}
	}
	ruleset.Changes = s.changes
	changes := map[string][]*Change{}
	for _, change := range s.changes {
		changes[change.Block] = append(changes[change.Block], change)
	}
	for _, r := range s.records {
		if complete {
			s.findClashes(r)
		}
		if d := find(r.definitions.heads(everyone), defines); d != nil {
			block := &Block{Syntax: d.body.syntax, Doc: d.body.doc, Lines: d.body.flatLines(), Changes: changes[r.key]}
			ruleset.Blocks = append(ruleset.Blocks, block)
			ruleset.byKey[r.key] = block
		}
	}
	ruleset.Clashes = s.clashes
	return ruleset, s.faults.diagnostics()
}

// refuse reports a fault in a file, unless it may only follow from an earlier one.
func (s *stack) refuse(f *file, why fault) {
	if !f.damaged {
		s.faults.add(why)
	}
}

func (s *stack) apply(f *file, statement *grammar.Statement) {
	if statement.Verb == grammar.Add {
		s.declare(f, statement)
		return
	}
	written := statement.Block
	r := s.byKey[written.Key()]
	// A block that one file removed is still there to be settled if an unrelated file kept it.
	if r == nil || !slices.ContainsFunc(r.latest.heads(f), func(d *operation) bool { return d.verb != grammar.Remove }) {
		s.refuse(f, func() grammar.Diagnostic { return s.explainMissingBlock(f, statement.Verb, written) })
		return
	}
	old := r.bodyFor(f)
	switch {
	case statement.Verb == grammar.Replace:
		s.replace(f, statement, r, old)
	case written.Kind != grammar.Unstated && written.Kind != old.syntax.Kind:
		s.refuse(f, wrongKind(statement.Verb, written, old.syntax))
	case statement.Verb == grammar.Remove:
		s.define(f, statement, r, nil, old)
	case old.syntax.Constant != nil:
		s.refuse(f, amendedConstant(written, old.syntax))
	default:
		s.amend(f, statement, r, old)
	}
}

// bodyFor returns the body that a file means by the block's name: the one in force, or else the last that was.
func (r *record) bodyFor(f *file) *body {
	if d := find(r.definitions.heads(f), defines); d != nil {
		return d.body
	}
	for _, a := range slices.Backward(r.amendments) {
		if f.sees(a.by) {
			return a.body
		}
	}
	return nil
}

func (s *stack) declare(f *file, statement *grammar.Statement) {
	key := statement.Block.Key()
	r := s.byKey[key]
	if r == nil {
		r = &record{key: key}
		s.byKey[key] = r
		s.records = append(s.records, r)
	}
	if existing := find(r.definitions.heads(f), defines); existing != nil {
		s.refuse(f, duplicateBlock(statement.Block, existing, f))
		return
	}
	s.define(f, statement, r, s.newBody(statement.Block, statement.Block.Doc), nil)
}

func (s *stack) replace(f *file, statement *grammar.Statement, r *record, old *body) {
	block := *statement.Block
	// Only a replacement that opens with a keyword may be of another kind.
	if block.Span.Start == block.Name.Span.Start {
		if (block.Constant == nil) != (old.syntax.Constant == nil) {
			s.refuse(f, wrongShape(&block, old.syntax))
			return
		}
		block.Kind = old.syntax.Kind
		if len(block.Params) == 0 {
			block.Params = old.syntax.Params
		}
		if block.Base != nil && !block.Kind.MayInherit() {
			s.refuse(f, misplacedBase(&block))
			return
		}
	}
	block.Params = withOptionalParams(&block, old.syntax)
	s.define(f, statement, r, s.newBody(&block, cmp.Or(block.Doc, old.doc)), old)
}

// withOptionalParams gives a replacement the parameters with defaults that it leaves out, since callers may pass them.
// So a block can gain such a parameter and house rules that replace it still load.
func withOptionalParams(block, old *grammar.Block) []grammar.Param {
	given := len(block.Params)
	if given >= len(old.Params) || old.Params[given].Default == nil {
		return block.Params
	}
	params := slices.Clone(block.Params)
	words := grammar.Scan(block.Span)
	for _, param := range old.Params[given:] {
		// The replacement may have its own use for the name.
		for slices.ContainsFunc(words, func(t grammar.Token) bool { return t.Text == param.Name.Text }) {
			param.Name.Text += "_"
		}
		params = append(params, param)
	}
	return params
}

// define gives a block a new body, or none.
func (s *stack) define(f *file, statement *grammar.Statement, r *record, fresh, old *body) {
	d := &definition{operation: operation{by: f, verb: statement.Verb, span: statement.Span}, body: fresh}
	duplicate := find(r.definitions, func(other *definition) bool {
		return !f.sees(other.by) && sameBody(other.body, fresh)
	})
	switch {
	// A file that restates a body which it has seen amended means to start afresh.
	case duplicate != nil && (fresh == nil || !slices.ContainsFunc(duplicate.body.definers, f.sees)):
		d.body = duplicate.body
		d.change = duplicate.change
	case f.overlay:
		d.change = &Change{Verb: d.verb, Block: r.key, Span: d.span}
		if old != nil {
			d.change.OldBlock = old.syntax
			d.change.OldLines = old.flatLines()
		}
		s.changes = append(s.changes, d.change)
	}
	if d.body != nil {
		d.body.definers = append(d.body.definers, f)
	}
	r.definitions.record(d)
	r.latest.record(&d.operation)
}

func sameBody(a, b *body) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a == b || a.signature() == b.signature()
}

// signature is the same for bodies that differ only in layout and comments.
func (b *body) signature() string {
	if b.normalForm == "" {
		var text strings.Builder
		text.WriteString(b.syntax.Heading())
		if b.syntax.Constant != nil {
			text.WriteString(" = " + grammar.Canonical(b.syntax.Constant.Span))
		}
		for _, line := range b.syntax.Lines {
			fmt.Fprintf(&text, "\n%s", OneLine(line))
		}
		b.normalForm = text.String()
	}
	return b.normalForm
}

func (s *stack) amend(f *file, statement *grammar.Statement, r *record, target *body) {
	if len(statement.Edits) == 0 {
		return
	}
	a := &amendment{
		operation: operation{by: f, verb: grammar.Amend, span: statement.Span}, edits: statement.Edits, body: target,
	}
	heads := r.definitions.heads(f)
	r.amendments = append(r.amendments, a)
	r.latest.record(&a.operation)
	if slices.ContainsFunc(heads, func(d *definition) bool { return d.body != target }) {
		return // there is no telling which body is meant, and that clash is the fault to report
	}
	for _, written := range statement.Edits {
		s.edit(f, r, target, written, statement.Block.Doc)
		for _, name := range s.outdatedBy(f, target, written.Line) {
			if l := target.lines[name]; l.existsFor(f) && !statement.Span.Contains(l.textFor(f).span) {
				line := &grammar.Line{Name: grammar.Name{Text: name, Span: written.Line.Name.Span}, Doc: written.Line.Doc}
				s.edit(f, r, target, &grammar.Edit{Verb: grammar.Remove, Line: line, Span: written.Span}, statement.Block.Doc)
			}
		}
	}
}
