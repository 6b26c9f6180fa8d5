package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A graph is the Markov chain of a play. Its states are positions that are certain.
//
// The moves are not listed, since there are tens for each state. A state keeps just the position that it advances to.
// That stands for a row over each side's numbers, which many states share, and its moves are the product of the two.
type graph[W any] struct {
	*engine[W]
	start    position
	pages    [][]state // a long list would be copied again and again as it grew
	size     int32
	foreseen int   // the states that there will be, if at each place every pair of the sides met there can occur
	expanded int32 // how many of the states have advanced
	branches [][]branch[W]
	options  []state                // of each decision in turn: where each advances to
	rows     [2]window[*sideRow[W]] // by side, and then by uncertain number
	frames   [2]frames
	strays   strays
	outlines [3]outline
	levels   []int32 // where each ends, once the states have been sorted

	// Scratch space.
	targets []int32
	shares  [2]W
}

const pageSize = 1 << 10

// A state is at first its own position. Unless the play has ended there, it then becomes where it advances to.
type state struct {
	position
	branches int32 // unless it is one of the kinds below, the index of the branches that it advances to instead
	earned   int32 // on the way, as an index into the engine's earnings; of a decision, the index of its first option
}

const (
	plain = -1 - iota
	ended
	deciding
	unreached // by the options that are picked
)

func (g *graph[W]) stateOf(number int32) *state { return &g.pages[number/pageSize][number%pageSize] }

// decisionIn gives the decision at a position, or nil.
func (g *graph[W]) decisionIn(at position) *decision[W] {
	if station := g.places.at(at[control]).station; station != nil {
		return station.decision
	}
	return nil
}

func (g *graph[W]) optionsOf(s *state) []state {
	return g.options[s.earned:][:g.decisionIn(s.position).Weighed]
}

// A branch is one way in which a factor can fall that is not a single side's own.
type branch[W any] struct {
	position
	weight W
}

// A sideRow is the chances of the certain numbers that a side's uncertain one stands for.
type sideRow[W any] struct {
	row[W]
	// Once the levels are known, it is divided into the moves that stay on its own level, and the rest.
	staying row[W]
	leaves  W
}

// frames are the values of a side with blanks for the marks. Each knows the number that a term fills it in to.
type frames struct {
	chance.Tuples
	filled []table[int32]
}

// newGraph finds every state that can be reached, breadth first.
func newGraph[W any](e *engine[W]) *graph[W] {
	g := &graph[W]{engine: e}
	e.station = e.stationsOf(e.buildScript())
	g.start = e.position()
	g.statesOf(g.start)
	g.expand()
	return g
}

// expand advances the states that have not done so yet, and any that those lead to.
func (g *graph[W]) expand() {
	for ; g.expanded != g.size; g.expanded++ {
		s := g.stateOf(g.expanded)
		from := s.position
		g.budget.Foresee(int(g.expanded), g.expected())
		if g.places.at(from[control]).station != nil {
			*s = g.leave(from)
		}
	}
	g.station = nil
}

// leave advances a state. If it is sure to come to a choice, it stands for the decision there, which saves a state.
func (g *graph[W]) leave(from position) state {
	at := from
	var earned int32
	if g.decisionIn(from) == nil {
		at, earned = g.advance(from)
	}
	if earned != 0 || at.uncertain() != 0 || g.decisionIn(at) == nil {
		return g.move(from, at, earned)
	}
	options := g.decisionIn(at).Weighed
	g.budget.AllowChoices()
	g.budget.Hold(30 * options)
	s := state{position: at, branches: deciding, earned: int32(len(g.options))}
	for option := range options {
		to := g.afterOption(at, option)
		earned = 0
		if !g.places.at(to[control]).station.endsAdvance() {
			to, earned = g.advance(to)
		}
		g.options = append(chance.WithRoom(g.options, 1), g.move(from, to, earned))
	}
	return s
}

// move gives a state that has advanced from one position to another.
func (g *graph[W]) move(from, to position, earned int32) state {
	if g.tangled(to) == nil {
		g.reach(from, to)
		return state{to, plain, earned}
	}
	branches := g.appendBranches(nil, to, g.certain[0])
	g.branches = append(g.branches, branches)
	for _, b := range branches {
		g.reach(from, b.position)
	}
	return state{to, int32(len(g.branches) - 1), earned}
}

// A rowVisitor is shown some states that a move leads to. The chance of each is its weight times the scale.
type rowVisitor[W any] func(states []int32, weights []W, scale *W)

// eachRow visits the moves of a state that has advanced, which has some weight.
func (g *graph[W]) eachRow(s *state, weight *W, visit rowVisitor[W]) {
	switch {
	case s.branches == plain:
		g.eachRowAt(s.position, weight, visit)
	case s.branches >= 0:
		for _, b := range g.branches[s.branches] {
			g.shares[0] = g.numbers.Product(*weight, b.weight)
			g.eachRowAt(b.position, &g.shares[0], visit)
		}
	}
}

func (g *graph[W]) eachRowAt(to position, weight *W, visit rowVisitor[W]) {
	weights := g.certain
	if to[1] < 0 {
		weights = g.rowOf(1, to[1]).weights
	}
	if to[0] >= 0 {
		visit(g.statesOf(to), weights, weight)
		return
	}
	attackers := g.rowOf(0, to[0])
	if to[1] >= 0 {
		visit(g.statesOf(to), attackers.weights, weight)
		return
	}
	for i, number := range attackers.terms {
		g.shares[1] = g.numbers.Product(*weight, attackers.weights[i])
		visit(g.statesOf(position{number, to[1], to[control]}), weights, &g.shares[1])
	}
}

// reach finds the states that a position stands for.
func (g *graph[W]) reach(from, to position) {
	const stateCost, moveCost = 200, 4 // from here to the end
	for coordinate := range from {
		if from[coordinate] != to[coordinate] {
			g.budget.Hold(g.outlines[coordinate].add(from[coordinate], to[coordinate]))
		}
	}
	moves := 0
	if to[0] < 0 && to[1] < 0 {
		for _, number := range g.rowOf(0, to[0]).terms {
			moves += len(g.statesOf(position{number, to[1], to[control]}))
		}
	} else {
		moves = len(g.statesOf(to))
	}
	g.budget.Spend(stateCost + moveCost*moves)
}

// tangled finds a factor of a position that is not one side's own, or gives nil.
func (g *graph[W]) tangled(at position) *factor[W] {
	uncertain := at.uncertain()
	if uncertain != bothSides && uncertain&(1<<control) == 0 {
		return nil
	}
	for _, coordinate := range [...]int{control, 0} {
		for _, value := range g.axes[coordinate].values(at[coordinate]) {
			if isMark(value) && g.factorOf(value).coordinates != sideCoordinate(0) {
				return g.factorOf(value)
			}
		}
	}
	return nil
}

func (g *graph[W]) appendBranches(branches []branch[W], at position, weight W) []branch[W] {
	f := g.tangled(at)
	if f == nil {
		g.budget.Hold(24 + g.numbers.Bytes(&weight))
		return append(branches, branch[W]{at, weight})
	}
	for i, term := range f.terms {
		branches = g.appendBranches(branches, g.fallen(at, f, term), g.numbers.Product(weight, f.weights[i]))
	}
	return branches
}

func (g *graph[W]) rowOf(side int, number int32) *sideRow[W] {
	r := g.rows[side].at(number)
	if r == nil {
		r = &sideRow[W]{row: g.newRow(program.Value(side), number)}
		g.budget.Hold(130 + 4*len(r.terms) + g.rows[side].put(number, r))
	}
	return r
}

func (g *graph[W]) newRow(side program.Value, number int32) row[W] {
	a := &g.axes[side]
	var marked []board.Cell
	frame := g.key[:0]
	for i, value := range a.values(number) {
		g.state[a.cells[i]] = value
		if isMark(value) {
			marked = append(marked, a.cells[i])
		}
		frame = append(frame, max(value, lastMark))
	}
	id, isNew := g.frames[side].Number(frame)
	if isNew {
		g.frames[side].filled = append(g.frames[side].filled, table[int32]{})
	}
	filled := &g.frames[side].filled[id]
	chances := g.chancesOf(marked)
	numbers := make([]int32, len(chances.terms))
	for i, term := range chances.terms {
		known := filled.at(term)
		if known == 0 {
			g.assume(term)
			known = 1 + g.number(side)
			g.budget.Hold(filled.put(term, known))
		}
		numbers[i] = known - 1
	}
	g.budget.Spend(200 + 6*len(numbers))
	return row[W]{numbers, chances.weights}
}

// stateAt gives the number of the state at a position of a place, which may be new.
func (g *graph[W]) stateAt(here *place[W], at position) int32 {
	known := g.slotOf(here, at)
	if *known == 0 {
		if g.size%pageSize == 0 {
			g.pages = append(g.pages, make([]state, pageSize))
		}
		*g.stateOf(g.size) = state{position: at, branches: ended}
		g.size++
		*known = g.size
		g.foresee(here, at)
		g.budget.Hold(48)
	}
	return *known - 1
}

// foresee notes the sides of a new state.
func (g *graph[W]) foresee(here *place[W], at position) {
	for side := range here.met {
		if !here.met[side].at(at[side]) {
			g.budget.Hold(here.met[side].put(at[side], true))
			here.sizes[side]++
			g.foreseen += here.sizes[1-side]
		}
	}
}

// statesOf gives the states of a position in which at most one side is uncertain. They last until the next call.
func (g *graph[W]) statesOf(at position) []int32 {
	switch {
	case at[0] < 0:
		return g.statesAlong(0, g.rowOf(0, at[0]).terms, at)
	case at[1] < 0:
		return g.statesAlong(1, g.rowOf(1, at[1]).terms, at)
	}
	return g.statesAlong(1, at[1:2], at)
}

// statesAlong gives the states of a position with each of some numbers for one side. They last until the next call.
func (g *graph[W]) statesAlong(side int, numbers []int32, at position) []int32 {
	here := g.places.at(at[control])
	g.targets = slices.Grow(g.targets[:0], len(numbers))
	states := g.targets[:len(numbers)]
	var missing int32
	if side == 0 {
		for i, number := range numbers {
			byDefenders := here.states.at(number)
			states[i] = byDefenders.at(at[1]) - 1
			missing |= states[i]
		}
	} else {
		byDefenders := here.states.at(at[0])
		for i, number := range numbers {
			states[i] = byDefenders.at(number) - 1
			missing |= states[i]
		}
	}
	if missing < 0 {
		for i, number := range numbers {
			if states[i] < 0 {
				at[side] = number
				states[i] = g.stateAt(here, at)
			}
		}
	}
	return states
}
