package exact

// stretches is how many parts the budget is judged in.
const stretches = 25

// A pace watches a long run of cases whose number is known, to refuse it early if it cannot fit the budget.
type pace struct {
	budget     *meter
	work       int     // when the stretch in hand began
	done       float64 // the cases that were done by then
	isWarmedUp bool
}

func (b *meter) newPace() pace { return pace{budget: b, work: b.Work} }

// reach notes how many cases are done. The first stretch is not judged, since it fills the memos, and the first
// cases are the costliest. So only a run that would take twice what is left is refused before it has spent that.
func (p *pace) reach(done, cases float64) {
	b := p.budget
	spent := b.Work - p.work
	if spent < b.MostWork/stretches || done == p.done {
		return
	}
	if p.isWarmedUp && float64(spent)/(done-p.done)*(cases-done) > 2*float64(b.MostWork-b.Work) {
		b.Fail("work")
	}
	p.work, p.done, p.isWarmedUp = b.Work, done, true
}
