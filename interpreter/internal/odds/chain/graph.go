package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A graph is the Markov chain of a play. Its states are positions that are certain.
//
// The moves are not listed, since there are tens for each state. A state keeps just the position that it advances to.
// That stands for a row over each side's numbers, which many states share, and its moves are the product of the two.
type graph[W any] struct {
	*engine[W]
	states   []state
	earnings []W // state after state, by reward
	branches [][]branch[W]
	rows     [2][]row[W] // by side, and then by uncertain number: the chances of its certain numbers
	frames   [2]frames
	targets  []int32
}

// A state is at first its own position. Unless the play has ended there, it then becomes where it advances to.
type state struct {
	position
	branches int32 // unless it is plain or ended, the index of the branches that it advances to instead
}

const (
	plain = -1 - iota
	ended
)

// A branch is one way in which a factor can fall that is not a single side's own.
type branch[W any] struct {
	position
	weight W
}

// frames are the values of a side with blanks for the marks. Each knows the number that a term fills it in to.
type frames struct {
	chance.Tuples
	filled []window[int32]
}

func newGraph[W any](e *engine[W]) *graph[W] {
	g := &graph[W]{engine: e}
	e.station = e.stationsOf(e.buildScript())
	start := e.position()
	g.stateAt(e.places.at(start[control]), start)
	return g
}

// explore finds every state that can be reached, breadth first.
func (g *graph[W]) explore() {
	rewards := len(g.rewards.outcomes)
	for i := 0; i < len(g.states); i++ {
		g.earnings = chance.WithRoom(g.earnings, rewards)[:(i+1)*rewards]
		at := g.states[i].position
		if g.places.at(at[control]).station == nil {
			continue
		}
		g.states[i] = g.split(g.advance(at, g.earnings[i*rewards:]))
		g.Moves(int32(i), nil)
		g.budget.Spend(stateCost)
	}
	g.station = nil
}

// stateCost is the work of a state whose legs are known, but for its moves.
const stateCost = 250

// split gives the state that advances to a position.
func (g *graph[W]) split(to position) state {
	if g.tangled(to) == nil {
		return state{to, plain}
	}
	branches := g.appendBranches(nil, to, g.certain[0])
	g.branches = append(g.branches, branches)
	return state{branches: int32(len(g.branches) - 1)}
}

// tangled finds a factor of a position that is not one side's own, or gives nil.
func (g *graph[W]) tangled(at position) *factor[W] {
	uncertain := at.uncertain()
	if uncertain != bothSides && uncertain&(1<<control) == 0 {
		return nil
	}
	for _, coordinate := range [...]int{control, 0} {
		for _, value := range g.axes[coordinate].values(at[coordinate]) {
			if isMark(value) && g.factorOf(value).coordinates != 1 {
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
		g.budget.Spend(200)
		g.load(at)
		g.assume(term)
		fallen := at
		for coordinate := range fallen {
			if f.coordinates&(1<<coordinate) != 0 {
				fallen[coordinate] = g.number(program.Value(coordinate))
			}
		}
		branches = g.appendBranches(branches, fallen, g.numbers.Product(weight, f.weights[i]))
	}
	return branches
}

// rowOf gives the chances of the certain numbers that a side's uncertain one stands for.
func (g *graph[W]) rowOf(side program.Value, number int32) *row[W] {
	if int(^number) >= len(g.rows[side]) {
		more := g.axes[side].uncertain.Len() - len(g.rows[side])
		g.rows[side] = chance.WithRoom(g.rows[side], more)[:len(g.rows[side])+more]
	}
	r := &g.rows[side][^number]
	if r.terms == nil {
		*r = g.newRow(side, number)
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
		g.frames[side].filled = append(g.frames[side].filled, window[int32]{})
	}
	filled := &g.frames[side].filled[id]
	chances := g.chancesOf(marked)
	numbers := make([]int32, len(chances.terms))
	for i, term := range chances.terms {
		known := filled.at(term)
		if known == 0 {
			g.assume(term)
			known = 1 + g.number(side)
			g.budget.Hold(4 * filled.put(term, known))
		}
		numbers[i] = known - 1
	}
	g.budget.Spend(200 + 3*len(numbers))
	g.budget.Hold(60 + 4*len(numbers))
	return row[W]{numbers, chances.weights}
}

// stateAt gives the number of the state at a position of a place, which may be new.
func (g *graph[W]) stateAt(here *place[W], at position) int32 {
	byDefenders, added := here.states.slot(at[0])
	known, more := byDefenders.slot(at[1])
	if *known == 0 {
		g.states = append(chance.WithRoom(g.states, 1), state{at, ended})
		*known = int32(len(g.states))
		g.budget.Hold(32*added + 4*more + 60 + 12*len(g.rewards.outcomes))
	}
	return *known - 1
}

// Size implements [markov.Chain].
func (g *graph[W]) Size() int { return len(g.states) }

// Moves implements [markov.Chain]. With no visit, it only finds the states that the moves lead to.
func (g *graph[W]) Moves(number int32, visit markov.Visit[W]) {
	switch s := g.states[number]; s.branches {
	case ended:
	case plain:
		g.movesTo(s.position, &g.certain[0], visit)
	default:
		for i := range g.branches[s.branches] {
			b := &g.branches[s.branches][i]
			g.movesTo(b.position, &b.weight, visit)
		}
	}
}

func (g *graph[W]) movesTo(to position, weight *W, visit markov.Visit[W]) {
	here := g.places.at(to[control])
	weights := g.certain
	targets := g.targets[:0]
	switch to.uncertain() {
	case 0:
		targets = append(targets, g.stateAt(here, to))
	case sideCoordinate(program.Attacking):
		r := g.rowOf(program.Attacking, to[0])
		weights = r.weights
		targets = slices.Grow(targets, len(weights))[:len(weights)]
		for i, number := range r.terms {
			byDefenders := here.states.at(number)
			if targets[i] = byDefenders.at(to[1]) - 1; targets[i] < 0 {
				targets[i] = g.stateAt(here, position{number, to[1], to[control]})
			}
		}
	case sideCoordinate(program.Defending):
		r := g.rowOf(program.Defending, to[1])
		weights = r.weights
		targets = slices.Grow(targets, len(weights))[:len(weights)]
		byDefenders := here.states.at(to[0])
		for i, number := range r.terms {
			if targets[i] = byDefenders.at(number) - 1; targets[i] < 0 {
				targets[i] = g.stateAt(here, position{to[0], number, to[control]})
				byDefenders = here.states.at(to[0])
			}
		}
	default:
		r := *g.rowOf(program.Attacking, to[0])
		product := new(W)
		for i, number := range r.terms {
			*product = g.numbers.Product(*weight, r.weights[i])
			g.movesTo(position{number, to[1], to[control]}, product, visit)
		}
		return
	}
	g.targets = targets
	if visit != nil {
		visit(targets, weights, weight)
	} else {
		g.budget.Spend(len(targets) * (6 + g.numbers.Cost(weight, &weights[0])))
	}
}
