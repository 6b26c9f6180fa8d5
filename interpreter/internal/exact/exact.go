// Package exact works out the odds of a scenario without sampling.
//
// Tracking whole states would cost 3^teams. So a [world] holds each cell either as a certain value
// or as a column of a [factor]: a small table of joint chances, independent of every other factor.
// A step joins only the factors that its result really depends on. Teams that never touch each other
// therefore stay apart, and where a rule ties them together the answer is still exact, only slower.
//
// Four things keep the factors small:
//
//   - A latch or a counter is not looked up to be changed. Each factor notes its own changes to it,
//     and those are combined when a rule reads it, or at the very end (defer.go, outcomes.go).
//   - A cell that no later rule reads or changes is reported early, and dropped (retire.go).
//   - A step that reads a cell but does the same whatever it holds does not depend on it (decide.go).
//   - Hits from neighbouring sources that the rules treat alike are pooled into one count (class.go, pool.go).
//
// An allocation depends on all the hits at once, so it splits a world into one for each pool. The
// worlds are played out one at a time. They differ in only a few factors, so a step's effect on a
// factor is remembered from one to the next, and the final sums share their work (mixture.go).
package exact

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/explore"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// Options say what is wanted, and what it may cost.
type Options struct {
	Joint      bool
	TrackRules bool
	Budget     float64            // a multiple of the usual work and memory
	Progress   func(done float64) // may be nil
}

// Odds works out the exact odds of a board. Past the budget, the error is an [*Overrun].
func Odds[W any](ctx context.Context, b *board.Board, numbers chance.Arithmetic[W], options Options) (odds *chance.Odds, err error) {
	allowed, startsClass := newBudget(ctx, b, options), make([]bool, len(b.Sources))
	for err = errClassCut; errors.Is(err, errClassCut); {
		e := &engine[W]{
			board: b, numbers: numbers, one: numbers.Ratio(1, 1), options: options, budget: allowed, sharedTotals: sharedTotalsOf(b.Program),
			calculator: chance.Calculator[W]{Numbers: numbers, Meter: allowed},
			probedBy:   make([]int, len(b.Cells)), dealer: play.NewGame(ctx, b, nil), startsClass: startsClass,
			allocators: map[*program.Block]*machine.Allocator{}, classes: map[string]*class[W]{}, parts: map[string]*part[W]{},
		}
		err = machine.Catch(func() { odds = e.play() })
	}
	return odds, err
}

// An engine makes one attempt at the odds. Only its budget and what it learnt of classes outlive it.
type engine[W any] struct {
	board      *board.Board
	numbers    chance.Arithmetic[W]
	one        W
	calculator chance.Calculator[W]
	options    Options
	budget     *budget
	explorer   *explore.Explorer[W]
	memos      []*memos[W]   // by the ID of a node
	marks      program.Value // how many have been given out
	readers    int           // how many have been made
	probedBy   []int         // by cell: the number of the last reader that looked at it

	sharedTotals program.AttributeSet

	dealer      *play.Game
	allocators  map[*program.Block]*machine.Allocator
	classes     map[string]*class[W]
	startsClass []bool // by source: it was found to differ from the one before

	parts    map[string]*part[W]
	outcomes *outcomes[W]

	// Scratch space.
	key    []byte
	reader reader[W]
	powers []power[W]
}

func (e *engine[W]) play() *chance.Odds {
	acted := e.dealer.Machine.Acted
	e.dealer.Machine.TracksOrders = e.options.TrackRules
	e.explorer, e.outcomes = explore.New(e.board, acted, e.numbers, e.budget), newOutcomes(e)
	e.budget.restart(&e.explorer.Bytes)
	nodes := script.Build(e.board, acted, e.budget)
	start := &world[W]{weight: e.one, state: e.board.StartState(), owners: make([]*factor[W], len(e.board.Cells))}
	e.run(nodes, start, e.outcomes.recordAll)
	odds := e.outcomes.odds()
	odds.Acted = acted
	return odds
}

// run plays nodes in a world, and hands on each of the worlds that it becomes.
func (e *engine[W]) run(nodes []script.Node, w *world[W], then func(*world[W])) {
	for i, node := range nodes {
		switch node := node.(type) {
		case *script.Allocation:
			e.allocate(node, w, func(w *world[W]) { e.run(nodes[i+1:], w, then) })
			return
		case *script.Fork:
			if node.Whole == nil {
				e.fork(node, w, func(w *world[W]) { e.run(nodes[i+1:], w, then) })
				return
			}
		}
		e.runInPlace(node, w)
	}
	then(w)
}

// runInPlace plays a node that cannot split its world, as none inside a loop over hits can.
func (e *engine[W]) runInPlace(node script.Node, w *world[W]) {
	switch node := node.(type) {
	case *script.Step:
		for range node.Times {
			e.apply(node, w)
		}
	case *script.EachHit:
		for _, hit := range w.hits {
			w.takeInHand(w.classes[board.SourceOf(hit)])
			for _, inner := range node.Body(board.TargetOf(hit)) {
				e.runInPlace(inner, w)
			}
		}
		w.takeInHand(nil)
	case *script.Fork:
		if choice := e.choose(node, w); !choice.isMade() {
			e.apply(node.Whole, w)
		} else {
			for _, inner := range choice.answer.Nodes {
				e.runInPlace(inner, w)
			}
		}
	}
}

func (e *engine[W]) choose(node *script.Fork, w *world[W]) *decision[*script.Body] {
	e.gather(w, &node.Site)
	e.cutWhereLinesDiffer(w, &node.Site, func() { node.Choose(e.explorer.Machine) })
	memo := &e.memosAt(&node.Site).bodies
	return decide(e.newReader(w, &node.Site), func(state explore.State) *script.Body {
		return explore.Answer(e.explorer, memo, &node.Site, state, func() *script.Body { return node.Choose(e.explorer.Machine) })
	})
}

// fork splits a world until a fork's answer is certain in each part.
func (e *engine[W]) fork(node *script.Fork, w *world[W], then func(*world[W])) {
	if choice := e.choose(node, w); choice.isMade() {
		e.run(choice.answer.Nodes, w, then)
	} else {
		e.split(w, []*factor[W]{w.owners[choice.cell]}, tie{by: choice.by, in: node.Line}, func(w *world[W]) { e.fork(node, w, then) })
	}
}
