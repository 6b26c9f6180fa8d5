// Package starter makes the files that `hulldown init` writes.
package starter

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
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
	workflow  = ".github/workflows/rules.yml"
	extension = ".rules"

	// Sample is the scenario that comes with a copy.
	Sample = "scenarios/duel.yaml"
	// HouseRules is the rule file that comes without one.
	HouseRules = "club.rules"
)

// Files holds the text of files by their paths, which have forward slashes.
type Files map[string]string

// Club gives a house rule, some scenarios, and a workflow that checks them.
func Club() (Files, error) {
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

// Copy gives the files of a built-in ruleset and of all that it builds on, a scenario played by them, and the workflow.
func Copy(ctx context.Context, name string) (Files, error) {
	ruleset, err := interpreter.Load(name)
	if err != nil {
		return nil, err
	}
	club, err := Club()
	if err != nil {
		return nil, err
	}
	sample, err := replay(ctx, club[Sample], ruleset, "../"+name+extension)
	if err != nil {
		return nil, err
	}
	files := Files{workflow: club[workflow], Sample: sample}
	return files, files.copyRules(name + extension)
}

// copyRules adds a built-in file and those that it uses. It turns each use of a built-in ruleset into a use of its copy.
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
