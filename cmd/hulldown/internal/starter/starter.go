// Package starter makes the files that `hulldown init` writes.
//
// It makes them in memory, so that the command can write all of them or none. A club's folder comes from templates.
// A copy of a game comes from the built-in rules themselves, so it cannot fall behind them.
package starter

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
	"github.com/hulldown/hulldown/rulesets"
)

//go:embed all:files
var embedded embed.FS

const (
	root      = "files/"
	extension = ".rules"
	schema    = ".vscode/scenario.schema.json"

	// Workflow is the GitHub workflow.
	Workflow = ".github/workflows/rules.yml"
	// Settings ties the scenarios to their schema, in VS Code.
	Settings = ".vscode/settings.json"
	// Sample is the scenario that comes with a copy.
	Sample = "scenarios/duel.yaml"
	// HouseRules is the rule file that comes without one.
	HouseRules = "club.rules"
)

// Files holds the text of files by their paths, which have forward slashes.
type Files map[string]string

// IsOptional reports whether a file only helps an editor, so that one of the user's own may stand in its place.
func IsOptional(name string) bool { return path.Dir(name) == path.Dir(Settings) }

// Club gives a house rule, some scenarios, a workflow that checks them, and settings for an editor.
func Club() (Files, error) {
	files, err := templates()
	if err != nil {
		return nil, err
	}
	read := func(name string) ([]byte, error) { return []byte(files[name]), nil }
	ruleset, err := interpreter.Loader{ReadFile: read}.Load(HouseRules)
	if err != nil {
		return nil, err
	}
	return files, files.addSchema(ruleset)
}

func (files Files) addSchema(ruleset *interpreter.Ruleset) error {
	text, err := ruleset.Schema()
	files[schema] = string(text)
	return err
}

func templates() (Files, error) {
	files := Files{}
	err := fs.WalkDir(embedded, path.Clean(root), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := embedded.ReadFile(name)
		files[strings.TrimPrefix(name, root)] = string(text)
		return err
	})
	return files, err
}

// Copy gives the files of a built-in ruleset and of all that it builds on, a scenario played by them,
// the workflow and the settings.
func Copy(ctx context.Context, name string) (Files, error) {
	ruleset, err := interpreter.Load(name)
	if err != nil {
		return nil, err
	}
	files, err := templates()
	if err != nil {
		return nil, err
	}
	sample, err := replay(ctx, files[Sample], ruleset, "../"+name+extension)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(files, func(name, _ string) bool { return name != Workflow && !IsOptional(name) })
	files[Sample] = sample
	for _, naming := range []string{Settings, Workflow} {
		files[naming] = strings.ReplaceAll(files[naming], HouseRules, name+extension)
	}
	return files, errors.Join(files.addSchema(ruleset), files.copyRules(name+extension))
}

// copyRules adds a built-in file and those that it uses.
// It turns each use of a built-in ruleset into a use of its copy.
func (files Files) copyRules(name string) error {
	if _, done := files[name]; done {
		return nil
	}
	data, err := fs.ReadFile(rulesets.Files(), name)
	if err != nil {
		return err
	}
	text := string(data)
	file, _ := grammar.Parse(grammar.NewSource(name, text)) // it has just loaded
	for _, use := range slices.Backward(file.Uses) {
		target := use.Text
		if path.Ext(target) != extension {
			target = strings.Repeat("../", strings.Count(name, "/")) + target + extension
			text = text[:use.Span.Start] + strings.Replace(text[use.Span.Start:], use.Text, target, 1)
		}
		if err := files.copyRules(path.Join(path.Dir(name), target)); err != nil {
			return err
		}
	}
	files[name] = text
	return nil
}

// replay makes a scenario name other rules, and expect the odds that it has under them.
func replay(ctx context.Context, text string, ruleset *interpreter.Ruleset, rulesPath string) (string, error) {
	text, _, _ = strings.Cut(text, "expect:")
	text = regexp.MustCompile(`(?m)^rules: .*$`).ReplaceAllLiteralString(text, "rules: "+rulesPath)
	scenarios, err := interpreter.ReadScenarios(Sample, []byte(text))
	if err != nil {
		return "", err
	}
	fight, err := ruleset.SetUp(ctx, scenarios[0])
	if err != nil {
		return "", err
	}
	odds, err := fight.Odds(ctx, interpreter.Options{Fractions: true})
	if err != nil {
		return "", err
	}
	text += "# It holds the odds under the rules as they were copied, so it fails when an edit moves them.\nexpect:\n"
	for _, outcome := range odds.Outcomes {
		if outcome.Kind == interpreter.Measure {
			text += fmt.Sprintf("  %s: {mean: %s}\n", outcome.Name, outcome.Mean.Exact.RatString())
		}
	}
	return text, nil
}
