package exact

// stretches is how many parts the budget is judged in.
const stretches = 25

// A pace watches a long run of cases whose number is known, to refuse it early if it cannot fit the budget.
type pace struct {
	budget     *budget
	work       int     // when the stretch in hand began
	done       float64 // the cases that were done by then
	isWarmedUp bool
}

func (b *budget) newPace() pace { return pace{budget: b, work: b.work} }

// reach notes how many cases are done. The first stretch is not judged, since it fills the memos, and the first
// cases are the costliest. So only a run that would take twice what is left is refused before it has spent that.
func (p *pace) reach(done, cases float64) {
	b := p.budget
	spent := b.work - p.work
	if spent < b.mostWork/stretches || done == p.done {
		return
	}
	if p.isWarmedUp && float64(spent)/(done-p.done)*(cases-done) > 2*float64(b.mostWork-b.work) {
		b.fail("work")
	}
	p.work, p.done, p.isWarmedUp = b.work, done, true
}

// foresee refuses a chain whose sides' states make far more pairs than could be worked out. A stretch of the
// budget is always spent first, since in some games only a few of the pairs can come about.
func (b *budget) foresee(pairs float64) {
	const leastCostOfPair = 4500
	if b.work > b.mostWork/stretches && pairs*leastCostOfPair > float64(b.mostWork) {
		b.states = int(pairs)
		b.fail("work")
	}
}
