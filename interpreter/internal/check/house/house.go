// Package house finds the house rules in a club's files, so that each can be told and weighed on its own.
//
// The language has no mark for where one house rule ends and the next begins, so this goes by what authors do anyway.
// A *piece* is a statement, or one edit of an `amend`. A comment opens a *rule*, which takes in the pieces below it
// that have none: see layout.go. Then rules that cannot stand apart are joined:
//
//   - A piece that only declares a name changes no play. It goes to the first rule that needs it.
//   - Two rules that edit one line, or share a state or a line that one of them adds, are one.
//   - So are two of which one will not load without the other, as when it removes what the other has stopped using.
//
// The club's own units are in no rule. They are kept whichever rules are left out, with whatever they need declared,
// so that the same fights can be played before and after.
package house

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

// A Rule is one house rule. One that is in words alone has no pieces.
type Rule struct {
	Section  string   // the heading that it stands under, if any
	Number   string   // as its author numbers it, if they do
	Comments []string // its author's words, by paragraph
	Span     grammar.Span
	pieces   []*piece // in the order of the files
}

// Find lists the house rules of a ruleset, in the order of its files. Its only error is the context's.
func Find(ctx context.Context, flat *layer.Ruleset) ([]*Rule, error) {
	pieces := piecesOf(flat)
	var rules []*Rule
	for _, file := range flat.HouseFiles() {
		own := those(pieces.all, func(p *piece) bool { return p.span.Source == file.Source })
		rules = append(rules, layOut(file, own, flat.IsAskedFor(file.Source))...)
	}
	rules = handOutDeclarations(rules, pieces)
	rules = joinSharers(rules, pieces)
	rules, err := joinUntilLoaded(ctx, flat, rules)
	for _, file := range flat.HouseFiles() {
		adoptOpening(file, rules, flat.IsAskedFor(file.Source))
	}
	return rules, err
}

// Omissions gives the places to leave out of a ruleset for it to be without some rules. Those may have been found
// in another ruleset that has their files. Whatever the rest need declared is kept.
func Omissions(flat *layer.Ruleset, rules []*Rule) map[layer.Place]bool {
	omitted := map[layer.Place]bool{}
	for _, rule := range rules {
		for _, p := range rule.pieces {
			omitted[p.place] = true
		}
	}
	pieces := piecesOf(flat)
	kept := those(pieces.all, func(p *piece) bool { return !omitted[p.place] })
	for needed := range pieces.neededBy(kept) {
		delete(omitted, needed.place)
	}
	return omitted
}

// Others gives all of some rules but one.
func Others(rules []*Rule, but *Rule) []*Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule == but })
}

// handOutDeclarations gives each declaration that its own rule does not need to the first rule that does.
// One that none needs, such as a new play, stays where it is.
func handOutDeclarations(rules []*Rule, pieces *pieceIndex) []*Rule {
	forUnits := pieces.neededBy(those(pieces.all, func(p *piece) bool { return p.role == mustering }))
	for _, giver := range slices.Clone(rules) {
		size := len(giver.pieces)
		next := slices.Index(rules, giver) + 1
		kept := pieces.neededBy(those(giver.pieces, func(p *piece) bool { return p.role == editing }))
		for i, taker := range rules {
			if taker == giver || size == 0 {
				continue
			}
			needed := pieces.neededBy(taker.pieces)
			taken := those(giver.pieces, func(p *piece) bool { return needed[p] && !kept[p] })
			// Words above the declarations that open a rule are that rule's.
			if i == next && len(taken) == size && taker.Number == "" {
				taker.Number = giver.Number
				taker.Comments = slices.Concat(giver.Comments, taker.Comments)
			}
			taker.take(taken)
			giver.pieces = those(giver.pieces, func(p *piece) bool { return !slices.Contains(taken, p) })
		}
		// What is left may be of use only to the club's units.
		if size > 0 && len(those(giver.pieces, func(p *piece) bool { return !forUnits[p] })) == 0 {
			rules = Others(rules, giver)
		}
	}
	return rules
}

func (r *Rule) take(pieces []*piece) {
	r.pieces = slices.Concat(r.pieces, pieces)
	slices.SortFunc(r.pieces, func(a, b *piece) int { return a.index - b.index })
}

// joined gives the rules with two of them made one, in the place of the earlier.
func joined(rules []*Rule, i, j int) []*Rule {
	first := rules[min(i, j)]
	second := rules[max(i, j)]
	both := new(*first)
	both.Comments = slices.Concat(first.Comments, second.Comments)
	both.take(second.pieces)
	rules = Others(rules, second)
	rules[min(i, j)] = both
	return rules
}

// joinSharers joins the rules that make no sense apart, for the sake of some piece.
func joinSharers(rules []*Rule, pieces *pieceIndex) []*Rule {
	for _, shared := range pieces.all {
		for {
			var sharers []int
			for i, rule := range rules {
				if pieces.ties(rule.pieces, shared) {
					sharers = append(sharers, i)
				}
			}
			if len(sharers) < 2 {
				break
			}
			rules = joined(rules, sharers[0], sharers[1])
		}
	}
	return rules
}

// joinUntilLoaded joins rules until the ruleset loads with any one of them alone, and with all but that one.
func joinUntilLoaded(ctx context.Context, flat *layer.Ruleset, rules []*Rule) ([]*Rule, error) {
	standsApart := func(rules []*Rule, i int) bool {
		return ctx.Err() != nil || loadsWithout(flat, rules[i:i+1]) && loadsWithout(flat, Others(rules, rules[i]))
	}
	for i := 0; i < len(rules) && len(rules) > 1; {
		if len(rules[i].pieces) == 0 || standsApart(rules, i) {
			i++
			continue
		}
		// The rules before this one stand apart, so its partner comes after it. Failing that it takes several.
		partner := i + 1
		for j := i + 1; j < len(rules); j++ {
			if standsApart(joined(rules, i, j), i) {
				partner = j
				break
			}
		}
		if partner == len(rules) {
			partner = i - 1
		}
		rules = joined(rules, i, partner)
		i = min(i, partner)
	}
	return rules, ctx.Err()
}

func loadsWithout(flat *layer.Ruleset, rules []*Rule) bool {
	fewer, found := flat.Without(Omissions(flat, rules))
	if found.Err() == nil {
		_, found = compile.Compile(fewer)
	}
	return found.Err() == nil
}
