package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render/picture"
	"github.com/hulldown/hulldown/interpreter"
)

type runCommand struct {
	Scenario string  `arg:"" help:"A scenario file, a folder of them, or - for standard input."`
	Seed     *uint64 `xor:"dice" placeholder:"N" help:"Roll the dice from this seed. Without it, one is picked and printed."`
	Dice     faces   `xor:"dice" placeholder:"4,2,6" help:"Play with these dice, in the order in which the rules call for them."`
	Choices  answers `placeholder:"m10,break_off" help:"Make the players' first choices these. With dice, the rest are as usual."`
	Explain  bool    `help:"Also show the lines that did not apply, and why."`
	Picture  string  `placeholder:"FILE.svg" help:"Draw the table before and after. The teams must have positions."`
	saveFlags
	rulesFlags
	scenarioFlags
	Format string `enum:"text,json" default:"text" help:"Print text or json."`

	hasTold bool // a story has been printed
}

func (runCommand) Help() string {
	return `If the dice run out, the story so far is shown, with the roll that comes next.
To replay a story, add the lines that end it to the scenario.
To follow a game at the table, use "hulldown referee".

Examples:

	hulldown run ambush.yaml
	hulldown run ambush.yaml --seed 7 --explain
	hulldown run ambush.yaml --save turn2.yaml
	hulldown run ambush.yaml --dice 4,2,6 --picture ambush.svg`
}

func (c *runCommand) Run(e *env) error {
	job := e.startJob(methodFlags{})
	scenarios, err := job.scenarios([]string{c.Scenario}, c.scenarioFlags)
	if err != nil {
		return err
	}
	if err := checkPicture(c.Picture, len(scenarios)); err != nil {
		return err
	}
	if err := c.checkSave(scenarios, c.rulesFlags); err != nil {
		return err
	}
	options := interpreter.PlayOptions{Dice: c.Dice, Choices: c.Choices, Seed: seedFrom(c.Seed), Explain: c.Explain}
	each(job, scenarios, func(s *interpreter.Scenario) (struct{}, error) {
		return struct{}{}, c.play(job, s, options)
	})
	return job.finish()
}

// checkPicture checks the path that --picture gave, if it gave one.
func checkPicture(path string, scenarios int) error {
	switch {
	case path == "":
		return nil
	case !strings.EqualFold(filepath.Ext(path), ".svg"):
		return errors.New("a picture is an SVG file, so its name must end in .svg")
	case scenarios > 1:
		return hinted(fmt.Sprintf("a picture shows one scenario, and there are %d", scenarios), "Pick one with --name.")
	}
	return nil
}

func (c *runCommand) play(job *job, s *interpreter.Scenario, options interpreter.PlayOptions) error {
	ruleset, err := job.rules(s, c.rulesFlags)
	if err != nil {
		return err
	}
	e := job.env
	fight, err := ruleset.SetUp(e.ctx, s)
	if err != nil {
		return err
	}
	job.warn(fight.Warnings())
	if c.Picture != "" {
		if _, err := fight.Table(); err != nil {
			return err
		}
	}
	if _, listsDice := s.Dice(); listsDice && c.Seed != nil {
		e.report(fmt.Errorf("--seed has no effect on `%s`, which lists its own dice", s.Name()))
	}
	play, stopped := fight.Play(e.ctx, options)
	if err := c.print(e, s.Name(), play); err != nil {
		return err
	}
	if stopped != nil {
		return stopped
	}
	if err := c.save(ruleset, fight, play); err != nil || c.Picture == "" {
		return err
	}
	if play.CutShort {
		return errors.New("the play did not end, so there is no picture of its end")
	}
	svg, err := picture.Play(fight, play)
	if err != nil {
		return err
	}
	return writeFile(c.Picture, svg)
}

func (c *runCommand) print(e *env, name string, play *interpreter.Play) error {
	if c.Format == "json" {
		return e.printJSON(render.StoryOf(name, play))
	}
	if c.hasTold {
		fmt.Fprint(e.stdout, "\n\n")
	}
	c.hasTold = true
	return render.WriteStory(e.stdout, name, play, e.stdout.style, screenWidth())
}
