package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/ci"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/coverage"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

type testCommand struct {
	Paths []string `arg:"" name:"path" help:"Scenario files and folders, or - for standard input."`
	rulesFlags
	scenarioFlags
	Format      string   `enum:"text,json,junit" default:"text" help:"One of text, json and junit."`
	Budget      *float64 `placeholder:"X" help:"Let exact odds take X times the usual work and memory."`
	Trials      *int     `placeholder:"N" help:"Hold each expect to a simulation of N plays instead, within its error."`
	Seed        *uint64  `placeholder:"N" help:"Simulate from this seed. The default is 1, so that a test repeats."`
	Coverage    bool     `help:"List the rule lines that acted in no scenario. With --with, only the overlay's."`
	MinCoverage *percent `placeholder:"PERCENT" help:"Fail if a smaller share of the rule lines acted."`
	Cover       []string `sep:"none" placeholder:"NAME|FILE" help:"Count the lines of these rules alone. \"built-in\" names all the built-in ones. May be repeated."`
	outputFlag
}

func (testCommand) Help() string {
	return `Examples:

	hulldown test scenarios
	hulldown test scenarios --with club.rules --coverage
	hulldown test company.yaml --trials 100000
	hulldown test . --cover club.rules --min-coverage 100 --output results.xml`
}

// A percent keeps every digit that was typed.
type percent struct {
	typed  string
	number big.Rat
}

var decimal = regexp.MustCompile(`^\d+(\.\d+)?$`)

func (p *percent) UnmarshalText(text []byte) error {
	p.typed = strings.TrimSuffix(string(text), "%")
	if decimal.MatchString(p.typed) {
		p.number.SetString(p.typed)
	}
	if !decimal.MatchString(p.typed) || p.number.Cmp(big.NewRat(100, 1)) > 0 {
		return errors.New("it must be a number from 0 to 100")
	}
	return nil
}

// A testRun is one call of the test command.
type testRun struct {
	*testCommand
	job        *job
	cases      []ci.Case
	tally      *coverage.Tally // nil unless coverage is asked for
	overBudget int
}

func (c *testCommand) Run(e *env) error {
	method := methodFlags{Budget: c.Budget, Trials: c.Trials, Seed: c.Seed}
	if err := method.check(); err != nil {
		return err
	}
	method.Seed = cmp.Or(c.Seed, new(uint64(1)))
	t := &testRun{testCommand: c, job: e.startJob(method), cases: []ci.Case{}}
	if err := t.startTally(); err != nil {
		return err
	}
	scenarios, err := t.read()
	if err != nil {
		return err
	}
	for _, s := range scenarios {
		if err := t.test(s); err != nil {
			return err
		}
	}
	return t.finish()
}

func (t *testRun) startTally() error {
	if !t.Coverage && t.MinCoverage == nil && len(t.Cover) == 0 {
		return nil
	}
	counted := t.With
	if len(t.Cover) > 0 {
		counted = t.Cover
	}
	t.tally = coverage.New(counted)
	names := slices.Clone(t.Cover)
	if i := slices.Index(names, coverage.AllBuiltIn); i >= 0 {
		names = slices.Replace(names, i, i+1, builtInNames()...)
	}
	for _, name := range names { // so that rules which no scenario uses still count
		ruleset, err := t.job.env.load(name)
		if err != nil {
			return err
		}
		t.tally.Add(ruleset, nil)
	}
	return nil
}

func builtInNames() (names []string) {
	for _, summary := range interpreter.BuiltIn() {
		names = append(names, summary.Name)
	}
	return names
}

// read gives the scenarios to test. A file with faults becomes a case of its own, and the rest go on.
func (t *testRun) read() ([]*interpreter.Scenario, error) {
	all, err := t.job.env.readScenarios(t.Paths, func(file string, faults grammar.Diagnostics) {
		t.cases = append(t.cases, ci.NewCase(file, faults[0].Span.Position(), ci.Broken, faults))
	})
	if err != nil {
		return nil, err
	}
	picked, err := t.pick(all)
	if len(t.cases) > 0 {
		err = nil // the name may be in the faulty part
	}
	return picked, err
}

// faultsIn tells the faults of a file from those of the command line, which have no place.
func faultsIn(err error) (faults grammar.Diagnostics, placed bool) {
	faults, placed = errors.AsType[grammar.Diagnostics](err)
	isNowhere := func(d grammar.Diagnostic) bool { return d.Span.Source == nil }
	return faults, placed && !slices.ContainsFunc(faults, isNowhere)
}

func (t *testRun) test(s *interpreter.Scenario) error {
	s, err := result.Set(s, t.Set)
	if err != nil {
		return err
	}
	started := time.Now()
	result, err := t.try(s)
	faults, placed := faultsIn(err)
	status := ci.Broken
	checks := 0
	overrun, overBudget := errors.AsType[*interpreter.BudgetError](err)
	switch {
	case overBudget:
		faults = grammar.Diagnostics{overrun.Diagnostic}
		t.overBudget++
	case placed:
	case err != nil:
		return err
	case result == nil:
		status = ci.Skipped
	case len(result.Failures) > 0:
		status = ci.Failed
		checks = result.Checks
		faults = result.Failures
	default:
		status = ci.Passed
		checks = result.Checks
	}
	tested := ci.NewCase(s.Name(), s.Span().Position(), status, faults)
	tested.Checks = checks
	tested.Time = time.Since(started)
	t.cases = append(t.cases, tested)
	return nil
}

// try gives no result for a scenario that expects nothing. Such a one checks no rule, so it covers none.
func (t *testRun) try(s *interpreter.Scenario) (*interpreter.TestResult, error) {
	ctx := t.job.env.ctx
	ruleset, err := t.job.rules(s, t.rulesFlags)
	if err != nil {
		return nil, err
	}
	fight, err := ruleset.SetUp(ctx, s)
	if err != nil || !s.HasExpect() {
		return nil, err
	}
	t.job.warn(fight.Warnings())
	method := t.job.options
	result, err := fight.Test(ctx, interpreter.TestOptions{
		Budget:     method.Budget,
		Trials:     method.Trials,
		Seed:       method.Seed,
		TrackRules: t.tally != nil,
	})
	if err == nil && t.tally != nil {
		t.tally.Add(ruleset, result.Acted)
	}
	return result, err
}

type testReport struct {
	ci.Totals
	Scenarios []ci.Case        `json:"scenarios"`
	Coverage  *coverage.Report `json:"coverage,omitempty"`
}

func (t *testRun) finish() error {
	e := t.job.env
	report := testReport{Totals: ci.Count(t.cases), Scenarios: t.cases}
	if t.tally != nil {
		report.Coverage = new(t.tally.Report())
	}
	gate := t.failedGate(report)
	if err := t.write(report, gate); err != nil {
		return err
	}
	switch {
	case gate != nil:
		e.report(errors.New(gate.Faults[0].Message))
		return errFault
	case report.Failed > 0 || report.Errors > t.overBudget:
		return errFault
	case report.Errors > 0:
		const advice = "add --trials 100000 to test by simulation, " +
			"or --budget %.6g to allow ten times the work and memory"
		e.report(fmt.Errorf(advice, 10*cmp.Or(t.job.options.Budget, 1)))
		return errOverBudget
	}
	return nil
}

// failedGate gives what fails a run in which no scenario did, if anything does.
func (t *testRun) failedGate(report testReport) *ci.Case {
	switch {
	case report.Failed+report.Errors > 0:
	case report.Passed == 0:
		message := fmt.Sprintf("nothing was tested: no scenario in %s has an `expect`", strings.Join(t.Paths, " or "))
		return ci.FailedGate("something is tested", message)
	case t.MinCoverage != nil && !report.Coverage.Meets(&t.MinCoverage.number):
		message := fmt.Sprintf("only %s, and --min-coverage asks for %s%%", report.Coverage, t.MinCoverage.typed)
		return ci.FailedGate("coverage", message)
	}
	return nil
}

func (t *testRun) write(report testReport, gate *ci.Case) error {
	e := t.job.env
	tell := func(to stream) error {
		_, err := fmt.Fprint(to, casesText(t.cases, to.style), coverageText(report.Coverage), totalsText(report.Totals))
		return err
	}
	switch t.Format {
	case "json":
		return e.printJSON(report)
	case "junit":
		cases := t.cases
		if gate != nil {
			cases = append(cases, *gate)
		}
		// The XML goes to a file, and the log of the run must still say what failed.
		return errors.Join(ci.JUnit(e.stdout, cases), tell(e.stderr))
	}
	return tell(e.stdout)
}
