package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/diff"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
)

// A Revision is one clause before and after a change. The public API documents its fields.
type Revision struct {
	Rule, Title string
	When        string
	Was, Now    string
	Doc         string
}

// Revisions words what differs between two rulesets, in the order in which the changes were written.
func Revisions(before, after *Writer) []Revision {
	changes := diff.Rulesets(before.Rules, after.Rules)
	slices.SortStableFunc(changes, func(a, b diff.Change) int {
		return cmp.Or(cmp.Compare(a.Span.Source.Name, b.Span.Source.Name), a.Span.Start-b.Span.Start)
	})
	var revisions []Revision
	cards := map[string]bool{}
	for _, change := range changes {
		key, line, _ := strings.Cut(change.Rule, ".")
		old := before.Passage(key)
		fresh := after.Passage(key)
		first := len(revisions)
		switch {
		case cards[key]:
		case cmp.Or(fresh.Kind, old.Kind).IsCard():
			cards[key] = true
			revisions = append(revisions, revisedCard(old, fresh)...)
		case change.Verb == grammar.Move:
			moved := revised(change.Rule, old, fresh)
			moved.When = cmp.Or(fresh.clause(change.Rule).Sentence(), moved.When)
			moved.Was = old.place(change.Rule)
			moved.Now = fresh.place(change.Rule)
			revisions = append(revisions, moved)
		default:
			r := revised(change.Rule, old, fresh)
			if r.When == "" && fresh.clause(change.Rule).When == "" && max(len(old.Clauses), len(fresh.Clauses)) > 1 {
				r.When = capital(narrate.Words(line))
			}
			if r.Was == r.Now { // the words leave out what differs
				r.Was = change.Before
				r.Now = change.After
			}
			revisions = append(revisions, r)
		}
		if len(revisions) > first {
			revisions[first].Doc = change.Doc
		}
	}
	return revisions
}

// RevisedCards names the weapons, profiles and platoons that differ, if only by what they inherit or carry.
func RevisedCards(before, after *Writer) (names []string) {
	for _, block := range after.Rules.Blocks {
		key := block.Syntax.Key()
		isUnit := block.Syntax.Kind.IsCard() && block.Syntax.Kind != grammar.Army
		if isUnit && len(revisedCard(before.Passage(key), after.Passage(key))) > 0 {
			names = append(names, key)
		}
	}
	return names
}

func revised(rule string, old, fresh Passage) Revision {
	was := old.clause(rule)
	now := fresh.clause(rule)
	r := Revision{Rule: rule, Title: cmp.Or(fresh.Title, old.Title)}
	if was.When != now.When && was.Rule != "" && now.Rule != "" {
		r.Was = was.Sentence()
		r.Now = now.Sentence()
		return r
	}
	r.When = cmp.Or(now.When, was.When)
	if r.When == "Otherwise" { // which means nothing without the clauses above it
		r.When = "Where no special case applies"
	}
	r.Was = was.Then
	r.Now = now.Then
	return r
}

func revisedCard(old, fresh Passage) (revisions []Revision) {
	seen := map[string]bool{}
	for _, clause := range slices.Concat(fresh.Clauses, old.Clauses) {
		r := revised(clause.Rule, old, fresh)
		if r.Was != r.Now && !seen[r.Rule] {
			revisions = append(revisions, r)
		}
		seen[r.Rule] = true
	}
	return revisions
}

func (p Passage) indexOf(rule string) int {
	return slices.IndexFunc(p.Clauses, func(c Clause) bool { return c.Rule == rule })
}

// clause gives an empty one if the passage has none for a rule.
func (p Passage) clause(rule string) Clause {
	if i := p.indexOf(rule); i >= 0 {
		return p.Clauses[i]
	}
	return Clause{}
}

// place says where a clause stands.
func (p Passage) place(rule string) string {
	next := p.indexOf(rule) + 1
	if next == len(p.Clauses) {
		return "comes last"
	}
	return "comes before “" + narrate.Words(p.Clauses[next].Sentence()) + "”"
}
