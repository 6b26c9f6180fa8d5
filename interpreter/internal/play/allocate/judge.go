package allocate

import (
	"slices"
	"sync"
)

// A Binding says how far a criterion binds a player. Of any but a law the player picks the score, of those that the
// criteria above allow, and the criteria below bind among the allocations with that score.
type Binding uint8

// The bindings.
const (
	Law     Binding = iota
	Free            // any score will do
	Counted         // likewise, and its costs are those that a [Quota] needs
	Once            // any will do that has a hit of a negative cost on as many targets as the best allocation does
)

// A Judge judges people's allocations of a problem that has no quota.
type Judge struct {
	Problem
	Bindings []Binding // by criterion, with at most one that is Counted

	solver Solver
}

// Legal stands for the criterion that a legal allocation breaks.
const Legal = -1

// FirstBroken finds the first criterion that an allocation breaks. Each hit must have a target that its offer allows,
// or be Lost if it allows none. The only error is [ErrTooLarge].
func (j *Judge) FirstBroken(targets []int) (criterion int, err error) {
	quota := j.quotaOf(targets)
	relaxed := j.relaxed(quota)
	best := j.solver.Solve(relaxed, nil)
	usual := sync.OnceValue(func() []int { return j.solver.Solve(j.withQuota(quota), nil) })
	isBest := true // on every law so far, even with the free criteria left out
	hasFree := false
	for c, binding := range j.Bindings {
		score := j.Score(c, targets)
		isBroken := false
		switch {
		case binding == Once:
			isBroken = j.covered(c, targets) < j.covered(c, usual())
		case binding != Law || isBest && score == j.Score(c, best):
		case !hasFree:
			isBroken = true
		case j.agreeAbove(c, targets, usual()):
			isBest = false
			isBroken = j.Score(c, usual()) < score
		default:
			isBest = false
			least, err := j.leastLike(targets, c)
			if err != nil {
				return Legal, err
			}
			isBroken = least < score
		}
		if isBroken {
			return c, nil
		}
		hasFree = hasFree || j.isFree(c) && j.varies(c)
		isBest = isBest && (binding != Counted || score == j.Score(c, best))
	}
	return Legal, nil
}

// agreeAbove reports whether two allocations score alike under every criterion above one.
func (j *Judge) agreeAbove(criterion int, first, second []int) bool {
	for c := range criterion {
		if j.Score(c, first) != j.Score(c, second) {
			return false
		}
	}
	return true
}

func (j *Judge) isFree(criterion int) bool {
	return j.Bindings[criterion] == Free || j.Bindings[criterion] == Once
}

// varies reports whether two allocations might differ under a criterion.
func (j *Judge) varies(criterion int) bool {
	return j.Criteria[criterion] != Sum || slices.ContainsFunc(j.Batches, func(batch Batch) bool {
		costs := map[int64]bool{}
		for target, allowed := range batch.Offer.Allowed {
			if allowed {
				costs[batch.Offer.costsAt(target, len(j.Criteria))[criterion]] = true
			}
		}
		return len(costs) > 1
	})
}

func (j *Judge) quotaOf(targets []int) *Quota {
	criterion := slices.Index(j.Bindings, Counted)
	if criterion < 0 {
		return nil
	}
	return &Quota{criterion, int(-j.Score(criterion, targets))}
}

// relaxed gives the problem with a quota, and with no cost under any free criterion.
func (j *Judge) relaxed(quota *Quota) Problem {
	p := Problem{Criteria: slices.Clone(j.Criteria), Targets: j.Targets, Quota: quota}
	offers := map[*Offer]*Offer{}
	for _, batch := range j.Batches {
		if offers[batch.Offer] == nil {
			offers[batch.Offer] = &Offer{batch.Offer.Kind, batch.Offer.Allowed, slices.Clone(batch.Offer.Costs)}
		}
		p.Batches = append(p.Batches, Batch{offers[batch.Offer], batch.Count})
	}
	for c := range p.Criteria {
		if !j.isFree(c) {
			continue
		}
		p.Criteria[c] = Sum
		for _, offer := range offers {
			for target := range p.Targets {
				offer.costsAt(target, len(p.Criteria))[c] = 0
			}
		}
	}
	return p
}

// meets reports whether a hit with some offer would meet a criterion on a target.
func (j *Judge) meets(offer *Offer, target, criterion int) bool {
	return target != Lost && offer.Allowed[target] && offer.costsAt(target, len(j.Criteria))[criterion] < 0
}

// coveredBy lists the targets that have a hit which meets a criterion.
func (j *Judge) coveredBy(criterion int, targets []int) map[int]bool {
	covered := map[int]bool{}
	for hit, offer := range j.Hits() {
		if j.meets(offer, targets[hit], criterion) {
			covered[targets[hit]] = true
		}
	}
	return covered
}

func (j *Judge) covered(criterion int, targets []int) int {
	return len(j.coveredBy(criterion, targets))
}

func (j *Judge) withQuota(quota *Quota) Problem {
	p := j.Problem
	p.Quota = quota
	return p
}
