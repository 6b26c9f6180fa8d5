package explore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/dice"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A world is an explorer as the machine sees it.
type world[W any] Explorer[W]

func (w *world[W]) explorer() *Explorer[W] { return (*Explorer[W])(w) }

func (w *world[W]) find(cell board.Cell) (index int, changed bool) {
	return slices.BinarySearchFunc(w.overlay, cell, func(c Change, cell board.Cell) int { return cmp.Compare(c.Cell, cell) })
}

func (w *world[W]) Read(cell board.Cell) program.Value {
	info := &w.Machine.Board.Cells[cell]
	if !w.volatile.Has(info.Attribute.ID) {
		return info.Start // which is the same for twins
	}
	w.SingleOut(info.Team)
	i, changed := w.find(cell)
	switch {
	case !changed:
		return w.explorer().start(cell)
	case info.Update == program.Counter:
		return w.explorer().start(cell) + w.overlay[i].By
	}
	return info.Apply(info.Start, w.overlay[i].By)
}

func (w *world[W]) Change(cell board.Cell, by program.Value) {
	info := &w.Machine.Board.Cells[cell]
	w.SingleOut(info.Team)
	if info.Attribute != nil && info.Attribute.ID == program.Spot {
		w.explorer().NoteSpot(info.Team, by)
	}
	i, changed := w.find(cell)
	if changed {
		by = info.Then(w.overlay[i].By, by)
		w.overlay = slices.Delete(w.overlay, i, i+1)
	}
	if !w.isIdle(cell, by) {
		w.overlay = slices.Insert(w.overlay, i, Change{cell, by})
	}
}

// isIdle reports whether a change is known to leave a cell as it began.
func (w *world[W]) isIdle(cell board.Cell, by program.Value) bool {
	if w.Machine.Board.Cells[cell].Update != program.Overwrite {
		return by == 0
	}
	return w.readAt[cell] != 0 && w.explorer().start(cell) == by
}

func (w *world[W]) Draw(_ *program.Line, draw *dice.Draw) program.Value {
	if w.path.atEnd() {
		w.path.add(w.explorer().resultsOf(draw))
	}
	made := w.path.follow()
	return made.results[made.taken]
}

func (w *world[W]) Each(n int, body func(int)) {
	if n <= 1 {
		for i := range n {
			body(i)
		}
		return
	}
	if w.path.atEnd() {
		ends := w.explorer().fold(n, body)
		w.path.add(choice[W]{weights: ends.Weights, overlays: ends.Changes})
	}
	made := w.path.follow()
	w.overlay = append(w.overlay[:0], made.overlays[made.taken]...)
	w.Machine.Forget()
}

func (w *world[W]) Allocate(*program.Block) { panic("a step cannot allocate") }

func (w *world[W]) Spots(team program.Value) []program.Value { return w.spots[team] }

func (w *world[W]) Tick() { w.meter.Spend(StepCost * machine.StepsPerTick) }

func (w *world[W]) Hits() []program.Value {
	w.explorer().start(board.HitList)
	return w.state.Hits()
}

// A twinWatch lets one exploration serve every twin of a hit's source. The rules are handed the first
// twin in its place. Twins differ only in name and state, so the result holds for them all unless a rule
// then compares, names, reads or changes one of them. If one does, the work is redone with the true source.
// So no result may hold a team or a weapon unless [machine.Machine.Identify] gave it.
type twinWatch struct {
	apartBy   *program.Line // the line that told them apart, after which true sources are handed out
	standsFor []int         // the first twins that have been handed out, as teams
}

var errSingledOut = errors.New("a rule told twins apart")

func (w *world[W]) Source(hit program.Value) *board.Source {
	b, x := w.Machine.Board, w.explorer()
	source, apart := board.SourceOf(hit), w.twins.apartBy != nil
	switch {
	case source == board.InHand && apart:
		source = int(x.startFor(w.twins.apartBy, board.SourceInHand))
	case source == board.InHand:
		source = int(x.start(board.TwinInHand))
	case apart:
		x.start(board.SourcesListed)
	default:
		x.start(board.TwinsListed)
		source = b.Sources[source].Twin
	}
	if team := int(b.Sources[source].Team); !apart && !slices.Contains(w.twins.standsFor, team) {
		w.twins.standsFor = append(w.twins.standsFor, team)
		w.Machine.Forget() // an answer recalled about this team would hide what it read
	}
	return &b.Sources[source]
}

func (w *world[W]) SingleOut(team program.Value) {
	if team != program.None && slices.Contains(w.twins.standsFor, w.Machine.Board.FirstTwin(team)) {
		machine.Halt(errSingledOut)
	}
}
