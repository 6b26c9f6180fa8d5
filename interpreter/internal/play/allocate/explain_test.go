package allocate

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// costing is an offer under the order {Spread, Sum}. A negative cost forbids a target.
func costing(costs ...int64) *Offer {
	o := &Offer{}
	for _, cost := range costs {
		o.Allowed = append(o.Allowed, cost >= 0)
		o.Costs = append(o.Costs, 0, cost)
	}
	return o
}

func TestFamiliarCases(t *testing.T) {
	const evenness, cost = 0, 1
	for _, c := range []struct {
		name             string
		batches          []Batch
		targets, reasons []int
	}{
		{"spare hit", []Batch{{costing(5, 2, 9), 4}}, []int{0, 1, 1, 2}, []int{evenness, evenness, cost, evenness}},
		{"too few hits", []Batch{{costing(5, 9, 2), 2}}, []int{0, 2}, []int{cost, cost}},
		{"equal targets", []Batch{{costing(1, 1, 1), 4}}, []int{0, 0, 1, 2}, []int{evenness, Tie, evenness, evenness}},
		{"short reach", []Batch{{costing(0, 0, -1), 1}, {costing(0, -1, -1), 1}}, []int{1, 0}, []int{evenness, OnlyChoice}},
		{"out of reach", []Batch{{costing(-1, -1, -1), 1}}, []int{Lost}, []int{OnlyChoice}},
		{"worse if swapped", []Batch{{costing(1, 2, -1), 1}, {costing(1, 5, -1), 1}}, []int{1, 0}, []int{cost, cost}},
		{"same if swapped", []Batch{{costing(1, 2, -1), 1}, {costing(3, 4, -1), 1}}, []int{0, 1}, []int{Tie, evenness}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := Problem{Criteria: []Criterion{Spread, Sum}, Targets: 3, Batches: c.batches}
			targets := new(Solver).Solve(p, nil)
			if reasons := Explain(p, targets); !slices.Equal(targets, c.targets) || !slices.Equal(reasons, c.reasons) {
				t.Errorf("got %v because %v, want %v because %v", targets, reasons, c.targets, c.reasons)
			}
		})
	}
}

// alternatives lists the scores after each move or swap of a hit to a target
// from first onwards.
func alternatives(p Problem, targets []int, hit, first int) [][]int64 {
	offers := offersByHit(p)
	var scores [][]int64
	for target := first; target < p.Targets; target++ {
		if target == targets[hit] || !offers[hit].Allowed[target] {
			continue
		}
		moved := slices.Clone(targets)
		moved[hit] = target
		scores = append(scores, score(p, offers, moved))
		for other := range targets {
			if targets[other] == target && offers[other] != offers[hit] && offers[other].Allowed[targets[hit]] {
				swapped := slices.Clone(moved)
				swapped[other] = targets[hit]
				scores = append(scores, score(p, offers, swapped))
			}
		}
	}
	return scores
}

func truthful(p Problem, targets []int, hit, reason int) bool {
	best := score(p, offersByHit(p), targets)
	others := alternatives(p, targets, hit, 0)
	switch {
	case reason == OnlyChoice:
		return len(others) == 0
	case reason == Tie:
		later := alternatives(p, targets, hit, targets[hit])
		return slices.ContainsFunc(later, func(s []int64) bool { return slices.Equal(s, best) })
	case p.Criteria[reason] == Sum:
		return slices.ContainsFunc(others, func(s []int64) bool {
			return slices.Equal(s[:reason], best[:reason]) && s[reason] > best[reason]
		})
	default:
		// Evenness leaves out the later hits on a target, so it may be named when equal.
		return slices.ContainsFunc(others, func(s []int64) bool {
			return slices.Equal(s[:reason], best[:reason]) && s[reason] >= best[reason]
		})
	}
}

func TestEveryReasonHasAWitness(t *testing.T) {
	var solver Solver
	for seed := range uint64(4000) {
		p := randomProblem(rand.New(rand.NewPCG(seed, 3)), 9, 5)
		targets := solver.Solve(p, nil)
		for hit, reason := range Explain(p, targets) {
			if !truthful(p, targets, hit, reason) {
				t.Fatalf("seed %d: nothing bears out reason %d for hit %d of %v", seed, reason, hit, targets)
			}
		}
	}
}
