package simulate

import (
	"context"
	"math/rand/v2"

	"github.com/hulldown/hulldown/interpreter/internal/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/explore"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// mostRemembered is the memory, in bytes, past which a player forgets its shortcuts and starts afresh.
const mostRemembered = 16 << 20

// A player plays trials on one core. It follows the board's script, and takes a shortcut through each step that it can.
type player struct {
	ctx    context.Context
	board  *board.Board
	game   *play.Game
	start  []program.Value
	nodes  []script.Node
	counts *counts

	source rand.PCG
	dice   *rand.Rand

	explorer   *explore.Explorer[float64]
	allowance  allowance
	memos      script.ByNode[memos]
	remembered int
	allocators map[*program.Block]*machine.Allocator
}

// memos is what is remembered of one node.
type memos struct {
	shortcuts explore.Memo[*shortcut]
	offers    explore.Memo[*allocate.Offer]
}

func newPlayer(ctx context.Context, b *board.Board, options Options) *player {
	p := &player{ctx: ctx, board: b, start: b.StartState(), counts: newCounts(b, options.Joint)}
	p.dice = rand.New(&p.source)
	p.game = play.NewGame(ctx, b, func(_ *program.Line, sides int) int { return 1 + p.dice.IntN(sides) })
	p.game.Machine.TracksOrders = options.TrackOrders
	p.explorer = explore.New(b, p.game.Machine.Acted, chance.Floats{}, &p.allowance)
	p.forget()
	return p
}

func (p *player) forget() {
	p.memos, p.remembered, p.allocators = nil, 0, map[*program.Block]*machine.Allocator{}
}

func (p *player) stopIfCancelled() {
	if err := p.ctx.Err(); err != nil {
		machine.Halt(err)
	}
}

func (p *player) playBatch(seed uint64, batch, trials int) {
	if p.nodes == nil {
		p.nodes = script.Build(p.board, p.game.Machine.Acted, p.stopIfCancelled)
	}
	p.source.Seed(seed, uint64(batch))
	p.source.Seed(p.source.Uint64(), p.source.Uint64()) // so that the dice of neighbouring batches are unrelated
	for range trials {
		p.stopIfCancelled()
		if p.remembered > mostRemembered {
			p.forget()
		}
		copy(p.game.State, p.start)
		p.game.HitList = p.game.HitList[:0]
		p.game.Refuel()
		p.game.Machine.Reset()
		p.run(p.nodes)
		p.counts.add(p.game.State)
	}
}

func (p *player) run(nodes []script.Node) {
	for _, node := range nodes {
		switch node := node.(type) {
		case *script.Step:
			p.step(node)
		case *script.EachHit:
			for _, hit := range p.game.HitList {
				if body := node.Body(board.TargetOf(hit)); len(body) > 0 {
					p.takeInHand(board.SourceOf(hit))
					p.run(body)
				}
			}
		case *script.Fork:
			p.game.Machine.Forget()
			p.run(node.Choose(p.game.Machine).Nodes)
		case *script.Allocation:
			p.allocate(node)
		}
	}
}

func (p *player) takeInHand(source int) {
	p.game.InHand = source
	p.game.State[board.TwinInHand] = program.Value(p.board.Sources[source].Twin)
	p.game.State[board.SourceInHand] = program.Value(source)
}

func (p *player) allocate(node *script.Allocation) {
	if p.allocators[node.Order] == nil {
		p.allocators[node.Order] = machine.NewAllocator(node.Order)
	}
	allocator, memo := p.allocators[node.Order], &p.memos.At(&node.Site).offers
	p.game.Machine.Forget()
	p.game.AllocateWith(allocator, func(source int) *allocate.Offer {
		p.takeInHand(source)
		offer, found := memo.Find(p.game.State)
		if !found {
			offer = p.findOffer(node, allocator, memo)
		}
		if offer == nil {
			offer = allocator.Offer(p.game.Machine, source)
			p.remembered += 10 * len(offer.Costs)
		}
		return offer
	})
}
