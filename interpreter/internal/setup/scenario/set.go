package scenario

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An assignment is OWNER.KEY=VALUE. Names may hold dots and keys may not, so the owner is all before the last dot.
type assignment struct {
	owner grammar.Name // empty if there is no dot
	field
	inFile bool // it is under `set`, and did not come from [Document.Set]
}

// setKey holds the assignments that a scenario makes to itself.
const setKey = "set"

// path gives all that stands before the equals sign.
func (a assignment) path() string {
	if a.owner.Text == "" {
		return a.Text
	}
	return a.owner.Text + "." + a.Text
}

// replacesKey reports whether an assignment only takes the place of a key of the scenario.
func (a assignment) replacesKey() bool {
	// A fact or an entry may be called `set` or `state`, and keeps its assignments.
	isTaken := a.key == setKey || a.key == stateKey && (a.value.shape != mapping || a.value.fields.has("profile"))
	return a.owner.Text == "" && slices.Contains(scenarioKeys, a.key) && !isTaken && !a.swapsSide()
}

// Set returns a copy of the scenario with one change, such as "range=20in" or "scouts.count=3".
// A change that names nothing in the scenario or its ruleset is reported by Bind. The error is a [grammar.Diagnostics].
func (d *Document) Set(text string) (*Document, error) {
	whole, problems := decode("--set", []byte(text))
	if problems != nil {
		return nil, problems
	}
	var r report
	changed := *d
	if a, ok := r.assignment(whole); ok {
		r.assign(&changed, a)
	}
	if r.failures > 0 {
		return nil, r.found
	}
	return &changed, nil
}

func (r *report) assign(d *Document, a assignment) {
	switch {
	case a.owner.Text != "" && a.key == "name":
		r.fail(nameAssigned, a.Span)
	case a.swapsSide():
		earlier := func(other assignment) bool { return other.swapsSide() && other.key == a.key }
		d.assignments = append(slices.DeleteFunc(slices.Clone(d.assignments), earlier), a)
	case !a.replacesKey():
		d.assignments = append(slices.Clip(d.assignments), a)
	case a.inFile:
		r.fail(keyUnderSet, a.Span, a.Text)
	case a.key == "rules":
		r.fail(rulesAssigned, a.Span)
	default:
		d.fields = d.fields.with(a.field)
		r.header(d, a.field)
	}
}

// readSet reads the assignments under `set`. Each gets a copy of the source, since that is what tells them apart.
func (r *report) readSet(d *Document, n *node) {
	given := r.fieldsOf(n, "a mapping such as {scouts.count: 3}")
	if len(given) > MostAssignments {
		r.fail(tooManyAssignments, n.span, MostAssignments)
		return
	}
	for _, f := range given {
		f = f.movedTo(new(*f.Span.Source))
		a, ok := assignmentTo(f.Name)
		a.value = f.value
		a.inFile = true
		switch {
		case !ok:
			r.fail(notPath, f.Span, f.Text)
		case f.value.shape == nothing:
			r.fail(noValue, f.value.span, "a value")
		default:
			r.assign(d, a)
		}
	}
}

func (f field) movedTo(source *grammar.Source) field {
	f.Span.Source = source
	f.value = f.value.movedTo(source)
	return f
}

func (n *node) movedTo(source *grammar.Source) *node {
	moved := &node{shape: n.shape, span: n.span, text: n.text}
	moved.span.Source = source
	for _, item := range n.items {
		moved.items = append(moved.items, item.movedTo(source))
	}
	for _, f := range n.fields {
		moved.fields = append(moved.fields, f.movedTo(source))
	}
	return moved
}

// assignmentTo starts an assignment from its OWNER.KEY, and reports whether that is well formed.
func assignmentTo(path grammar.Name) (assignment, bool) {
	dot := strings.LastIndex(path.Text, ".")
	a := assignment{owner: partOf(path, 0, max(dot, 0))}
	a.Name = partOf(path, dot+1, len(path.Text))
	a.key = program.Fold(a.Text)
	return a, a.Text != "" && (dot < 0 || a.owner.Text != "")
}

func (r *report) assignment(whole grammar.Span) (assignment, bool) {
	path, _, assigns := strings.Cut(whole.Text(), "=")
	a, ok := assignmentTo(grammar.Name{Text: path, Span: grammar.Span{Source: whole.Source, End: len(path)}})
	if !assigns || !ok {
		r.fail(notAssignment, whole)
		return a, false
	}
	value := grammar.Span{Source: whole.Source, Start: len(path) + 1, End: whole.End}
	a.value = &node{span: value}
	for root, sound := range newLoader(r, value).documents {
		if sound && a.value.shape != nothing {
			r.fail(severalValues, root.span)
		}
		a.value = root
	}
	if r.failures == 0 && a.value.shape == nothing {
		r.fail(noValue, value, "a value")
	}
	return a, r.failures == 0
}

// partOf makes a name of a stretch of another, without the spaces around it.
// If the whole is written with escapes, the part has the place of the whole.
func partOf(whole grammar.Name, start, end int) grammar.Name {
	start = end - len(strings.TrimLeftFunc(whole.Text[start:end], unicode.IsSpace))
	part := grammar.Name{Text: strings.TrimSpace(whole.Text[start:end]), Span: whole.Span}
	if within := strings.Index(whole.Span.Text(), whole.Text); within >= 0 {
		part.Span.Start += within + start
		part.Span.End = part.Span.Start + len(part.Text)
	}
	return part
}
