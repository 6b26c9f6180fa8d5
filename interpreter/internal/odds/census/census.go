// Package census counts like teams, so that exact odds need not tell them apart.
//
// A census says how many units of each group are in each state. Twenty like tanks that are active, bailed out or
// destroyed have 231 censuses, where they would have 3^20 states. That loses nothing, since a play with a loop lists
// like teams in the order of their state: a census is just that order, with the repeats counted.
//
// A census covers one of the board's parts or, while it is being added up, some of a part's units. While a variable
// holds a team, like teams may not change places, so a census may also keep its units as they stand.
package census

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A State is the cells of a unit, in some group of like units. Equal ones are the same pointer.
type State struct {
	ID    int
	Cells []program.Value

	group int
	key   []program.Value // that like units are sorted by
}

func compare(a, b *State) int {
	if a == b {
		return 0
	}
	return cmp.Or(cmp.Compare(a.group, b.group), slices.Compare(a.key, b.key), slices.Compare(a.Cells, b.Cells))
}

// A Tally is a number of units that stand together in the same state.
type Tally struct {
	State *State
	Units int
}

// A Registry numbers the states of units, and censuses.
type Registry struct {
	// Cells is a whole state of the board, into which censuses are spread out and from which they are taken.
	Cells []program.Value
	*board.Regrouper

	board    *board.Board
	budget   *budget.Budget
	states   []*State
	cells    chance.Tuples // by state: the first unit of its group, and its cells
	censuses chance.Tuples // for each tally, the number of its state and its units
	units    [][]*State    // by census: the state of each unit, once that is wanted

	// Scratch space.
	tallies []Tally
	key     []program.Value
}

// NewRegistry makes a registry whose cells have their first values.
func NewRegistry(b *board.Board, hits *board.HitLists, allowed *budget.Budget) *Registry {
	cells := b.StartState()
	return &Registry{Cells: cells, Regrouper: b.NewRegrouper(cells, hits), board: b, budget: allowed}
}

// StateOf gives the state that a unit has in the cells. To sort it is first to put its like passengers in order.
func (r *Registry) StateOf(unit *board.Unit, sorts bool) *State {
	if sorts && len(unit.Teams) > 2 {
		r.RegroupPassengers(unit)
		r.budget.Spend(300 * len(unit.Teams))
	}
	own := r.Cells[unit.Start:unit.End]
	r.key = append(append(r.key[:0], program.Value(unit.Twin)), own...)
	id, isNew := r.cells.Number(r.key)
	if isNew {
		key := r.AppendKey(nil, unit.Teams)
		r.states = append(r.states, &State{ID: id, Cells: slices.Clone(own), group: unit.Twin, key: key})
		r.budget.Hold(160 + 8*(2*len(own)+len(key)))
	}
	return r.states[id]
}

// Number gives the number of the census with some tallies.
func (r *Registry) Number(tallies []Tally) program.Value {
	r.key = r.key[:0]
	for _, tally := range tallies {
		r.key = append(r.key, program.Value(tally.State.ID), program.Value(tally.Units))
	}
	number, isNew := r.censuses.Number(r.key)
	if isNew {
		r.units = append(chance.WithRoom(r.units, 1), nil)
		r.budget.Hold(64 + 12*len(r.key))
	}
	return program.Value(number)
}

// Insert adds a tally to some that are in order.
func Insert(tallies []Tally, added Tally) []Tally {
	i := len(tallies)
	for i > 0 && compare(tallies[i-1].State, added.State) > 0 {
		i--
	}
	if i > 0 && tallies[i-1].State == added.State {
		tallies[i-1].Units += added.Units
		return tallies
	}
	return slices.Insert(tallies, i, added)
}

// Union gives the census of the units of two.
func (r *Registry) Union(a, b program.Value) program.Value {
	r.tallies = r.tallies[:0]
	for _, number := range [...]program.Value{a, b} {
		for pair := range slices.Chunk(r.censuses.At(int(number)), 2) {
			r.tallies = Insert(r.tallies, Tally{r.states[pair[0]], int(pair[1])})
		}
	}
	return r.Number(r.tallies)
}

// First gives the state of the first unit of a census.
func (r *Registry) First(number program.Value) *State { return r.states[r.censuses.At(int(number))[0]] }

// Units gives the state of each unit of a part, in listed order.
func (r *Registry) Units(part *board.Part, number program.Value) []*State {
	if r.units[number] != nil {
		return r.units[number]
	}
	states := make([]*State, len(part.Units))
	pairs := r.censuses.At(int(number))
	var counted program.Value
	for _, unit := range part.ByGroup {
		if counted == pairs[1] {
			pairs = pairs[2:]
			counted = 0
		}
		states[unit.Index-part.Units[0].Index] = r.states[pairs[0]]
		counted++
	}
	r.units[number] = states
	r.budget.Hold(8 * len(states))
	return states
}

// Spread gives a part's cells the values that a census has for them.
func (r *Registry) Spread(part *board.Part, number program.Value) {
	for i, state := range r.Units(part, number) {
		copy(r.Cells[part.Units[i].Start:], state.Cells)
	}
}

// Take counts the units of a part as they are in the cells. Unless it sorts them, it keeps them as they stand.
func (r *Registry) Take(part *board.Part, sorts bool) program.Value {
	tallies := r.tallies[:0]
	for left := part.ByGroup; len(left) > 0; {
		first := left[0]
		units := 1
		for units < len(left) && left[units].Twin == first.Twin &&
			slices.Equal(r.Cells[left[units].Start:left[units].End], r.Cells[first.Start:first.End]) {
			units++
		}
		left = left[units:]
		tally := Tally{r.StateOf(first, sorts), units}
		if sorts {
			tallies = Insert(tallies, tally)
		} else {
			tallies = append(tallies, tally)
		}
	}
	r.tallies = tallies
	r.budget.Spend(100 + 30*len(part.Units))
	return r.Number(tallies)
}
