package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/answer"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/report"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

type compareCommand struct {
	Scenarios []string `arg:"" name:"scenario" help:"Scenario files, folders of them, or - for standard input."`
	rulesFlags
	scenarioFlags
	Before []string `sep:"none" placeholder:"KEY=VALUE" help:"Like --set, for the side before alone. May be repeated."`
	After  []string `sep:"none" placeholder:"KEY=VALUE" help:"Like --set, for the side after alone, as in play=duel. May be repeated."`
	methodFlags
}

func (compareCommand) Help() string {
	return `"Before" is each scenario's own rules, and "after" is those under --rules or --with. Several scenarios are ranked by how far they moved.

Examples:

	hulldown compare ambush.yaml --with club.rules
	hulldown compare ambush.yaml --rules fow-v4
	hulldown compare ambush.yaml --with duel.rules --after play=duel
	hulldown compare scenarios --with club.rules --output club.html`
}

// Validate is called by kong.
func (c *compareCommand) Validate() error {
	if len(c.Rules)+len(c.With)+len(c.Before)+len(c.After) == 0 && !slices.ContainsFunc(c.Scenarios, isRuleFile) { // which gets advice of its own
		return errors.New("there is nothing to compare with: add --with or --rules")
	}
	return c.check()
}

func (c *compareCommand) Run(e *env) error {
	job := e.startJob(c.methodFlags)
	scenarios, err := job.scenarios(c.Scenarios, scenarioFlags{Name: c.Name})
	if err != nil {
		return err
	}
	job.fights = len(scenarios)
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
		sets     = [2][]string{slices.Concat(c.Set, c.Before), slices.Concat(c.Set, c.After)}
		rulesets [2]*interpreter.Ruleset
		fights   [2]*interpreter.Fight
	)
	for i, side := range sides {
		if rulesets[i], err = job.rules(s, side); err != nil {
			return report.Comparison{}, err
		}
	}
	setUp := func(i int) error {
		changed, err := set(s, sets[i])
		if err == nil {
			fights[i], err = rulesets[i].SetUpBeside(job.env.ctx, changed, rulesets[1-i])
		}
		if found, placed := errors.AsType[grammar.Diagnostics](err); placed {
			return answer.Relabel(answer.Relabel(found, "--before", c.Before), "--after", c.After)
		}
		return err
	}
	if err := setUp(1); err != nil {
		return report.Comparison{}, err
	}
	// A play that only the new rules have stands beside the scenario's own.
	if err = setUp(0); lacksPlay(err) && !slices.ContainsFunc(c.Before, setsPlay.MatchString) {
		sets[0] = slices.DeleteFunc(sets[0], setsPlay.MatchString)
		if err = setUp(0); lacksPlay(err) {
			err = fmt.Errorf("%w\n  Only the new rules have it. Name an old play to set beside it, with --before play=NAME", err)
		}
	}
	if err != nil {
		return report.Comparison{}, err
	}
	defer job.step()()
	results, err := job.store.Both(job.env.ctx, fights, job.options)
	if err != nil {
		return report.Comparison{}, err
	}
	for i, side := range sides {
		results[i].Name, results[i].Rules, results[i].Set = s.Name(), side.names(s), sets[i]
	}
	job.warn(answer.Common(results[0].Warnings, results[1].Warnings))
	job.warn(warningsAt("--before", c.Before, results[0].Warnings))
	job.warn(warningsAt("--after", c.After, results[1].Warnings))
	job.noteOverrun(results[1])
	changes := interpreter.Changes(fights[0], fights[1], results[0].Acted, results[1].Acted)
	return report.Compare(s.Span().Position().File, results[0], results[1], changes), nil
}

// warningsAt picks those about the assignments of one flag.
func warningsAt(flag string, assignments []string, warnings grammar.Diagnostics) grammar.Diagnostics {
	return slices.DeleteFunc(answer.Relabel(warnings, flag, assignments), func(d grammar.Diagnostic) bool { return d.Span.Position().File != flag })
}

var setsPlay = regexp.MustCompile(`(?i)^\s*play\s*=`)

func lacksPlay(err error) bool {
	found, _ := errors.AsType[grammar.Diagnostics](err)
	return slices.ContainsFunc(found, func(d grammar.Diagnostic) bool { return d.Code == "unknown-play" })
}
