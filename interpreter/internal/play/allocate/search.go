package allocate

import (
	"encoding/binary"
	"errors"
	"slices"
)

// ErrTooLarge says that an allocation could not be judged in reasonable time.
var ErrTooLarge = errors.New("there are too many allocations to search")

const mostSearchSteps = 3_000_000

// A search finds the best of the allocations that have given scores under some criteria. No flow can, since it would
// have to hit an exact cost. But every score is a sum over the targets, so those are dealt to one by one, and only the
// best way is kept to each count of hits left and scores so far.
type search struct {
	*Judge
	pool
	last     int // the criterion that is searched for
	loads    []int
	steps    int
	target   int
	dealt    []int64 // to the target in hand, by group
	partials map[string]partial
}

// A partial is an allocation to the first few targets.
type partial struct {
	left   []int64 // by group
	scores []int64 // by criterion
}

// leastLike gives the least score under a criterion, of the allocations that score as one does under those above.
// That one must keep all the laws above.
func (j *Judge) leastLike(targets []int, criterion int) (int64, error) {
	s := &search{Judge: j, last: criterion, loads: make([]int, j.Targets)}
	s.gather(j.Batches)
	s.dealt = make([]int64, len(s.groups))
	start := partial{make([]int64, len(s.groups)), make([]int64, criterion+1)}
	for hit, target := range targets {
		if target != Lost {
			start.left[s.hits[hit]]++
			s.loads[target]++
		}
	}
	s.partials = map[string]partial{"": start}
	for s.target = range j.Targets {
		before := s.partials
		s.partials = map[string]partial{}
		for _, from := range before {
			s.deal(from, 0, 0)
		}
		if s.steps > mostSearchSteps {
			return 0, ErrTooLarge
		}
	}
	own := partial{make([]int64, len(s.groups)), make([]int64, criterion+1)}
	for c := range own.scores {
		own.scores[c] = j.Score(c, targets)
	}
	return s.partials[s.keyOf(own)].scores[criterion], nil
}

// deal tries each number of hits that a group could give to the target in hand, which has some from earlier groups.
func (s *search) deal(from partial, group, load int) {
	// Two allocations that are both as even as can be differ by at most one hit on any target.
	isEven := s.Criteria[0] == Spread && s.Bindings[0] == Law
	s.steps++
	switch {
	case s.steps > mostSearchSteps || isEven && load > s.loads[s.target]+1:
	case group < len(s.groups):
		most := from.left[group]
		if !s.groups[group].offer.Allowed[s.target] {
			most = 0
		}
		for hits := range most + 1 {
			s.dealt[group] = hits
			s.deal(from, group+1, load+int(hits))
		}
	case !isEven || load >= s.loads[s.target]-1:
		s.keep(from, int64(load))
	}
}

func (s *search) keep(from partial, load int64) {
	to := partial{slices.Clone(from.left), slices.Clone(from.scores)}
	byKind := make([]int64, len(s.kindGroups))
	for i, hits := range s.dealt {
		to.left[i] -= hits
		byKind[s.groups[i].kind] += hits
	}
	for c := range to.scores {
		switch s.Criteria[c] {
		case Sum:
			for i, hits := range s.dealt {
				to.scores[c] += hits * s.groups[i].offer.costsAt(s.target, len(s.Criteria))[c]
			}
		case Spread:
			to.scores[c] += load * load
		case SpreadByKind:
			for _, hits := range byKind {
				to.scores[c] += hits * hits
			}
		}
	}
	key := s.keyOf(to)
	if rival, known := s.partials[key]; !known || slices.Compare(to.scores, rival.scores) < 0 {
		s.partials[key] = to
	}
}

// keyOf is the same for two partials if the same hits are left, and they agree on all that is no law.
func (s *search) keyOf(p partial) string {
	var key []byte
	for _, hits := range p.left {
		key = binary.AppendVarint(key, hits)
	}
	for c, score := range p.scores[:s.last] {
		if s.Bindings[c] != Law {
			key = binary.AppendVarint(key, score)
		}
	}
	return string(key)
}
