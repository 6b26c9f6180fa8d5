// Package simulate estimates the odds of a scenario by playing it many times.
//
// A play with a loop is sampled along the rows that exact odds would mix, by a [chain.Sampler]. Where there are none,
// or they would seldom be met twice or do not pay (pilot.go), a player follows the script team by team.
//
// Each trial has dice of its own, made from the seed and its number. Counts are whole numbers,
// so it does not matter which core plays which trial.
package simulate

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chain"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Options say what is wanted.
type Options struct {
	Trials     int
	Seed       uint64
	Effort     time.Duration // unless it is 0, the work for each of two cores past which no more trials are begun
	Margin     float64       // with an effort, no more trials are begun once each verdict is known to within this
	Joint      bool
	TrackRules bool
	FaultsOnly bool               // nothing is counted, and the odds have only their trials
	Progress   func(done float64) // may be nil
	// Strategy makes the choices that are weighed. If it is nil, the first stops the simulation with [ErrChoice].
	Strategy machine.Strategy
}

// ErrChoice says that a trial came to a choice, and there was no strategy to make it.
var ErrChoice = errors.New("a player must choose")

type noStrategy struct{}

func (noStrategy) Pick(machine.Situation) int {
	machine.Halt(ErrChoice)
	return 0
}

// batchSize is how many trials are worth a core of their own.
const batchSize = 250

// A simulation that is held to an effort stops at one of these. They are easy to type again after --trials.
var sizes = []int{20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 40_000, 60_000, 80_000, 100_000, 120_000}

// A simulation is some players, which take the trials in turn.
type simulation struct {
	Options
	players   []*player
	playTrial func(p *player, trial int)
	played    int
	failedAt  atomic.Int64 // the earliest trial that has failed, so that the error is the same on any number of cores
	reported  float64
}

// Odds simulates a board on every core.
func Odds(ctx context.Context, b *board.Board, options Options) (*chance.Odds, error) {
	s := &simulation{Options: options}
	if s.Strategy == nil {
		s.Strategy = noStrategy{}
	}
	s.playTrial = func(p *player, trial int) { p.countTrial(s.Seed, trial) }
	err := s.play(ctx, b, samplesRows(b))
	if errors.Is(err, chain.ErrNoRows) {
		err = s.play(ctx, b, false)
	}
	if err != nil {
		return nil, err
	}
	s.report(1)
	odds := &chance.Odds{}
	if !options.FaultsOnly {
		err = machine.Catch(func() { odds = s.odds() })
	}
	odds.Trials = s.played
	return odds, err
}

func samplesRows(b *board.Board) bool { return b.Looped && !b.Positioned }

func (s *simulation) play(ctx context.Context, b *board.Board, byRows bool) error {
	cores := runtime.GOMAXPROCS(0)
	switch {
	case s.Margin > 0:
		cores = 1 // most of a short run goes on filling memos, which each player does for itself
	case s.Effort > 0:
		cores = 2 // what a player has met before decides its work
	}
	s.players = make([]*player, min(cores, (s.Trials-1)/batchSize+1))
	for i := range s.players {
		s.players[i] = newPlayer(ctx, b, s.Options, byRows)
	}
	s.played = 0
	s.failedAt.Store(int64(s.Trials))
	for rate := 0; s.played < s.Trials; {
		end := s.Trials
		if next, _ := slices.BinarySearch(sizes, s.played+1); s.Effort > 0 && next < len(sizes) {
			end = min(end, sizes[next])
		}
		before := s.work()
		if s.Effort > 0 && (before+rate*(end-s.played) > int(s.Effort) || s.isPrecise()) {
			break
		}
		if err := s.playUpTo(end); err != nil {
			return err
		}
		rate = (s.work() - before) / (end - s.played)
		s.played = end
	}
	return nil
}

// work gives the players' mean work so far.
func (s *simulation) work() (total int) {
	for _, p := range s.players {
		total += p.workDone()
	}
	return total / len(s.players)
}

func (s *simulation) playUpTo(end int) (err error) {
	failures := make([]error, len(s.players))
	var shares []func()
	for i := range s.players {
		shares = append(shares, start(func() { failures[i] = s.playShare(i, end) }))
	}
	for _, wait := range shares {
		wait()
	}
	return failures[int(s.failedAt.Load())%len(s.players)]
}

// playShare has one player play its trials, which are those that leave its number as their remainder.
func (s *simulation) playShare(number, end int) error {
	p := s.players[number]
	trial := s.played + (number+len(s.players)-s.played%len(s.players))%len(s.players)
	err := machine.Catch(func() {
		if number == 0 && p.trials == 0 && p.rows != nil {
			p.pilot(s.Seed, s.Trials)
		}
		for ; trial < end && int64(trial) < s.failedAt.Load(); trial += len(s.players) {
			s.playTrial(p, trial)
			if trial%batchSize == 0 && number == 0 {
				s.report(float64(trial) / float64(s.Trials))
			}
		}
	})
	for earliest := s.failedAt.Load(); err != nil && int64(trial) < earliest; earliest = s.failedAt.Load() {
		s.failedAt.CompareAndSwap(earliest, int64(trial))
	}
	return err
}

func (s *simulation) report(done float64) {
	if s.Progress != nil && done > s.reported {
		s.reported = done
		s.Progress(done)
	}
}

// start runs a job in a goroutine. If it panics then so does wait, where a server can recover and stay up.
func start(job func()) (wait func()) {
	wait = sync.OnceFunc(job)
	go func() {
		defer func() { _ = recover() }()
		wait()
	}()
	return wait
}

func (s *simulation) odds() *chance.Odds {
	first := s.players[0]
	acted := first.game.Machine.Acted
	consulted := first.game.Machine.Consulted
	for _, other := range s.players[1:] {
		first.counts.merge(other.counts)
		for id, did := range other.game.Machine.Acted {
			acted[id] = acted[id] || did
		}
		for input, was := range other.game.Machine.Consulted {
			consulted[input] = consulted[input] || was
		}
	}
	first.board.ShareConsulted(consulted)
	odds := first.counts.odds(s.played)
	odds.Acted = acted
	odds.Consulted = consulted
	return odds
}
