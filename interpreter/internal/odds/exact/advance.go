package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A rowReader shows a lumped world to a job, once for each combination of the rows of the factors that the job reads.
type rowReader[W any] struct {
	*reader[W]
	factors []*factor[W]
	rows    []int // by factor; the first runs fastest
	sides   [2]bool
}

func (r *rowReader[W]) Read(cell board.Cell, _ *program.Line) program.Value {
	if isCensus(cell) {
		r.sides[cell-board.Census] = true
	}
	value := r.probe(cell)
	if !isMark(value) {
		return value
	}
	f := r.world.owners[cell]
	i := slices.Index(r.factors, f)
	if i < 0 {
		// The combinations so far did not read this factor, so they stand for its first row.
		i, r.factors, r.rows = len(r.factors), append(r.factors, f), append(r.rows, 0)
	}
	return f.at(r.rows[i], f.find(cell))
}

// next goes on to the next combination, and reports whether there is one.
func (r *rowReader[W]) next() bool {
	for i, f := range r.factors {
		if r.rows[i]++; r.rows[i] < f.size() {
			return true
		}
		r.rows[i] = 0
	}
	return false
}

func (r *rowReader[W]) combinations() float64 {
	count := 1.0
	for _, f := range r.factors {
		count *= float64(f.size())
	}
	return count
}

func (r *rowReader[W]) readsBothSides() bool { return r.sides[0] && r.sides[1] }

func (c *chain[W]) newRowReader(w *world[W], site *script.Site) *rowReader[W] {
	c.rows = rowReader[W]{reader: c.newReader(w, site), factors: c.rows.factors[:0], rows: c.rows.rows[:0]}
	return &c.rows
}

func (w *world[W]) hasUncertainSide() bool {
	return isMark(w.state[board.Census.Of(program.Attacking)]) || isMark(w.state[board.Census.Of(program.Defending)])
}

// advance plays a world from a node for as long as its factors are of use, and gives the node at which it stopped.
//
// They are of use while each step reads just one side. Its effect on a factor is then remembered, and serves
// for every state of the other side. A step that reads both is better run from each state of the chain in turn.
func (c *chain[W]) advance(first script.Node, w *world[W]) (stop script.Node, earned []W) {
	clear(c.earned)
	earned = c.earned
	for node, moved := first, false; node != nil; moved = true {
		memos := c.memosAt(node.Place())
		if memos.readsBothSides && w.hasUncertainSide() {
			return node, earned
		}
		c.budget.Spend(40)
		if fork, is := node.(*script.Fork); is {
			if fork.Loop != nil && moved {
				return node, earned
			}
			answer, certain := c.answer(fork, memos, w)
			if !certain {
				return node, earned
			}
			node = fork.Branch(answer)
			continue
		}
		u, found := memos.updates.Find(w.state)
		if !found {
			if u = c.update(node, memos, w); u == nil {
				return node, earned
			}
		}
		w.install(u)
		node, earned = node.Place().Next, c.addEarnings(earned, u.earned, &c.one)
	}
	return nil, earned
}

// A verdict is what a fork's question comes to in a world.
type verdict struct {
	answer  program.Value
	certain bool
}

func (c *chain[W]) answer(fork *script.Fork, memos *memos[W], w *world[W]) (answer program.Value, certain bool) {
	v, found := memos.verdicts.Find(w.state)
	if found {
		return v.answer, v.certain
	}
	r := c.newRowReader(w, &fork.Site)
	for first := true; first || v.certain && r.next(); first = false {
		c.budget.Spend(200)
		c.lumper.begin(r)
		answer := c.explorer.Answer(&fork.Question, c.lumper)
		v = verdict{answer, first || answer == v.answer}
		if r.readsBothSides() {
			memos.readsBothSides, v.certain = true, v.certain && !w.hasUncertainSide()
		}
	}
	if !r.readsBothSides() {
		c.explorer.Bytes += memos.verdicts.Store(r.probes, v)
	}
	return v.answer, v.certain
}

// update works out what a node does to a world, or gives nil if the world should be split first.
func (c *chain[W]) update(node script.Node, memos *memos[W], w *world[W]) *update[W] {
	r := c.newRowReader(w, node.Place())
	effects := c.effects[:0]
	pace := c.budget.newPace()
	for more := true; more; more = r.next() {
		if len(effects)%64 == 63 {
			c.budget.suspect(tie{by: node.Place().Line, in: node.Place().Line}, r.combinations())
			pace.reach(float64(len(effects)), r.combinations())
		}
		taken := c.effectOf(node, memos, r)
		if r.readsBothSides() {
			if !memos.readsBothSides {
				memos.readsBothSides, memos.byTurns = true, c.newTurnMemo(node)
			}
			if w.hasUncertainSide() {
				return nil
			}
		}
		effects = append(effects, taken)
	}
	c.effects = effects
	var u *update[W]
	if len(r.factors) == 0 {
		if effects[0].update == nil {
			effects[0].update = c.updateByEffect(r, effects[0])
		}
		u = effects[0].update
	} else {
		u = c.updateByRows(r, effects)
	}
	// A step that reads both sides is run just once from each state, so there is nothing to gain by remembering it.
	if !r.readsBothSides() {
		c.explorer.Bytes += memos.updates.Store(r.probes, u) + c.bytesOf(u)
	}
	return u
}

// A draw is a transition, and the values that its cells have before it.
type draw[W any] struct {
	*explore.Transition[W]
	before string
}

// updateByEffect gives the update of a step that read nothing uncertain. The same draw always gives the same factor, and so
// the same mark. Every state with the same number of shooters then shares all that is remembered of their hits.
func (c *chain[W]) updateByEffect(r *rowReader[W], taken *effect[W]) *update[W] {
	state := r.world.state
	u := &update[W]{earned: taken.earned, settings: make([]setting, 0, len(taken.certain)+len(taken.Cells))}
	for _, change := range taken.certain {
		u.settings = append(u.settings, setting{change.Cell, c.board.Cells[change.Cell].Apply(state[change.Cell], change.By)})
	}
	if len(taken.Cells) == 0 {
		return u
	}
	before := c.cells[:0]
	for _, cell := range taken.Cells {
		if i := slices.IndexFunc(u.settings, func(s setting) bool { return s.cell == cell }); i >= 0 {
			before = append(before, u.settings[i].value)
		} else {
			before = append(before, state[cell])
		}
	}
	c.key = appendValues(c.key[:0], before)
	drawn := c.lumper.draws[draw[W]{taken.Transition, string(c.key)}]
	if drawn == nil {
		key, start := draw[W]{taken.Transition, string(c.key)}, table[W]{values: before, weights: c.lumper.nothing.Weights}
		for _, cell := range taken.Cells {
			start.columns = append(start.columns, column{cell, true})
		}
		drawn = c.updateFor(r.reader, start, nil, func(int) *effect[W] { return &effect[W]{Transition: taken.Transition} })
		c.lumper.draws[key] = drawn
		c.explorer.Bytes += c.bytesOf(drawn)
	}
	u.settings, u.owner = append(u.settings, drawn.settings...), drawn.owner
	return u
}

func (c *chain[W]) updateByRows(r *rowReader[W], effects []*effect[W]) *update[W] {
	before := r.factors[0].table
	for _, f := range r.factors[1:] {
		before = c.join(f.table, before)
	}
	var written []board.Cell
	note := func(cell board.Cell) {
		if !slices.Contains(written, cell) {
			written = include(written, cell)
		}
	}
	for _, taken := range effects {
		for _, cell := range taken.Cells {
			note(cell)
		}
		for _, change := range taken.certain {
			note(change.Cell)
		}
	}
	u := &update[W]{}
	if len(written) > 0 {
		u = c.updateFor(r.reader, before, written, func(row int) *effect[W] { return effects[row] })
	}
	for row, taken := range effects {
		u.earned = c.addEarnings(u.earned, taken.earned, &before.weights[row])
	}
	return u
}

func (c *chain[W]) effectOf(node script.Node, memos *memos[W], r *rowReader[W]) *effect[W] {
	c.budget.Spend(80)
	if memos.byTurns != nil {
		if taken := c.sweepByTurns(node.(*script.Sweep), memos.byTurns, r); taken != nil {
			return taken
		}
	}
	taken, found := memos.effects.Recall(r)
	if !found {
		taken = c.lumper.effectOf(node, r)
		if !r.readsBothSides() || len(r.factors) > 0 {
			c.explorer.Bytes += memos.effects.Store(c.lumper.reads, taken) + 16*len(taken.certain) + 8*len(taken.Changes) + 128
		}
	}
	return taken
}
