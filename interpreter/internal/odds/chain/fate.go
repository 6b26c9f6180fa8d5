package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/census"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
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
	if readsEnemy && (s.looksAround || s.changesOthers()) {
		e.use(enemy)
	} else if readsEnemy {
		s.op.fleeting = true
		e.observe(s.probe(), f.id)
	}
	return f, repeats && !slices.ContainsFunc(f.uncertain, s.isTeams)
}

func (s *sweep[W]) isTeams(cell board.Cell) bool { return cell >= s.board.Shared }

// changesOthers reports whether a turn has put aside a change to another part's team.
func (s *sweep[W]) changesOthers() bool { return slices.ContainsFunc(s.pending, s.isTeams) }

// lookUp finds the fate of the unit in hand. Only the explorer sees which cells of a census a turn reads,
// so it is asked each time if those could have been changed by another turn.
func (s *sweep[W]) lookUp() *fate[W] {
	e := s.engine
	memo := s.byState.at(int32(s.state.ID))
	if memo == nil {
		memo = &explore.Memo[*fate[W]]{}
		e.budget.Hold(64 + s.byState.put(int32(s.state.ID), memo))
	}
	if !s.changesOthers() {
		if known, found := memo.Recall(s); found {
			e.budget.Spend(40)
			return known
		}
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
	if e.budget.Spend(300); !s.looksAround {
		e.budget.Hold(memo.Store(s.reads, f))
	}
	return f
}

// probe gives the probe that asks the enemy for the fate of the unit in hand.
func (s *sweep[W]) probe() *probe {
	key := append(s.valuesOf(s.context, s.engine.state), program.Value(s.state.ID))
	number, isNew := s.probeIndex.Number(key)
	if isNew {
		s.probes = append(s.probes, &probe{side: 1 - s.part.Side})
	}
	return s.probes[number]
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
			if by := t.Row(ending)[slices.Index(cells, cell)]; by != explore.Unchanged {
				e.entry = append(e.entry, program.Value(cell), e.board.Cells[cell].Apply(0, by))
			}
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
		part := e.board.PartOf(info.Team)
		if e.board.HasLike(info.Team) || part == s.part || slices.Contains(s.earlier, part) {
			s.tie()
		}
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
