package cli

import (
	"errors"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/pack"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/interpreter"
)

type packCommand struct {
	Rules  []string      `arg:"" name:"rules" help:"The club's rule file, or several, or a built-in name."`
	Fights fightPaths    `placeholder:"PATH..." help:"Scenario files and folders, on which to show what each rule does."`
	Format render.Format `enum:"html,markdown" default:"html" help:"One of html and markdown."`
	Budget *float64      `placeholder:"X" help:"Let exact odds take X times the usual work and memory."`
	outputFlag
}

func (packCommand) Help() string {
	return `The pack has each house rule in its author's words, what it does to the standard fights,
a quick-reference sheet and a card for each of the club's units. Open the HTML in a browser to print it.

Examples:

	hulldown pack club.rules --fights scenarios --output pack.html
	hulldown pack club.rules --output pack.md`
}

// fightPaths are the values of --fights, which takes as many as follow it, so that a shell's * will do.
type fightPaths []string

// Decode implements [kong.MapperValue].
func (f *fightPaths) Decode(call *kong.DecodeContext) error {
	paths := call.Scan.PopWhile(func(t kong.Token) bool { return t.IsValue() && !disk.IsRules(t.String()) })
	if len(paths) == 0 {
		return errors.New("it needs a scenario file or a folder of them")
	}
	*f = append(*f, result.Map(paths, kong.Token.String)...)
	return nil
}

// Validate is called by kong.
func (c *packCommand) Validate() error {
	if i := slices.IndexFunc(c.Rules, func(name string) bool { return disk.IsScenario(name) || isFolder(name) }); i >= 0 {
		return errors.New(c.Rules[i] + " is no rule file: name the rules first, and put scenarios after --fights")
	}
	return methodFlags{Budget: c.Budget}.check()
}

func (c *packCommand) Run(e *env) error {
	if e.stdout.isTerminal && c.Format == render.HTML {
		return hinted("the pack is a page for a browser, so it needs a file", "Add --output pack.html.")
	}
	rules, err := e.load(c.Rules...)
	if err != nil {
		return err
	}
	job := e.startJob(methodFlags{Budget: c.Budget})
	job.warn(rules.Warnings())
	p, err := pack.New(e.ctx, rules)
	if err != nil {
		return err
	}
	if err := c.weigh(job, p); err != nil {
		return err
	}
	// A pack that lacked a fight would look whole to those who read it.
	if err := job.finish(); err != nil {
		return err
	}
	return e.output(c.Format).WriteBooklet(p.Booklet())
}

func (c *packCommand) weigh(job *job, p *pack.Pack) error {
	if len(c.Fights) == 0 {
		return nil
	}
	scenarios, err := job.scenarios(c.Fights, scenarioFlags{})
	if err != nil {
		return err
	}
	job.fights = len(scenarios) * p.PlaysOfEach()
	each(job, scenarios, func(s *interpreter.Scenario) (pack.Balance, error) {
		rules, err := job.rules(s, rulesFlags{With: c.Rules})
		if err != nil {
			return pack.Balance{}, err
		}
		balance, err := p.Weigh(job.env.ctx, s, rules, job.answer)
		if err == nil && balance.IsSimulated() {
			place := terminal.Printable(s.Span().Position().String())
			job.notify(place + ": note: exact odds are past the budget, so the pack marks this fight as simulated")
		}
		return balance, err
	})
	return nil
}
