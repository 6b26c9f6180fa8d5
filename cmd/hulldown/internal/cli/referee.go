package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/interpreter"
)

type refereeCommand struct {
	Scenario string  `arg:"" help:"A scenario file, or a folder of them with --name."`
	Record   string  `placeholder:"FILE" help:"After every answer, write a scenario that goes on from there."`
	NoAdvice bool    `help:"Leave out who is winning, and what the options are worth. Enter then takes the usual."`
	Seed     *uint64 `placeholder:"N" help:"Take the dice that Enter rolls from this seed."`
	Explain  bool    `help:"Also show the lines that did not apply, and why."`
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
	if err := c.checkRecord(s); err != nil {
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
	if d.isUnfinished() && c.Record != "" && d.isKept {
		fmt.Fprintln(d.out)
		d.out.Note(fmt.Sprintf("To go on: hulldown referee %s --record %[1]s", c.Record))
	}
	return cmp.Or(d.out.Flush(), err)
}

// checkRecord lets --record write a new file, or else the one that holds the scenario and no other.
func (c *refereeCommand) checkRecord(s *interpreter.Scenario) error {
	source := s.Span().Source
	existing, _ := os.Stat(c.Record)
	own, _ := os.Stat(source.Name)
	switch {
	case c.Record == "":
		return nil
	case endingOf(c.Record) != ".yaml" && endingOf(c.Record) != ".yml":
		return errors.New("--record writes a scenario, so its name must end in .yaml")
	case existing == nil:
		return nil
	case !os.SameFile(existing, own):
		hint := fmt.Sprintf("Give a new name. Or, to go on from that file: hulldown referee %s --record %[1]s", c.Record)
		return hinted("--record would overwrite "+c.Record, hint)
	case len(interpreter.SplitScenarios(source)) > 1:
		return hinted("--record would overwrite the other scenarios in "+c.Record, "Give a new name.")
	}
	return nil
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
