package machine_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// BenchmarkPlainPlay plays a volley with nothing remembered, so that nearly all its time goes on expressions.
func BenchmarkPlainPlay(b *testing.B) {
	const path = "../../../../testdata/bench/volley-20x10.yaml"
	text, err := os.ReadFile(path)
	must(b, err)
	flat, problems := layer.Loader{}.Load(layer.Ref{Name: "fow-v3"})
	must(b, problems.Err())
	rules, problems := compile.Compile(flat)
	must(b, problems.Err())
	documents, problems := scenario.Parse(path, text)
	must(b, problems.Err())
	setup, problems := documents[0].Bind(rules, nil)
	must(b, problems.Err())
	board, _, err := play.LayOut(b.Context(), rules, setup)
	must(b, err)

	random := rand.New(rand.NewPCG(1, 2))
	roll := func(_ *program.Line, sides int) int { return 1 + random.IntN(sides) }
	for b.Loop() {
		must(b, play.NewGame(b.Context(), board, roll).Play())
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
