package cli

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/starter"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/grammar"
)

type initCommand struct {
	Folder string `arg:"" optional:"" default:"." help:"Where to write. It is made if need be. The default is the current folder."`
	Copy   string `placeholder:"NAME" help:"Write out this built-in ruleset for editing, in place of a house rule."`
}

func (initCommand) Help() string {
	return `If any of its files is there already, it writes nothing.

Examples:

	hulldown init my-club
	hulldown init --copy fow-v3 my-edition`
}

func (c *initCommand) Run(e *env) error {
	files, next, err := c.files(e)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	// Nothing is printed until all is written, since a closed pipe would end the process half way.
	if err := c.write(names, files); err != nil {
		return err
	}
	for _, name := range names {
		fmt.Fprintln(e.stdout, "wrote", terminal.Printable(c.pathOf(name)))
	}
	where := ""
	if filepath.Clean(c.Folder) != "." {
		where = " in " + terminal.Printable(c.Folder)
	}
	_, err = fmt.Fprintf(e.stdout, "\nNext%s, try:\n  %s\n  hulldown test .\n", where, next)
	return err
}

func (c *initCommand) write(names []string, files starter.Files) error {
	for _, name := range names {
		if _, err := os.Lstat(c.pathOf(name)); err == nil {
			return hinted(c.pathOf(name)+" is there already, so nothing was written", "Name a new folder, as in `hulldown init my-club`.")
		}
	}
	for _, name := range names {
		folder := filepath.Dir(c.pathOf(name))
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return fileError("make", folder, err)
		}
	}
	for _, name := range names {
		if err := writeFile(c.pathOf(name), []byte(files[name])); err != nil {
			return err
		}
	}
	return nil
}

func (c *initCommand) pathOf(name string) string {
	return filepath.Join(c.Folder, filepath.FromSlash(name))
}

// files gives what to write, and a command to try on it.
func (c *initCommand) files(e *env) (files starter.Files, next string, err error) {
	if c.Copy == "" {
		files, err = starter.Club()
		return files, "hulldown compare " + path.Dir(starter.Sample) + " --with " + starter.HouseRules, err
	}
	if builtIn := builtInNames(); !slices.Contains(builtIn, c.Copy) {
		return nil, "", hinted(fmt.Sprintf("no built-in ruleset is named `%s`", c.Copy), grammar.Diagnostic{}.Suggesting(c.Copy, builtIn).Hint)
	}
	files, err = starter.Copy(e.ctx, c.Copy)
	return files, "hulldown odds " + starter.Sample, err
}
