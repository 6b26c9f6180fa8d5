// Package simulate estimates the odds of a scenario by playing it many times.
//
// The trials are cut into batches of a fixed size, and each batch has dice of its own, made from the seed
// and its number. Counts are whole numbers, so it does not matter which core plays which batch.
package simulate

import (
	"context"
	"errors"
	"os"
	"runtime"
	"sync"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chain"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

const batchSize = 250

// Options say what is wanted.
type Options struct {
	Trials     int
	Seed       uint64
	Joint      bool
	TrackRules bool
	FaultsOnly bool               // nothing is counted, and there are no odds
	Progress   func(done float64) // may be nil
}

// Odds simulates a board on every core.
func Odds(ctx context.Context, b *board.Board, options Options) (*chance.Odds, error) {
	return byRowsOrTeams(b, func(byRows bool) (*chance.Odds, error) { return playAll(ctx, b, options, byRows) })
}

// byRowsOrTeams has a play sampled by rows if it can be, and otherwise team by team.
func byRowsOrTeams[T any](b *board.Board, simulate func(byRows bool) (T, error)) (T, error) {
	result, err := simulate(b.Looped && (!b.Positioned || os.Getenv("ROWS") != ""))
	if errors.Is(err, chain.ErrNoRows) {
		println("no rows")
		return simulate(false)
	}
	return result, err
}

func playAll(ctx context.Context, b *board.Board, options Options, byRows bool) (*chance.Odds, error) {
	work := &queue{options: options, batches: (options.Trials-1)/batchSize + 1}
	players := make([]*player, min(runtime.GOMAXPROCS(0), work.batches))
	shares := make([]func(), len(players))
	for i := range players {
		players[i] = newPlayer(ctx, b, options, byRows)
		shares[i] = start(func() { work.serve(players[i]) })
	}
	for _, wait := range shares {
		wait()
	}
	if work.err != nil || options.FaultsOnly {
		return nil, work.err
	}
	first := players[0]
	if first.rows != nil {
		first.rows.Stats()
	} // ZZ
	acted := first.game.Machine.Acted
	consulted := first.game.Machine.Consulted
	for _, other := range players[1:] {
		if err := machine.Catch(func() { first.counts.merge(other.counts) }); err != nil {
			return nil, err
		}
		for id, did := range other.game.Machine.Acted {
			acted[id] = acted[id] || did
		}
		for input, was := range other.game.Machine.Consulted {
			consulted[input] = consulted[input] || was
		}
	}
	b.ShareConsulted(consulted)
	odds := first.counts.odds(options.Trials)
	odds.Acted = acted
	odds.Consulted = consulted
	return odds, nil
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

// A queue hands out batches in order.
type queue struct {
	options Options
	batches int

	lock         sync.Mutex
	handed, done int
	err          error // of the earliest batch that failed, so that it too is the same on any number of cores
	failedBatch  int
}

func (q *queue) serve(p *player) {
	for batch, more := q.take(); more; batch, more = q.take() {
		trials := min(batchSize, q.options.Trials-batch*batchSize)
		q.finish(batch, machine.Catch(func() { p.playBatch(q.options.Seed, batch, trials) }))
	}
}

func (q *queue) take() (batch int, more bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.handed++
	return q.handed - 1, q.handed <= q.batches && q.err == nil
}

func (q *queue) finish(batch int, err error) {
	q.lock.Lock()
	defer q.lock.Unlock()
	if err != nil && (q.err == nil || batch < q.failedBatch) {
		q.err, q.failedBatch = err, batch
	}
	if q.done++; q.options.Progress != nil {
		q.options.Progress(float64(q.done) / float64(q.batches))
	}
}
