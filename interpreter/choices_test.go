package interpreter

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
)

// eachGameOfChoices runs a test on some generated games, and checks that enough of them told it something.
func eachGameOfChoices(t *testing.T, all int, stream uint64, test func(t *testing.T, f *Fight) (tested bool)) {
	t.Parallel()
	book := readPhrasebook(t, "testdata/choices.txtar")
	games := thorough.Cases(t, all)
	tested := 0
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, stream))
		rules := book.write("RULES", random)
		scenario := book.write("SCENARIO", random)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Logf("\n%s\n%s", rules, scenario)
			if test(t, setUpText(t, rules, scenario)) {
				tested++
			}
		})
	}
	t.Logf("%d games were tested", tested)
	if tested < games/3 {
		t.Error("too many of the games had no choice, or were too long to enumerate")
	}
}

func TestBestPlayMatchesEveryPlayOfGeneratedGames(t *testing.T) {
	eachGameOfChoices(t, 600, 1, func(t *testing.T, f *Fight) bool { return holdToOracle(t, f, 3000) })
}
