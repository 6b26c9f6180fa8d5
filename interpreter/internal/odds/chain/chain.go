// Package chain works out the exact odds of a play with a loop, such as a fight to the end, as a Markov chain.
//
// A fight has as many states as there are pairs of states of its sides, but nearly everything that happens in it
// concerns one platoon. So the rules are run for one platoon at a time, and all that is done for each pair is to look
// a few things up. From the bottom up:
//
//   - The state is a short list of variables: the cells that belong to no team, and a census for each part of the
//     board. A variable that is uncertain holds the mark of a factor, which lists its chances (variables.go).
//   - An op is one step of the rules on the few variables that it touches, and is remembered by their values.
//     On an uncertain variable it is the mixture of what it does for each value (op.go). The ops are a plain step
//     (step.go), a line that goes through a part's units (sweep.go), and an allocation (allocate.go).
//   - The variables fall into three coordinates: each side's own, and the control, which has the facts and the place
//     in the script. A leg runs the script for as long as it needs only one side, and is remembered by that side's
//     number. What it must know of the other side it asks by a probe, whose few answers sort that side's states into
//     classes (leg.go).
//   - Legs follow one another until one would need both sides while either is uncertain. The chances of each side are
//     then a row over its states, and the two rows are the moves of the chain (graph.go).
//
// A choice is a state with a row for each option. The levels are then taken in reverse, to find what each state is
// worth and what is picked there (best.go), and the odds are those of the chain that the picks leave.
//
// None of this is told anything about a game. Which variables an op touches, where a leg ends and what a probe asks
// are all learnt by watching the rules run, and rules are run only from states that a play can reach. Where rules tie
// parts together, ops and legs have more variables and are reused less, and the answer is the same.
package chain

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/census"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Odds works out the exact odds of a play with a loop, and best play if any choice is weighed in it.
// Past the budget, the error is a [*budget.Overrun].
func Odds[W any](
	ctx context.Context, b *board.Board, numbers chance.Field[W], options budget.Options,
) (odds *chance.Odds, best goal.Solution, err error) {
	allowed := budget.New(ctx, b, options)
	s := &solution[W]{ctx: ctx, board: b, numbers: numbers, budget: allowed, learnt: newLessons(b)}
	s.tracksOrders = options.TrackRules || options.TrackOrders
	err = machine.Catch(func() {
		s.attempt(func() { odds = s.flow.odds(options.Joint) })
	})
	if err != nil {
		return nil, nil, err
	}
	marks := s.graph.dealer.Machine
	odds.Acted = slices.Clone(marks.Acted)
	odds.Consulted = slices.Clone(marks.Consulted)
	b.ShareConsulted(odds.Consulted)
	if len(s.graph.options) == 0 && !b.KeepsEveryChoice {
		return odds, nil, nil
	}
	return odds, s, nil
}

// lessons are where the engine's hopeful assumptions proved wrong. It then notes that, and starts again.
type lessons struct {
	isRead       map[board.Cell]bool // a rule reads this counter, so it is no mere reward
	ties         map[*program.Line]tie
	posted       []board.Cell // of teams: a turn of another part's sweep changes these
	sourcesApart bool         // a rule can tell which of several like teams scored a hit
}

// A tie says how far the turns of a line depend on one another.
type tie uint8

const (
	untied  tie = iota
	unfused     // a turn can depend on what a neighbouring line does for another unit
	whole       // a turn can depend on the dice of an earlier one
)

func newLessons(b *board.Board) *lessons {
	learnt := &lessons{isRead: map[board.Cell]bool{}, ties: map[*program.Line]tie{}}
	learnt.sourcesApart = b.Play.Effects.Aims // a hit that waits on a named team says just who scored it
	return learnt
}

var errStartAgain = errors.New("an assumption proved wrong")

// An engine makes one attempt at the odds. Only its budget and its lessons outlive it.
type engine[W any] struct {
	*lessons
	*census.Registry
	board    *board.Board
	numbers  chance.Field[W]
	certain  []W // the weights of something that is sure to happen
	budget   *budget.Budget
	explorer *explore.Explorer[W]
	dealer   *play.Game // whose state is the registry's cells
	rewards  rewards
	script   script.Node
	// mostStepWork, unless it is 0, says that the engine is a sampler's, and limits the exploring of a step.
	mostStepWork int

	variables[W]
	terms[W]
	purse[W]
	walker[W]

	op     *op[W]    // the innermost that is running
	sweep  *sweep[W] // whose turn is being looked up
	inHand int       // the source whose offer is being worked out
}

// newEngine makes an engine that marks in a machine the lines that act and the ratings that are consulted.
func newEngine[W any](
	ctx context.Context, marks *machine.Machine, numbers chance.Field[W], allowed *budget.Budget, learnt *lessons,
) *engine[W] {
	b := marks.Board
	e := &engine[W]{lessons: learnt, board: b, numbers: numbers, budget: allowed}
	e.certain = []W{numbers.Ratio(1, 1)}
	e.rewards = findRewards(b, learnt.isRead)
	e.purse = purse[W]{earnings: [][]W{nil}, sums: map[[2]int32]int32{}}
	e.dealer = play.NewGame(ctx, b, nil)
	e.dealer.Machine.Acted = marks.Acted
	e.dealer.Machine.Consulted = marks.Consulted
	e.dealer.Machine.TracksOrders = marks.TracksOrders
	e.Registry = census.NewRegistry(b, e.dealer.Machine.HitLists, allowed)
	e.dealer.State = e.Cells
	e.explorer = explore.New(e.dealer.Machine, numbers, allowed)
	e.explorer.PoolsHits = !learnt.sourcesApart
	allowed.Cached = &e.explorer.Bytes
	allowed.Blame = e.blame
	e.term(nil)
	e.startVariables()
	e.startWalker(ctx)
	return e
}

func (e *engine[W]) samples() bool { return e.mostStepWork > 0 }

// explorerFor gives the explorer, ready for a line. Only dice can make the ways through one too many for a sampler.
func (e *engine[W]) explorerFor(line *program.Line) *explore.Explorer[W] {
	e.explorer.Limit = 0
	if line.Effects.Rolls && !line.Effects.Allocates {
		e.explorer.Limit = e.mostStepWork
	}
	return e.explorer
}

// A solver is what the builder of a script needs of an engine.
type solver[W any] struct {
	*explore.Explorer[W]
	*budget.Budget
	mostStepWork int
}

// IsIdle implements [script.Solver].
func (s solver[W]) IsIdle(step *script.Step) bool { return s.IsIdleWithin(s.mostStepWork, step) }

func (e *engine[W]) buildScript() script.Node {
	e.script = script.Build(e.dealer.Machine, solver[W]{e.explorer, e.budget, e.mostStepWork})
	return e.script
}

// blame names the rule in hand if that alone took much of the work, and otherwise the play.
func (e *engine[W]) blame() grammar.Diagnostic {
	if e.station != nil && e.budget.Work-e.stationBegan > e.budget.Work/2 {
		line := e.station.site.Line
		return grammar.Errorf(line.Span, budget.Code, "the rule `%s` can end in too many ways", line.Rule())
	}
	return grammar.Errorf(e.board.Play.Span, budget.Code, "`%s` can be in too many states", e.board.Play.Name).
		WithHint("Like teams are counted together, so a fight has fewer states with fewer entries, " +
			"and with no positions or passengers.")
}
