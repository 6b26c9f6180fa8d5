package interpreter

import (
	"context"
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/house"
	"github.com/hulldown/hulldown/interpreter/internal/check/prose"
)

// A House is what a user's own files, and any built-in house rules, add to the edition below them.
type House struct {
	Doc     string   // the comment that opens the file that was asked for, unless it is that of a rule
	Edition []string // the first row of the comment that opens each built-in ruleset or copy that they build on
	Rules   []HouseRule
	// Units names the profiles, shared weapons, platoons and armies that they declare or change.
	Units []string
}

// A HouseRule is some edits that go together. A comment opens one, and it takes in the edits below that have none,
// whatever it alone needs declared, and any other rule that it cannot do without.
type HouseRule struct {
	Section  string   // the heading that it stands under, if any
	Number   string   // as its author numbers it, if they do
	Comments []string // its author's words, by paragraph
	Span     grammar.Span
	// Revisions say what it alone changes in the edition.
	// A rule that is in words alone has none.
	Revisions []Revision
	Units     []string // the cards that it changes, if only by what they inherit or carry

	found *house.Rule
}

// A Revision is a line, a constant or a rating before and after a house rule, in plain words.
// Was is empty if it is new, and Now if it is gone. The wording may change between releases.
type Revision struct {
	Rule, Title string // its name, and the title of its block
	When        string // when it applies, unless that is what has changed
	Was, Now    string
	Doc         string // its author's comment on the edit
}

// House finds the house rules in a ruleset.
func (r *Ruleset) House(ctx context.Context) (House, error) {
	found, err := house.Find(ctx, r.flat)
	if err != nil {
		return House{}, err
	}
	edition, err := r.without(found)
	if err != nil {
		return House{}, fmt.Errorf("%w\n  That is without the house rules, on which these units must not lean", err)
	}
	before := prose.NewWriter(edition.usage)
	h := House{Edition: r.flat.Editions(), Units: r.flat.OwnCards()}
	for _, rule := range found {
		alone, err := r.without(house.Others(found, rule))
		if err != nil {
			return House{}, err
		}
		after := prose.NewWriter(alone.usage)
		own := HouseRule{Section: rule.Section, Number: rule.Number, Comments: rule.Comments, Span: rule.Span, found: rule}
		own.Units = prose.RevisedCards(before, after)
		h.Units = append(h.Units, own.Units...)
		for _, revision := range prose.Revisions(before, after) {
			own.Revisions = append(own.Revisions, Revision(revision))
		}
		h.Rules = append(h.Rules, own)
	}
	h.Units = slices.Compact(slices.Sorted(slices.Values(h.Units)))
	for _, file := range r.flat.Files {
		isOfRule := func(rule *house.Rule) bool { return slices.Contains(rule.Comments, file.Doc) }
		if r.flat.IsAskedFor(file.Source) && !slices.ContainsFunc(found, isOfRule) {
			h.Doc = file.Doc
		}
	}
	return h, nil
}

// Without gives the ruleset as it would be without some house rules, which may be those of another ruleset that has
// their files. The user's own units stay, so that the same fights can be played.
func (r *Ruleset) Without(rules ...HouseRule) (*Ruleset, error) {
	var found []*house.Rule
	for _, rule := range rules {
		if rule.found != nil {
			found = append(found, rule.found)
		}
	}
	return r.without(found)
}

func (r *Ruleset) without(rules []*house.Rule) (*Ruleset, error) {
	flat, found := r.flat.Without(house.Omissions(r.flat, rules))
	return compiled(nil, flat, found)
}

// A Passage is a block of rules in plain words, whose wording may change between releases.
type Passage struct {
	Block      string
	Kind       grammar.Kind
	Title, Doc string
	Clauses    []Clause
}

// A Clause is one line of a [Passage]: when it applies, which is empty for always, and what then.
type Clause struct {
	Rule            string
	When, Then, Doc string
}

// Reference gives what a quick-reference sheet has of the rules in force: their procedures, scores, rolls, orders and
// constants, in the order in which the plays come to them.
func (r *Ruleset) Reference() []Passage {
	var passages []Passage
	for _, worded := range prose.NewWriter(r.usage).Reference() {
		p := Passage{Block: worded.Block, Kind: worded.Kind, Title: worded.Title, Doc: worded.Doc}
		for _, clause := range worded.Clauses {
			p.Clauses = append(p.Clauses, Clause(clause))
		}
		passages = append(passages, p)
	}
	return passages
}
