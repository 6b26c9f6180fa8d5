package interpreter

import (
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// recipe finds the rules of a play among the recipes that the language's reference points to.
func recipe(t testing.TB, play string) string {
	t.Helper()
	paths, _ := filepath.Glob("../testdata/examples/recipes/*.rules") // fails only on a bad pattern
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(text), "sequence "+play+" {") {
			return string(text)
		}
	}
	t.Fatalf("no recipe has the play %s", play)
	return ""
}

const (
	fiveAgainstFour = "attackers: [{name: a, burst: 5, skill: 13}]\ndefenders: [{name: d, burst: 4, skill: 11}]"
	tenKeepFive     = "facts: {rolled: 10, kept: 5, needed: 40}\nattackers: [{name: a}]\ndefenders: [{name: d}]"
)

// chancesAndMeans gives each chance as "outcome=value", each mean by its outcome, and each rest as "outcome..."
func chancesAndMeans(odds *Odds) map[string]Figure {
	figures := figuresOf(odds)
	for _, d := range odds.Outcomes {
		figures[d.Name] = d.Mean
		if d.Partial {
			figures[d.Name+"..."] = d.Rest
		}
	}
	return figures
}

func TestRecipes(t *testing.T) {
	for _, c := range []struct {
		play, scenario string
		want           map[string]float64
	}{
		// Given the enemy's best die, the wounds are binomial.
		{"exchange", fiveAgainstFour, map[string]float64{
			"d.wounds": 101817.0 / 80000, "d.wounds=0": 23060651593.0 / 64000000000,
			"a.wounds": 2905837.0 / 8000000, "a.wounds=0": 187228383581.0 / 256000000000,
		}},
		// The chances come from tracking the best five dice, one die at a time. The mean is a sum of binomial tails, to 180.
		{"roll_and_keep", tenKeepFive, map[string]float64{
			"facts.passed=true": 0.652816363863, "facts.total=39": 0.041775538093, "facts.total": 44.891096871908,
		}},
		// From all 32,768 rolls.
		{"dogfight", "attackers: [{name: a, dice: 3}]\ndefenders: [{name: d, dice: 2}]", map[string]float64{
			"d.damage=0": 329.0 / 2048, "d.damage=1": 639.0 / 2048, "d.damage=2": 1485.0 / 4096, "d.damage=3": 675.0 / 4096,
		}},
		// Double 5 and double 6; 1 + 2 + 3 rolls; 4 + 5 rolls.
		{"morale", "attackers: [{name: a}]\ndefenders: [{name: d}]", map[string]float64{
			"d.mood=heroic": 2.0 / 36, "d.mood=broken": 6.0 / 36, "d.mood=shaken": 9.0 / 36,
		}},
	} {
		odds, err := setUpText(t, recipe(t, c.play), c.scenario).Odds(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := chancesAndMeans(odds)
		for name, want := range c.want {
			if math.Abs(got[name].Float-want) > 1e-11 {
				t.Errorf("%s: %s is %v, not %v", c.play, name, got[name].Float, want)
			}
		}
	}
}

// The figures are those of Neller and Presser's game. With a coin and a target of 2, it can be solved by hand.
func TestPig(t *testing.T) {
	const (
		players = "attackers: [{name: first}]\ndefenders: [{name: second}]\n"
		coin    = "amend throw {\nreplace die: roll d2\nreplace scores: otherwise -> set facts.total += 1, go_on(team)\n}"
	)
	firstWins := func(t *testing.T, houseRule, target string, options Options) Figure {
		t.Helper()
		fight := setUpText(t, recipe(t, "pig")+houseRule, players+"facts: {target: "+target+"}")
		odds, err := fight.Odds(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		return odds.Goal.Mean
	}
	t.Run("with a coin", func(t *testing.T) {
		if got := firstWins(t, coin, "2", Options{Fractions: true}).Exact; got.Cmp(big.NewRat(4, 7)) != 0 {
			t.Errorf("the first player wins %v, not 4/7", got)
		}
	})
	for target, want := range map[string]float64{"20": 0.6155585, "100": 0.5305927} {
		t.Run("to "+target, func(t *testing.T) {
			if target == "100" && os.Getenv("HULLDOWN_THOROUGH") == "" {
				t.Skip("it takes ten seconds and a gigabyte: set HULLDOWN_THOROUGH=1")
			}
			if got := firstWins(t, "", target, Options{Budget: 3}).Float; math.Abs(got-want) > 5e-8 {
				t.Errorf("the first player wins %v, not %v", got, want)
			}
		})
	}
}

func BenchmarkPools(b *testing.B) {
	for _, c := range [][2]string{{"exchange", fiveAgainstFour}, {"roll_and_keep", tenKeepFive}} {
		b.Run(c[0], func(b *testing.B) {
			fight := setUpText(b, recipe(b, c[0]), c[1])
			for b.Loop() {
				if _, err := fight.Odds(b.Context(), Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
