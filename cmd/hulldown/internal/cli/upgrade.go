package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

type upgradeCommand struct {
	Paths []string `arg:"" name:"path" help:"Rule files, scenario files and folders."`
	With  []string `sep:"none" placeholder:"NAME|FILE" help:"Rules that the scenarios are played with too."`
	Check bool     `help:"Change nothing, and fail if any file needs upgrading."`
	Diff  bool     `help:"Change nothing, and show what would change."`
}

func (upgradeCommand) Help() string {
	return `Examples:

	hulldown upgrade .
	hulldown upgrade --diff club.rules`
}

func (c *upgradeCommand) Run(e *env) error {
	named, err := c.named()
	if err != nil {
		return err
	}
	nearby := filesNear(c.Paths)
	for _, journal := range journalsBeside(slices.Concat(named, nearby)) {
		if c.Check || c.Diff {
			const hint = "Run `hulldown upgrade` without --check or --diff to finish it."
			e.report(hinted("an upgrade was interrupted", hint))
			return errFault
		}
		if err := finishWriting(journal); err != nil {
			return err
		}
		fmt.Fprintln(e.stdout, "Finished an upgrade that was interrupted.")
	}
	options := interpreter.UpgradeOptions{Nearby: nearby, With: c.With}
	files, err := interpreter.Loader{}.Upgrade(e.ctx, named, options)
	left, placed := faultsIn(err)
	if err != nil && !placed {
		return err
	}
	if !c.Check && !c.Diff {
		if err := writeTogether(files); err != nil {
			return err
		}
	}
	if _, err := fmt.Fprint(e.stdout, terminal.PrintableLines(c.account(files, left))); err != nil {
		return err
	}
	if len(left) > 0 {
		e.report(left)
		const hint = "Mend them, and upgrade again. Files that go with broken rules are left as they were."
		e.report(hinted("these errors have no upgrade", hint))
		return errFault
	}
	if c.Check && len(files) > 0 {
		return errFault
	}
	return nil
}

// named lists the files that the command line names.
func (c *upgradeCommand) named() ([]string, error) {
	files, err := findFiles(c.Paths, disk.IsUsers)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("there is no rule file or scenario in %s", strings.Join(c.Paths, " or "))
	}
	for _, file := range files {
		if _, err := os.Stat(file); err != nil {
			return nil, fileError("read", file, err)
		}
		if !disk.IsUsers(file) {
			return nil, fmt.Errorf("%s is not a folder, a rule file or a scenario", file)
		}
	}
	return files, nil
}

// filesNear lists the files that might use those at some paths. A scenario that was left out of a rename would
// quietly mean something else. They are sought below the working folder or, for a path outside that, below its own.
func filesNear(paths []string) []string {
	var tops, found []string
	here, _ := os.Getwd()
	for _, path := range paths {
		absolute, _ := filepath.Abs(path)
		relative, _ := filepath.Rel(here, absolute)
		switch {
		case filepath.IsLocal(relative):
			tops = append(tops, ".")
		case !isFolder(path):
			tops = append(tops, filepath.Dir(path))
		}
	}
	slices.Sort(tops)
	for _, top := range slices.Compact(tops) {
		below, _ := disk.FilesBelow(top)
		found = append(found, below...)
	}
	return found
}

// account says what was done, or would be.
func (c *upgradeCommand) account(files []interpreter.UpgradedFile, left grammar.Diagnostics) string {
	var out strings.Builder
	byPath := func(a, b interpreter.UpgradedFile) int { return strings.Compare(a.Path, b.Path) }
	for _, file := range slices.SortedFunc(slices.Values(files), byPath) {
		if c.Diff {
			name := filepath.ToSlash(file.Path)
			out.Write(diff.Diff(name+".orig", textOf(file.Before), name, textOf(file.After)))
			continue
		}
		fmt.Fprintln(&out, file.Path)
		for _, step := range file.Steps {
			fmt.Fprintln(&out, " ", step)
		}
	}
	switch {
	case c.Diff || len(files) == 0 && len(left) > 0:
	case len(files) == 0:
		fmt.Fprintln(&out, "Nothing needs upgrading.")
	case c.Check:
		fmt.Fprintf(&out, "Would upgrade %s.\n", render.Count(len(files), "file"))
	default:
		fmt.Fprintf(&out, "Upgraded %s.\n", render.Count(len(files), "file"))
	}
	return out.String()
}

// textOf decodes the bytes of a file that is known to be text.
func textOf(data []byte) []byte {
	source, _ := grammar.Decode("", data)
	return []byte(source.Text)
}
