package interpreter

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// checkBudget is about a second of work, so that a folder of large fights is still soon checked.
const checkBudget = 0.25

// Check looks for the mistakes that setting up lets through, and gives them together with [Fight.Warnings]: a name in the
// scenario's `expect` that means nothing, and whatever would stop some play, such as a missing rating. It rolls no dice, so it
// leaves the play of a scenario that lists its own to [Fight.Test]. Its only error is the context's.
func (f *Fight) Check(ctx context.Context) (grammar.Diagnostics, error) {
	_, err := f.expected()
	if err == nil && !f.scenario.document.HasDice {
		_, err = f.Odds(ctx, Options{Budget: checkBudget})
	}
	findings, placed := errors.AsType[grammar.Diagnostics](err)
	if _, tooLarge := errors.AsType[*BudgetError](err); tooLarge {
		findings = grammar.Diagnostics{grammar.Errorf(f.board.Span, "undecided", "this fight has too many cases to tell whether every play of it can finish")}
		findings[0].Severity = grammar.Remark
	} else if err != nil && !placed {
		return nil, err
	}
	return append(findings, f.Warnings()...).Sorted(), nil
}

// Warnings lists what the scenario gives to no effect, where that looks like a slip.
func (f *Fight) Warnings() grammar.Diagnostics {
	var warnings grammar.Diagnostics
	for _, at := range f.board.Overridden {
		warnings = append(warnings, grammar.Warningf(at, "idle-setting", "`%s` has no effect, because a later setting overrides it", at.Source.Text))
	}
	var reads map[*program.Attribute]sides
	p := f.board.Program
	for _, ofTeam := range p.AttributesOf[program.Team] {
		i := slices.IndexFunc(p.AttributesOf[program.Weapon], func(a *program.Attribute) bool { return a.Name == ofTeam.Name })
		if i < 0 {
			continue
		}
		if reads == nil {
			reads = readsOf(f.board, func(line *program.Line) bool { return line.Block != p.Require })
		}
		ofWeapon := p.AttributesOf[program.Weapon][i]
		warnings = slices.Concat(warnings, f.mistakenFor(ofTeam, ofWeapon, reads), f.mistakenFor(ofWeapon, ofTeam, reads))
	}
	return warnings.Sorted()
}

// mistakenFor warns of an attribute that the play never reads, if it does read one of the same name that nobody was given.
func (f *Fight) mistakenFor(given, wanted *program.Attribute, reads map[*program.Attribute]sides) (warnings grammar.Diagnostics) {
	if given.State || reads[given] != 0 || len(f.typedAt(wanted, reads[wanted])) > 0 {
		return nil
	}
	for _, at := range f.typedAt(given, reads[wanted]) {
		warnings = append(warnings, grammar.Warningf(at, "idle-setting", "`%s` does not read the `%s` of a %s, so this has no effect", f.board.Play.Name, given.Name, given.Owner).
			WithHint("It reads the `%s` of a %s.", wanted.Name, wanted.Owner))
	}
	return warnings
}

// typedAt finds where the scenario itself, and not a profile, gives an attribute on some sides.
func (f *Fight) typedAt(attribute *program.Attribute, on sides) []grammar.Span {
	return slices.DeleteFunc(slices.Collect(maps.Keys(givenAt(f.board, attribute, on))), func(at grammar.Span) bool {
		return at.Source == nil || slices.ContainsFunc(f.ruleset.flat.Files, func(file *grammar.File) bool { return file.Source == at.Source })
	})
}
