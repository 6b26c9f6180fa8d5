// Package review says what a player should know of a fight beside its odds: what it assumes, and what it ignores.
// Either could otherwise give a figure that looks right and is not.
//
// The *set-up lines* say what it assumes: the range, who attacks whom with what, how many dice they roll and the
// score that they need. See rehearsal.go.
//
// The *warnings* say what it ignores. Something is *idle* if it was typed to no effect: a setting that no rule
// reads, a range that is never measured, a house rule that never acts, or a name in the rules that fits nobody.
// A *standstill* is a play in which nothing can happen at all.
//
// What a play reads is for package usage to say. This package knows only what the user is likely to have meant by
// typing something, and so whether its being idle is worth a word: a tank's armour is no slip in a fight where
// nobody shoots back, but its being in cover is.
package review

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Fight is a board under review.
type Fight struct {
	*board.Board
	index *usage.Index
	rules *layer.Ruleset
	used  *usage.Usage // of the play
	// isTest says that the scenario has an `expect`. It may well be there to show that something has no effect,
	// so only what is set from outside its file draws a warning.
	isTest bool

	houseRules []*houseRule
	settings   []*setting
	standstill grammar.Diagnostics
}

// New plays a fight as far as its first die, so that [Fight.Warnings] need not. Its only error is the context's.
func New(ctx context.Context, b *board.Board, index *usage.Index, isTest bool) (*Fight, error) {
	f := &Fight{Board: b, index: index, rules: index.Rules, used: index.In(b), isTest: isTest}
	f.houseRules = f.findHouseRules()
	f.settings = f.findSettings()
	if isTest {
		return f, nil
	}
	f.standstill = f.findStandstill(ctx)
	return f, ctx.Err()
}

// Warnings gives all that is idle, as far as that shows without following every play.
func (f *Fight) Warnings() grammar.Diagnostics { return f.warnings(nil) }

// WarningsAfter gives all that is idle, from what an engine recorded over every possible play.
// Its only error is the context's.
func (f *Fight) WarningsAfter(ctx context.Context, acted, consulted []bool) (grammar.Diagnostics, error) {
	if len(f.houseRules) == 0 && !slices.ContainsFunc(f.settings, f.isMeant) {
		return f.Warnings(), nil // the record could add nothing
	}
	seen, err := f.index.Recorded(ctx, f.Board, acted, consulted)
	if err != nil {
		return nil, err
	}
	return f.warnings(seen), nil
}

// WarningsOfTrials is like [Fight.WarningsAfter], for what a simulation recorded. A play that was not drawn may do
// more, so what only the trials show is a remark, and speaks only of them.
func (f *Fight) WarningsOfTrials(ctx context.Context, acted, consulted []bool) (grammar.Diagnostics, error) {
	inTrials, err := f.WarningsAfter(ctx, acted, consulted)
	if err != nil {
		return nil, err
	}
	found := f.Warnings()
	for _, d := range inTrials {
		isSame := func(sure grammar.Diagnostic) bool { return sure.Span == d.Span && sure.Code == d.Code }
		if !slices.ContainsFunc(found, isSame) {
			found = append(found, unseen(d))
		}
	}
	return found.Sorted(), nil
}

// warnings takes nil if no play was followed.
func (f *Fight) warnings(seen *usage.Footprint) grammar.Diagnostics {
	var warnings grammar.Diagnostics
	for _, at := range f.Overridden {
		warnings = append(warnings, overridden(at))
	}
	if f.Program.Losses == nil && slices.ContainsFunc(f.AllTeams, f.HasPoints) {
		warnings = append(warnings, noLoss(f.Span))
	}
	if f.typed(f.TacticsSpan) && !f.Play.Effects.Chooses {
		warnings = append(warnings, idle(f.TacticsSpan, "`%s` leaves no choice to a player", f.Play.Name))
	}
	warnings = slices.Concat(warnings, f.Doubts, f.idleRanges(), f.rangesLikeWeapons(), f.standstill)
	if !f.isTest {
		warnings = append(warnings, f.unknownNames()...)
	}
	if !f.isTest && len(f.standstill) == 0 {
		// A misspelt name in a house rule says more than that the rule is idle.
		rules := slices.DeleteFunc(slices.Clone(f.houseRules), func(rule *houseRule) bool {
			isInRule := func(d grammar.Diagnostic) bool { return d.Span.Source == rule.source }
			return slices.ContainsFunc(warnings, isInRule)
		})
		warnings = append(warnings, f.idleRules(rules, seen)...)
	}
	return append(warnings, f.idleSettings(seen)...).Sorted()
}

// typed reports whether a place is the user's own typing for this fight, and no part of a profile.
func (f *Fight) typed(at grammar.Span) bool {
	return at.Source != nil && !f.inRules(at) && (!f.isTest || at.Source != f.Span.Source)
}

func (f *Fight) inRules(at grammar.Span) bool {
	return slices.ContainsFunc(f.rules.Files, func(file *grammar.File) bool { return file.Source == at.Source })
}
