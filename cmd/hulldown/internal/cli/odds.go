package cli

import (
	"errors"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render/picture"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/interpreter"
)

type oddsCommand struct {
	Scenarios []string `arg:"" name:"scenario" help:"Scenario files, folders of them, or - for standard input."`
	rulesFlags
	scenarioFlags
	methodFlags
	Joint   bool     `help:"Add the joint distribution of the measures."`
	Vary    []string `sep:"none" placeholder:"KEY=VALUES" help:"Make a table over some values, as in range=8in,16in or panzer.front=5..9. Two make a grid."`
	Picture string   `placeholder:"FILE.svg" help:"Draw the table, with each team shaded by its fate. The teams need positions."`
}

func (oddsCommand) Help() string {
	return `Examples:

	hulldown odds ambush.yaml
	hulldown odds ambush.yaml --set range=20in --with house/no-firepower
	hulldown odds ambush.yaml --vary target.profile=stug,panther,tiger
	hulldown odds ambush.yaml --vary tactics=best,usual
	hulldown odds matchup.yaml --vary attackers=my_army --vary defenders=their_army
	hulldown odds ambush.yaml --trials 100000 --seed 1
	hulldown odds ambush.yaml --output ambush.html`
}

// Validate is called by kong.
func (c *oddsCommand) Validate() error {
	switch {
	case len(c.Vary) > 0 && c.Picture != "":
		return errors.New("--picture draws one fight, so it cannot go with --vary")
	case len(c.Vary) > 0 && c.Joint && c.Format != render.JSON && c.Format != render.CSV:
		return errors.New("--joint with --vary needs --format json or csv")
	}
	return c.check()
}

func (c *oddsCommand) Run(e *env) error {
	options, err := result.Options(c.Vary, c.Set)
	if err != nil {
		return err
	}
	job := e.startJob(c.methodFlags)
	scenarios, err := job.scenarios(c.Scenarios, c.scenarioFlags)
	if err != nil {
		return err
	}
	if err := checkPicture(c.Picture, len(scenarios)); err != nil {
		return err
	}
	job.fights = len(scenarios) * len(options)
	job.options.Joint = c.Joint
	job.options.Advice = len(c.Vary) == 0
	sweeps := each(job, scenarios, func(s *interpreter.Scenario) (result.Sweep, error) {
		return c.sweep(job, s, options)
	})
	if len(sweeps) > 0 {
		if err := e.output(c.Format).WriteOdds(sweeps); err != nil {
			return err
		}
	}
	return job.finish()
}

// sweep works out a scenario's odds for each option of --vary. Without that flag there is one option, which is empty.
func (c *oddsCommand) sweep(job *job, s *interpreter.Scenario, options []result.Option) (result.Sweep, error) {
	ruleset, err := job.rules(s, c.rulesFlags)
	if err != nil {
		return nil, err
	}
	job.fights -= len(options)
	options, err = result.WithArmies(options, ruleset)
	if err != nil {
		return nil, err
	}
	job.fights += len(options)
	job.options.Margin = result.MarginAmong(len(options))
	if keys := playedKeys(s); keys != "" {
		place := terminal.Printable(s.Span().Position().String())
		job.notify(place + ": note: odds cover every roll, so they leave out this scenario's " + keys)
	}
	answer := func(fight *interpreter.Fight) (result.Result, error) {
		results, err := job.answer(fight)
		if err != nil {
			return result.Result{}, err
		}
		r := results[0]
		r.Rules = c.names(s)
		r.Set = c.Set
		return r, c.draw(fight, r.Odds)
	}
	sweep, warnings, err := result.Vary(job.env.ctx, ruleset, s, options, answer)
	job.noteOverruns(sweep)
	job.warn(warnings)
	if err != nil && len(sweep) > 0 {
		job.fail(err)
		return sweep, nil
	}
	return sweep, err
}

// playedKeys names those of a scenario's keys that say how one play went.
func playedKeys(s *interpreter.Scenario) string {
	keys := result.Map(s.Answers().Keys(), func(key string) string { return "`" + key + "`" })
	return strings.Join(keys, " and ")
}

func (c *oddsCommand) draw(fight *interpreter.Fight, odds *interpreter.Odds) error {
	if c.Picture == "" {
		return nil
	}
	svg, err := picture.Odds(fight, odds)
	if err != nil {
		return err
	}
	return writeFile(c.Picture, svg)
}
