package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/census"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A fate is what a sweep does for a unit in some state.
type fate[W any] struct {
	id program.Value
	// Each term of whole has the unit's state as a census of one, and the changes to cells outside the unit.
	whole    row[W]
	earned   []W
	changes  program.AttributeSet // of the unit
	shuffles bool

	// The same, with what is certain taken out. The row has the rest, if there is any.
	row[W]
	after     *census.State   // nil if the unit's state is left to chance
	certain   []program.Value // the entries of a term
	uncertain []board.Cell    // outside the unit
}

type fateKey[W any] struct {
	transition *explore.Transition[W]
	state      *census.State
	keepsHits  bool
}

// fateOf gives the fate of a unit, and says whether the next would have the same one if it were in the same state.
func (s *sweep[W]) fateOf(unit *board.Unit, state *census.State) (f *fate[W], repeats bool) {
	e := s.engine
	enemy := sideCoordinate(1 - s.part.Side)
	s.unit = unit
	s.reads = s.reads[:0]
	s.looksAround = false
	e.sweep = s
	e.hidden = enemy
	f = s.lookUp(state)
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
		_, changed := valueIn(f.certain, read.Cell)
		repeats = repeats && !changed && !slices.Contains(f.uncertain, read.Cell)
	}
	if readsEnemy && s.looksAround {
		e.use(enemy)
	} else if readsEnemy {
		s.op.probes = true
		question := append(e.valuesOf(s.context, e.state), program.Value(state.ID))
		e.observe(e.probeOf(&s.probes, question, 1-s.part.Side), f.id)
	}
	return f, repeats
}

// lookUp finds the fate of the unit in hand. Only the explorer sees which cells of a census a turn reads,
// so it is asked each time if those could have been changed by another turn.
func (s *sweep[W]) lookUp(state *census.State) *fate[W] {
	e := s.engine
	memo := s.byState.at(int32(state.ID))
	if memo == nil {
		memo = &explore.Memo[*fate[W]]{}
		e.budget.Hold(64 + s.byState.put(int32(state.ID), memo))
	}
	if known, found := memo.Recall(s); found {
		e.budget.Spend(40)
		return known
	}
	f := s.fateFrom(0, state)
	if f.after == nil && f.terms == nil {
		s.sortOut(f)
	}
	if !s.looksAround {
		e.budget.Hold(memo.Store(s.reads, f))
	}
	return f
}

// fateFrom gives what the sweep's lines from some line on do for the unit in hand, if that comes to them in a state.
func (s *sweep[W]) fateFrom(line int, state *census.State) *fate[W] {
	e := s.engine
	s.node = s.nodes[line]
	s.state = state
	key := fateKey[W]{state: state, keepsHits: s.node.HitsLive}
	if turn := s.node.Turns[s.unit.Index]; turn != nil {
		key.transition = e.explorerFor(turn.Line).TwinTransition(turn, e)
		s.looksAround = s.looksAround || e.explorer.SingledOut() || turn.Line.Effects.Places && e.board.Positioned
	}
	e.budget.Spend(300)
	f := s.fates[key]
	if f == nil {
		f = s.newFate(key.transition)
		s.fates[key] = f
	}
	if line == len(s.nodes)-1 {
		return f
	}
	ids := []program.Value{f.id}
	var rest []*fate[W]
	for _, term := range f.whole.terms {
		next := s.fateFrom(line+1, s.stateIn(term))
		rest = append(rest, next)
		ids = append(ids, next.id)
	}
	number, isNew := s.sequels.Number(ids)
	if isNew {
		s.fused = append(s.fused, s.fuse(f, rest))
	}
	return s.fused[number]
}

func (s *sweep[W]) stateIn(term int32) *census.State {
	alone, _ := valueIn(s.entries(term), s.part.Census)
	return s.First(alone)
}

func (s *sweep[W]) blankFate() *fate[W] {
	s.fateCount++
	s.budget.Hold(400)
	return &fate[W]{id: s.fateCount}
}

// newFate gives the fate of the unit in hand under a transition, whose cells are those of the unit's first twin.
func (s *sweep[W]) newFate(t *explore.Transition[W]) *fate[W] {
	e := s.engine
	if t == nil {
		t = &explore.Transition[W]{Weights: e.certain}
	}
	f := s.blankFate()
	swap := e.board.ToFirstTwin(s.unit.Teams[0])
	terms := make([]int32, len(t.Weights))
	for ending := range terms {
		copy(e.Cells[s.unit.Start:], s.state.Cells)
		var outside []program.Value
		for i, by := range t.Row(ending) {
			if by != explore.Unchanged {
				outside = s.change(f, swap.Cell(t.Cells[i]), by, &t.Weights[ending], outside)
			}
		}
		if !s.node.HitsLive {
			e.dropHits(s.unit)
		}
		terms[ending] = e.join(e.term(outside), s.unitTerm(e.StateOf(s.unit, true)))
	}
	f.whole = e.gather(terms, t.Weights)
	return f
}

// change makes a change that has some chance in a fate. If it is outside the unit, it is added to a term's entries.
func (s *sweep[W]) change(
	f *fate[W], cell board.Cell, by program.Value, chance *W, outside []program.Value,
) []program.Value {
	e := s.engine
	switch info := &e.board.Cells[cell]; {
	case e.rewards.isReward[cell]:
		f.earned = e.earn(f.earned, cell, by, chance)
	case s.unit.Holds(cell):
		e.Cells[cell] = info.Apply(e.Cells[cell], by)
		if info.Attribute != nil {
			f.changes = f.changes.With(info.Attribute.ID)
		}
	case cell == board.Shuffled.Of(s.part.Side):
		f.shuffles = true
	case cell.IsOf(board.Shuffled):
		s.tie()
	case cell >= e.board.Shared:
		s.post(cell)
		return append(outside, program.Value(cell), postmark+info.Apply(0, by))
	default:
		return append(outside, program.Value(cell), info.Apply(0, by))
	}
	return outside
}

// sortOut parts what is certain in a fate from the rest.
func (s *sweep[W]) sortOut(f *fate[W]) {
	e := s.engine
	isCertain := func(cell board.Cell) bool {
		first, changed := valueIn(e.entries(f.whole.terms[0]), cell)
		return changed && cell < e.board.Shared && !slices.ContainsFunc(f.whole.terms, func(term int32) bool {
			value, changed := valueIn(e.entries(term), cell)
			return !changed || value != first
		})
	}
	var certain []board.Cell
	for entry := range slices.Chunk(e.entries(f.whole.terms[0]), 2) {
		cell := board.Cell(entry[0])
		if !isCertain(cell) {
			continue
		}
		certain = append(certain, cell)
		if cell == s.part.Census {
			f.after = e.First(entry[1])
		} else {
			f.certain = append(f.certain, entry...)
		}
	}
	terms := make([]int32, len(f.whole.terms))
	for i, term := range f.whole.terms {
		terms[i] = e.without(term, func(cell board.Cell) bool { return slices.Contains(certain, cell) })
		for entry := range slices.Chunk(e.entries(terms[i]), 2) {
			if cell := board.Cell(entry[0]); cell != s.part.Census {
				f.uncertain = include(f.uncertain, cell)
			}
		}
	}
	if f.after == nil || f.uncertain != nil {
		f.row = row[W]{terms, f.whole.weights}
	}
}
