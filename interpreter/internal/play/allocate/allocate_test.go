package allocate

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
)

// randomOffers draws costs from -span to span, and allows each target with the
// given chance.
func randomOffers(r *rand.Rand, p Problem, offers, kinds int, span int64, allowed float64) []*Offer {
	made := make([]*Offer, offers)
	for i := range made {
		o := &Offer{Kind: 7*r.IntN(kinds) - 3}
		for range p.Targets {
			o.Allowed = append(o.Allowed, r.Float64() < allowed)
			for _, criterion := range p.Criteria {
				var cost int64
				if criterion == Sum {
					cost = r.Int64N(2*span+1) - span
				}
				o.Costs = append(o.Costs, cost)
			}
		}
		made[i] = o
	}
	return made
}

func randomProblem(r *rand.Rand, maxHits, maxTargets int) Problem {
	criteria := []Criterion{Sum, Sum, Sum, Spread, SpreadByKind}
	r.Shuffle(len(criteria), func(i, j int) { criteria[i], criteria[j] = criteria[j], criteria[i] })
	p := Problem{Criteria: criteria[:r.IntN(len(criteria)+1)], Targets: r.IntN(maxTargets + 1)}
	span := []int64{0, 1, 1, 3, 1e12}[r.IntN(5)]
	offers := randomOffers(r, p, 1+r.IntN(maxHits*2/3), 1+r.IntN(3), span, 0.4+0.8*r.Float64())
	for left := r.IntN(maxHits + 1); left > 0; {
		count := r.IntN(min(left, 3) + 1)
		p.Batches = append(p.Batches, Batch{offers[r.IntN(len(offers))], count})
		left -= count
	}
	return p
}

func offersByHit(p Problem) []*Offer {
	var offers []*Offer
	for _, batch := range p.Batches {
		offers = append(offers, slices.Repeat([]*Offer{batch.Offer}, batch.Count)...)
	}
	return offers
}

// score follows the definitions: a sum of squares counts ordered pairs of hits.
func score(p Problem, offers []*Offer, targets []int) []int64 {
	total := make([]int64, len(p.Criteria))
	for c, criterion := range p.Criteria {
		for hit, target := range targets {
			if target == Lost {
				continue
			}
			total[c] += offers[hit].Costs[target*len(total)+c]
			for other := range targets {
				together := criterion == Spread || criterion == SpreadByKind && offers[other].Kind == offers[hit].Kind
				if together && targets[other] == target {
					total[c]++
				}
			}
		}
	}
	if q := p.Quota; q != nil {
		missed := total[q.Criterion] + int64(q.Hits)
		total[q.Criterion] = max(missed, -missed)
	}
	return total
}

// everyAllocation yields them in tie order.
func everyAllocation(p Problem) iter.Seq[[]int] {
	offers := offersByHit(p)
	return func(yield func([]int) bool) {
		var extend func(targets []int) bool
		extend = func(targets []int) bool {
			if len(targets) == len(offers) {
				return yield(slices.Clone(targets))
			}
			allowed := offers[len(targets)].Allowed
			for target := range allowed {
				if allowed[target] && !extend(append(targets, target)) {
					return false
				}
			}
			return slices.Contains(allowed, true) || extend(append(targets, Lost))
		}
		extend(nil)
	}
}

// bruteForce keeps the first of the best allocations.
func bruteForce(p Problem) (best []int) {
	offers := offersByHit(p)
	var bestScore []int64
	for targets := range everyAllocation(p) {
		if s := score(p, offers, targets); bestScore == nil || slices.Compare(s, bestScore) < 0 {
			best = targets
			bestScore = s
		}
	}
	return best
}

func TestSolveMatchesBruteForce(t *testing.T) {
	var solver Solver
	for seed := range uint64(thorough.Cases(t, 12000)) {
		p := randomProblem(rand.New(rand.NewPCG(seed, 1)), 7, 4)
		got := solver.Solve(p, nil)
		want := bruteForce(p)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestAQuotaMatchesBruteForce(t *testing.T) {
	var solver Solver
	for seed := range uint64(thorough.Cases(t, 12000)) {
		r := rand.New(rand.NewPCG(seed, 3))
		p := randomProblem(r, 7, 4)
		criterion := r.IntN(len(p.Criteria) + 1)
		if criterion == len(p.Criteria) || p.Criteria[criterion] != Sum {
			continue
		}
		p.Quota = &Quota{Criterion: criterion, Hits: r.IntN(6)}
		for target := range p.Targets {
			cost := -r.Int64N(2)
			for _, batch := range p.Batches {
				batch.Offer.Costs[target*len(p.Criteria)+criterion] = cost
			}
		}
		got := solver.Solve(p, nil)
		want := bruteForce(p)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

// Copying an offer for each hit changes the network, or replaces the greedy
// deal by one, so this reaches sizes that brute force cannot.
func TestSharingOffersChangesNothing(t *testing.T) {
	var solver Solver
	for seed := range uint64(thorough.Cases(t, 1500)) {
		p := randomProblem(rand.New(rand.NewPCG(seed, 2)), 40, 14)
		if seed%3 == 0 {
			for i := range p.Batches {
				p.Batches[i].Offer = p.Batches[0].Offer
			}
		}
		apart := Problem{Criteria: p.Criteria, Targets: p.Targets}
		for _, offer := range offersByHit(p) {
			apart.Batches = append(apart.Batches, Batch{new(*offer), 1})
		}
		shared := solver.Solve(p, nil)
		copied := solver.Solve(apart, nil)
		if !slices.Equal(shared, copied) {
			t.Fatalf("seed %d: %v with shared offers, %v with copies", seed, shared, copied)
		}
	}
}
