package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/picture"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/story"
	"github.com/hulldown/hulldown/interpreter"
)

type runCommand struct {
	Scenario string  `arg:"" help:"A scenario file, or - for standard input."`
	Seed     *uint64 `xor:"dice" placeholder:"N" help:"Roll the dice from this seed. Without it, one is picked and printed."`
	Dice     *string `xor:"dice" placeholder:"4,2,6" help:"Play with these dice, in the order in which the rules call for them."`
	Explain  bool    `help:"Also show the lines that did not apply, and why."`
	Picture  string  `placeholder:"FILE.svg" help:"Draw the table before and after. The teams must have positions."`
	rulesFlags
	scenarioFlags
	Format string `enum:"text,json" default:"text" help:"Print text or json."`
}

func (runCommand) Help() string {
	return `If the dice run out, the story so far is shown, with the roll that comes next.
So you can follow a game at the table by starting with --dice "" and adding each die.

Examples:

	hulldown run ambush.yaml
	hulldown run ambush.yaml --seed 7 --explain
	hulldown run ambush.yaml --dice 4,2,6 --picture ambush.svg`
}

func (c *runCommand) Run(e *env) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	scenarios, err := e.scenarios([]string{c.Scenario}, c.scenarioFlags)
	if err != nil {
		return err
	}
	if err := checkPicture(c.Picture, len(scenarios)); err != nil {
		return err
	}
	for i, s := range scenarios {
		if i > 0 && c.Format != "json" {
			fmt.Fprint(e.stdout, "\n\n")
		}
		if err := c.play(e, s, options); err != nil {
			return err
		}
	}
	return nil
}

func (c *runCommand) options() (interpreter.PlayOptions, error) {
	const seeds = 1_000_000 // few enough to type again
	options := interpreter.PlayOptions{Seed: rand.Uint64N(seeds), Explain: c.Explain}
	if c.Seed != nil {
		options.Seed = *c.Seed
	}
	if c.Dice == nil {
		return options, nil
	}
	options.Dice = []int{}
	for _, word := range strings.FieldsFunc(strings.Trim(*c.Dice, "[] "), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		face, err := strconv.Atoi(word)
		if err != nil {
			return options, hinted(fmt.Sprintf("`%s` is not the face of a die", word), "Give whole numbers, as in --dice 4,2,6.")
		}
		options.Dice = append(options.Dice, face)
	}
	return options, nil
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

func (c *runCommand) play(e *env, s *interpreter.Scenario, options interpreter.PlayOptions) error {
	fight, err := e.setUp(s, c.rulesFlags)
	if err != nil {
		return err
	}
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
	if stopped != nil || c.Picture == "" {
		return stopped
	}
	svg, err := picture.Play(fight, play)
	if err != nil {
		return err
	}
	return writeFile(c.Picture, svg)
}

func (c *runCommand) print(e *env, name string, play *interpreter.Play) error {
	if c.Format == "json" {
		return e.printJSON(story.JSON(name, play))
	}
	columns, _, _ := term.GetSize(int(os.Stdout.Fd())) // 0 unless it is a terminal
	return story.Write(e.stdout, name, play, e.stdout.style, columns)
}
