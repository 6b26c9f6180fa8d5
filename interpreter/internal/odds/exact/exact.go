// Package exact works out the odds of a scenario without sampling.
//
// Tracking whole states would cost 3^teams. So a [world], which is no [machine.World] but a set of plays,
// holds each cell either as a certain value or as a column of a [factor]: a small table of joint chances,
// independent of every other factor.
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
// An allocation depends on all the hits at once, so it splits a world into one for each pool. A fork splits it too,
// if its answer is uncertain. A hit on a named team splits nothing: it stays in that team's factor (allocate.go).
// The worlds differ in only a few factors, so a step's effect on a factor is remembered from one to the next,
// and the final sums share their work (mixture.go). Worlds that come to the same state are merged (merge.go).
//
// A player knows the whole state, so a choice splits a world until all that can still matter is certain. The rest of
// the play is then run for each option, for the goal's mean alone, and the world goes on with the best (choice.go).
package exact

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Odds works out the exact odds of a play with no loop, and best play if any choice is weighed in it.
// Past the budget, the error is a [*budget.Overrun].
func Odds[W any](
	ctx context.Context, b *board.Board, numbers chance.Arithmetic[W], options budget.Options,
) (odds *chance.Odds, best goal.Solution, err error) {
	allowed := newMeter(ctx, b, options)
	startsClass := make([]bool, len(b.Sources))
	s := &solution[W]{budget: allowed, build: script.Build, newEngine: func() *engine[W] {
		return &engine[W]{
			board: b, numbers: numbers, one: numbers.Ratio(1, 1), options: options, budget: allowed, startsClass: startsClass,
			calculator: chance.Calculator[W]{Numbers: numbers, Meter: allowed},
			probedBy:   make([]int, len(b.Cells)), columnOf: make([]int, len(b.Cells)), dealer: play.NewGame(ctx, b, nil),
			allocators: map[*program.Block]*machine.Allocator{}, classes: map[string]*class[W]{}, parts: map[string]*part[W]{},
			factors: map[string]*factor[W]{},
		}
	}}
	if err := machine.Catch(func() { s.solve(b) }); err != nil {
		return nil, nil, err
	}
	if len(s.engine.dilemmas) == 0 && !b.KeepsEveryChoice {
		return s.odds, nil, nil
	}
	return s.odds, s, nil
}

var errStartAgain = errors.New("a class has been cut")

// An engine makes one attempt at the odds. Only its budget and its cuts between classes outlive it.
type engine[W any] struct {
	board      *board.Board
	numbers    chance.Arithmetic[W]
	one        W
	calculator chance.Calculator[W]
	options    budget.Options
	budget     *meter
	explorer   *explore.Explorer[W]
	memos      []*memos[W] // by the ID of a node
	factors    map[string]*factor[W]
	marks      program.Value // how many have been given out
	readers    int           // how many have been made
	probedBy   []int         // by cell: the number of the last reader that looked at it

	startsClass []bool // by source: a rule treats its hits differently from those of the one before
	dealer      *play.Game
	allocators  map[*program.Block]*machine.Allocator
	classes     map[string]*class[W]
	poolings    [][]*class[W]

	waiting  []*junction[W]
	parts    map[string]*part[W]
	outcomes *outcomes[W]

	first script.Node
	weighing[W]

	// Scratch space.
	key      []byte
	reader   reader[W]
	powers   []power[W]
	builder  tableBuilder[W]
	columnOf []int // by cell
}

// A solver is what the builder of a script needs of an engine.
type solver[W any] struct {
	*explore.Explorer[W]
	*meter
}

func (e *engine[W]) play(build scriptBuilder) (odds *chance.Odds) {
	m := e.dealer.Machine
	m.TracksOrders = e.options.TrackRules || e.options.TrackOrders
	e.explorer = explore.New(m, e.numbers, e.budget)
	e.budget.restart(&e.explorer.Bytes)
	e.first = build(m, solver[W]{e.explorer, e.budget})
	e.outcomes = newOutcomes(e)
	e.run(e.first, e.newWorld(e.board.StartState()))
	e.runWaiting()
	odds = e.outcomes.odds()
	odds.Acted = slices.Clone(m.Acted)
	odds.Consulted = slices.Clone(m.Consulted)
	return odds
}

// run plays a world from a node until it ends or is split.
func (e *engine[W]) run(node script.Node, w *world[W]) {
	switch {
	case !e.runInPlace(node, w):
	case e.valuation != nil:
		e.valuation.record(w)
	default:
		e.outcomes.recordAll(w)
	}
}

// runInPlace reports whether a world came to the end of some nodes. If not, it was split, and its parts go on
// without it. No node inside a loop over hits splits a world.
func (e *engine[W]) runInPlace(next script.Node, w *world[W]) (ended bool) {
	for next != nil {
		switch node := next.(type) {
		case *script.Step:
			if node.Decides {
				if _, d := e.decideStep(node, w); !d.isMade() {
					splitBefore(e, node, w, d)
					return false
				}
			}
			for range node.Times {
				e.apply(node, w)
			}
		case *script.EachHit:
			e.eachHit(node, w)
		case *script.Fork:
			d := e.ask(&node.Question, w)
			if d.isMade() {
				next = node.Branch(d.answer)
				continue
			}
			if node.Whole == nil {
				splitBefore(e, node, w, d)
				return false
			}
			e.apply(node.Whole, w)
		case *script.Choice:
			e.offer(node, w)
			return false
		case *script.Allocation:
			then := func(w *world[W]) { e.wait(&node.Site, node.Next, w) }
			if !w.split && !node.Later.Allocates {
				then = func(w *world[W]) { e.run(node.Next, w) } // every pool is different, so there is nothing to merge
			}
			e.allocate(node, w, then)
			return false
		default:
			panic(fmt.Sprintf("exact: unknown node %T", node))
		}
		next = next.Place().Next
	}
	return true
}

// splitBefore leaves a world to wait at a node, as one world for each way through the node's decision.
func splitBefore[T comparable, W any](e *engine[W], node script.Node, w *world[W], d *decision[T]) {
	site := node.Place()
	condition(e, w, d, site.Line, func(w *world[W]) { e.wait(site, node, w) })
}

func (e *engine[W]) eachHit(node *script.EachHit, w *world[W]) {
	for _, target := range e.board.AllTeams {
		received := w.state[e.board.CellsOf[target].Received]
		if received == board.NoHits {
			continue
		}
		if isMark(received) {
			w.takeInHand(nil)
			e.apply(node.Turn(target), w)
			continue
		}
		body := node.Body(target)
		for _, source := range e.dealer.Machine.HitLists.Sources(received) {
			w.takeInHand(w.classes[source])
			e.runInPlace(body, w)
		}
	}
	w.takeInHand(nil)
}

func (e *engine[W]) ask(node *script.Question, w *world[W]) *decision[program.Value] {
	e.cutWhereLinesDiffer(w, &node.Task, func(m *machine.Machine) { node.Ask(m) })
	ask := func(state explore.State) program.Value { return e.explorer.Answer(node, state) }
	return decide(e.newReader(w, &node.Site), ask)
}
