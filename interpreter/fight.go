package interpreter

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/diff"
	"github.com/hulldown/hulldown/interpreter/internal/check/review"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/tactics"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Fight is a scenario set up under one ruleset.
type Fight struct {
	ruleset  *Ruleset
	scenario *Scenario
	board    *board.Board
	review   *review.Fight
	acted    []bool // the lines that acted in setting it up, by ID
	// The second planner is for people, who may take any option and so come to any state.
	planner, openPlanner *tactics.Planner
}

// SetUp reads a scenario in the ruleset's vocabulary, and checks that it can be played.
func (r *Ruleset) SetUp(ctx context.Context, s *Scenario) (*Fight, error) {
	return r.setUp(ctx, s, nil)
}

// SetUpBeside is like [Ruleset.SetUp], for comparing two rulesets. It lets through the attributes
// that only the other declares, and [Fight.Ignored] lists them.
func (r *Ruleset) SetUpBeside(ctx context.Context, s *Scenario, other *Ruleset) (*Fight, error) {
	return r.setUp(ctx, s, other.program)
}

func (r *Ruleset) setUp(ctx context.Context, s *Scenario, tolerate *program.Program) (*Fight, error) {
	setup, found := s.document.Bind(r.program, tolerate)
	if err := found.Err(); err != nil {
		return nil, err
	}
	if err := setup.Play.Faults.Err(); err != nil {
		return nil, err
	}
	b, acted, err := play.LayOut(ctx, r.program, setup)
	if err != nil {
		return nil, r.blamed(err, s)
	}
	reviewed, err := review.New(ctx, b, r.usage, s.document.HasExpect())
	if err != nil {
		return nil, err
	}
	f := &Fight{ruleset: r, scenario: s, board: b, review: reviewed, acted: acted}
	f.planner = f.newPlanner(b)
	open := new(*b)
	open.KeepsEveryChoice = true
	f.openPlanner = f.newPlanner(open)
	return f, nil
}

// Ignored names the attributes that the scenario gave and this ruleset does not declare.
func (f *Fight) Ignored() []string { return slices.Clone(f.board.Ignored) }

// Overview says in a few lines what the fight assumes: the range, who attacks whom with what, how many dice
// they roll and the score that they need. The lines are for people, and their wording may change between
// releases. Its only error is the context's.
func (f *Fight) Overview(ctx context.Context) ([]string, error) {
	return f.review.SetUpLines(ctx, nil)
}

// OverviewOf is like [Fight.Overview], but the players open as some of the fight's odds advise, if those have advice.
func (f *Fight) OverviewOf(ctx context.Context, odds *Odds) ([]string, error) {
	if odds.Goal == nil {
		return f.Overview(ctx)
	}
	return f.review.SetUpLines(ctx, odds.Goal.opening)
}

// Warnings lists what the scenario gives to no effect, as far as that shows without following every play:
// a setting that the play cannot read, a house rule that it cannot reach, a name in the rules that fits nobody,
// points with no `loss`, and a play in which nothing happens. [Odds.Warnings] may have more.
// It plays nothing, and so needs no context: [Ruleset.SetUp] has done what takes time.
func (f *Fight) Warnings() grammar.Diagnostics { return f.review.Warnings() }

func (f *Fight) warningsAfter(ctx context.Context, found *chance.Odds, options Options) (grammar.Diagnostics, error) {
	if options.Trials > 0 {
		return f.review.WarningsOfTrials(ctx, found.Acted, found.Consulted)
	}
	return f.review.WarningsAfter(ctx, found.Acted, found.Consulted)
}

// rulesOf names the lines that acted in setting the fight up or, by ID, in playing it.
func (f *Fight) rulesOf(acted []bool) []string {
	var rules []string
	for _, line := range f.board.Program.WrittenLines() {
		if acted[line.ID] || f.acted[line.ID] {
			rules = append(rules, line.Rule())
		}
	}
	return rules
}

// A Change is a line or a constant in which two rulesets differ.
type Change struct {
	Rule string       // "block.line", or the name of a constant, or of a block whose parameters differ
	Verb grammar.Verb // Add, Remove, Replace or Move
	// Before and After are its text on each side, and empty where it is absent.
	// For a move they say where it stands, as in "before even".
	Before, After string
	Span          grammar.Span // the edit that made it or, failing that, the line itself
	// Used says that it acted on either side, or gave a value to something that did.
	Used bool
	// Own says that one of the user's files, or a built-in house rule, is behind it, and not an edition.
	// Doc is then its author's comment.
	Own bool
	Doc string
}

// Changes lists what differs between the rules of two fights. It compares the rules in force, so
// neither ruleset need build on the other. Each fight comes with the rules that acted in it, as in [Odds.Acted].
func Changes(before, after *Fight, actedBefore, actedAfter []string) []Change {
	var changes []Change
	for _, change := range diff.Between(before.version(actedBefore), after.version(actedAfter)) {
		changes = append(changes, Change(change))
	}
	return changes
}

func (f *Fight) version(acted []string) diff.Version {
	return diff.Version{Index: f.ruleset.usage, Board: f.board, Acted: acted}
}
