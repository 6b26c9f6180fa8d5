package interpreter

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/expect"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/judge"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
)

// TestOptions say how a fight is tested. The fields are as in [Options].
type TestOptions struct {
	Budget     float64
	TrackRules bool
	// Trials, if more than 0, holds each figure to a simulation. It then fails only if it is about
	// six standard errors out, which a right one practically never is. A scenario with dice is still played with those.
	Trials int
	Seed   uint64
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
	checks, err := f.expected()
	if err != nil {
		return nil, err
	}
	result, err := f.holdTo(ctx, checks, options)
	if err == nil && len(result.Failures) > 0 && checks.MayRestOnUsualTactics && f.passesAsUsual(ctx, options) {
		const hint = "Both sides play their best, and this holds if they play as usual. " +
			"Add `tactics: usual`, as `hulldown upgrade` does."
		result.Failures[0] = result.Failures[0].WithHint(hint)
	}
	return result, err
}

func (f *Fight) passesAsUsual(ctx context.Context, options TestOptions) bool {
	usual, err := f.ruleset.SetUp(ctx, &Scenario{document: f.scenario.document.WithUsualTactics()})
	if err != nil {
		return false
	}
	result, err := usual.Test(ctx, options)
	return err == nil && len(result.Failures) == 0
}

func (f *Fight) holdTo(ctx context.Context, checks *expect.Checks, options TestOptions) (*TestResult, error) {
	odds, err := f.oddsToTest(ctx, checks, options)
	if illegal, is := errors.AsType[*judge.Illegal](err); is && checks.JudgesAllocations() {
		acted := []string{illegal.Line.Rule()}
		return &TestResult{Checks: checks.Len(), Failures: checks.JudgeIllegal(illegal), Acted: acted}, nil
	}
	if err != nil {
		return nil, err
	}
	failures, err := checks.Judge(odds)
	if err != nil {
		return nil, err
	}
	return &TestResult{Checks: checks.Len(), Failures: failures, Acted: odds.Acted}, nil
}

func (f *Fight) expected() (*expect.Checks, error) {
	checks, faults := expect.Read(f.scenario.document, f.board)
	return checks, faults.Err()
}

// oddsToTest turns to fractions only where floats will not do, since they are much slower in a large fight.
func (f *Fight) oddsToTest(ctx context.Context, checks *expect.Checks, o TestOptions) (*expect.Odds, error) {
	if f.scenario.document.IsPlayed() {
		return f.playAsOdds(ctx)
	}
	tracks := o.TrackRules || checks.NamesRules()
	options := Options{Budget: o.Budget, Trials: o.Trials, Seed: o.Seed, TrackRules: tracks}
	odds, err := f.Odds(ctx, options)
	if err != nil {
		return nil, err
	}
	floats := forChecks(odds)
	if o.Trials > 0 || !checks.InDoubt(floats) && !checks.WantsFractions(floats) {
		return floats, nil
	}
	options.Fractions = true
	odds, err = f.Odds(ctx, options)
	if _, tooLarge := errors.AsType[*BudgetError](err); tooLarge && !checks.InDoubt(floats) {
		return floats, nil // they settle every verdict, though they cannot show a failure as a fraction
	}
	if err != nil {
		return nil, err
	}
	return forChecks(odds), nil
}

func forChecks(odds *Odds) *expect.Odds {
	plain := &expect.Odds{Endless: chance.Figure(odds.Endless), Acted: odds.Acted, Trials: odds.Trials}
	if odds.Goal != nil {
		plain.Goal = chance.Figure(odds.Goal.Mean)
	}
	for _, outcome := range odds.Outcomes {
		d := expect.Distribution{
			Mean:    chance.Figure(outcome.Mean),
			Partial: outcome.Partial,
			Rest:    chance.Figure(outcome.Rest),
			Teams:   outcome.Teams,
		}
		for _, c := range outcome.Values {
			d.Values = append(d.Values, c.Value)
			d.Chances = append(d.Chances, chance.Figure(c.Figure))
		}
		plain.Outcomes = append(plain.Outcomes, d)
	}
	return plain
}

func (f *Fight) playAsOdds(ctx context.Context) (*expect.Odds, error) {
	play, err := f.Play(ctx, PlayOptions{})
	if err != nil {
		return nil, err
	}
	if play.CutShort {
		const stopped = "this play can never end, or reached the limit on its length"
		return nil, grammar.Diagnostics{grammar.Errorf(f.board.Span, "limit", stopped)}
	}
	odds := &expect.Odds{Acted: play.Acted}
	if f.board.Goal != nil {
		err = machine.Catch(func() { odds.Goal = chance.Exactly(f.newScorer(ctx).Score(play.state)) })
	}
	for _, result := range play.Outcomes {
		certain := expect.Distribution{Values: []string{result.Value}, Chances: []chance.Figure{{Float: 1}}}
		odds.Outcomes = append(odds.Outcomes, certain)
	}
	return odds, err
}
