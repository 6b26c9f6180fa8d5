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

// Past this memory, in bytes, a player forgets its script and its shortcuts, and starts afresh with the next trial.
const (
	mostRemembered    = 16 << 20
	rememberedPerMove = 1 << 10
	mostInOneTrial    = 150 << 20
)

// A player plays trials on one core. It follows the board's script, and takes a shortcut through each step that it can.
type player struct {
	ctx    context.Context
	board  *board.Board
	game   *play.Game
	start  []program.Value
	moves  []move
	counts *counts

	source rand.PCG
	dice   *rand.Rand

	explorer   *explore.Explorer[float64]
	allowance  allowance
	remembered int
	placements []*move // the steps that may place a team
	spotCount  int     // the explorer's, when their shortcuts were last dropped
}

// A move is a node of the script, with what the player remembers of it.
type move struct {
	shortcuts explore.Memo[*shortcut]
	times     int // that it runs, if it is a step

	node      script.Node
	byTarget  [][]move
	byAnswer  map[*script.Body][]move
	allocator *machine.Allocator
	offers    *explore.Memo[*allocate.Offer]
}

// fewTimes is the most that a step may repeat and have one shortcut for all its turns.
const fewTimes = 4

// movesFor never gives nil, which stands for moves that have not been made yet.
func (p *player) movesFor(nodes []script.Node) []move {
	moves := make([]move, len(nodes))
	for i, node := range nodes {
		moves[i].node = node
		if step, is := node.(*script.Step); is {
			if step.Times > 1 && step.Times <= fewTimes {
				step = step.AtOnce()
			}
			moves[i].node, moves[i].times = step, step.Times
			if step.Line.Effects.Places {
				p.placements = append(p.placements, &moves[i])
			}
		}
	}
	return moves
}

func newPlayer(ctx context.Context, b *board.Board, options Options) *player {
	p := &player{ctx: ctx, board: b, start: b.StartState(), counts: newCounts(b, options.Joint)}
	p.dice = rand.New(&p.source)
	p.game = play.NewGame(ctx, b, func(_ *program.Line, sides int) int { return 1 + p.dice.IntN(sides) })
	p.game.Machine.TracksOrders = options.TrackRules
	p.explorer = explore.New(b, p.game.Machine.Acted, chance.Floats{}, &p.allowance)
	return p
}

// Hold implements [script.Meter].
func (p *player) Hold(bytes int) {
	if p.remembered += bytes; p.remembered > mostInOneTrial {
		p.game.Machine.FailLimit("this play has too many separate steps to simulate")
	}
}

// Tick implements [script.Meter]. It stops the work if that has been cancelled.
func (p *player) Tick() {
	if err := p.ctx.Err(); err != nil {
		machine.Halt(err)
	}
}

func (p *player) playBatch(seed uint64, batch, trials int) {
	p.source.Seed(seed, uint64(batch))
	p.source.Seed(p.source.Uint64(), p.source.Uint64()) // so that the dice of neighbouring batches are unrelated
	for range trials {
		p.Tick()
		if p.moves == nil || p.remembered > mostRemembered+rememberedPerMove*len(p.moves) {
			p.placements, p.remembered = nil, 0
			p.moves = p.movesFor(script.Build(p.board, p.game.Machine.Acted, p))
		}
		copy(p.game.State, p.start)
		p.game.HitList = p.game.HitList[:0]
		p.game.Refuel()
		p.game.Machine.Reset()
		p.run(p.moves)
		p.counts.add(p.game.State)
	}
}

func (p *player) run(moves []move) {
	state := p.game.State
	for i := range moves {
		m := &moves[i]
		for range m.times {
			if way, _ := m.shortcuts.Find(state); way == nil {
				p.stepSlowly(m)
			} else if way.below == nil {
				apply(way.edits[0], state)
			} else {
				apply(way.pick(p.source.Uint64()), state)
			}
		}
		if m.times > 0 {
			continue
		}
		switch node := m.node.(type) {
		case *script.EachHit:
			p.eachHit(m, node)
		case *script.Fork:
			p.fork(m, node)
		case *script.Allocation:
			p.allocate(m, node)
		}
	}
}

func (p *player) eachHit(m *move, node *script.EachHit) {
	if m.byTarget == nil {
		m.byTarget = make([][]move, len(p.board.Teams))
	}
	for _, hit := range p.game.HitList {
		body := &m.byTarget[board.TargetOf(hit)]
		if *body == nil {
			*body = p.movesFor(node.Body(board.TargetOf(hit)))
		}
		if len(*body) > 0 {
			p.takeInHand(board.SourceOf(hit))
			p.run(*body)
		}
	}
}

func (p *player) fork(m *move, node *script.Fork) {
	if m.byAnswer == nil {
		m.byAnswer = map[*script.Body][]move{}
	}
	p.game.Machine.Forget()
	body := node.Choose(p.game.Machine)
	if m.byAnswer[body] == nil {
		m.byAnswer[body] = p.movesFor(body.Nodes)
	}
	p.run(m.byAnswer[body])
}

func (p *player) takeInHand(source int) {
	p.game.InHand = source
	p.game.State[board.TwinInHand] = program.Value(p.board.Sources[source].Twin)
	p.game.State[board.SourceInHand] = program.Value(source)
}

func (p *player) allocate(m *move, node *script.Allocation) {
	if m.allocator == nil {
		m.allocator, m.offers = machine.NewAllocator(node.Order), &explore.Memo[*allocate.Offer]{}
	}
	allocator, memo := m.allocator, m.offers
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
