// Package allocate shares a pool of hits among targets in the best way that an
// order allows.
//
// Dealing hits out one by one goes wrong when their reach differs, because an
// early hit may take the only target that a later one can have. So an order
// scores whole allocations, and the best is a minimum-cost flow. A cost is a
// vector with one entry for each criterion, compared as words are in a
// dictionary, so that no weights are needed to make one criterion outrank the
// next. Evenness fits in because a sum of squares is convex: the nth hit on a
// target adds 2n-1.
//
// Ties are settled afterwards. The potentials that prove one flow to be best
// prove it of every best flow, so best flows differ only by cycles of steps
// whose reduced cost is zero. Asking whether a hit could have an earlier target
// is then a search for such a cycle, and nothing is solved twice.
//
// A person's allocation is judged by the same flows: see judge.go.
//
// Most pools hold one sort of hit, and those need no flow at all: see ranking.go.
package allocate

import "iter"

// Criterion is the form of one line of an order.
type Criterion uint8

// The forms of criterion. In each, a lower score is better.
const (
	Sum          Criterion = iota // the total of the hits' Costs
	Spread                        // the sum of the squares of the hits on each target
	SpreadByKind                  // Spread for each Kind apart, added up
)

// Offer is what an order says about one sort of hit. It never changes, and hits
// are of one sort when they point to the same Offer.
type Offer struct {
	Kind    int
	Allowed []bool // by target
	// Costs is indexed by target*len(Criteria)+criterion. A cost is 0 for the
	// spread criteria, and otherwise lies between -1e12 and 1e12.
	Costs []int64
}

// costsAt is the cost of one hit on target, under an order of width criteria.
func (o *Offer) costsAt(target, width int) []int64 {
	return o.Costs[target*width : (target+1)*width]
}

// Batch is a run of hits of one sort. Batches may share an Offer, and may be empty.
type Batch struct {
	Offer *Offer
	Count int
}

// Problem is a pool of hits and the order that shares them out.
type Problem struct {
	Criteria []Criterion // most important first, with at most one of each spread form
	Targets  int
	Batches  []Batch // in tie order
	Quota    *Quota  // may be nil
}

// A Quota changes what is best under one criterion, whose cost is -1 on some targets and 0 on the others.
// The best is then to give those targets as nearly as may be a number of hits, and not as many as may be.
type Quota struct{ Criterion, Hits int }

// Score gives the score of an allocation under a criterion.
func (p *Problem) Score(criterion int, targets []int) (total int64) {
	type pile struct{ kind, target int }
	piles := map[pile]int64{}
	for hit, offer := range p.Hits() {
		target := targets[hit]
		switch form := p.Criteria[criterion]; {
		case target == Lost:
		case form == Sum:
			total += offer.costsAt(target, len(p.Criteria))[criterion]
		default:
			own := pile{target: target}
			if form == SpreadByKind {
				own.kind = offer.Kind
			}
			total += 2*piles[own] + 1
			piles[own]++
		}
	}
	return total
}

// Hits yields the offer of each hit, in tie order.
func (p *Problem) Hits() iter.Seq2[int, *Offer] {
	return func(yield func(int, *Offer) bool) {
		hit := 0
		for _, batch := range p.Batches {
			for range batch.Count {
				if !yield(hit, batch.Offer) {
					return
				}
				hit++
			}
		}
	}
}

// Lost stands for the target of a hit whose offer allows none.
const Lost = -1

// Solver keeps its working memory from one problem to the next. The zero value
// is ready for use, by one goroutine at a time.
type Solver struct {
	pool    pool
	network network
	ranking ranking
}

// Solve gives the target of each hit in tie order, in the memory of targets if
// that is large enough. The allocation is the best there is, and each hit in turn
// has the earliest target that still allows a best one.
func (s *Solver) Solve(p Problem, targets []int) []int {
	s.pool.gather(p.Batches)
	targets = zeroed(targets, len(s.pool.hits))
	switch groups := len(s.pool.groups); {
	case groups == 0:
	case groups == 1 && p.Quota == nil:
		s.ranking.deal(p, s.pool.groups[0].offer, targets)
	default:
		s.network.build(p, &s.pool)
		s.network.routeAll(s.pool.groups)
		for hit, group := range s.pool.hits {
			targets[hit] = s.network.settle(group)
		}
	}
	return targets
}
