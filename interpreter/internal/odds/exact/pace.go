package exact

// stretches is how many parts the budget is judged in.
const stretches = 25

// A pace watches a long run of cases whose number is known, to refuse it early if it cannot fit the budget.
type pace struct {
	budget     *meter
	left       float64 // cases
	work       int     // when the stretch in hand began
	done       float64 // cases, in that stretch
	isWarmedUp bool
}

func (m *meter) newPace(cases float64) pace { return pace{budget: m, left: cases, work: m.Work} }

// next notes that a case begins. The first stretch is not judged, since it fills the memos, and the first
// cases are the costliest. So only a run that would take twice what is left is refused before it has spent that.
func (p *pace) next() {
	b := p.budget
	if spent := b.Work - p.work; spent >= b.MostWork/stretches && p.done > 0 {
		if p.isWarmedUp && float64(spent)/p.done*p.left > 2*float64(b.MostWork-b.Work) {
			b.Fail("work")
		}
		*p = pace{budget: b, left: p.left, work: b.Work, isWarmedUp: true}
	}
	p.done++
	p.left--
}
