package allocate

import "slices"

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

	share, spare := len(targets)/len(contenders), len(targets)%len(contenders)
	favoured := s.favour(offer, width, contenders, spare)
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
	s.contenders = best
	return best
}

// favour lists, in ascending order, the count contenders that rank best. Each
// criterion looks only at those that the earlier ones left level at the cut-off,
// which is much less work than ranking them all.
func (s *Solver) favour(offer *Offer, width int, contenders []int, count int) []int {
	s.level = append(s.level[:0], contenders...)
	favoured, level := s.favoured[:0], s.level
	for c := 0; c < width && len(favoured) < count; c++ {
		s.costs = s.costs[:0]
		for _, target := range level {
			s.costs = append(s.costs, offer.Costs[target*width+c])
		}
		slices.Sort(s.costs)
		cutOff, stillLevel := s.costs[count-len(favoured)-1], level[:0]
		for _, target := range level {
			if cost := offer.Costs[target*width+c]; cost < cutOff {
				favoured = append(favoured, target)
			} else if cost == cutOff {
				stillLevel = append(stillLevel, target)
			}
		}
		level = stillLevel
	}
	favoured = append(favoured, level[:count-len(favoured)]...)
	slices.Sort(favoured)
	s.favoured = favoured
	return favoured
}

func fill(targets []int, target int) {
	for i := range targets {
		targets[i] = target
	}
}
