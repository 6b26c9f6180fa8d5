package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A probe is a question that one side answers by itself.
type probe struct {
	id      int32 // from 1
	side    program.Value
	answers window[int32]   // by the side's number: 1 more than a place in values
	values  []program.Value // the different answers
}

// probes has a probe for each question of some sort.
type probes struct {
	questions chance.Tuples
	all       []*probe
}

func (e *engine[W]) probeOf(p *probes, question []program.Value, side program.Value) *probe {
	number, isNew := p.questions.Number(question)
	if isNew {
		fresh := &probe{id: int32(1 + len(e.allProbes)), side: side}
		p.all = append(p.all, fresh)
		e.allProbes = append(e.allProbes, fresh)
	}
	return p.all[number]
}

// A look is one thing that a leg has learnt: a probe's answer or, with no probe, a side's number.
type look struct {
	probe  int32
	side   program.Value
	answer int32
}

// use notes that the leg in hand depends on all of some coordinates.
func (e *engine[W]) use(needed coordinates) {
	needed &= bothSides &^ e.hidden
	e.usedHere |= needed
	if fresh := needed &^ e.used; fresh != 0 {
		e.used |= fresh
		e.trace = append(e.trace, look{side: program.Value(fresh >> 1)})
	}
}

// observe notes what a probe has come to, for its side as that is now.
func (e *engine[W]) observe(p *probe, value program.Value) {
	answer := slices.Index(p.values, value)
	if answer < 0 {
		answer = len(p.values)
		p.values = append(p.values, value)
		e.budget.Hold(100)
	}
	e.budget.Hold(p.answers.put(e.number(p.side), int32(1+answer)))
	seen := look{p.id, p.side, int32(1 + answer)}
	if e.used&sideCoordinate(p.side) == 0 && !slices.Contains(e.trace, seen) {
		e.trace = append(e.trace, seen)
	}
}

// notes are how much the leg in hand has been noted to depend on, so that what follows can be taken back.
type notes struct {
	looks          int
	used, usedHere coordinates
}

func (e *engine[W]) notes() notes { return notes{len(e.trace), e.used, e.usedHere} }

func (e *engine[W]) retract(to notes) {
	e.trace = e.trace[:to.looks]
	e.used = to.used
	e.usedHere = to.usedHere
}
