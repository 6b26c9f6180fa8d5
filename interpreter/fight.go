package interpreter

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/check/overview"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Fight is a scenario set up under one ruleset.
type Fight struct {
	ruleset  *Ruleset
	scenario *Scenario
	board    *board.Board
	acted    []bool // the lines that acted in setting it up, by ID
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
	return &Fight{ruleset: r, scenario: s, board: b, acted: acted}, nil
}

// Ignored names the attributes that the scenario gave and this ruleset does not declare.
func (f *Fight) Ignored() []string { return slices.Clone(f.board.Ignored) }

// Overview says in a few lines what the fight assumes: the range, who attacks whom with what, how many dice
// they roll and the score that they need. The lines are for people, and their wording may change between
// releases. Its only error is the context's.
func (f *Fight) Overview(ctx context.Context) ([]string, error) {
	return overview.Of(ctx, f.board, f.ruleset.usage.Of(f.board.Play))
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
