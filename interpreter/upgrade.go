package interpreter

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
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
// Beside them it returns the errors that are left. Rules that would still not load are not changed at all.
func (l Loader) Upgrade(ctx context.Context, paths []string, options UpgradeOptions) ([]UpgradedFile, error) {
	files := folder.New(l.ReadFile, paths)
	files.With = options.With
	result, err := upgrade.Files(ctx, files, options.Nearby)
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
