package interpreter

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/expect"
	"github.com/hulldown/hulldown/interpreter/internal/check/lint"
	"github.com/hulldown/hulldown/interpreter/internal/odds/simulate"
	"github.com/hulldown/hulldown/interpreter/internal/odds/tactics"
)

// Check looks for the mistakes that loading lets through, such as a case that no line matches, and gives them
// together with [Ruleset.Warnings]. Where it cannot decide, it gives a [grammar.Remark]. Its only error is the
// context's.
func (r *Ruleset) Check(ctx context.Context) (grammar.Diagnostics, error) {
	findings, err := lint.Check(ctx, r.usage)
	if err != nil {
		return nil, err
	}
	findings, err = r.withoutInherited(ctx, findings)
	if err != nil {
		return nil, err
	}
	return append(blame(r.flat, findings, grammar.Span{}), r.warnings...).Sorted(), nil
}

// withoutInherited drops the findings that the built-in rules have by themselves, if a user's file builds on them.
func (r *Ruleset) withoutInherited(ctx context.Context, findings grammar.Diagnostics) (grammar.Diagnostics, error) {
	isBuiltIn := func(d grammar.Diagnostic) bool { return r.IsBuiltIn(d.Span.Source) }
	isUsers := func(source *grammar.Source) bool { return !r.IsBuiltIn(source) }
	if !slices.ContainsFunc(findings, isBuiltIn) || !slices.ContainsFunc(r.Sources(), isUsers) {
		return findings, nil
	}
	var names []string
	for _, builtIn := range BuiltIn() {
		file := builtIn.Name + ".rules"
		isLoaded := func(source *grammar.Source) bool { return r.IsBuiltIn(source) && source.Name == file }
		if slices.ContainsFunc(r.Sources(), isLoaded) {
			names = append(names, builtIn.Name)
		}
	}
	base, clash := Load(names...)
	if clash != nil {
		return findings, nil // they load only with the user's file, which settles a clash between them
	}
	inherited, err := lint.Latent(ctx, base.usage)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(findings, func(d grammar.Diagnostic) bool {
		return isBuiltIn(d) && slices.ContainsFunc(inherited, func(old grammar.Diagnostic) bool {
			return old.Span.Position() == d.Span.Position() && (old.Code == d.Code || isDeadLine(old) && isDeadLine(d))
		})
	}), nil
}

func isDeadLine(d grammar.Diagnostic) bool {
	return d.Code == "never-holds" || d.Code == "covered-line"
}

// checkBudget is about a second of work, so that a folder of large fights is still soon checked.
const checkBudget = 0.25

// These say how many plays are tried of a fight that is too large to follow whole.
const (
	checkTrials = 1000
	checkEffort = time.Second / 2
)

// Check looks for the mistakes that setting up lets through, and gives them together with [Odds.Warnings]: a name
// in the scenario's `expect` that means nothing, and whatever would stop some play, such as a missing rating. Where
// it cannot follow every play it tries up to a thousand, always the same ones. Of a scenario that lists its own dice
// or allocations, it judges the allocations and leaves the rest to [Fight.Test]. Its only error is the context's.
func (f *Fight) Check(ctx context.Context) (grammar.Diagnostics, error) {
	var findings grammar.Diagnostics
	checks, err := f.expected()
	switch {
	case err != nil:
	case f.scenario.document.IsPlayed():
		err = f.checkAllocations(ctx, checks)
	default:
		findings, err = f.checkPlays(ctx)
		if err == nil {
			return findings.Sorted(), nil
		}
	}
	findings, placed := errors.AsType[grammar.Diagnostics](err)
	if err != nil && !placed {
		return nil, err
	}
	return blame(f.ruleset.flat, append(findings, f.Warnings()...), f.scenario.Span()).Sorted(), nil
}

func (f *Fight) checkAllocations(ctx context.Context, checks *expect.Checks) error {
	if len(f.scenario.document.Allocations) == 0 || checks.ExpectsIllegal() {
		return nil
	}
	_, err := f.Play(ctx, PlayOptions{})
	if _, isIllegal := errors.AsType[*IllegalError](err); isIllegal {
		return err
	}
	return ctx.Err()
}

func (f *Fight) checkPlays(ctx context.Context) (grammar.Diagnostics, error) {
	odds, err := f.Odds(ctx, Options{Budget: checkBudget})
	if _, tooLarge := errors.AsType[*BudgetError](err); tooLarge {
		return f.checkSomePlays(ctx)
	}
	if err != nil {
		return nil, err
	}
	return odds.Warnings, nil
}

func (f *Fight) checkSomePlays(ctx context.Context) (grammar.Diagnostics, error) {
	options := simulate.Options{Trials: checkTrials, Effort: checkEffort, FaultsOnly: true}
	options.Strategy = tactics.Orders{Board: f.board}
	tried, err := simulate.Odds(ctx, f.board, options)
	if err != nil {
		return nil, err
	}
	const message = "this fight has too many cases to follow every play, but %d random ones had no fault"
	return append(grammar.Diagnostics{lint.Undecided(f.board.Span, message, tried.Trials)}, f.Warnings()...), nil
}

// A Rule is a line that can act in a fight.
type Rule struct {
	Name string       // as in [Odds.Acted]
	Span grammar.Span // in the file that wrote it
}

// Rules lists the lines that scenarios could cover. It leaves out requirements, and the blocks that nothing can reach.
func (r *Ruleset) Rules() []Rule {
	var rules []Rule
	for _, line := range lint.Coverable(r.usage) {
		rules = append(rules, Rule{Name: line.Rule(), Span: line.Span})
	}
	return rules
}

// Sources lists the files that the ruleset was layered from, built-in ones included.
func (r *Ruleset) Sources() []*grammar.Source {
	sources := make([]*grammar.Source, len(r.flat.Files))
	for i, file := range r.flat.Files {
		sources[i] = file.Source
	}
	return sources
}

// IsBuiltIn reports whether a source is one of the ruleset's built-in files, and so is not on the disk.
func (r *Ruleset) IsBuiltIn(source *grammar.Source) bool { return r.flat.IsBuiltIn(source) }
