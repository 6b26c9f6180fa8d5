package compile_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

const fileName = "test.rules"

// load compiles one rule file, which may use built-in rulesets. The program is nil if there are errors.
func load(text string) (*program.Program, grammar.Diagnostics) {
	flat, problems := layer.Loader{ReadFile: func(path string) ([]byte, error) {
		if path == fileName {
			return []byte(text), nil
		}
		return nil, os.ErrNotExist
	}}.Load(layer.Ref{Name: fileName})
	if problems.Err() != nil {
		return nil, problems
	}
	rules, problems := compile.Compile(flat)
	if problems.Err() != nil {
		return nil, problems
	}
	return rules, problems
}

func mustLoad(tb testing.TB, text string) *program.Program {
	tb.Helper()
	rules, problems := load(text)
	if len(problems) > 0 {
		tb.Fatalf("the rules do not load:\n%v", problems)
	}
	return rules
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func glob(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		tb.Fatalf("no file matches %s", pattern)
	}
	return paths
}

// Two fights that need nothing of a ruleset. Both have weapons, passengers and a second platoon.
const (
	abstractFight = `
range: 10in
attackers:
- {name: a, count: 2, weapons: [{name: gun}, {name: mg}]}
defenders:
- {name: d, passengers: [{name: p, count: 2}]}
- {name: e, platoon: reserve}
`
	tableFight = `
table: [20, 20]
attackers:
- {name: a, at: [5, 5], facing: 0, base: [1, 1], weapons: [{name: gun}]}
defenders:
- {name: d, at: [5, 9], facing: 180, base: [1, 2], passengers: [{name: p, base: [1, 1]}]}
- {name: e, at: [6.5, 9], facing: 90, base: [1, 1], platoon: reserve}
`
)

func layOut(ctx context.Context, rules *program.Program, sequence, fight string) (*board.Board, error) {
	documents, problems := scenario.Parse("fight.yaml", fmt.Appendf(nil, "play: %q\n%s", sequence, fight))
	if err := problems.Err(); err != nil {
		return nil, err
	}
	setup, problems := documents[0].Bind(rules, nil)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	laidOut, _, err := play.LayOut(ctx, rules, setup)
	return laidOut, err
}

// playOnce plays a sequence with seeded dice, and gives every outcome as it is printed.
func playOnce(ctx context.Context, rules *program.Program, sequence, fight string) (map[string]string, error) {
	board, err := layOut(ctx, rules, sequence, fight)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	game := play.NewGame(ctx, board, func(_ *program.Line, sides int) int { return 1 + random.IntN(sides) })
	if err := game.Play(); err != nil {
		return nil, err
	}
	outcomes := map[string]string{}
	for _, outcome := range board.Outcomes {
		outcomes[outcome.Name] = outcome.Type.Format(game.State[outcome.Cell])
	}
	return outcomes, nil
}
