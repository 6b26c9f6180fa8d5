package explore

import (
	"encoding/binary"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A world is an explorer as the machine sees it: a [machine.World] and a [machine.Memory].
type world[W any] Explorer[W]

func (w *world[W]) explorer() *Explorer[W] { return (*Explorer[W])(w) }

func (w *world[W]) Read(cell board.Cell) program.Value {
	info := &w.board.Cells[cell]
	if info.Role == board.Constant {
		return info.Start
	}
	w.scope.decide()
	// A side that took no hits need not be looked at to count them.
	if team := info.Team; team != program.None && cell == w.board.CellsOf[team].LatestHits &&
		w.scope.Read(board.Struck.Of(w.board.UnitOf(team).Side), w.Machine.Line) == 0 {
		return 0
	}
	return w.scope.Read(cell, w.Machine.Line)
}

func (w *world[W]) Change(cell board.Cell, by program.Value) {
	switch info := &w.board.Cells[cell]; {
	case info.Role == board.HitsScored && w.PoolsHits:
		cell = w.board.Sources[info.Owner].Pooled
	case info.Attribute != nil && info.Attribute.ID == program.Spot:
		w.explorer().NoteSpot(info.Team, by)
	}
	w.scope.decide()
	w.scope.change(cell, by)
}

// A draw is the odds of a [dice.Draw], in the explorer's numbers.
type draw[W any] struct {
	choice[W]
	work int
}

func (w *world[W]) Draw(_ *program.Line, d *dice.Draw) program.Value {
	const questionCost = 1000 // which every path pays again
	if d.Reveals() {
		w.explorer().Spend(questionCost)
	}
	s := w.scope
	s.decide()
	if s.path.atEnd() {
		s.path.add(w.explorer().oddsOf(d))
	}
	made := s.path.follow()
	return made.results[made.taken]
}

func (x *Explorer[W]) oddsOf(d *dice.Draw) choice[W] {
	known := x.draws[d]
	if known != nil {
		x.recalled(known.work)
		return known.choice
	}
	before := x.Work
	odds := d.Odds(x)
	known = &draw[W]{choice[W]{weights: x.numbers.Shares(odds.Ways, odds.Total), results: odds.Results}, x.Work - before}
	x.draws[d] = known
	x.Bytes += 128 + len(known.weights)*(8+x.numbers.Bytes(&known.weights[0]))
	return known.choice
}

func (w *world[W]) Each(n int, body func(int)) {
	if n <= 1 {
		for i := range n {
			body(i)
		}
		return
	}
	s := w.scope
	s.decide()
	if s.path.atEnd() {
		ends := w.explorer().fold(s, n, body)
		s.path.add(choice[W]{weights: ends.weights, overlays: ends})
	}
	w.postpone()
}

func (w *world[W]) Run(part machine.Part, variables machine.Frame, body func()) {
	x := w.explorer()
	s := w.scope
	s.decide()
	if s.path.atEnd() {
		work := func(inner *scope[W]) *result[W] { return &result[W]{transition: x.explore(inner, body)} }
		t := x.call(part, variables, work).transition
		s.path.add(choice[W]{weights: t.Weights, call: t})
	}
	w.postpone()
}

// postpone follows the next choice on the path, but leaves it undecided.
func (w *world[W]) postpone() {
	w.scope.path.follow()
	w.scope.undecided = true
	w.Machine.Forget()
}

func (w *world[W]) Answer(part machine.Part, variables machine.Frame, body func() program.Value) program.Value {
	w.scope.decide()
	return w.explorer().call(part, variables, func(*scope[W]) *result[W] { return &result[W]{answer: body()} }).answer
}

// call recalls the result of a call, or else works it out in a scope of its own.
func (x *Explorer[W]) call(part machine.Part, variables machine.Frame, work func(*scope[W]) *result[W]) *result[W] {
	caller := x.scope
	x.key = binary.AppendUvarint(x.key[:0], uint64(part))
	for _, value := range variables {
		x.key = binary.AppendVarint(x.key, int64(value))
	}
	memo := x.byCall[string(x.key)]
	if memo == nil {
		memo = &Memo[*result[W]]{}
		x.byCall[string(x.key)] = memo
		x.Bytes += 2 * memoBytes
	}
	readBefore := len(caller.reads)
	known, _ := memo.Recall(caller)
	x.meter.Spend(60 + 20*(len(caller.reads)-readBefore))
	if known != nil {
		x.recalled(known.work)
		return known
	}
	x.chargeSteps()
	before := x.Work
	inner := x.open(caller)
	known = work(inner)
	x.chargeSteps()
	known.work = x.Work - before
	x.scope = caller
	x.Bytes += memo.Store(inner.reads, known)
	if known.transition != nil {
		x.Bytes += x.bytesOf(known.transition)
	}
	return known
}

func (w *world[W]) Source(hit program.Value) *board.Source {
	index := board.SourceOf(hit)
	if index == board.InHand {
		index = int(w.Read(board.SourceInHand))
	}
	source := &w.board.Sources[index]
	w.Read(w.board.CellsOf[source.Team].Provenance)
	return source
}

func (w *world[W]) Allocate(*program.Block) { panic("a step cannot allocate") }

func (w *world[W]) Spots(team program.Value) []program.Value { return w.spots[team] }

func (w *world[W]) Tick() { w.explorer().tick() }
