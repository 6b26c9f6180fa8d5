package exact

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A chain is a play with a loop, as a Markov chain. A state is a node of the script and a lumped state. Its
// moves are the rows of the world that it advances to, which are found only when the solver first asks for them.
//
// The moves are not listed, since there are tens for each state. A state keeps just its factors, which many
// states share, and a frame: the rest of that world. The frame remembers which state each row leads to.
type chain[W any] struct {
	*engine[W]

	states   []chainState[W]
	keys     []byte       // of each state: its cells, as varints
	factors  []*factor[W] // of each state
	earnings []earning[W]
	index    chance.Index
	frames   map[string]*frame
	shapes   map[string]*shape

	met      []bool // by census: some state has it
	censuses [2]int // by side: how many those are

	// Scratch space.
	world    world[W]
	cells    []program.Value
	rows     rowReader[W]
	effects  []*effect[W]
	targets  []int32
	turnsKey []byte
	earned   []W
}

type chainState[W any] struct {
	node    script.Node // nil once the play has ended
	frame   *frame
	keyEnd  int32
	factors int32 // where its own start in the chain's
}

// An earning is the mean that the move of a state adds to a reward.
type earning[W any] struct {
	state, reward int32
	mean          W
}

// A frame is a world with blanks for the cells of its factors. Filling in a row of the first factor gives
// a frame for the rest, and filling in the last gives a state.
type frame struct {
	node    script.Node
	cells   []program.Value
	factors int
	inner   []*frame // by the number of a row
	next    []int32  // by the number of a row: 1 more than the state, or 0 if that is still to be found
}

// A shape numbers the rows of all the factors that have the same cells.
type shape struct {
	id     int
	values []program.Value
	index  chance.Index
}

// rowNumbers is the number that each row of a factor has in its shape.
type rowNumbers struct {
	shape   *shape
	numbers []int32
	limit   int // more than any of them
}

func newChain[W any](e *engine[W]) *chain[W] {
	e.lumper = newLumper(e)
	cells := int(e.board.Shared)
	return &chain[W]{
		engine: e, frames: map[string]*frame{}, shapes: map[string]*shape{}, cells: make([]program.Value, cells),
		earned: make([]W, len(e.lumper.rewards.outcomes)),
		world:  world[W]{state: make([]program.Value, cells), owners: make([]*factor[W], cells)},
	}
}

func (c *chain[W]) solve(first script.Node) *chance.Odds {
	c.number(first, c.lumper.start())
	solution := markov.Solve(c, c.numbers.(chance.Field[W]), c.budget)
	if solution.Underflows {
		c.budget.failUnderflow()
	}
	c.budget.summing()
	return c.odds(solution)
}

func idOf(node script.Node) int {
	if node == nil {
		return -1
	}
	return node.Place().ID
}

func (c *chain[W]) keyOf(state int) []byte {
	if state == 0 {
		return c.keys[:c.states[0].keyEnd]
	}
	return c.keys[c.states[state-1].keyEnd:c.states[state].keyEnd]
}

// number gives the number of a state.
func (c *chain[W]) number(node script.Node, cells []program.Value) int32 {
	c.key = appendValues(c.key[:0], cells[board.Shuffled:])
	i, isNew := c.index.Number(hashOf(cells).With(int64(idOf(node))), func(i int) bool {
		return c.states[i].node == node && string(c.keyOf(i)) == string(c.key)
	})
	if c.budget.Spend(100 + 5*len(cells)); isNew {
		c.keys = append(withRoom(c.keys, len(c.key)), c.key...)
		c.states = append(withRoom(c.states, 1), chainState[W]{node: node, keyEnd: int32(len(c.keys))})
		c.budget.states++
		c.meet(node, cells)
		c.budget.Hold(130 + len(c.key))
	}
	return int32(i)
}

// decode fills in the cells of a state.
func (c *chain[W]) decode(state int, cells []program.Value) {
	key := c.keyOf(state)
	for cell := board.Shuffled; len(key) > 0; cell++ {
		value, size := binary.Varint(key)
		cells[cell], key = program.Value(value), key[size:]
	}
}

// Size implements [markov.Chain].
func (c *chain[W]) Size() int { return len(c.states) }

// Moves implements [markov.Chain].
func (c *chain[W]) Moves(state int32, visit markov.Visit[W]) {
	if c.states[state].node == nil {
		return
	}
	if c.states[state].frame == nil {
		c.expand(int(state))
	}
	s := c.states[state]
	c.visitMoves(s.frame, c.factors[s.factors:][:s.frame.factors], &c.one, visit)
}

func (c *chain[W]) expand(state int) {
	w := &c.world
	c.decode(state, w.state)
	stop, earned := c.advance(c.states[state].node, w)
	first := len(c.factors)
	for cell, value := range w.state {
		if f := w.owners[cell]; isMark(value) && f.firstOwned == board.Cell(cell) {
			c.factors = append(withRoom(c.factors, 1), f)
		}
	}
	factors := c.factors[first:]
	// The largest factor goes last, where its rows are a tight loop.
	slices.SortStableFunc(factors, func(a, b *factor[W]) int { return a.size() - b.size() })
	for _, f := range factors {
		c.numberRows(f)
		for _, column := range f.columns {
			w.state[column.cell] = 0
		}
	}
	c.key = appendValues(binary.AppendVarint(c.key[:0], int64(idOf(stop))), w.state[board.Shuffled:])
	for _, f := range factors {
		c.key = binary.AppendUvarint(c.key, uint64(f.rows.shape.id))
	}
	around := c.frames[string(c.key)]
	if around == nil {
		around = c.newFrame(stop, w.state)
		c.frames[string(c.key)], around.factors = around, len(factors)
	}
	c.budget.Spend(400)
	c.states[state].frame, c.states[state].factors = around, int32(first)
	for reward := range earned {
		if c.numbers.Figure(&earned[reward]).Float != 0 {
			c.earnings = append(withRoom(c.earnings, 1), earning[W]{int32(state), int32(reward), earned[reward]})
		}
	}
}

// meet notes the censuses of a new state. Nearly every pair of them can come about in a long fight, so the first few
// volleys show whether there will be far too many states, as there are when positions tell a platoon's teams apart.
// States in the middle of a volley are left out: only one side holds hits, so few pairs of those censuses come about.
func (c *chain[W]) meet(node script.Node, cells []program.Value) {
	if _, allocates := node.(*script.Allocation); allocates || holdsHits(cells) {
		return
	}
	for _, side := range board.Sides {
		number := cells[board.Census.Of(side)]
		if c.met = lengthen(c.met, int(number)+1, c.budget); !c.met[number] {
			c.met[number] = true
			c.censuses[side]++
		}
	}
	c.budget.foresee(float64(c.censuses[0]) * float64(c.censuses[1]))
}

func (c *chain[W]) newFrame(node script.Node, cells []program.Value) *frame {
	c.budget.Hold(200 + 9*len(cells))
	return &frame{node: node, cells: slices.Clone(cells)}
}

func (c *chain[W]) numberRows(f *factor[W]) {
	if f.rows != nil {
		return
	}
	c.key = c.key[:0]
	for _, column := range f.columns {
		c.key = binary.AppendUvarint(c.key, uint64(column.cell))
	}
	s := c.shapes[string(c.key)]
	if s == nil {
		s = &shape{id: len(c.shapes)}
		c.shapes[string(c.key)] = s
	}
	f.rows = &rowNumbers{shape: s, numbers: make([]int32, f.size())}
	for r := range f.size() {
		row := f.row(r)
		i, isNew := s.index.Number(hashOf(row), func(i int) bool { return slices.Equal(s.values[i*len(row):][:len(row)], row) })
		if isNew {
			s.values = append(s.values, row...)
			c.budget.Hold(32 + 16*len(row))
		}
		f.rows.numbers[r], f.rows.limit = int32(i), max(f.rows.limit, i+1)
	}
	c.budget.Spend(200 + 15*f.size())
	// The factor was only remembered, and now it is held.
	bytes := f.size() * (8*len(f.columns) + c.numbers.Bytes(&f.weights[0]))
	c.explorer.Bytes = max(0, c.explorer.Bytes-bytes)
	c.budget.Hold(100 + 4*f.size() + bytes)
}

// withRoom doubles a list that is full. Append alone grows a long one by a quarter, and so copies it five times over.
func withRoom[T any](list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return slices.Grow(list, len(list)+more)
}

// lengthen makes room in a list by the number of a row.
func lengthen[T any](list []T, length int, allowed *budget) []T {
	if length <= len(list) {
		return list
	}
	before := cap(list)
	list = append(list, make([]T, length-len(list))...)
	allowed.Hold(4 * (cap(list) - before))
	return list
}

// filled gives the cells of a frame with a row of a factor filled in. They last until the next call.
func (c *chain[W]) filled(around *frame, f *factor[W], row int) []program.Value {
	copy(c.cells, around.cells)
	for i, value := range f.row(row) {
		c.cells[f.columns[i].cell] = value
	}
	return c.cells
}

func (c *chain[W]) visitMoves(around *frame, factors []*factor[W], chance *W, visit markov.Visit[W]) {
	switch len(factors) {
	case 0:
		if around.next == nil {
			around.next = []int32{c.number(around.node, around.cells)}
		}
		visit(around.next, c.lumper.nothing.Weights, chance)
	case 1:
		f := factors[0]
		around.next = lengthen(around.next, f.rows.limit, c.budget)
		c.targets = slices.Grow(c.targets[:0], f.size())
		targets := c.targets[:f.size()]
		for row, number := range f.rows.numbers {
			if around.next[number] == 0 {
				around.next[number] = 1 + c.number(around.node, c.filled(around, f, row))
			}
			targets[row] = around.next[number] - 1
		}
		c.budget.Spend(20 + len(targets)*(2+c.numbers.Cost(chance, &f.weights[0])))
		visit(targets, f.weights, chance)
	default:
		f := factors[0]
		around.inner = lengthen(around.inner, f.rows.limit, c.budget)
		var product W
		for row, number := range f.rows.numbers {
			if around.inner[number] == nil {
				around.inner[number] = c.newFrame(around.node, c.filled(around, f, row))
			}
			product = c.numbers.Product(*chance, f.weights[row])
			c.visitMoves(around.inner[number], factors[1:], &product, visit)
		}
	}
}
