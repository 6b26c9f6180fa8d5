package cli

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
)

// outputFlag sends what a command prints to a file.
// Unlike a shell's ">", it writes UTF-8 everywhere, and all or nothing.
type outputFlag struct {
	Output outputPath `placeholder:"FILE" help:"Write to this file. Without --format, its ending picks the format."`
}

type outputPath string

// AfterApply is called by kong, if the flag is given.
func (p outputPath) AfterApply(e *env) error {
	path := string(p)
	if disk.IsRules(path) || disk.IsScenario(path) && endingOf(path) != ".json" {
		return fmt.Errorf("--output %s: that is a name for rules or a scenario, which this would overwrite", path)
	}
	if path != stdinPath {
		e.saved = &savedOutput{path: path}
		e.stdout = stream{Writer: &e.saved.text}
	}
	return nil
}

func endingOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

var formatsByEnding = map[string]string{
	".csv": "csv", ".htm": "html", ".html": "html", ".json": "json", ".md": "markdown", ".sarif": "sarif", ".xml": "junit",
}

// formatOfOutput gives a --format that was left out the value that the ending of --output calls for.
func formatOfOutput(call *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	for _, other := range call.Flags() {
		if path, is := call.FlagValue(other).(outputPath); is && flag.Name == "format" {
			if format := formatsByEnding[endingOf(string(path))]; format != "" {
				return format, nil
			}
		}
	}
	return nil, nil
}

// A savedOutput gathers what is bound for the file that --output names.
type savedOutput struct {
	path      string
	text      bytes.Buffer
	isAnInput bool
}

// refuseInput keeps --output from overwriting a file that the command reads.
func (o *savedOutput) refuseInput(path string) error {
	if o == nil {
		return nil
	}
	if isSameFile(path, o.path) {
		o.isAnInput = true
		return fmt.Errorf("--output would overwrite %s, which this command reads", path)
	}
	return nil
}

// save writes the file that --output names, unless the command printed nothing. It passes on how the command ended.
func (e *env) save(ending error) error {
	o := e.saved
	if o == nil || o.isAnInput || o.text.Len() == 0 || e.ctx.Err() != nil {
		return ending
	}
	data := o.text.Bytes()
	if endingOf(o.path) == ".csv" { // without a byte-order mark, Excel reads it in the local code page
		data = append([]byte("\uFEFF"), data...)
	}
	if err := writeFile(o.path, data); err != nil {
		e.report(err)
		return errUnusable
	}
	return ending
}
