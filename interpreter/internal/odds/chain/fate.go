package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/census"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A fate is what one turn of a sweep does, for a unit in some state.
type fate[W any] struct {
	id      program.Value
	after   *census.State    // nil if the unit's state is left to chance
	certain []explore.Change // to variables
	// The row has the rest, if there is any: the unit's state as a census of one, and the uncertain cells outside it.
	row[W]
	uncertain []board.Cell
	earned    []W
	changes   program.AttributeSet // of the unit
	shuffles  bool
}

type fateKey[W any] struct {
	transition *explore.Transition[W]
	state      *census.State
}

// fateOf gives the fate of a unit, and says whether the next would have the same one if it were in the same state.
func (s *sweep[W]) fateOf(unit *board.Unit, state *census.State) (f *fate[W], repeats bool) {
	e := s.engine
	enemy := sideCoordinate(1 - s.part.Side)
	s.unit = unit
	s.state = state
	s.reads = s.reads[:0]
	s.looksAround = false
	e.sweep = s
	e.hidden = enemy
	f = s.lookUp()
	e.sweep = nil
	e.hidden = 0

	readsEnemy := false
	repeats = !s.looksAround
	for _, read := range s.reads {
		if e.coordinateOf[read.Cell] == enemy {
			readsEnemy = true
		} else {
			s.context = include(s.context, read.Cell)
		}
		changed := slices.ContainsFunc(f.certain, func(change explore.Change) bool { return change.Cell == read.Cell })
		repeats = repeats && !changed && !slices.Contains(f.uncertain, read.Cell)
	}
	if readsEnemy && s.looksAround {
		e.use(enemy)
	} else if readsEnemy {
		s.op.probes = true
		question := append(e.valuesOf(s.context, e.state), program.Value(state.ID))
		e.observe(s.probes.of(question, 1-s.part.Side), f.id)
	}
	return f, repeats
}

// lookUp finds the fate of the unit in hand. Only the explorer sees which cells of a census a turn reads,
// so it is asked each time if those could have been changed by another turn.
func (s *sweep[W]) lookUp() *fate[W] {
	e := s.engine
	memo := s.byState.at(int32(s.state.ID))
	if memo == nil {
		memo = &explore.Memo[*fate[W]]{}
		e.budget.Hold(64 + s.byState.put(int32(s.state.ID), memo))
	}
	if known, found := memo.Recall(s); found {
		e.budget.Spend(40)
		return known
	}
	key := fateKey[W]{state: s.state}
	if turn := s.node.Turns[s.unit.Index]; turn != nil {
		key.transition = e.explorer.TwinTransition(turn, e)
		s.looksAround = s.looksAround || e.explorer.SingledOut() || turn.Line.Effects.Places && e.board.Positioned
	}
	f := s.fates[key]
	if f == nil {
		f = s.newFate(key.transition)
		s.fates[key] = f
	}
	e.budget.Spend(300)
	if !s.looksAround {
		e.budget.Hold(memo.Store(s.reads, f))
	}
	return f
}

// newFate sorts out what a transition does for the unit in hand. Its cells are those of the unit's first twin.
func (s *sweep[W]) newFate(t *explore.Transition[W]) *fate[W] {
	e := s.engine
	if t == nil {
		t = &explore.Transition[W]{Weights: e.certain}
	}
	f := &fate[W]{id: program.Value(len(s.fates))}
	swap := e.board.ToFirstTwin(s.unit.Teams[0])
	cells := make([]board.Cell, len(t.Cells))
	for i := range cells {
		cells[i] = swap.Cell(t.Cells[i])
		s.classify(f, t, i, cells[i])
	}
	states := make([]*census.State, len(t.Weights))
	for ending := range states {
		states[ending] = s.stateAfter(cells, t.Row(ending))
	}
	if !slices.ContainsFunc(states, func(state *census.State) bool { return state != states[0] }) {
		f.after = states[0]
	}
	e.budget.Hold(300)
	if f.after != nil && f.uncertain == nil {
		return f
	}
	terms := make([]int32, len(states))
	for ending, state := range states {
		e.entry = e.entry[:0]
		for _, cell := range f.uncertain {
			by := t.Row(ending)[slices.Index(cells, cell)]
			if by == explore.Unchanged {
				continue
			}
			value := e.board.Cells[cell].Apply(0, by)
			if cell >= e.board.Shared {
				value += postmark
			}
			e.entry = append(e.entry, program.Value(cell), value)
		}
		terms[ending] = e.term(e.entry)
		if f.after == nil {
			terms[ending] = e.join(terms[ending], s.unitTerm(state))
		}
	}
	f.row = e.gather(terms, t.Weights)
	return f
}

// classify files one column of a transition in a fate.
func (s *sweep[W]) classify(f *fate[W], t *explore.Transition[W], column int, cell board.Cell) {
	e := s.engine
	info := &e.board.Cells[cell]
	varies := false
	for ending := range t.Weights {
		by := t.Row(ending)[column]
		varies = varies || by != t.Changes[column]
		if e.rewards.isReward[cell] && by != explore.Unchanged {
			f.earned = e.earn(f.earned, cell, by, &t.Weights[ending])
		}
	}
	switch {
	case e.rewards.isReward[cell]:
	case s.unit.Holds(cell):
		if info.Attribute != nil {
			f.changes = f.changes.With(info.Attribute.ID)
		}
	case cell == board.Shuffled.Of(s.part.Side):
		f.shuffles = true
	case cell >= e.board.Shared:
		s.post(cell)
		f.uncertain = include(f.uncertain, cell)
	case isShuffled(cell):
		s.tie()
	case varies:
		f.uncertain = include(f.uncertain, cell)
	default:
		f.certain = append(f.certain, explore.Change{Cell: cell, By: t.Changes[column]})
	}
}

// stateAfter gives the state of the unit in hand after some changes.
func (s *sweep[W]) stateAfter(cells []board.Cell, changes []program.Value) *census.State {
	e := s.engine
	copy(e.Cells[s.unit.Start:], s.state.Cells)
	for i, cell := range cells {
		if changes[i] != explore.Unchanged && s.unit.Holds(cell) && !e.rewards.isReward[cell] {
			e.Cells[cell] = e.board.Cells[cell].Apply(e.Cells[cell], changes[i])
		}
	}
	if !s.node.HitsLive {
		e.dropHits(s.unit)
	}
	return e.StateOf(s.unit, true)
}

// post makes sure that a change to another unit's cell can be posted. The order of like teams, or a turn that is
// still to come, might hang on it.
func (s *sweep[W]) post(cell board.Cell) {
	info := &s.board.Cells[cell]
	isSwept := s.node.Turns[s.board.UnitOf(info.Team).Index] != nil
	if isSwept || s.board.PartOf(info.Team) == s.part || s.board.HasLike(info.Team) || info.Update == program.Counter ||
		info.Attribute == nil {
		s.tie()
	}
	if !slices.Contains(s.posted, cell) {
		s.posted = append(s.posted, cell)
		machine.Halt(errStartAgain)
	}
}
