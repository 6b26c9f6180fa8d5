package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/interpreter"
)

type refereeCommand struct {
	Scenario string  `arg:"" help:"A scenario file, or a folder of them with --name."`
	Record   string  `placeholder:"FILE" help:"After every answer, write a scenario that goes on from there."`
	NoAdvice bool    `help:"Leave out who is winning, and what the options are worth. Enter then takes the usual."`
	Seed     *uint64 `placeholder:"N" help:"Take the dice that Enter rolls from this seed."`
	Explain  bool    `help:"Also show the lines that did not apply, and why."`
	saveFlags
	rulesFlags
	scenarioFlags
}

func (refereeCommand) Help() string {
	return `It asks for each handful of dice, each choice and each allocation, and judges the allocations.
Enter rolls the dice or takes the best option. Type help for the rest.
A scenario that has answers goes on from them. On a pipe, each line is an answer, and a slip is an error.

Examples:

	hulldown referee assault.yaml
	hulldown referee assault.yaml --record tonight.yaml
	hulldown referee tonight.yaml --record tonight.yaml --save next-turn.yaml
	hulldown referee assault.yaml < answers.txt`
}

func (c *refereeCommand) Run(e *env) error {
	if c.Scenario == stdinPath || slices.Contains(slices.Concat(c.Rules, c.With), stdinPath) {
		return errors.New("the referee reads its answers from standard input, so the scenario and the rules must be files")
	}
	job := e.startJob(methodFlags{})
	scenarios, err := job.scenarios([]string{c.Scenario}, c.scenarioFlags)
	if err != nil {
		return err
	}
	if len(scenarios) > 1 {
		message := fmt.Sprintf("the referee plays one scenario, and there are %d", len(scenarios))
		return hinted(message, "Pick one with --name.")
	}
	s := scenarios[0]
	if err := cmp.Or(c.checkRecord(s), c.checkSave(scenarios, c.rulesFlags)); err != nil {
		return err
	}
	ruleset, err := job.rules(s, c.rulesFlags)
	if err != nil {
		return err
	}
	fight, err := ruleset.SetUp(e.ctx, s)
	if err != nil {
		return err
	}
	job.warn(fight.Warnings())
	d := &dialogue{
		env: e, fight: fight, options: interpreter.RefereeOptions{Explain: c.Explain},
		advises: !c.NoAdvice && len(fight.Goals()) > 0,
		random:  rand.New(rand.NewPCG(seedFrom(c.Seed), 0)),
		out:     render.NewSerial(e.stdout, s.Name(), e.stdout.style, screenWidth()),
		keep:    func(r *interpreter.Ruling) error { return c.record(s, ruleset, r.Answers) },
	}
	err = d.hold(s.Answers())
	if d.isKept && d.isUnfinished() && c.Record != "" {
		fmt.Fprintln(d.out)
		d.out.Note("To go on: " + c.goingOn())
	}
	if err := cmp.Or(d.out.Flush(), err); err != nil {
		return err
	}
	if err := c.save(ruleset, fight, d.ruling.Play); err != nil {
		return err
	}
	if d.isUnfinished() && c.Save != "" {
		d.out.Note(c.Save + " has the fight part way through. It leaves out any hits that are still to be dealt with.")
	}
	return d.out.Flush()
}

// checkRecord lets --record write a new file, or else the scenario's own.
func (c *refereeCommand) checkRecord(s *interpreter.Scenario) error {
	switch {
	case c.Record == "":
		return nil
	case filepath.Clean(c.Record) == filepath.Clean(c.Save) || isSameFile(c.Record, c.Save):
		return errors.New("--record and --save write different things, so they need two files")
	case isFileOf(s, c.Record) && s.HasExpect():
		return hinted("a record has no `expect`, so --record would delete the one in "+c.Record, "Give a new name.")
	}
	hint := "Give a new name. Or go on from that file: " + c.goingOn()
	return checkScenarioPath("--record", c.Record, s, isFileOf(s, c.Record), hint)
}

// goingOn gives the command that takes the record up again.
func (c *refereeCommand) goingOn() string {
	command := fmt.Sprintf("hulldown referee %s --record %[1]s", asArgument(c.Record))
	if c.Save != "" {
		command += " --save " + asArgument(c.Save) + " --overwrite"
	}
	return command
}

func asArgument(path string) string {
	if strings.Contains(path, " ") {
		return `"` + path + `"`
	}
	return path
}

func (c *refereeCommand) record(s *interpreter.Scenario, rules *interpreter.Ruleset, given interpreter.Answers) error {
	if c.Record == "" {
		return nil
	}
	text, err := s.WithAnswers(given, interpreter.SaveOptions{Path: c.Record, Rules: rules})
	if err != nil {
		return err
	}
	return writeFile(c.Record, text)
}
