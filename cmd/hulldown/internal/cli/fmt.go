package cli

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/ci"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/grammar"
)

type fmtCommand struct {
	Paths  []string `arg:"" name:"path" help:"Rule files and folders, or - to go from standard input to standard output."`
	Check  bool     `help:"Change nothing, and fail if any file needs laying out."`
	Diff   bool     `help:"Change nothing, and show what would change."`
	Format string   `enum:"text,json" default:"text" help:"Either text or json."`
}

func (fmtCommand) Help() string {
	return `Examples:

	hulldown fmt club.rules
	hulldown fmt --check --diff .`
}

// A layout is what formatting one file came to.
type layout struct {
	File     string       `json:"file"`
	Changed  bool         `json:"changed"`
	Diff     string       `json:"diff,omitempty"`
	Text     string       `json:"text,omitempty"` // of standard input
	Findings []ci.Finding `json:"findings"`

	faults grammar.Diagnostics
}

type fmtReport struct {
	Files []layout `json:"files"`
}

func (c *fmtCommand) Run(e *env) error {
	files, err := findFiles(c.Paths, disk.IsRules)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(files, func(path string) bool { return path != stdinPath && !disk.IsRules(path) }); i >= 0 {
		return fmt.Errorf("%s is neither a folder nor a .rules file", files[i])
	}
	if len(files) == 0 {
		return fmt.Errorf("there is no rule file in %s", strings.Join(c.Paths, " or "))
	}
	var report fmtReport
	for _, file := range files {
		done, err := c.layOut(e, file)
		if err == nil && c.Format == "text" {
			err = c.tell(e, done)
		}
		if err != nil {
			return err
		}
		report.Files = append(report.Files, done)
	}
	if c.Format == "json" {
		if err := e.printJSON(report); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(report.Files, func(l layout) bool { return len(l.faults) > 0 || c.Check && l.Changed }) {
		return errFault
	}
	return nil
}

// readSource reads and decodes a file, and says whether it has the line ends of Windows.
func (e *env) readSource(path string) (source *grammar.Source, crlf bool, err error) {
	data, err := e.readFile(path)
	if err != nil {
		return nil, false, err
	}
	source, err = grammar.Decode(nameOf(path), data)
	return source, bytes.Contains(data, []byte("\r\n")) || bytes.Contains(data, []byte("\r\x00\n")), err
}

func (c *fmtCommand) layOut(e *env, path string) (layout, error) {
	source, crlf, err := e.readSource(path)
	faults, placed := faultsIn(err)
	if err != nil && !placed {
		return layout{}, err
	}
	var text string
	if err == nil {
		text, faults = grammar.Format(source)
	}
	done := layout{File: nameOf(path), Findings: ci.Findings(faults), faults: faults}
	if len(faults) > 0 {
		return done, nil
	}
	done.Changed = text != source.Text
	if c.Diff {
		name := terminal.Printable(filepath.ToSlash(done.File))
		done.Diff = string(diff.Diff(name+".orig", []byte(source.Text), name, []byte(text)))
	}
	if crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	switch {
	case c.Check || c.Diff:
	case path == stdinPath:
		done.Text = text
	case done.Changed:
		return done, writeFile(path, []byte(text))
	}
	return done, nil
}

func (c *fmtCommand) tell(e *env, done layout) error {
	told := done.Text + done.Diff
	switch {
	case len(done.faults) > 0:
		e.report(done.faults)
	case told == "" && done.Changed && (c.Check || done.File != stdinName):
		told = terminal.Printable(done.File) + "\n"
	case e.stdout.isTerminal:
		told = terminal.PrintableLines(told)
	}
	_, err := fmt.Fprint(e.stdout, told)
	return err
}
