package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/ci"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

type checkCommand struct {
	Paths []string `arg:"" name:"path" help:"Rule files, scenario files, folders, built-in rulesets, or - for standard input."`
	rulesFlags
	Strict bool   `help:"Fail on warnings too."`
	Format string `enum:"text,json,github,sarif" default:"text" help:"One of text, json, github and sarif."`
	outputFlag
}

func (checkCommand) Help() string {
	return `Examples:

	hulldown check club.rules
	hulldown check fow-v4 --with club.rules
	hulldown check --strict --format github .
	hulldown check . --output findings.sarif`
}

// A checkRun is one call of the check command.
type checkRun struct {
	*checkCommand
	env       *env
	folder    *interpreter.Folder
	faults    grammar.Diagnostics // of what could not be loaded or set up
	rulesets  int
	scenarios int
}

func (c *checkCommand) Run(e *env) error {
	files, err := findFiles(c.Paths, disk.IsUsers)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("there is no rule file or scenario in %s", strings.Join(c.Paths, " or "))
	}
	r := &checkRun{checkCommand: c, env: e, folder: interpreter.Loader{}.Folder(files...)}
	for _, file := range files {
		if err := r.keep(r.checkPath(file)); err != nil {
			return err
		}
	}
	return r.finish()
}

// keep adds the faults of a file to the findings, and passes any other error on.
func (r *checkRun) keep(err error) error {
	if faults, placed := faultsIn(err); placed {
		r.faults = append(r.faults, faults...)
		return nil
	}
	return err
}

func (r *checkRun) checkPath(path string) error {
	_, err := os.Stat(path)
	isName := path != stdinPath && errors.Is(err, fs.ErrNotExist) && !disk.IsScenario(path)
	if !disk.IsRules(path) && !isName {
		return r.checkByContent(path)
	}
	if r.folder.IsPart(path) {
		return nil
	}
	r.rulesets++
	ruleset, err := r.env.load(append(slices.Clone(r.With), path)...)
	if err != nil {
		return err
	}
	return r.folder.CheckRules(r.env.ctx, ruleset)
}

// A scenario opens with a comment, a marker, a brace or a key. No rule file does.
var scenarioStart = regexp.MustCompile(`^\s*(#|---|%|\{|["']?[\pL_ -]+["']?:)`)

func (r *checkRun) checkByContent(path string) error {
	data, err := r.env.readFile(path)
	if err != nil {
		return err
	}
	source, err := grammar.Decode(nameOf(path), data)
	switch {
	case err != nil:
		return err
	case disk.IsScenario(path) || scenarioStart.MatchString(source.Text):
		return r.checkScenarios(nameOf(path), data)
	case path != stdinPath:
		const advice = "the name of a rule file ends in .rules, and a scenario's in .yaml"
		return fmt.Errorf("cannot tell what %s holds: %s", path, advice)
	}
	r.rulesets++
	ruleset, err := r.env.loadText(data, r.With)
	if err != nil {
		return err
	}
	return r.folder.CheckRules(r.env.ctx, ruleset)
}

// loadText loads rules from standard input, as if they were a file in the working folder.
func (e *env) loadText(data []byte, with []string) (*interpreter.Ruleset, error) {
	const name = stdinName + ".rules"
	loader := interpreter.Loader{ReadFile: func(path string) ([]byte, error) {
		switch {
		case path == name:
			return data, nil
		case disk.IsSpecial(path) || !disk.IsRules(disk.RealPath(path)):
			return nil, errors.New("it is not an ordinary .rules file")
		}
		return disk.ReadFile(path)
	}}
	return loader.Load(append(slices.Clone(with), name)...)
}

func (r *checkRun) checkScenarios(name string, data []byte) error {
	scenarios, err := interpreter.ReadScenarios(name, data)
	for _, s := range scenarios {
		r.scenarios++
		if err := r.keep(r.checkScenario(s)); err != nil {
			return err
		}
	}
	return err
}

func (r *checkRun) checkScenario(s *interpreter.Scenario) error {
	ruleset, err := r.env.rulesFor(s, r.rulesFlags)
	if err != nil {
		return err
	}
	if err := r.folder.CheckRules(r.env.ctx, ruleset); err != nil {
		return err
	}
	fight, err := ruleset.SetUp(r.env.ctx, s)
	if err != nil {
		return err
	}
	return r.folder.CheckFight(r.env.ctx, fight)
}

type checkReport struct {
	Errors   int          `json:"errors"`
	Warnings int          `json:"warnings"`
	Notes    int          `json:"notes"`
	Findings []ci.Finding `json:"findings"`
}

func (r *checkRun) finish() error {
	findings := append(r.faults, r.folder.Findings()...).Sorted()
	count := map[grammar.Severity]int{}
	for _, finding := range findings {
		count[finding.Severity]++
	}
	report := checkReport{count[grammar.Error], count[grammar.Warning], count[grammar.Remark], ci.Findings(findings)}
	if err := r.write(report, findings); err != nil {
		return err
	}
	if report.Errors > 0 || r.Strict && report.Warnings > 0 {
		return errFault
	}
	return nil
}

func (r *checkRun) write(report checkReport, findings grammar.Diagnostics) error {
	var out strings.Builder
	switch r.Format {
	case "json":
		return r.env.printJSON(report)
	case "sarif":
		return r.env.printJSON(ci.SARIF(report.Findings, version()))
	case "github":
		for _, finding := range report.Findings {
			fmt.Fprintln(&out, finding.Annotation())
		}
	default:
		if len(findings) > 0 {
			r.env.report(findings)
		}
		checked := tallied([]int{r.rulesets, r.scenarios}, "ruleset", "scenario")
		found := tallied([]int{report.Errors, report.Warnings, report.Notes}, "error", "warning", "note")
		fmt.Fprintf(&out, "Checked %s: %s.\n", cmp.Or(checked, "nothing"), cmp.Or(found, "no faults"))
	}
	_, err := fmt.Fprint(r.env.stdout, out.String())
	return err
}

// tallied lists the counts that are not 0.
func tallied(counts []int, nouns ...string) string {
	var items []string
	for i, count := range counts {
		if count > 0 {
			items = append(items, render.Count(count, nouns[i]))
		}
	}
	return strings.Join(items, ", ")
}
