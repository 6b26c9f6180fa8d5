package cli

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/report"
	"github.com/hulldown/hulldown/interpreter"
)

type compareCommand struct {
	Scenarios []string `arg:"" name:"scenario" help:"Scenario files, folders of them, or - for standard input."`
	rulesFlags
	scenarioFlags
	methodFlags
}

func (compareCommand) Help() string {
	return `"Before" is each scenario's own rules, and "after" is those under --rules or --with. Several scenarios are ranked by how far they moved.

Examples:

	hulldown compare ambush.yaml --with club.rules
	hulldown compare ambush.yaml --rules fow-v4
	hulldown compare scenarios --with club.rules --output club.html`
}

// Validate is called by kong.
func (c *compareCommand) Validate() error {
	if len(c.Rules)+len(c.With) == 0 && !slices.ContainsFunc(c.Scenarios, isRuleFile) { // which gets advice of its own
		return errors.New("there is nothing to compare with: add --with or --rules")
	}
	return c.check()
}

func (c *compareCommand) Run(e *env) error {
	scenarios, err := e.scenarios(c.Scenarios, c.scenarioFlags)
	if err != nil {
		return err
	}
	job := e.startJob(c.methodFlags, 2*len(scenarios))
	job.options.TrackRules = true
	comparisons := each(job, scenarios, func(s *interpreter.Scenario) (report.Comparison, error) { return c.compare(job, s) })
	if len(comparisons) > 0 {
		if err := e.output(c.Format).WriteComparisons(comparisons); err != nil {
			return err
		}
	}
	return job.finish()
}

func (c *compareCommand) compare(job *job, s *interpreter.Scenario) (_ report.Comparison, err error) {
	var (
		sides    = [2]rulesFlags{{}, c.rulesFlags}
		rulesets [2]*interpreter.Ruleset
		fights   [2]*interpreter.Fight
		results  [2]report.Result
	)
	for i, side := range sides {
		if rulesets[i], err = job.rules(s, side); err != nil {
			return report.Comparison{}, err
		}
	}
	for i, side := range sides {
		if fights[i], err = rulesets[i].SetUpBeside(job.env.ctx, s, rulesets[1-i]); err != nil {
			return report.Comparison{}, err
		}
		job.warn(fights[i].Warnings())
		results[i] = report.Result{Name: s.Name(), Rules: side.names(s), Set: c.Set, Ignored: fights[i].Ignored()}
		if results[i].Odds, err = job.odds(fights[i]); err != nil {
			return report.Comparison{}, err
		}
	}
	changes := interpreter.Changes(fights[0], fights[1], results[0].Acted, results[1].Acted)
	return report.Compare(s.Span().Position().File, results[0], results[1], changes), nil
}
