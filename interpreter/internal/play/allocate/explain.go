package allocate

// The reasons for a hit's target that are not the index of a criterion.
const (
	OnlyChoice = -1 // at most one target was allowed
	Tie        = -2 // a target listed later was as good
)

// Explain says why each hit has the target that Solve gave it: the index of a
// criterion, OnlyChoice or Tie.
//
// It compares the hit with its simple alternatives: moving it to another
// allowed target, and swapping it with an unlike hit there. Each is ruled out
// by the first criterion on which it differs, and the answer is the least
// important criterion that was needed for that. Longer chains of exchanges are
// not tried.
//
// In a move, a hit does not answer for those that reach its own target after
// it. So of four like hits on three targets, three are put down to evenness and
// only the spare one to whatever chose between the targets.
func Explain(p Problem, targets []int) []int {
	e := newExplainer(p, targets)
	reasons := make([]int, len(targets))
	for hit, target := range targets {
		reasons[hit] = OnlyChoice
		if target != Lost {
			reasons[hit] = e.explainNext(placement{e.hits[hit], target})
		}
	}
	return reasons
}

// placement is a hit of some group on some target.
type placement struct{ group, target int }

type explainer struct {
	pool
	criteria    []Criterion
	final       tally             // all the hits
	earlier     tally             // the hits explained so far
	placements  []placement       // those in use, once each
	swapReasons map[placement]int // shared by all the hits of a placement
}

// tally counts the hits on each target.
type tally struct {
	all    []int64
	byKind [][]int64
}

func newTally(kinds, targets int) tally {
	t := tally{all: make([]int64, targets), byKind: make([][]int64, kinds)}
	for kind := range t.byKind {
		t.byKind[kind] = make([]int64, targets)
	}
	return t
}

func (t tally) add(kind, target int) {
	t.all[target]++
	t.byKind[kind][target]++
}

func newExplainer(p Problem, targets []int) *explainer {
	e := &explainer{criteria: p.Criteria, swapReasons: map[placement]int{}}
	e.gather(p.Batches)
	e.final = newTally(len(e.kindGroups), p.Targets)
	e.earlier = newTally(len(e.kindGroups), p.Targets)
	for hit, target := range targets {
		if target == Lost {
			continue
		}
		at := placement{e.hits[hit], target}
		e.final.add(e.groups[at.group].kind, target)
		if _, listed := e.swapReasons[at]; !listed {
			e.swapReasons[at] = OnlyChoice
			e.placements = append(e.placements, at)
		}
	}
	for _, at := range e.placements {
		e.swapReasons[at] = e.againstSwaps(at)
	}
	return e
}

func (e *explainer) explainNext(at placement) int {
	group := e.groups[at.group]
	reason := e.swapReasons[at]
	for other, allowed := range group.offer.Allowed {
		if allowed && other != at.target {
			reason = max(reason, e.againstMove(at, other))
		}
	}
	e.earlier.add(group.kind, at.target)
	if reason == len(e.criteria) {
		return Tie
	}
	return reason
}

// againstMove is the first criterion that tells a hit's target from another, or
// the number of criteria if none does.
func (e *explainer) againstMove(at placement, other int) int {
	kind := e.groups[at.group].kind
	for c, criterion := range e.criteria {
		var change int64
		switch criterion {
		case Sum:
			change = e.extraCost(at, other, c)
		case Spread:
			change = e.final.all[other] - e.earlier.all[at.target]
		case SpreadByKind:
			change = e.final.byKind[kind][other] - e.earlier.byKind[kind][at.target]
		}
		if change != 0 {
			return c
		}
	}
	return len(e.criteria)
}

// againstSwaps is the last criterion needed to rule out a hit's swaps.
func (e *explainer) againstSwaps(at placement) int {
	reason := OnlyChoice
	for _, with := range e.placements {
		if with.group == at.group || with.target == at.target ||
			!e.groups[at.group].offer.Allowed[with.target] || !e.groups[with.group].offer.Allowed[at.target] {
			continue
		}
		// An equal swap towards the top of the list was the other hit's tie to win.
		if c := e.againstSwap(at, with); c < len(e.criteria) || at.target < with.target {
			reason = max(reason, c)
		}
	}
	return reason
}

// againstSwap is the first criterion that a swap would change, or the number of
// criteria if it changes none.
func (e *explainer) againstSwap(a, b placement) int {
	for c, criterion := range e.criteria {
		var change int64
		switch {
		case criterion == Sum:
			change = e.extraCost(a, b.target, c) + e.extraCost(b, a.target, c)
		case criterion == SpreadByKind && e.groups[a.group].kind != e.groups[b.group].kind:
			change = e.extraCrowding(a, b.target) + e.extraCrowding(b, a.target)
		}
		if change != 0 {
			return c
		}
	}
	return len(e.criteria)
}

// extraCost is what moving a hit to another target adds to a Sum criterion.
func (e *explainer) extraCost(at placement, other, criterion int) int64 {
	costs := e.groups[at.group].offer.Costs
	width := len(e.criteria)
	return costs[other*width+criterion] - costs[at.target*width+criterion]
}

// extraCrowding is half of what such a move adds to SpreadByKind.
func (e *explainer) extraCrowding(at placement, other int) int64 {
	hits := e.final.byKind[e.groups[at.group].kind]
	return hits[other] - hits[at.target] + 1
}
