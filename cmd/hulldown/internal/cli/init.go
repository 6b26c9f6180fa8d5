package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/starter"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/grammar"
)

type initCommand struct {
	Folder string `arg:"" optional:"" default:"." help:"Where to write. It is made if need be. The default is the current folder."`
	Copy   string `placeholder:"NAME" help:"Write out this built-in ruleset for editing, in place of a house rule."`

	Source starter.Source `placeholder:"ADDRESS[#TAG]" help:"Where the workflow clones Hulldown from, and the tag or commit to build. The default is what this program was built from, if it knows."`
}

func (initCommand) Help() string {
	return `If any of its files is there already, it writes nothing. Only the settings for VS Code give way to your own.

Examples:

	hulldown init my-club
	hulldown init --copy fow-v3 my-edition
	hulldown init my-club --source https://example.org/hulldown.git#v1.0.0`
}

func (c *initCommand) Run(e *env) error {
	files, next, err := c.files(e)
	if err != nil {
		return err
	}
	source := c.source()
	files.Pin(source)
	names := slices.Sorted(maps.Keys(files))
	// Nothing is printed until all is written, since a closed pipe would end the process half way.
	kept, err := c.write(names, files)
	if err != nil {
		return err
	}
	var out strings.Builder
	for _, name := range names {
		if !slices.Contains(kept, name) {
			fmt.Fprintln(&out, "wrote", c.pathOf(name))
		}
	}
	if slices.Contains(kept, starter.Settings) {
		const advice = "\nYour %s was kept. To have scenarios completed and checked, it needs these settings:\n%s"
		fmt.Fprintf(&out, advice, c.pathOf(starter.Settings), files[starter.Settings])
	}
	if !source.IsPinned() {
		const advice = "\nThe workflow cannot run yet, " +
			"because this program has no full record of where it came from.\n" +
			"Fill in what is blank at the top of %s. All else works without that.\n"
		fmt.Fprintf(&out, advice, c.pathOf(starter.Workflow))
	}
	where := ""
	if filepath.Clean(c.Folder) != "." {
		where = " in " + c.Folder
	}
	fmt.Fprintf(&out, "\nNext%s, try:\n  %s\n  hulldown test .\n", where, next)
	_, err = fmt.Fprint(e.stdout, terminal.PrintableLines(out.String()))
	return err
}

// source takes from the build's own record whatever --source leaves out.
func (c *initCommand) source() starter.Source {
	built := builtFrom()
	return starter.Source{
		Address:  cmp.Or(c.Source.Address, built.Address),
		Revision: cmp.Or(c.Source.Revision, built.Revision),
	}
}

// write gives the optional files that it found there, and left alone.
func (c *initCommand) write(names []string, files starter.Files) (kept []string, err error) {
	var missing []string
	for _, name := range names {
		_, err := os.Lstat(c.pathOf(name))
		switch {
		case err != nil:
			missing = append(missing, name)
		case starter.IsOptional(name):
			kept = append(kept, name)
		default:
			const hint = "Name a new folder, as in `hulldown init my-club`."
			return nil, hinted(c.pathOf(name)+" is there already, so nothing was written", hint)
		}
	}
	for _, name := range missing {
		folder := filepath.Dir(c.pathOf(name))
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return nil, fileError("make", folder, err)
		}
	}
	for _, name := range missing {
		if err := writeFile(c.pathOf(name), []byte(files[name])); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func (c *initCommand) pathOf(name string) string {
	return filepath.Join(c.Folder, filepath.FromSlash(name))
}

// files gives what to write, and some commands to try on it.
func (c *initCommand) files(e *env) (files starter.Files, next string, err error) {
	if c.Copy == "" {
		files, err = starter.Club()
		const next = "hulldown compare %[1]s\n  hulldown pack %[2]s --fights %[1]s --output pack.html"
		return files, fmt.Sprintf(next, path.Dir(starter.Sample), starter.HouseRules), err
	}
	if builtIn := builtInNames(); !slices.Contains(builtIn, c.Copy) {
		hint := grammar.Diagnostic{}.Suggesting(c.Copy, builtIn).Hint
		return nil, "", hinted(fmt.Sprintf("no built-in ruleset is named `%s`", c.Copy), hint)
	}
	files, err = starter.Copy(e.ctx, c.Copy)
	return files, "hulldown odds " + starter.Sample, err
}
