package simulate

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chain"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/stalemate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A player plays trials on one core. Unless it has rows to sample, it follows the board's script team by team,
// and takes a shortcut through each step that it can.
type player struct {
	*explore.Explorer[float64]
	ctx         context.Context
	board       *board.Board
	game        *play.Game
	start       []program.Value
	counts      *counts
	strategyFor func(trial int) machine.Strategy
	strategy    machine.Strategy // of the trial in hand
	source      rand.PCG
	dice        *rand.Rand

	first      *move
	moves      map[script.Node]*move
	all        []*move // the turns of sweeps included
	scripted   int     // bytes of the script
	remembered int     // bytes of the shortcuts
	offered    int     // bytes of the allocators
	stepsLeft  int     // for the shortcuts of this trial
	work       int     // so far, in estimated nanoseconds
	trials     int
	watcher    watcher
	regrouper  *board.Regrouper
	placements []*move // the steps that may place a team
	spotCount  int     // the explorer's, when their shortcuts were last dropped

	rows  *chain.Sampler // if not nil, plays the trials in its stead
	loops []running
	judge *stalemate.Judge
}

func newPlayer(ctx context.Context, b *board.Board, options Options, byRows bool) *player {
	p := &player{ctx: ctx, board: b, start: b.StartState(), counts: newCounts(b, options.Joint)}
	if options.FaultsOnly {
		p.counts.reported = nil
	}
	p.judge = stalemate.NewJudge(ctx, b)
	p.dice = rand.New(&p.source)
	p.game = play.NewGame(ctx, b, func(_ *program.Line, sides int) int { return 1 + p.dice.IntN(sides) })
	p.game.Machine.TracksOrders = options.TrackRules
	if b.Goal != nil {
		p.counts.scores.scorer = goal.NewScorer(p.game.Machine)
	}
	p.regrouper = b.NewRegrouper(p.game.State, p.game.Machine.HitLists)
	p.watcher = watcher{game: p.game, readIn: make([]int, len(b.Cells))}
	if byRows {
		const reuse = 16 // a row serves many more states than a shortcut does, and so is worth more work
		p.rows = chain.NewSampler(ctx, p.game.Machine, reuse*p.mostStepWork(), 2*p.room())
		p.rows.AtHead = p.countTurn
	}
	p.strategyFor = func(int) machine.Strategy { return options.Strategy }
	return p
}

// Roughly what a player's work takes, in nanoseconds. The explorer and the sampler meter their own.
const (
	moveCost       = 15
	stepCost       = 100 // of the machine, where there is no shortcut
	regroupCost    = 100 // for each team of the side
	allocationCost = 12  // for each hit and each team that it might go to
	tallyCost      = 700 // for a value that no trial has given before
	pickCost       = 300 // to find a choice's options, and to take one
	cellCost       = 3   // to start a trial, and to count its result
)

func (p *player) workDone() int {
	work := p.work + tallyCost*p.counts.tallies
	if p.rows != nil {
		work += p.rows.Work()
	}
	return work
}

// countTrial plays a trial, and counts how it ends.
func (p *player) countTrial(seed uint64, trial int) {
	if p.playTrial(seed, trial) {
		p.counts.add(p.state())
	} else {
		p.counts.cutShort++
	}
}

// playTrial reports whether the trial came to an end, and was not cut short.
func (p *player) playTrial(seed uint64, trial int) (ended bool) {
	p.source.Seed(seed, uint64(trial))
	p.source.Seed(p.source.Uint64(), p.source.Uint64()) // so that the dice of neighbouring trials are unrelated
	p.strategy = p.strategyFor(trial)
	p.trials++
	if p.trials%batchSize == 0 {
		p.judge.Reset()
	}
	if err := p.ctx.Err(); err != nil {
		machine.Halt(err)
	}
	err := machine.Catch(p.play)
	if err != nil && !errors.Is(err, machine.ErrCutShort) {
		machine.Halt(err)
	}
	return err == nil
}

func (p *player) play() {
	if p.rows != nil {
		p.rows.Strategy = p.strategy
		p.rows.Play(p.source.Uint64(), p.begin)
		return
	}
	if p.first == nil || p.scripted+p.cached()+p.game.Machine.HitLists.Bytes() > p.room() {
		p.startAfresh()
	}
	p.begin()
	copy(p.game.State, p.start)
	p.stepsLeft = play.MostSteps(p.board)
	defer func() { p.work += stepCost * p.game.StepsTaken() }()
	p.run(p.first)
}

func (p *player) begin() {
	p.game.Refuel()
	p.game.Machine.Reset()
	p.loops = p.loops[:0]
}

func (p *player) state() []program.Value {
	p.work += cellCost * len(p.board.Cells)
	if p.rows != nil {
		return p.rows.State()
	}
	return p.game.State
}
