package allocate

import (
	"cmp"
	"slices"
)

// dealAlike allocates hits that share one offer. The criteria above evenness
// pick the contenders, evenness gives each of those an equal share, and the
// criteria below it place the hits that are left over.
func (s *Solver) dealAlike(p Problem, offer *Offer, targets []int) {
	width := len(p.Criteria)
	evenness := slices.IndexFunc(p.Criteria, func(c Criterion) bool { return c != Sum })
	var contenders []int
	if evenness >= 0 {
		contenders = s.cheapest(offer, width, evenness)
	} else if contenders = s.cheapest(offer, width, width); len(contenders) > 1 {
		contenders = contenders[:1]
	}
	if len(contenders) == 0 {
		fill(targets, Lost)
		return
	}

	rank := func(a, b int) int {
		if order := slices.Compare(offer.costsAt(a, width), offer.costsAt(b, width)); order != 0 {
			return order
		}
		return cmp.Compare(a, b)
	}
	share, spare := len(targets)/len(contenders), len(targets)%len(contenders)
	ranked := append(contenders, contenders...)
	s.contenders, ranked = ranked, ranked[len(contenders):]
	if spare > 0 {
		slices.SortFunc(ranked, rank)
	}
	favoured := ranked[:spare]
	slices.Sort(favoured)

	for _, target := range contenders {
		count := share
		if len(favoured) > 0 && favoured[0] == target {
			count, favoured = count+1, favoured[1:]
		}
		fill(targets[:count], target)
		targets = targets[count:]
	}
}

// cheapest lists the allowed targets that do best on the leading criteria.
func (s *Solver) cheapest(offer *Offer, width, leading int) []int {
	best := s.contenders[:0]
	for target, allowed := range offer.Allowed {
		if !allowed {
			continue
		}
		order := 0
		if len(best) > 0 {
			order = slices.Compare(offer.costsAt(target, width)[:leading], offer.costsAt(best[0], width)[:leading])
		}
		if order < 0 {
			best = best[:0]
		}
		if order <= 0 {
			best = append(best, target)
		}
	}
	return best
}

func fill(targets []int, target int) {
	for i := range targets {
		targets[i] = target
	}
}
