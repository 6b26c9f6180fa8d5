package allocate

import "slices"

// A ranking is what an order makes of hits that share one offer, however many there are. The criteria
// above evenness pick the contenders, evenness gives each of those an equal share, and the criteria
// below it say who takes the hits that are left over.
type ranking struct {
	offer      *Offer
	criteria   []Criterion
	contenders []int // in listed order
	places     []int // by target: 0 for the contender that is first to take a spare hit
}

// deal allocates hits that share one offer. The same offer tends to come many times running, so its ranking is kept.
func (r *ranking) deal(p Problem, offer *Offer, targets []int) {
	if r.offer != offer || !slices.Equal(r.criteria, p.Criteria) {
		*r = rank(p.Criteria, offer)
	}
	if len(r.contenders) == 0 {
		fill(targets, Lost)
		return
	}
	share := len(targets) / len(r.contenders)
	spare := len(targets) % len(r.contenders)
	for _, target := range r.contenders {
		count := share
		if r.places[target] < spare {
			count++
		}
		fill(targets[:count], target)
		targets = targets[count:]
	}
}

func rank(criteria []Criterion, offer *Offer) ranking {
	width := len(criteria)
	var best []int
	for target, allowed := range offer.Allowed {
		if allowed {
			best = append(best, target)
		}
	}
	slices.SortStableFunc(best, func(a, b int) int {
		return slices.Compare(offer.costsAt(a, width), offer.costsAt(b, width))
	})
	contenders := min(1, len(best))
	if evenness := slices.IndexFunc(criteria, func(c Criterion) bool { return c != Sum }); evenness >= 0 {
		costsAbove := func(target int) []int64 { return offer.costsAt(target, width)[:evenness] }
		for contenders < len(best) && slices.Equal(costsAbove(best[contenders]), costsAbove(best[0])) {
			contenders++
		}
	}
	r := ranking{offer, slices.Clone(criteria), best[:contenders], make([]int, len(offer.Allowed))}
	for place, target := range r.contenders {
		r.places[target] = place
	}
	slices.Sort(r.contenders)
	return r
}

func fill(targets []int, target int) {
	for i := range targets {
		targets[i] = target
	}
}
