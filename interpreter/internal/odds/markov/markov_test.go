package markov

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

type unmetered struct{}

func (unmetered) Spend(int) {}
func (unmetered) Fit(int)   {}

// A walk goes up or down a line of states, and ends at either end. What is left of the chances stays put.
type walk struct {
	top, start   int32
	up, down, of int64
}

// solveWalk gives the chance that a walk ends at the top.
func solveWalk[W any](w walk, numbers chance.Field[W]) W {
	block := &Block[W]{Exits: make([]W, w.top+1), Leaves: make([]bool, w.top+1)}
	for place := range w.top + 1 {
		block.Leaves[place] = place == 0 || place == w.top
		for step, ways := range []int64{w.down, w.of - w.up - w.down, w.up} {
			if ways > 0 && !block.Leaves[place] {
				block.Targets = append(block.Targets, place+int32(step)-1)
				block.Chances = append(block.Chances, numbers.Ratio(ways, w.of))
			}
		}
		block.Ends = append(block.Ends, int32(len(block.Targets)))
	}
	flows := make([]W, w.top+1)
	flows[w.start] = numbers.Ratio(1, 1)
	(&Solver[W]{Numbers: numbers, Meter: unmetered{}}).Solve(block, flows)
	return flows[w.top]
}

// The gambler's ruin has a closed form. The cases are eliminated at once, iterated, and eliminated once that fails.
func TestGamblersRuin(t *testing.T) {
	for _, w := range []walk{{5, 2, 2, 1, 3}, {20, 1, 1, 99, 100}, {60, 20, 2, 1, 3_000_000_000}} {
		odds := func(n int32) *big.Rat {
			down := new(big.Int).Exp(big.NewInt(w.down), big.NewInt(int64(n)), nil)
			up := new(big.Int).Exp(big.NewInt(w.up), big.NewInt(int64(n)), nil)
			return new(big.Rat).SetFrac(down.Sub(up, down), up)
		}
		want := new(big.Rat).Quo(odds(w.start), odds(w.top))
		if got := solveWalk(w, chance.Rationals{}); got.Cmp(want) != 0 {
			t.Errorf("%+v: fractions gave %v, not %v", w, got, want)
		}
		near, _ := want.Float64()
		if got := solveWalk(w, chance.Floats{}); math.Abs(got-near) > 1e-12*near {
			t.Errorf("%+v: floats gave %v, not %v", w, got, near)
		}
	}
}

// The first state leaves with chance 1/3, and otherwise goes round the other two for ever.
func TestAComponentWithNoWayOutIsEndless(t *testing.T) {
	block := &Block[float64]{
		Ends: []int32{1, 2, 3}, Targets: []int32{1, 2, 1}, Chances: []float64{2.0 / 3, 1, 1},
		Exits: []float64{1.0 / 3, 0, 0}, Leaves: []bool{true, false, false},
	}
	flows := []float64{1, 0, 0}
	solver := &Solver[float64]{Numbers: chance.Floats{}, Meter: unmetered{}}
	solver.Solve(block, flows)
	if !solver.MayNotEnd || solver.Endless != 2.0/3 || !slices.Equal(flows, []float64{1, 0, 0}) {
		t.Errorf("it is endless with the chance %v, and the visits are %v", solver.Endless, flows)
	}
}

func TestComponentsAreTheNodesThatReachEachOtherInOrder(t *testing.T) {
	const nodes = 12
	var components Components
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var edges [nodes][]int32
		var reaches [nodes][nodes]bool
		for range random.IntN(2 * nodes) {
			from := random.IntN(nodes)
			to := random.Int32N(nodes)
			edges[from] = append(edges[from], to)
			reaches[from][to] = true
		}
		for i := range nodes * nodes * nodes {
			via := i / nodes / nodes
			from := &reaches[i/nodes%nodes]
			from[i%nodes] = from[i%nodes] || from[via] && reaches[via][i%nodes]
		}
		components.Find(nodes, func(node int32) []int32 { return edges[node] })
		rank := func(node int) int {
			i, _ := slices.BinarySearch(components.Ends, slices.Index(components.Nodes, int32(node))+1)
			return i
		}
		for pair := range nodes * nodes {
			a := pair / nodes
			b := pair % nodes
			if a != b && (rank(a) == rank(b)) != (reaches[a][b] && reaches[b][a]) || reaches[a][b] && rank(a) > rank(b) {
				t.Fatalf("seed %d: %d and %d are out of place in %v", seed, a, b, components.Nodes)
			}
		}
	}
}
