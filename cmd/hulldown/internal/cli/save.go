package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/interpreter"
)

// saveFlags carry a fight forward.
type saveFlags struct {
	Save      string `placeholder:"FILE.yaml" help:"Write the fight as it then stands, as a scenario to go on from."`
	Overwrite bool   `help:"Let --save replace a file."`
}

// checkSave refuses before any play, so that no result is lost for want of a place to put it.
func (f saveFlags) checkSave(scenarios []*interpreter.Scenario, rules rulesFlags) error {
	switch {
	case f.Save == "" && f.Overwrite:
		return errors.New("--overwrite needs --save")
	case f.Save == "":
		return nil
	case len(scenarios) > 1:
		return hinted(fmt.Sprintf("--save writes one scenario, and there are %d", len(scenarios)), "Pick one with --name.")
	case slices.Contains(rules.Rules, stdinPath) || slices.Contains(rules.With, stdinPath):
		return hinted("a saved scenario cannot name rules from standard input", "Put them in a file.")
	}
	return checkScenarioPath("--save", f.Save, scenarios[0], f.Overwrite, "Give a new name, or add --overwrite.")
}

// checkScenarioPath checks where a flag would write a scenario. The hint is for a file that it may not replace.
func checkScenarioPath(flag, path string, s *interpreter.Scenario, mayReplace bool, hint string) error {
	_, missing := os.Stat(path)
	switch {
	case endingOf(path) != ".yaml" && endingOf(path) != ".yml":
		return fmt.Errorf("%s writes a scenario, so its name must end in .yaml", flag)
	case !isFolder(filepath.Dir(path)):
		return fmt.Errorf("cannot write %s: its folder is missing", path)
	case isFileOf(s, path) && len(interpreter.SplitScenarios(s.Span().Source)) > 1:
		return hinted(flag+" would overwrite the other scenarios in "+path, "Give a new name.")
	case missing == nil && !mayReplace:
		return hinted(flag+" would overwrite "+path, hint)
	}
	return nil
}

func isFileOf(s *interpreter.Scenario, path string) bool {
	return isSameFile(s.Span().Source.Name, path)
}

func (f saveFlags) save(rules *interpreter.Ruleset, fight *interpreter.Fight, play *interpreter.Play) error {
	if f.Save == "" {
		return nil
	}
	text, err := fight.CarryForward(play, interpreter.SaveOptions{Path: f.Save, Rules: rules})
	if err != nil {
		return err
	}
	return writeFile(f.Save, text)
}
