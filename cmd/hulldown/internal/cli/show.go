package cli

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/hulldown/hulldown/interpreter"
)

type showCommand struct {
	Rulesets []string `arg:"" optional:"" name:"ruleset" help:"Built-in names, files that end in .rules, or - for standard input. With none, lists the built-in ones."`
	With     []string `sep:"none" placeholder:"NAME|FILE" help:"Add these rules too. May be repeated."`
	Block    string   `placeholder:"NAME" help:"Print only this block."`
	Changes  bool     `xor:"part" help:"Print only what your own files changed."`
	Units    bool     `xor:"part" help:"List the profiles and platoons, with their ratings."`
	Format   string   `enum:"text,json" default:"text" help:"One of text and json."`
}

func (showCommand) Help() string {
	return `Each changed line is marked with the file that changed it. The whole output loads again as a rule file.

Examples:

	hulldown show
	hulldown show fow-v3 --block unarmoured_save
	hulldown show fow-v4 --units
	hulldown show club.rules --changes
	hulldown show fow-v4 club.rules > flat.rules`
}

func (c *showCommand) Run(e *env) error {
	names := slices.Concat(c.Rulesets, c.With)
	if len(names) == 0 {
		return c.list(e)
	}
	ruleset, err := e.load(names...)
	if err != nil {
		return err
	}
	if warnings := ruleset.Warnings(); len(warnings) > 0 {
		e.report(warnings)
	}
	if c.Units {
		return c.units(e, ruleset)
	}
	text, err := ruleset.Show(interpreter.ShowOptions{Block: c.Block, Changes: c.Changes})
	if err != nil {
		return err
	}
	if c.Format == "json" {
		return e.printJSON(struct {
			Rules []string `json:"rules"`
			Text  string   `json:"text"`
		}{names, text})
	}
	_, err = io.WriteString(e.stdout, text)
	return err
}

func (c *showCommand) list(e *env) error {
	example := "hulldown show " + interpreter.BuiltIn()[0].Name
	if c.Units {
		return fmt.Errorf("--units needs a ruleset, as in `%s --units`", example)
	}
	if c.Block != "" || c.Changes {
		return fmt.Errorf("--block and --changes need a ruleset, as in `%s --block NAME`", example)
	}
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	for _, summary := range interpreter.BuiltIn() {
		if c.Format != "json" {
			fmt.Fprintf(table, "%s\t%s\n", summary.Name, summary.Description)
			continue
		}
		if err := e.printJSON(map[string]string{"name": summary.Name, "description": summary.Description}); err != nil {
			return err
		}
	}
	return table.Flush()
}
