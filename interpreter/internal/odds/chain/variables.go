package chain

import (
	"errors"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// variables is a set of plays: a value for each of the board's shared cells, or else the mark of a factor.
type variables[W any] struct {
	state  []program.Value
	earned int32 // as an index into the earnings

	factors     []*factor[W] // by mark
	factorIndex chance.Index
	uncertain   board.Cell // the variable that the latest [errUncertain] was about
}

// A factor is the joint chances of some variables, which are independent of all the others. Equal ones are one.
type factor[W any] struct {
	row[W]
	cells       []board.Cell
	coordinates coordinates // that its cells are in
	// A sampler leaves a long product in pieces. It draws a term of each, and joins them, with that of the row last.
	earlier []row[W]
}

// Marks lie below every value of the language.
const (
	firstMark program.Value = math.MinInt64 + 1
	lastMark  program.Value = math.MinInt64 / 2
)

func isMark(value program.Value) bool { return value <= lastMark }

func (e *engine[W]) factorOf(mark program.Value) *factor[W] { return e.factors[mark-firstMark] }

// errUncertain stops a rule that needs the value of a variable which has several.
var errUncertain = errors.New("this depends on the dice")

func (e *engine[W]) startVariables() {
	e.state = slices.Clone(e.Cells[:e.board.Shared])
	if len(e.posted) > 0 {
		e.state = append(e.state, make([]program.Value, slices.Max(e.posted)+1-e.board.Shared)...)
	}
	for i := range e.board.Parts {
		part := &e.board.Parts[i]
		e.state[part.Census] = e.Take(part, !e.sourcesApart)
	}
}

// peek gives what a variable holds, which may be a mark, and makes the work in hand depend on that.
func (e *engine[W]) peek(cell board.Cell) program.Value { return e.look(cell, touched) }

func (e *engine[W]) look(cell board.Cell, use usage) program.Value {
	if o := e.op; o != nil && (o.uses == nil || o.uses[cell]&use != use) {
		e.note(o, cell, use)
	}
	e.use(e.coordinateOf[cell])
	return e.state[cell]
}

// need gives the value of a variable. It halts with [errUncertain] if there are several.
func (e *engine[W]) need(cell board.Cell) program.Value {
	value := e.look(cell, touched|needed)
	if isMark(value) {
		e.uncertain = cell
		machine.Halt(errUncertain)
	}
	return value
}

// isAlwaysZero reports whether a counter is 0 in every play. A kernel may leave it in a factor even so.
func (e *engine[W]) isAlwaysZero(counter board.Cell) bool {
	value := e.peek(counter)
	if !isMark(value) {
		return value == 0
	}
	f := e.factorOf(value)
	return len(f.earlier) == 0 && !slices.ContainsFunc(f.terms, func(term int32) bool {
		count, _ := valueIn(e.entries(term), counter)
		return count != 0
	})
}

// set gives a variable a value.
func (e *engine[W]) set(cell board.Cell, value program.Value) {
	e.need(cell)
	e.state[cell] = value
}

// become gives some variables the chances of a row, each of whose terms has a value for just those.
func (e *engine[W]) become(cells []board.Cell, chances row[W], earlier ...row[W]) {
	if len(chances.terms) == 1 && len(earlier) == 0 {
		e.assume(chances.terms[0])
		return
	}
	hash := chance.Hash(0).With(e.numbers.Digest(&chances.weights[0]))
	for _, term := range chances.terms {
		hash = hash.With(int64(term))
	}
	for _, piece := range earlier {
		hash = hash.With(e.numbers.Digest(&piece.weights[0]))
	}
	number, isNew := e.factorIndex.Number(hash, func(i int) bool {
		known := e.factors[i]
		return e.agree(known.row, chances) && slices.EqualFunc(known.earlier, earlier, e.agree)
	})
	if isNew {
		f := &factor[W]{row: chances, cells: cells, earlier: append([]row[W](nil), earlier...)}
		for _, cell := range cells {
			f.coordinates |= e.coordinateOf[cell]
		}
		e.factors = append(e.factors, f)
		e.budget.Hold(144 + e.bytesOf(chances) + 48*len(earlier))
	}
	for _, cell := range cells {
		e.state[cell] = firstMark + program.Value(number)
	}
}

// assume gives variables the values of a term.
func (e *engine[W]) assume(term int32) {
	entries := e.entries(term)
	for i := 0; i < len(entries); i += 2 {
		e.state[entries[i]] = entries[i+1]
	}
}

// chancesOf gives the joint chances of some variables, which must include all of any factor that has one of them.
func (e *engine[W]) chancesOf(cells []board.Cell) row[W] {
	var chances row[W]
	for _, cell := range cells {
		if value := e.state[cell]; isMark(value) && e.factorOf(value).cells[0] == cell {
			chances = e.product(chances, e.factorOf(value).row)
		}
	}
	e.entry = e.entry[:0]
	for _, cell := range cells {
		if value := e.state[cell]; !isMark(value) {
			e.entry = append(e.entry, program.Value(cell), value)
		}
	}
	switch {
	case chances.terms == nil:
		return e.surely(e.term(e.entry))
	case len(e.entry) > 0:
		chances.terms = slices.Clone(chances.terms)
		e.joinEach(chances.terms, e.term(e.entry))
	}
	return chances
}

// Read implements [explore.State], and so shows the variables to the rules as if they were every cell of the board.
func (e *engine[W]) Read(cell board.Cell, _ *program.Line) program.Value {
	b := e.board
	switch {
	case cell >= b.Shared:
		unit := b.UnitOf(b.Cells[cell].Team)
		if e.sweep != nil && e.sweep.isOwn(unit, cell) {
			return e.sweep.state.Cells[cell-unit.Start]
		}
		part := &b.Parts[unit.Part]
		states := e.Units(part, e.read(part.Census))
		return states[unit.Index-part.Units[0].Index].Cells[cell-unit.Start]
	case cell == board.TwinInHand:
		return program.Value(b.Sources[e.inHand].Twin)
	case cell == board.SourceInHand:
		e.tellSourcesApart()
		return e.AnySource()
	case cell == board.SourcesListed:
		e.tellSourcesApart()
	case e.rewards.isReward[cell]:
		e.isRead[cell] = true
		machine.Halt(errStartAgain)
	}
	if cell.IsToken() {
		return 0
	}
	return e.read(cell)
}

func (e *engine[W]) read(variable board.Cell) program.Value {
	if e.sweep != nil {
		return e.sweep.Read(variable, nil)
	}
	return e.need(variable)
}

// AnySource implements [explore.State].
func (e *engine[W]) AnySource() program.Value { return program.Value(e.inHand) }

func (e *engine[W]) tellSourcesApart() {
	if !e.sourcesApart && slices.ContainsFunc(e.board.AllTeams, e.board.HasLike) {
		e.sourcesApart = true
		machine.Halt(errStartAgain)
	}
}
