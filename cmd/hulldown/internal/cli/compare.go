package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

type compareCommand struct {
	Scenarios []string `arg:"" name:"scenario" help:"Scenario files, folders of them, or - for standard input."`
	rulesFlags
	Against []string `sep:"none" placeholder:"NAME|FILE" help:"Use these rules for the side before, such as last month's. May be repeated."`
	scenarioFlags
	Before []string `sep:"none" placeholder:"KEY=VALUE" help:"Like --set, for the side before alone. May be repeated."`
	After  []string `sep:"none" placeholder:"KEY=VALUE" help:"Like --set, for the side after alone, as in play=duel. May be repeated."`
	methodFlags

	plain map[*interpreter.Ruleset]*interpreter.Ruleset // each that has been met, without its house rules
}

func (compareCommand) Help() string {
	return `"Before" is each scenario's own rules, and "after" is those under --rules or --with.
If that changes nothing, "before" is the scenario without its house rules.
Several scenarios are ranked by how far they moved.

Examples:

	hulldown compare scenarios
	hulldown compare scenarios --against old/club.rules
	hulldown compare ambush.yaml --with club.rules
	hulldown compare ambush.yaml --rules fow-v4
	hulldown compare ambush.yaml --with duel.rules --after play=duel
	hulldown compare scenarios --with club.rules --output club.html`
}

// Validate is called by kong.
func (c *compareCommand) Validate() error { return c.check() }

func (c *compareCommand) Run(e *env) error {
	job := e.startJob(c.methodFlags)
	scenarios, err := job.scenarios(c.Scenarios, scenarioFlags{Name: c.Name})
	if err != nil {
		return err
	}
	c.plain = map[*interpreter.Ruleset]*interpreter.Ruleset{}
	job.fights = len(scenarios)
	job.options.TrackRules = true
	comparisons := each(job, scenarios, func(s *interpreter.Scenario) (result.Comparison, error) {
		return c.compare(job, s)
	})
	differs := func(c result.Comparison) bool { return len(c.Changes) > 0 }
	namesChange := len(slices.Concat(c.Rules, c.With, c.Against, c.Before, c.After)) > 0
	if len(comparisons) > 0 && !namesChange && !slices.ContainsFunc(comparisons, differs) {
		return errors.New("there is nothing to compare with, as no scenario plays by a house rule: add --with or --rules")
	}
	if len(comparisons) > 0 {
		if err := e.output(c.Format).WriteComparisons(comparisons); err != nil {
			return err
		}
	}
	return job.finish()
}

// A compared is one side of a comparison.
type compared struct {
	flags   rulesFlags
	names   []string
	set     []string
	ruleset *interpreter.Ruleset
	fight   *interpreter.Fight
}

func (c *compareCommand) compare(job *job, s *interpreter.Scenario) (result.Comparison, error) {
	before := &compared{set: slices.Concat(c.Set, c.Before), flags: rulesFlags{Rules: c.Against}}
	after := &compared{set: slices.Concat(c.Set, c.After), flags: c.rulesFlags}
	if err := c.setUp(job, s, before, after); err != nil {
		return result.Comparison{}, err
	}
	results, err := job.ask(before.fight, after.fight)
	if err != nil {
		return result.Comparison{}, err
	}
	for i, side := range []*compared{before, after} {
		results[i].Name = s.Name()
		results[i].Rules = side.names
		results[i].Set = side.set
	}
	both := result.Compare(results[0], results[1])
	both.File = s.Span().Position().File
	both.Changes = interpreter.Changes(before.fight, after.fight, both.Before.Acted, both.After.Acted)
	job.warn(result.CommonWarnings(both.Before.Warnings, both.After.Warnings))
	job.warn(warningsAt("--before", c.Before, both.Before.Warnings))
	job.warn(warningsAt("--after", c.After, both.After.Warnings))
	return both, nil
}

// setUp gives each side its rules and its fight.
func (c *compareCommand) setUp(job *job, s *interpreter.Scenario, before, after *compared) (err error) {
	for _, side := range []*compared{before, after} {
		side.ruleset, err = job.rules(s, side.flags)
		if err != nil {
			return err
		}
		side.names = side.flags.names(s)
	}
	if len(c.Against)+len(c.Before)+len(c.After) == 0 && addsNoFile(before.ruleset, after.ruleset) {
		if err := c.dropHouseRules(job.env, before, after); err != nil {
			return err
		}
	}
	beside := func(side, other *compared) error {
		changed, err := result.Set(s, side.set)
		if err == nil {
			side.fight, err = side.ruleset.SetUpBeside(job.env.ctx, changed, other.ruleset)
		}
		if found, placed := errors.AsType[grammar.Diagnostics](err); placed {
			return result.Relabel(result.Relabel(found, "--before", c.Before), "--after", c.After)
		}
		return err
	}
	if err := beside(after, before); err != nil {
		return err
	}
	err = beside(before, after)
	if !lacksPlay(err) || slices.ContainsFunc(c.Before, setsPlay.MatchString) {
		return err
	}
	// A play that only the new rules have stands beside the scenario's own.
	before.set = slices.DeleteFunc(before.set, setsPlay.MatchString)
	err = beside(before, after)
	if lacksPlay(err) {
		return fmt.Errorf("%w\n  Only the new rules have it. Name an old play to set beside it, with --before play=NAME", err)
	}
	return err
}

// addsNoFile reports whether two rulesets are layered from the same files, by whatever paths.
func addsNoFile(before, after *interpreter.Ruleset) bool {
	return slices.EqualFunc(before.Sources(), after.Sources(), func(a, b *grammar.Source) bool { return a.Text == b.Text })
}

// dropHouseRules takes some out of the side before, for a scenario that already plays by all the rules that are named.
// They are those of the named rules or, if none is named, all that it has.
func (c *compareCommand) dropHouseRules(e *env, before, after *compared) (err error) {
	if c.plain[after.ruleset] == nil {
		c.plain[after.ruleset], err = c.withoutHouseRules(e, after.ruleset)
	}
	if err == nil && c.plain[after.ruleset] != after.ruleset {
		after.names = before.names
		before.names = []string{strings.Join(before.names, " + ") + " without its house rules"}
		before.ruleset = c.plain[after.ruleset]
	}
	return err
}

// withoutHouseRules gives the ruleset itself if it has none to drop.
func (c *compareCommand) withoutHouseRules(e *env, rules *interpreter.Ruleset) (*interpreter.Ruleset, error) {
	named := rules
	if names := slices.Concat(c.Rules, c.With); len(names) > 0 {
		var err error
		if named, err = e.load(names...); err != nil {
			return nil, err
		}
	}
	house, err := named.House(e.ctx)
	if err != nil {
		return nil, err
	}
	if len(house.Rules) == 0 {
		return rules, nil
	}
	return rules.Without(house.Rules...)
}

// warningsAt picks those about the assignments of one flag.
func warningsAt(flag string, assignments []string, warnings grammar.Diagnostics) grammar.Diagnostics {
	relabelled := result.Relabel(warnings, flag, assignments)
	return result.Filter(relabelled, func(d grammar.Diagnostic) bool { return d.Span.Position().File == flag })
}

var setsPlay = regexp.MustCompile(`(?i)^\s*play\s*=`)

func lacksPlay(err error) bool {
	found, _ := errors.AsType[grammar.Diagnostics](err)
	return slices.ContainsFunc(found, func(d grammar.Diagnostic) bool { return d.Code == "unknown-play" })
}
