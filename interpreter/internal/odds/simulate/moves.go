package simulate

import (
	"errors"
	"fmt"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A move is a node of the script, with what the player remembers of it.
type move struct {
	shortcuts explore.Memo[*shortcut]
	times     int // that it runs, if it is a step
	next      *move
	node      script.Node

	parts     []*move // of a sweep, its turns; of a loop over hits, its body for each team
	branches  map[program.Value]*move
	allocator *machine.Allocator
	offers    *explore.Memo[*allocate.Offer]
	isCostly  bool // of a choice: its options are too much work for the explorer
}

// fewTimes is the most that a step may repeat and have one shortcut for all its turns.
const fewTimes = 4

// end is the move after the last.
var end = &move{}

// movesFrom gives the move for a node, linked to those that follow it.
func (p *player) movesFrom(node script.Node) (first *move) {
	link := &first
	for ; node != nil && p.moves[node] == nil; node = node.Place().Next {
		*link = p.newMove(node)
		p.moves[node] = *link
		link = &(*link).next
	}
	*link = p.moves[node]
	if node == nil {
		*link = end
	}
	return first
}

func (p *player) newMove(node script.Node) *move {
	m := &move{node: node, next: end}
	p.all = append(p.all, m)
	switch node := node.(type) {
	case *script.Step:
		if node.Times > 1 && node.Times <= fewTimes {
			node = node.AtOnce()
		}
		m.node = node
		m.times = node.Times
		if node.Line.Effects.Places {
			p.placements = append(p.placements, m)
		}
	case *script.Sweep:
		for _, turn := range node.Turns {
			if turn != nil {
				m.parts = append(m.parts, p.newMove(turn))
			}
		}
	}
	return m
}

func (p *player) startAfresh() {
	m := p.game.Machine
	*m.HitLists = board.HitLists{}
	p.Explorer = explore.New(m, chance.Floats{}, &meter{player: p})
	*m.Dice = dice.Bag{}
	p.moves = map[script.Node]*move{}
	p.all = nil
	p.placements = nil
	p.spotCount = 0
	p.scripted = 0
	p.remembered = 0
	p.offered = 0
	p.first = p.movesFrom(script.Build(m, p))
}

func (p *player) run(m *move) {
	for m != end {
		next := m.next
		if m.times > 0 {
			p.step(m)
		} else {
			next = p.perform(m)
		}
		if p.board.Looped && !m.node.Place().Held {
			p.regroup()
		}
		m = next
	}
}

func (p *player) step(m *move) {
	state := p.game.State
	p.work += moveCost * m.times
	for range m.times {
		if way, _ := m.shortcuts.Find(state); way == nil {
			p.stepSlowly(m)
		} else {
			p.take(way, m.node)
		}
	}
}

// perform makes a move that is not a single step, and gives the next.
func (p *player) perform(m *move) *move {
	switch node := m.node.(type) {
	case *script.Sweep:
		for _, turn := range m.parts {
			p.step(turn)
		}
	case *script.EachHit:
		p.eachHit(m, node)
	case *script.Fork:
		return p.fork(m, node)
	case *script.Choice:
		return p.choose(m, node)
	case *script.Allocation:
		p.allocate(m, node)
	default:
		panic(fmt.Sprintf("simulate: unknown node %T", node))
	}
	return m.next
}

func (p *player) regroup() {
	for _, side := range board.Sides {
		if shuffled := &p.game.State[board.Shuffled.Of(side)]; *shuffled != 0 {
			*shuffled = 0
			p.work += regroupCost * len(p.board.TeamsOn(side))
			p.regrouper.Regroup(side)
			p.Hold(0) // for the lists of hits, which follow their teams
		}
	}
}

func (p *player) eachHit(m *move, node *script.EachHit) {
	if m.parts == nil {
		p.Hold(8 * len(p.board.Teams))
		m.parts = make([]*move, len(p.board.Teams))
	}
	for _, side := range board.Sides {
		if p.game.State[board.Struck.Of(side)] == 0 {
			continue
		}
		for _, target := range p.board.TeamsOn(side) {
			if m.parts[target] == end {
				continue
			}
			for _, source := range p.game.Machine.HitLists.Sources(p.game.State[p.board.CellsOf[target].Received]) {
				if m.parts[target] == nil {
					m.parts[target] = p.movesFrom(node.Body(target))
				}
				p.takeInHand(int(source))
				p.run(m.parts[target])
			}
		}
	}
}

func (p *player) fork(m *move, node *script.Fork) *move {
	answer := p.ask(&node.Question)
	if node.Loop != nil && answer == 0 {
		p.countTurn(node.Loop)
	} else if node.Loop != nil {
		p.keepLoops(p.depthOf(node.Loop))
	}
	return p.branch(m, answer, node.Branch)
}

func (p *player) ask(question *script.Question) program.Value {
	p.Limit = 0
	p.work += moveCost
	return p.Answer(question, p.watcher.watch(len(p.board.Cells)))
}

// askOptions leaves a question to the machine once it has proved costly. Options tend to rest on every pair of teams,
// and only the machine can pass over copies.
func (p *player) askOptions(m *move, question *script.Question) (answer program.Value) {
	p.work += moveCost
	if !m.isCostly {
		p.Limit = p.mostStepWork()
		err := machine.Catch(func() { answer = p.Answer(question, p.watcher.watch(len(p.board.Cells))) })
		m.isCostly = errors.Is(err, explore.ErrPastLimit)
		if err != nil && !m.isCostly {
			machine.Halt(err)
		}
	}
	if m.isCostly {
		return p.game.Machine.WithRosters(question.Ask)
	}
	return answer
}

func (p *player) branch(m *move, answer program.Value, build func(program.Value) script.Node) *move {
	if m.branches == nil {
		m.branches = map[program.Value]*move{}
	}
	if m.branches[answer] == nil {
		m.branches[answer] = p.movesFrom(build(answer))
	}
	return m.branches[answer]
}

func (p *player) choose(m *move, node *script.Choice) *move {
	choice := node.Offered(p.askOptions(m, &node.Question))
	option := p.pick(choice)
	taken := machine.Unrolled
	if option > 0 {
		taken = choice.Options[option]
	}
	return p.branch(m, taken, func(program.Value) script.Node { return node.Take(choice, option) })
}

func (p *player) pick(choice *machine.Choice) int {
	if choice == nil || !choice.IsWeighed(p.board) {
		return 0
	}
	p.work += pickCost
	state := func() []program.Value { return p.game.State }
	return p.strategy.Pick(machine.Situation{Choice: choice, State: state, Machine: p.game.Machine})
}

func (p *player) takeInHand(source int) {
	p.game.InHand = source
	p.game.State[board.TwinInHand] = program.Value(p.board.Sources[source].Twin)
	p.game.State[board.SourceInHand] = program.Value(source)
}

func (p *player) allocate(m *move, node *script.Allocation) {
	p.tidy()
	if m.allocator == nil {
		m.allocator = machine.NewAllocator(node.Order)
		m.offers = &explore.Memo[*allocate.Offer]{}
	}
	p.game.Machine.Forget()
	var pick machine.Pick
	if node.Chooses {
		pick = func(choice *machine.Choice) int {
			choice.Trail = node.Trail()
			return p.pick(choice)
		}
	}
	before := p.game.State[p.board.HitCount]
	p.game.AllocateWith(m.allocator, func(source int) *allocate.Offer { return p.offer(m, node, source) }, pick)
	p.work += allocationCost * len(p.board.Teams) * int(1+p.game.State[p.board.HitCount]-before)
}

func (p *player) offer(m *move, node *script.Allocation, source int) *allocate.Offer {
	p.takeInHand(source)
	if offer, found := m.offers.Find(p.game.State); found {
		return offer
	}
	p.Limit = 0
	return explore.Compute(p.Explorer, m.offers, &node.Task, p.watcher.watch(len(p.board.Cells)), func() *allocate.Offer {
		bytes := m.allocator.Bytes
		offer := m.allocator.Offer(p.Machine, board.InHand)
		p.offered += m.allocator.Bytes - bytes
		return offer
	})
}
