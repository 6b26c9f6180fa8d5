package interpreter

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
	"github.com/hulldown/hulldown/interpreter/internal/upgrade"
)

// UpgradeOptions say what else an upgrade must take into account.
type UpgradeOptions struct {
	// Nearby lists more files, which are upgraded too if they share a rule file with one that is named.
	Nearby []string
	// With lists rules that are added to every scenario's.
	With []string
}

// An UpgradedFile is one that an upgrade changes or makes.
type UpgradedFile struct {
	Path          string
	Before, After []byte   // Before is nil for a new file
	Steps         []string // what was done; each goes on from the file's name, as in "club.rules renames ..."
}

// Upgrade works out how rule files and scenarios that an earlier release read must change, so that this one plays
// them as that did. It writes nothing. The files must all be written or none, since they refer to one another,
// and each comes before those that it uses.
// A scenario that best play would break gets `tactics: usual`, so an upgrade takes about as long as a test.
// Beside the files it returns the errors that are left. Rules that would still not load are not changed at all.
func (l Loader) Upgrade(ctx context.Context, paths []string, options UpgradeOptions) ([]UpgradedFile, error) {
	files := folder.New(l.ReadFile, paths)
	files.With = options.With
	result, err := upgrade.Files(ctx, files, options.Nearby, newTester())
	if err != nil {
		return nil, err
	}
	var left grammar.Diagnostics
	for _, fault := range result.Faults {
		found, placed := errors.AsType[grammar.Diagnostics](fault.Errors)
		if !placed {
			return nil, fault.Errors
		}
		if fault.Rules != nil {
			found = blame(fault.Rules, found, grammar.Span{})
		}
		left = append(left, found...)
	}
	var upgraded []UpgradedFile
	for _, file := range result.Files {
		upgraded = append(upgraded, UpgradedFile(file))
	}
	return upgraded, left.Sorted().Err()
}

// newTester lends an upgrade the engines.
func newTester() upgrade.Tester {
	rulesets := map[*folder.Game]*Ruleset{}
	return func(ctx context.Context, g *folder.Game, d *scenario.Document, method upgrade.Method) upgrade.Verdict {
		if rulesets[g] == nil {
			rulesets[g] = &Ruleset{flat: g.Flat, program: g.Program, usage: usage.NewIndex(g.Flat, g.Program)}
		}
		fight, err := rulesets[g].SetUp(ctx, &Scenario{document: d})
		if err != nil {
			return upgrade.Stops
		}
		return fight.verdict(ctx, TestOptions{Budget: method.Budget, Trials: method.Trials, Seed: 1})
	}
}

func (f *Fight) verdict(ctx context.Context, options TestOptions) upgrade.Verdict {
	checks, err := f.expected()
	if err != nil {
		return upgrade.Stops
	}
	result, err := f.holdTo(ctx, checks, options)
	_, isTooLarge := errors.AsType[*BudgetError](err)
	switch {
	case isTooLarge:
		return upgrade.TooLarge
	case err != nil:
		return upgrade.Stops
	case len(result.Failures) > 0:
		return upgrade.Fails
	}
	return upgrade.Holds
}
