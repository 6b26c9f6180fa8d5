package interpreter

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/scenario"
)

// TestOptions say how a fight is tested. The fields are as in [Options].
type TestOptions struct {
	Budget     float64
	TrackRules bool
}

// A TestResult says how a fight measured up to its scenario's `expect`.
type TestResult struct {
	// Checks counts the chances, means and rules that were checked.
	Checks int
	// Failures has what was wanted beside what was got, for each check that failed, at its place in the scenario.
	Failures grammar.Diagnostics
	// Acted is as in [Odds] or, for a scenario with dice, as in [Play].
	Acted []string
}

// HasExpect reports whether the scenario has an `expect`.
func (s *Scenario) HasExpect() bool { return s.document.HasExpect() }

// Test holds the fight to its scenario's `expect`: its exact odds or, if the scenario has dice, its one play.
// A failed check is no error. An `expect` that cannot be checked is one.
func (f *Fight) Test(ctx context.Context, options TestOptions) (*TestResult, error) {
	wanted, err := f.expected()
	if err != nil {
		return nil, err
	}
	odds, err := f.oddsToTest(ctx, wanted, options)
	if err != nil {
		return nil, err
	}
	result := &TestResult{Checks: len(wanted.figures) + len(wanted.rules), Acted: odds.Acted}
	for _, figure := range wanted.figures {
		if got := figure.in(odds); !figure.Want.Matches(got.rational()) {
			result.Failures = append(result.Failures, figure.failure(odds, got))
		}
	}
	for _, rule := range wanted.rules {
		if slices.Contains(odds.Acted, rule.line.Rule()) != rule.acts {
			result.Failures = append(result.Failures, rule.failure())
		}
	}
	result.Failures = result.Failures.Sorted()
	return result, nil
}

// oddsToTest turns to fractions only if floats leave some figure in doubt, since they are much slower in a large fight.
func (f *Fight) oddsToTest(ctx context.Context, wanted expected, o TestOptions) (*Odds, error) {
	if f.scenario.document.HasDice {
		return f.playAsOdds(ctx)
	}
	options := Options{Budget: o.Budget, TrackRules: o.TrackRules || len(wanted.rules) > 0}
	odds, err := f.Odds(ctx, options)
	if err != nil || !slices.ContainsFunc(wanted.figures, func(figure expectedFigure) bool { return figure.inDoubt(odds) }) {
		return odds, err
	}
	options.Fractions = true
	return f.Odds(ctx, options)
}

func (f *Fight) playAsOdds(ctx context.Context) (*Odds, error) {
	play, err := f.Play(ctx, PlayOptions{})
	if err != nil {
		return nil, err
	}
	if play.CutShort {
		return nil, grammar.Diagnostics{grammar.Errorf(f.board.Span, "limit", "this play had not ended when it reached the limit on its length")}
	}
	odds := &Odds{Acted: play.Acted}
	for _, result := range play.Outcomes {
		odds.Outcomes = append(odds.Outcomes, Distribution{Outcome: result.Outcome, Values: []Chance{{Value: result.Value}}})
	}
	return odds, nil
}

// expected is an `expect` with its names looked up.
type expected struct {
	figures []expectedFigure
	rules   []expectedRule
}

type expectedFigure struct {
	scenario.Expectation
	outcome int
	value   string // as the odds write it
}

type expectedRule struct {
	at   grammar.Span
	line *program.Line
	acts bool
}

// expected stops looking up names once it has all the faults that are shown, since each suggestion is a long search.
func (f *Fight) expected() (expected, error) {
	expect, faults := f.scenario.document.Expect()
	var wanted expected
	outcomes := newDirectory(f.board.Outcomes, func(outcome board.Outcome) string { return outcome.Name })
	for _, expectation := range expect.Outcomes {
		if len(faults) > scenario.MostErrors {
			break
		}
		figure, fault := f.expectedFigure(expectation, outcomes)
		if wanted.figures = append(wanted.figures, figure); fault != nil {
			faults = append(faults, *fault)
		}
	}
	p := f.board.Program
	lines := slices.DeleteFunc(slices.Clone(p.Lines), func(line *program.Line) bool { return line.Block.Kind == grammar.Require })
	rules := newDirectory(lines, (*program.Line).Rule)
	for i, name := range slices.Concat(expect.Acts, expect.NeverActs) {
		if line, known := rules.find(name.Text); known {
			wanted.rules = append(wanted.rules, expectedRule{at: name.Span, line: lines[line], acts: i < len(expect.Acts)})
		} else if len(faults) <= scenario.MostErrors {
			faults = append(faults, grammar.Errorf(name.Span, "unknown-rule", "these rules have no line `%s` that can act", name.Text).
				WithHint("Name a block and one of its lines, with a dot between.").Suggesting(name.Text, rules.names))
		}
	}
	if len(faults) > scenario.MostErrors {
		faults[scenario.MostErrors] = scenario.TooManyErrors(faults[scenario.MostErrors].Span)
	}
	return wanted, faults.Err()
}

func (f *Fight) expectedFigure(e scenario.Expectation, outcomes directory) (expectedFigure, *grammar.Diagnostic) {
	index, known := outcomes.find(e.Outcome)
	figure := expectedFigure{Expectation: e, outcome: index}
	if !known {
		fault := grammar.Errorf(e.Span, "unknown-outcome", "this scenario has no outcome `%s`", e.Outcome).
			WithHint("`hulldown odds --format json` names them all.").Suggesting(e.Outcome, outcomes.names)
		return figure, &fault
	}
	switch t := f.board.Outcomes[index].Type; {
	case !e.Mean:
		value, fault := scenario.ParseValue(f.board.Program, t, e.Value, e.ValueSpan)
		figure.value = f.board.Format(t, value)
		return figure, fault
	case t.Kind != program.Number:
		fault := grammar.Errorf(e.ValueSpan, "no-mean", "`%s` is %s, and so has no mean", e.Outcome, t.Describe())
		return figure, &fault
	}
	return figure, nil
}

// A directory finds a name as it was typed or else, like any key of a scenario, by its one near spelling.
type directory struct {
	names        []string
	exact, loose map[string][]int
}

func newDirectory[Item any](items []Item, nameOf func(Item) string) directory {
	d := directory{exact: map[string][]int{}, loose: map[string][]int{}}
	for i, item := range items {
		name := nameOf(item)
		key := program.Fold(name)
		d.names, d.exact[name], d.loose[key] = append(d.names, name), append(d.exact[name], i), append(d.loose[key], i)
	}
	return d
}

func (d directory) find(typed string) (index int, known bool) {
	for _, matches := range [][]int{d.exact[typed], d.loose[program.Fold(typed)]} {
		if len(matches) == 1 {
			return matches[0], true
		}
	}
	return 0, false
}

// in finds the figure in some odds. What is certain or impossible is exact even among floats.
func (e expectedFigure) in(odds *Odds) Figure {
	d := odds.Outcomes[e.outcome]
	i := slices.IndexFunc(d.Values, func(chance Chance) bool { return chance.Value == e.value })
	switch certain := len(d.Values) == 1; {
	case e.Mean && certain:
		value, _ := new(big.Rat).SetString(d.Values[0].Value)
		return Figure{Exact: value}
	case e.Mean:
		return d.Mean
	case i < 0:
		return Figure{Exact: new(big.Rat)}
	case certain:
		return Figure{Exact: big.NewRat(1, 1)}
	}
	return d.Values[i].Figure
}

func (f Figure) rational() *big.Rat {
	if f.Exact != nil {
		return f.Exact
	}
	return new(big.Rat).SetFloat64(f.Float)
}

// inDoubt reports whether the error of a float could show in the digits that were typed. In a fraction it always does.
func (e expectedFigure) inDoubt(odds *Odds) bool {
	got := e.in(odds)
	margin := 1e-9 * max(1, math.Abs(got.Float))
	low, high := Figure{Float: got.Float - margin}, Figure{Float: got.Float + margin}
	if !e.Mean {
		low.Float = max(low.Float, 0)
	}
	return got.Exact == nil && e.Want.Show(low.rational()) != e.Want.Show(high.rational())
}

func (e expectedFigure) failure(odds *Odds, got Figure) grammar.Diagnostic {
	d := odds.Outcomes[e.outcome]
	subject, want, shown := fmt.Sprintf("the chance that `%s` is %s", d.Name, e.value), e.Want.String(), e.Want.Show(got.rational())
	if e.Mean {
		subject = fmt.Sprintf("the mean of `%s`", d.Name)
	} else if len(d.Values) == 1 && want == "1" {
		subject, want, shown = "`"+d.Name+"`", e.value, d.Values[0].Value
	}
	return grammar.Errorf(e.ValueSpan, "unmet-expect", "%s: wanted %s, got %s", subject, want, shown)
}

func (e expectedRule) failure() grammar.Diagnostic {
	wording := "`%s` should never act, but it does"
	if e.acts {
		wording = "`%s` should act, but it never does"
	}
	return grammar.Errorf(e.at, "unmet-expect", wording, e.line.Rule()).WithNote(e.line.Span, "this is the rule")
}
