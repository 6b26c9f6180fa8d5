package allocate

import "slices"

// Nearest gives a legal allocation that moves few hits from where another has them, which may be anywhere.
// It is the nearest there is, unless a law comes below a free criterion, or several targets lack their one hit.
func (j *Judge) Nearest(targets []int) (nearest []int) {
	consider := func(rival []int) {
		if nearest != nil && moved(targets, rival) >= moved(targets, nearest) {
			return
		}
		if broken, err := j.FirstBroken(rival); broken == Legal && err == nil {
			nearest = rival
		}
	}
	for _, quota := range j.quotas(len(targets)) {
		near := staying(j.relaxed(quota), targets)
		consider(j.solver.Solve(near, nil))
		for c, binding := range j.Bindings {
			if binding == Once {
				consider(j.cover(near, targets, c))
			}
		}
		consider(j.solver.Solve(staying(j.withQuota(quota), targets), nil))
	}
	if nearest == nil {
		return j.solver.Solve(j.Problem, nil)
	}
	return nearest
}

func moved(from, to []int) (hits int) {
	for hit := range from {
		if from[hit] != to[hit] {
			hits++
		}
	}
	return hits
}

// quotas lists every quota that could be met, or just nil if no criterion is counted.
func (j *Judge) quotas(hits int) (quotas []*Quota) {
	criterion := slices.Index(j.Bindings, Counted)
	if criterion < 0 {
		return []*Quota{nil}
	}
	p := j.relaxed(&Quota{criterion, 0})
	least := -j.Score(criterion, j.solver.Solve(p, nil))
	p.Quota.Hits = hits
	most := -j.Score(criterion, j.solver.Solve(p, nil))
	for total := most; total >= least; total-- {
		quotas = append(quotas, &Quota{criterion, int(total)})
	}
	return quotas
}

// staying gives a problem one last criterion, which counts the hits that are not where an allocation has them.
// Each hit is a batch of its own.
func staying(p Problem, targets []int) Problem {
	type sort struct {
		offer  *Offer
		target int
	}
	width := len(p.Criteria)
	near := Problem{Criteria: append(slices.Clone(p.Criteria), Sum), Targets: p.Targets, Quota: p.Quota}
	offers := map[sort]*Offer{}
	for hit, offer := range p.Hits() {
		own := sort{offer, targets[hit]}
		if offers[own] == nil {
			offers[own] = &Offer{Kind: offer.Kind, Allowed: offer.Allowed}
			for target := range p.Targets {
				offers[own].Costs = append(append(offers[own].Costs, offer.costsAt(target, width)...), 1)
			}
			if own.target != Lost {
				offers[own].costsAt(own.target, width+1)[width] = 0
			}
		}
		near.Batches = append(near.Batches, Batch{offers[own], 1})
	}
	return near
}

// cover solves a problem from [staying] so as to give targets their one hit under a criterion. For each that lacks
// one, it rewards whichever hit can go there with the fewest moves.
func (j *Judge) cover(near Problem, targets []int, criterion int) []int {
	best := j.solver.Solve(near, nil)
	for target := range j.Targets {
		base := near
		need := j.covered(criterion, best) + 1
		isFound := j.coveredBy(criterion, best)[target]
		tried := map[*Offer]bool{}
		for hit, offer := range j.Hits() {
			own := base.Batches[hit].Offer
			if tried[own] || !j.meets(offer, target, criterion) {
				continue
			}
			tried[own] = true
			rival := rewarding(base, hit, target, criterion)
			solved := j.solver.Solve(rival, nil)
			covered := j.covered(criterion, solved)
			if covered >= need && (!isFound || moved(targets, solved) < moved(targets, best)) {
				near = rival
				best = solved
				isFound = true
			}
		}
	}
	return best
}

func rewarding(near Problem, hit, target, criterion int) Problem {
	offer := *near.Batches[hit].Offer
	offer.Costs = slices.Clone(offer.Costs)
	offer.costsAt(target, len(near.Criteria))[criterion] = -1
	near.Batches = slices.Clone(near.Batches)
	near.Batches[hit].Offer = &offer
	return near
}
