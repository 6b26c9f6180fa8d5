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
	switch a, ok := r.assignment(whole); {
	case !ok:
	case a.owner.Text != "" && a.key == "name":
		r.fail(nameAssigned, a.Span)
	case a.swapsSide():
		earlier := func(other assignment) bool { return other.swapsSide() && other.key == a.key }
		changed.assignments = append(slices.DeleteFunc(slices.Clone(d.assignments), earlier), a)
	case a.owner.Text != "" || !slices.Contains(scenarioKeys, a.key):
		changed.assignments = append(slices.Clip(d.assignments), a)
	case a.key == "rules":
		r.fail(rulesAssigned, a.Span)
	default:
		changed.fields = d.fields.with(a.field)
		r.header(&changed, a.field)
	}
	if r.failures > 0 {
		return nil, r.found
	}
	return &changed, nil
}

func (r *report) assignment(whole grammar.Span) (assignment, bool) {
	path, _, assigns := strings.Cut(whole.Text(), "=")
	dot := strings.LastIndex(path, ".")
	a := assignment{owner: trimmed(whole.Source, 0, max(dot, 0))}
	a.Name = trimmed(whole.Source, dot+1, len(path))
	a.key = program.Fold(a.Text)
	if !assigns || a.Text == "" || dot >= 0 && a.owner.Text == "" {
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

// trimmed makes a name of a stretch of a source, without the spaces around it.
func trimmed(source *grammar.Source, start, end int) grammar.Name {
	start = end - len(strings.TrimLeftFunc(source.Text[start:end], unicode.IsSpace))
	text := strings.TrimSpace(source.Text[start:end])
	return grammar.Name{Text: text, Span: grammar.Span{Source: source, Start: start, End: start + len(text)}}
}
