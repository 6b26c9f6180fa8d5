package cli

import (
	"errors"
	"fmt"
	"os"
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
	case endingOf(f.Save) != ".yaml" && endingOf(f.Save) != ".yml":
		return errors.New("--save writes a scenario, so its name must end in .yaml")
	case len(scenarios) > 1:
		return hinted(fmt.Sprintf("--save writes one scenario, and there are %d", len(scenarios)), "Pick one with --name.")
	case slices.Contains(rules.Rules, stdinPath) || slices.Contains(rules.With, stdinPath):
		return hinted("a saved scenario cannot name rules from standard input", "Put them in a file.")
	}
	existing, _ := os.Stat(f.Save)
	source := scenarios[0].Span().Source
	own, _ := os.Stat(source.Name)
	switch {
	case existing == nil:
		return nil
	case os.SameFile(existing, own) && len(interpreter.SplitScenarios(source)) > 1:
		return hinted("--save would overwrite the other scenarios in "+f.Save, "Give a new name.")
	case !f.Overwrite:
		return hinted("--save would overwrite "+f.Save, "Give a new name, or add --overwrite.")
	}
	return nil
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
