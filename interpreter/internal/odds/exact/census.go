package exact

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A unitState is the cells of a unit, in some group of like units. Equal ones are the same pointer.
type unitState struct {
	id    program.Value
	side  program.Value
	group int
	cells []program.Value
	key   []program.Value // that like units are sorted by
}

func compareStates(a, b *unitState) int {
	if a == b {
		return 0
	}
	return cmp.Or(cmp.Compare(a.group, b.group), slices.Compare(a.key, b.key), cmp.Compare(a.id, b.id))
}

// A census says how many units of each group are in each state. It covers a side or, while a sweep adds it up, part of one.
// Twenty like tanks that are active, bailed out or destroyed have 231 censuses, where they would have 3^20 states.
type census struct {
	tallies []tally // group by group, and in the order in which the units stand
	larger  []enlargement
	states  []*unitState // by unit of its side, once they are wanted
}

// A tally is a number of units that stand together in the same state.
type tally struct {
	state *unitState
	units int
}

// An enlargement is the census that another becomes with one more unit.
type enlargement struct {
	unit, census int32
}

// A union is two censuses, and that of all their units.
type union struct{ a, b, both int32 }

// noUnits is the number of the empty census.
const noUnits program.Value = 0

// A registry numbers the states of units, and censuses.
type registry struct {
	board     *board.Board
	cells     []program.Value // a whole state, into which censuses are spread out and from which they are taken
	regrouper *board.Regrouper
	budget    *budget

	states      []*unitState
	stateIndex  chance.Index
	censuses    []census
	censusIndex chance.Index
	unions      []union
	unionIndex  chance.Index

	tallies []tally // scratch space
}

func newRegistry(b *board.Board, hits *board.HitLists, allowed *budget) *registry {
	r := &registry{board: b, cells: b.StartState(), budget: allowed}
	r.regrouper = b.NewRegrouper(r.cells, hits)
	r.number(nil)
	return r
}

// stateOf gives the state that a unit has in the cells.
func (r *registry) stateOf(unit *board.Unit) *unitState {
	own := r.cells[unit.Start:unit.End]
	i, isNew := r.stateIndex.Number(hashOf(own).With(int64(unit.Group)).With(int64(unit.Side)), func(i int) bool {
		known := r.states[i]
		return known.group == unit.Group && known.side == unit.Side && slices.Equal(known.cells, own)
	})
	if isNew {
		key := r.regrouper.AppendKey(nil, unit.Teams)
		r.states = append(r.states, &unitState{program.Value(i), unit.Side, unit.Group, slices.Clone(own), key})
		r.budget.Hold(128 + 8*(len(own)+len(key)))
	}
	return r.states[i]
}

// number gives the number of the census with some tallies.
func (r *registry) number(tallies []tally) program.Value {
	var hash chance.Hash
	for _, t := range tallies {
		hash = hash.With(int64(t.state.id)).With(int64(t.units))
	}
	i, isNew := r.censusIndex.Number(hash, func(i int) bool { return slices.Equal(r.censuses[i].tallies, tallies) })
	if isNew {
		r.censuses = append(r.censuses, census{tallies: slices.Clone(tallies)})
		r.budget.Hold(128 + 16*len(tallies))
	}
	r.budget.Spend(40 + 10*len(tallies))
	return program.Value(i)
}

// insert adds a tally to some that are in order.
func insert(tallies []tally, added tally) []tally {
	i := len(tallies)
	for i > 0 && compareStates(tallies[i-1].state, added.state) > 0 {
		i--
	}
	if i > 0 && tallies[i-1].state == added.state {
		tallies[i-1].units += added.units
		return tallies
	}
	return slices.Insert(tallies, i, added)
}

// with gives the census that has one more unit, in the state with a number.
func (r *registry) with(number, state program.Value) program.Value {
	for _, known := range r.censuses[number].larger {
		if known.unit == int32(state) {
			return program.Value(known.census)
		}
	}
	r.tallies = insert(append(r.tallies[:0], r.censuses[number].tallies...), tally{r.states[state], 1})
	larger := r.number(r.tallies)
	r.censuses[number].larger = append(r.censuses[number].larger, enlargement{int32(state), int32(larger)})
	return larger
}

// union gives the census of the units of two.
func (r *registry) union(a, b program.Value) program.Value {
	if b == noUnits {
		return a
	}
	i, isNew := r.unionIndex.Number(chance.Hash(0).With(int64(a)).With(int64(b)), func(i int) bool {
		return r.unions[i].a == int32(a) && r.unions[i].b == int32(b)
	})
	if isNew {
		r.tallies = append(r.tallies[:0], r.censuses[a].tallies...)
		for _, t := range r.censuses[b].tallies {
			r.tallies = insert(r.tallies, t)
		}
		r.unions = append(r.unions, union{int32(a), int32(b), int32(r.number(r.tallies))})
		r.budget.Hold(32)
	}
	return program.Value(r.unions[i].both)
}

// statesIn gives the state of each unit of a side, in listed order.
func (r *registry) statesIn(side, number program.Value) []*unitState {
	c := &r.censuses[number]
	if c.states == nil {
		first := r.board.FirstUnitOn(side)
		c.states = make([]*unitState, len(r.board.UnitsOn(side)))
		r.each(side, number, func(unit *board.Unit, state *unitState) { c.states[unit.Index-first] = state })
		r.budget.Hold(8 * len(c.states))
	}
	return c.states
}

// each visits the units of a side with the states that its census gives them.
func (r *registry) each(side, number program.Value, visit func(*board.Unit, *unitState)) {
	group, member := -1, 0
	for _, t := range r.censuses[number].tallies {
		if t.state.group != group {
			group, member = t.state.group, 0
		}
		for _, team := range r.board.Groups[side][group][member:][:t.units] {
			visit(r.board.UnitOf(team), t.state)
		}
		member += t.units
	}
}
