package chain

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A solution is a play's chain, solved. It implements [goal.Solution].
type solution[W any] struct {
	ctx          context.Context
	board        *board.Board
	numbers      chance.Field[W]
	budget       *budget.Budget
	learnt       *lessons
	tracksOrders bool

	// These are made afresh whenever an assumption proves wrong, or the work is cut off.
	graph    *graph[W]
	strategy *strategy[W] // nil if nobody chooses
	flow     *flow[W]
	opening  map[int32]float64 // once it is wanted
}

// attempt asks something of the chain, and solves that first if it must.
func (s *solution[W]) attempt(ask func()) {
	work := func() {
		if s.flow == nil {
			s.solve()
		}
		ask()
	}
	machine.Retry(errStartAgain, work, func() { s.flow = nil })
}

func (s *solution[W]) solve() {
	s.budget.Held = 0
	s.strategy = nil
	s.opening = nil
	marks := play.NewGame(s.ctx, s.board, nil).Machine
	marks.TracksOrders = s.tracksOrders
	s.graph = newGraph(newEngine(s.ctx, marks, s.numbers, s.budget, s.learnt))
	states := s.graph.sortByLevel()
	if len(s.graph.options) == 0 && !s.board.KeepsEveryChoice {
		s.flow = newFlow(s.graph, states)
		return
	}
	best := newStrategy(s.graph)
	flow := newFlow(s.graph, best.chainOf(best.pickAt))
	if flow.MayNotEnd || s.board.KeepsEveryChoice { // a play may then begin anywhere
		before := slices.Clone(best.picks)
		best.preferEnding()
		if !slices.Equal(before, best.picks) {
			flow = newFlow(s.graph, best.chainOf(best.pickAt))
		}
	}
	s.strategy = best
	s.flow = flow
}

// ask is [solution.attempt] for a question that comes after the odds.
func (s *solution[W]) ask(question func(*strategy[W])) {
	s.budget.Renew()
	s.attempt(func() { question(s.strategy) })
}

// Pick implements [goal.Solution].
func (s *solution[W]) Pick(at machine.Situation) (pick int) {
	s.ask(func(best *strategy[W]) {
		best.listDecisions()
		choice, node := best.adopt(at)
		best.station = best.stationsOf(node)
		best.station, _ = best.station.question()
		decision := best.station.decision
		picked := decision.Options[best.picks[best.solveHere()]]
		pick = slices.Index(choice.Options, picked)
	})
	return pick
}

// Worths implements [goal.Solution].
func (s *solution[W]) Worths(at machine.Situation) (worths []float64) {
	s.ask(func(best *strategy[W]) {
		worths = nil
		for option := range at.Options {
			choice, node := best.adopt(at)
			if table, is := node.(*script.Choice); is {
				best.station = best.stationsOf(table.Take(choice, option))
			} else {
				best.stationsOf(node)
				best.station = best.totals[node.(*script.Allocation)].dealing(option)
			}
			number := best.solveHere()
			worths = append(worths, best.mean(best.values[number]).Float)
		}
	})
	return worths
}

// Worth implements [goal.Solution].
func (s *solution[W]) Worth(at machine.Situation) (worth float64) {
	s.ask(func(best *strategy[W]) {
		_, node := best.adopt(at)
		best.station = best.stationsOf(node)
		number := best.solveHere()
		worth = best.mean(best.values[number]).Float
	})
	return worth
}

// listDecisions lets each decision be found at its own position. To solve one afresh would not do, since a tie may
// have been settled with an eye to the whole chain.
func (s *strategy[W]) listDecisions() {
	for ; s.listed < s.graph.size; s.listed++ {
		if own := s.stateOf(s.listed); own.branches == deciding {
			slot := s.slotOf(s.places.at(own.position[control]), own.position)
			*slot = cmp.Or(*slot, s.listed+1)
		}
	}
}

// solveHere gives the state at the position in hand, which is solved by then.
func (s *strategy[W]) solveHere() int32 {
	number := s.statesOf(s.position())[0]
	s.catchUp()
	return number
}

// adopt gives the variables the values that they have in a situation. It gives its choice, in the engine's own terms,
// and the node at which that comes up.
func (e *engine[W]) adopt(at machine.Situation) (*machine.Choice, script.Node) {
	b := e.board
	at = e.dealer.Machine.Adopt(at)
	node := script.Seek(e.script, at.Trail)
	copy(e.Cells, at.State())
	for cell, info := range b.Cells {
		if e.rewards.isReward[cell] || info.Attribute != nil && node.Place().Spent.Has(info.Attribute.ID) {
			e.Cells[cell] = info.Start
		}
	}
	if !e.sourcesApart {
		e.poolHits(node.Place().KeepsHits())
	}
	clear(e.state)
	copy(e.state, e.Cells[:b.Shared])
	for i := range b.Parts {
		e.state[b.Parts[i].Census] = e.Take(&b.Parts[i], false)
	}
	return at.Choice, node
}

// poolHits makes the hits in the registry's cells those of pools and classes, or drops those that have landed.
func (e *engine[W]) poolHits(keepsLanded bool) {
	b := e.board
	for _, source := range b.Sources {
		e.Cells[source.Pooled] += e.Cells[source.Scored]
		e.Cells[source.Scored] = 0
	}
	lists := e.dealer.Machine.HitLists
	for _, own := range b.CellsOf {
		classes := board.NoHits
		for _, source := range lists.Sources(e.Cells[own.Received]) {
			classes = lists.With(classes, b.Sources[source].Class)
		}
		e.Cells[own.Received] = classes
	}
	if keepsLanded {
		return
	}
	for i := range b.Units {
		e.dropHits(&b.Units[i])
		e.Cells[board.Struck.Of(b.Units[i].Side)] = 0
	}
}

// cellsAt gives every cell of the board as a position has it, with each pool of hits scored by its first source.
// They last until the next call.
func (e *engine[W]) cellsAt(at position) []program.Value {
	e.load(at)
	for cell := range e.board.Shared {
		e.spread(cell, e.state[cell])
	}
	for i, source := range e.board.Sources {
		if source.Like == i && !e.sourcesApart {
			e.Cells[source.Scored] = e.Cells[source.Pooled]
			e.Cells[source.Pooled] = 0
		}
	}
	return e.Cells
}

// MeanWith implements [goal.Solution].
func (s *solution[W]) MeanWith(policy goal.Policy) (mean chance.Figure, met iter.Seq[*goal.Decision]) {
	s.ask(func(best *strategy[W]) {
		shown := best.newShowing()
		flow := newFlow(s.graph, best.chainOf(func(number int32) int32 {
			if policy == nil {
				return 0
			}
			return int32(policy(shown.decision(number)))
		}))
		flow.check(&flow.Solver)
		var value W
		for i, own := range flow.states {
			if own.branches == ended {
				s.numbers.AddProduct(&value, &flow.visits[i], best.payoff(own.position))
			}
		}
		mean = best.mean(value)
		met = best.decisionsOf(flow, nil)
	})
	return mean, met
}

// Decisions implements [goal.Solution].
func (s *solution[W]) Decisions() iter.Seq[*goal.Decision] {
	s.ask(func(best *strategy[W]) {
		if s.opening == nil {
			s.opening = best.opening(s.flow.states)
		}
	})
	return s.strategy.decisionsOf(s.flow, s.opening)
}

func (s *strategy[W]) decisionsOf(f *flow[W], opening map[int32]float64) iter.Seq[*goal.Decision] {
	return func(yield func(*goal.Decision) bool) {
		shown := s.newShowing()
		for i, own := range f.states {
			if own.branches == unreached || s.stateOf(int32(i)).branches != deciding {
				continue
			}
			decision := shown.decision(int32(i))
			decision.Visits = s.numbers.Figure(&f.visits[i]).Float
			decision.Opening = opening[int32(i)]
			if !yield(decision) {
				return
			}
		}
	}
}

// A showing shows one decision after another, in the same memory.
type showing[W any] struct {
	*strategy[W]
	own    *state
	shown  goal.Decision
	worths []float64
}

func (s *strategy[W]) newShowing() *showing[W] {
	v := &showing[W]{strategy: s}
	endless, _ := s.scorer.Endless.Float64()
	v.shown.Machine = s.dealer.Machine
	v.shown.State = func() []program.Value { return s.cellsAt(v.own.position) }
	v.shown.Worths = func() []float64 {
		v.worths = v.worths[:0]
		options := s.optionsOf(v.own)
		for i := range options {
			worth := s.worth(&options[i])
			v.worths = append(v.worths, s.numbers.Figure(&worth).Float+endless)
		}
		return v.worths
	}
	return v
}

func (v *showing[W]) decision(number int32) *goal.Decision {
	v.own = v.stateOf(number)
	v.shown.Choice = v.decisionIn(v.own.position).Choice
	v.shown.Best = int(v.picks[number])
	return &v.shown
}
