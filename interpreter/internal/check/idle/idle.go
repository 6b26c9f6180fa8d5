// Package idle finds what was typed to no effect: a setting that no rule reads, a house rule that never acts, a name
// in the rules that fits nobody, and a play in which nothing can happen. Each would otherwise give a figure that looks
// right and is not.
package idle

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Fight is what the search needs to know of one.
type Fight struct {
	*board.Board
	Rules *layer.Ruleset
	Usage *usage.Index
	// Expects says that the scenario is a test. It may well be there to show that something has no effect,
	// so only what is set from outside its file draws a warning.
	Expects bool
}

// Warnings gives all that is idle. Acted and consulted are what a machine recorded
// over every possible play, or nil if that is not known.
func (f Fight) Warnings(acted, consulted []bool) (warnings grammar.Diagnostics) {
	for _, at := range f.Overridden {
		warnings = append(warnings, grammar.Warningf(at, "idle-setting", "`%s` has no effect, because a later setting overrides it", at.Source.Text))
	}
	if f.Program.Losses == nil && slices.ContainsFunc(f.AllTeams, f.HasPoints) {
		warnings = append(warnings, noLoss(f.Span))
	}
	warnings = slices.Concat(warnings, f.Doubts, f.idleRanges(), f.rangesLikeWeapons())
	var standstill grammar.Diagnostics
	var rules []*houseRule
	if !f.Expects {
		standstill = f.standstill()
		warnings = slices.Concat(warnings, standstill, f.unknownNames())
	}
	if !f.Expects && len(standstill) == 0 {
		rules = slices.DeleteFunc(f.houseRules(), func(rule *houseRule) bool { // a misspelt name says more
			return slices.ContainsFunc(warnings, func(d grammar.Diagnostic) bool { return d.Span.Source == rule.source })
		})
	}
	settings := f.settings()
	var seen *activity
	if acted != nil && (len(rules) > 0 || slices.ContainsFunc(settings, f.isMeant)) {
		seen = f.seen(acted, consulted)
	}
	switch {
	case seen != nil:
		warnings = append(warnings, f.idleRules(rules, seen)...)
	case len(rules) > 0:
		warnings = append(warnings, f.idleRules(rules, f.possible())...)
	}
	return append(warnings, f.idleSettings(settings, seen, len(standstill) > 0)...).Sorted()
}

// WarningsOfTrials is like [Fight.Warnings], for what a simulation recorded. A play that was not drawn may do more,
// so what only the trials show is a remark, and speaks only of them.
func (f Fight) WarningsOfTrials(acted, consulted []bool) grammar.Diagnostics {
	found := f.Warnings(nil, nil)
	for _, d := range f.Warnings(acted, consulted) {
		isSame := func(sure grammar.Diagnostic) bool { return sure.Span == d.Span && sure.Code == d.Code }
		if !slices.ContainsFunc(found, isSame) {
			found = append(found, unseen(d))
		}
	}
	return found.Sorted()
}

// typed reports whether a place is the user's own typing for this fight, and no part of a profile.
func (f Fight) typed(at grammar.Span) bool {
	return at.Source != nil && !f.inRules(at) && (!f.Expects || at.Source != f.Span.Source)
}

func (f Fight) inRules(at grammar.Span) bool {
	return slices.ContainsFunc(f.Rules.Files, func(file *grammar.File) bool { return file.Source == at.Source })
}
