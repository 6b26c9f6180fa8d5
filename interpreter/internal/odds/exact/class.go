package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A class is a run of sources, next to each other in the tie order, whose hits are counted together.
//
// That is sound only if no rule tells them apart, which cannot be known until the rules have run.
// So a class starts as wide as the order allows. A hit of the class is shown to each step as one whose
// source is uncertain. If the step's result ever depends on it, the class is cut there, and the work starts again.
type class[W any] struct {
	members []program.Value
	inHand  *update[W]
}

// classify groups the sources of a pool into classes. It gives the class of each source, and the first source of each
// class. A source that aims is a class by itself, since its hits must keep their place in the tie order.
func (e *engine[W]) classify(
	sources []program.Value, aims []bool, offers []*allocate.Offer,
) (classes []*class[W], firsts []program.Value) {
	classes = make([]*class[W], len(e.board.Sources))
	for source := range aims {
		if aims[source] {
			classes[source] = e.classOf([]program.Value{program.Value(source)})
		}
	}
	goTogether := func(last, next program.Value) bool {
		return offers[next] == offers[last] && e.board.Sources[next].Attacker == e.board.Sources[last].Attacker &&
			!e.startsClass[next] && !slices.Contains(aims[last:next+1], true)
	}
	for len(sources) > 0 {
		size := 1
		for size < len(sources) && goTogether(sources[size-1], sources[size]) {
			size++
		}
		c := e.classOf(sources[:size])
		for _, member := range c.members {
			classes[member] = c
		}
		firsts = append(firsts, sources[0])
		sources = sources[size:]
	}
	return classes, firsts
}

func (e *engine[W]) classOf(members []program.Value) *class[W] {
	key := string(appendValues(e.key[:0], members...))
	if e.classes[key] == nil {
		// The weights are never used, since no decision that depends on this factor is ever acted on.
		columns := []column{{board.TwinInHand, true}, {board.SourceInHand, true}}
		t := table[W]{columns: columns, weights: slices.Repeat([]W{e.one}, len(members))}
		for _, source := range members {
			t.values = append(t.values, program.Value(e.board.Sources[source].Twin), source)
		}
		e.classes[key] = &class[W]{members: members, inHand: e.updateTo(t)}
	}
	return e.classes[key]
}

// numberOf numbers a way of pooling sources. What a rule makes of the list of hits holds only for that way.
func (e *engine[W]) numberOf(classes []*class[W]) program.Value {
	known := slices.IndexFunc(e.poolings, func(other []*class[W]) bool { return slices.Equal(other, classes) })
	e.budget.Spend(20 * len(e.poolings))
	if known < 0 {
		known = len(e.poolings)
		e.poolings = append(e.poolings, classes)
		e.budget.Hold(8 * len(classes))
	}
	return program.Value(known)
}

// takeInHand makes a class the source of the hit in hand, or puts the hit down if the class is nil.
func (w *world[W]) takeInHand(c *class[W]) {
	if c == nil {
		w.state[board.TwinInHand] = 0
		w.state[board.SourceInHand] = 0
	} else {
		w.install(c.inHand)
	}
}

// cutWhereSourcesDiffer cuts the class in hand between any two members that a decision treats differently.
func cutWhereSourcesDiffer[T comparable, W any](e *engine[W], w *world[W], d *decision[T]) {
	cut := false
	d.walk(func(d *decision[T]) {
		if d.isMade() || d.cell != board.TwinInHand && d.cell != board.SourceInHand {
			return
		}
		f := w.owners[d.cell]
		var last *decision[T]
		for row := range f.size() {
			if next := d.after(f.at(row, f.find(d.cell))); next != nil {
				if last != nil && !next.equals(last) {
					e.startsClass[f.at(row, f.find(board.SourceInHand))] = true
					e.budget.cutBy = d.by
					cut = true
				}
				last = next
			}
		}
	})
	if cut {
		machine.Halt(errStartAgain)
	}
}

// cutWhereLinesDiffer also cuts the class in hand between members that come to one result by different lines, if
// lines are being tracked. Otherwise a line could be said to act for a member that never has this hit.
func (e *engine[W]) cutWhereLinesDiffer(w *world[W], task *script.Task, work func(*machine.Machine)) {
	if !e.options.TrackRules || !isMark(w.state[board.SourceInHand]) {
		return
	}
	memo := &e.memosAt(&task.Site).lines
	decide(e.newReader(w, &task.Site), func(state explore.State) string {
		return explore.Compute(e.explorer, memo, task, state, func() string { return e.explorer.LinesActing(work) })
	})
}

// cutPicked cuts the class in hand after a rule has failed for one member, which perhaps never has this hit.
// If the fault is real, it will come again.
func (r *reader[W]) cutPicked() {
	for _, p := range r.picks {
		if p.cell == board.TwinInHand || p.cell == board.SourceInHand {
			first := p.factor.at(0, p.factor.find(board.SourceInHand))
			r.engine.cutApart(p.cell == board.SourceInHand, r.world.classes[first])
		}
	}
}

// cutApart cuts classes into runs of twins or, if even twins are told apart, into single sources.
func (e *engine[W]) cutApart(evenTwins bool, classes ...*class[W]) {
	cut := false
	for source, c := range classes {
		if c == nil || source > 0 && classes[source-1] == c {
			continue
		}
		for i, member := range c.members[1:] {
			if evenTwins || e.board.Sources[member].Twin != e.board.Sources[c.members[i]].Twin {
				e.startsClass[member] = true
				cut = true
			}
		}
	}
	if cut {
		machine.Halt(errStartAgain)
	}
}
