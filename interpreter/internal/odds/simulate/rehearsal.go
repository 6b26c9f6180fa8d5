package simulate

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chain"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Rehearsal plays the same trials under one strategy after another, so that those can be compared on common dice.
type Rehearsal struct {
	simulation
	ctx    context.Context
	board  *board.Board
	scores []float64 // by trial
	spent  int       // by players that have been given up
}

// NewRehearsal makes a rehearsal of a board that has a goal.
func NewRehearsal(ctx context.Context, b *board.Board) *Rehearsal {
	const seed = 0x9E3779B97F4A7C15 // which nobody would give, so that the odds come from fresh trials
	r := &Rehearsal{ctx: ctx, board: b}
	endless, _ := b.Goal.Endless.Float64()
	r.playTrial = func(p *player, trial int) {
		r.scores[trial] = endless
		if p.playTrial(seed, trial) {
			r.scores[trial] = p.counts.scores.scorer.Float(p.state())
		}
	}
	r.cast(samplesRows(b))
	return r
}

// cast takes two players, however many cores there are, so that the work is the same on every machine.
func (r *Rehearsal) cast(byRows bool) {
	r.players = []*player{newPlayer(r.ctx, r.board, Options{}, byRows), newPlayer(r.ctx, r.board, Options{}, byRows)}
}

// Work is the work so far of each of two cores.
func (r *Rehearsal) Work() time.Duration { return time.Duration(r.spent + r.work()) }

// Extend adds to the scores of the first trials, each under some strategy, until it has some number of them.
func (r *Rehearsal) Extend(scores []float64, strategyFor func(int) machine.Strategy, trials int) ([]float64, error) {
	if len(scores) >= trials {
		return scores, nil
	}
	r.scores = slices.Concat(scores, make([]float64, trials-len(scores)))
	r.played = len(scores)
	r.Trials = trials
	r.failedAt.Store(int64(trials))
	for _, p := range r.players {
		p.strategyFor = strategyFor
	}
	err := r.playUpTo(trials)
	if errors.Is(err, chain.ErrNoRows) {
		r.spent += r.work()
		r.cast(false)
		return r.Extend(scores, strategyFor, trials)
	}
	return r.scores, err
}
