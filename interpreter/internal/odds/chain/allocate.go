package chain

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An allocation deals the hits that have been scored.
//
// It asks the order about each source without looking at how many hits that has, and then leaves the rest to smaller
// ops: one that pools neighbouring sources which neither the order nor any later rule tells apart, and one for each
// set of pools that can reach the same parts. So a platoon's hits are dealt once, whatever state the others are in.
type allocation[W any] struct {
	*engine[W]
	node      *script.Allocation
	allocator *machine.Allocator
	option    int // that is taken, if the order leaves a choice
	offers    explore.Memo[*allocate.Offer]
	reaches   map[aim]*reach
	clearings [2][]*op[W]
	askings   map[int]*op[W] // by source
	byID      []*reach
	strikes   [2]program.Value // by side: whether it has ever had a hit to deal to that
	poolings  map[[2]board.Cell]*op[W]
	dealIndex chance.Tuples
	deals     []*op[W]
}

// An aim is an offer to one side's hits. An offer names targets only by their places, so both sides may get the same.
type aim struct {
	offer *allocate.Offer
	side  program.Value
}

// A reach is the parts that an aim allows hits to go to.
type reach struct {
	aim
	id       program.Value
	censuses []board.Cell
}

// nowhere is the reach of a pool that is empty in every play.
var nowhere = &reach{id: -1}

// A pool is some hits that are dealt alike.
type pool struct {
	cell  board.Cell
	class int
	reach *reach
}

func (e *engine[W]) newAllocation(node *script.Allocation, option int) *allocation[W] {
	a := &allocation[W]{
		engine: e, node: node, allocator: machine.NewAllocator(node.Order), option: option,
		askings: map[int]*op[W]{}, reaches: map[aim]*reach{}, poolings: map[[2]board.Cell]*op[W]{},
	}
	for _, side := range board.Sides {
		a.clearings[side] = e.newClearing(side, e.sorts(&node.Site))
	}
	return a
}

func (a *allocation[W]) newOp() *op[W] {
	if a.sourcesApart {
		return &op[W]{run: a.dealApart}
	}
	return &op[W]{run: a.run, delegates: true}
}

// pick is nil for the usual option, which takes less work.
func (a *allocation[W]) pick() machine.Pick {
	if a.option == 0 {
		return nil
	}
	return func(*machine.Choice) int { return a.option }
}

func (a *allocation[W]) pools() (pools []pool) {
	for i := range a.board.Sources {
		source := &a.board.Sources[i]
		if source.Like == i && a.peek(source.Pooled) != 0 {
			pools = append(pools, pool{source.Pooled, source.Class, a.recallReach(i)})
		}
	}
	return pools
}

func (a *allocation[W]) run() {
	pools := a.pools()
	for _, side := range board.Sides {
		if a.need(board.Struck.Of(side)) != 0 {
			for _, forgetting := range a.clearings[side] {
				a.apply(forgetting)
			}
		}
	}
	for len(pools) > 0 {
		var together []pool
		together, pools = a.takeRivals(pools)
		a.apply(a.dealOf(a.merge(together)))
	}
	// To take a side for struck when every shot has missed does no harm, and keeps the flag certain.
	for side, struck := range a.strikes {
		a.set(board.Struck.Of(program.Value(side)), struck)
	}
}

// recallReach gives a source's reach by way of an op, which leaves its number in a variable that is otherwise 0.
// The order is asked only where the source can have a hit, since to ask marks its lines and may meet a fault.
func (a *allocation[W]) recallReach(source int) *reach {
	const answer = board.SourceInHand
	if a.isAlwaysZero(a.board.Sources[source].Pooled) {
		return nowhere
	}
	if a.askings[source] == nil {
		a.askings[source] = &op[W]{run: func() {
			// What is uncertain is left for the allocation to mix over, as only that sees which terms have hits.
			err := machine.Catch(func() { a.set(answer, a.reachOf(source).id) })
			if err != nil && !errors.Is(err, errUncertain) {
				machine.Halt(err)
			}
		}}
	}
	asking := a.askings[source]
	for known := -1; known < len(asking.needs); {
		known = len(asking.needs)
		for _, cell := range asking.needs {
			a.state[answer] = 0
			a.need(cell)
		}
		a.apply(asking)
	}
	r := a.byID[a.state[answer]]
	a.state[answer] = 0
	return r
}

func (a *allocation[W]) reachOf(source int) *reach {
	a.inHand = source
	offer := explore.Compute(a.explorerFor(a.node.Line), &a.offers, &a.node.Task, a.engine, func() *allocate.Offer {
		return a.allocator.Offer(a.explorer.Machine, board.InHand)
	})
	shooter := a.board.Sources[source].Team
	key := aim{offer, a.board.SideOf(program.Team, shooter)}
	if a.reaches[key] == nil {
		r := &reach{aim: key, id: program.Value(len(a.reaches))}
		for i, target := range a.board.Enemies(shooter) {
			if offer.Allowed[i] {
				r.censuses = include(r.censuses, a.board.PartOf(target).Census)
			}
		}
		a.reaches[key] = r
		a.byID = append(a.byID, r)
		a.budget.Hold(10*len(offer.Costs) + 2*len(offer.Allowed))
	}
	return a.reaches[key]
}

// takeRivals parts the pools that may compete with the first for targets from the others. Both stay in tie order.
func (a *allocation[W]) takeRivals(pools []pool) (rivals, others []pool) {
	reached := slices.Clone(pools[0].reach.censuses)
	meets := func(p pool) bool {
		// A total is a question of all the hits, and so is whether a line of the order had anything to decide.
		isReached := func(census board.Cell) bool { return slices.Contains(reached, census) }
		return a.option > 0 || a.dealer.Machine.TracksOrders || slices.ContainsFunc(p.reach.censuses, isReached)
	}
	for size := -1; size < len(reached); {
		size = len(reached)
		for _, p := range pools {
			if meets(p) {
				for _, census := range p.reach.censuses {
					reached = include(reached, census)
				}
			}
		}
	}
	for i, p := range pools {
		if i == 0 || meets(p) {
			rivals = append(rivals, p)
		} else {
			others = append(others, p)
		}
	}
	return rivals, others
}

// merge adds up neighbouring pools that are dealt alike. A class has its hits in one cell if it can, whoever scored.
func (a *allocation[W]) merge(pools []pool) (merged []pool) {
	for _, p := range pools {
		last := len(merged) - 1
		if last >= 0 && merged[last].class == p.class && merged[last].reach == p.reach {
			a.pour(p.cell, merged[last].cell)
			continue
		}
		if usual := a.board.Sources[p.class].Pooled; a.peek(usual) == 0 {
			a.pour(p.cell, usual)
			p.cell = usual
		}
		merged = append(merged, p)
	}
	return merged
}

// pour moves the hits of one pool to another.
func (a *allocation[W]) pour(from, to board.Cell) {
	pooling := a.poolings[[2]board.Cell{from, to}]
	if pooling == nil {
		pooling = &op[W]{run: func() {
			a.set(to, a.need(to)+a.need(from))
			a.set(from, 0)
		}}
		a.poolings[[2]board.Cell{from, to}] = pooling
	}
	a.apply(pooling)
}

// dealOf gives the op that deals some pools, and notes which sides they strike.
func (a *allocation[W]) dealOf(pools []pool) *op[W] {
	var key []program.Value
	for _, p := range pools {
		key = append(key, program.Value(p.cell), program.Value(p.class), p.reach.id)
		if p.reach.censuses != nil {
			a.strikes[1-p.reach.side] = 1
		}
	}
	number, isNew := a.dealIndex.Number(key)
	if isNew {
		a.deals = append(a.deals, a.newDeal(pools))
		a.budget.Hold(600)
	}
	return a.deals[number]
}

func (a *allocation[W]) newDeal(pools []pool) *op[W] {
	sorts := a.sorts(&a.node.Site)
	written := a.countsOfHits(sorts)
	for _, p := range pools {
		written = include(written, p.cell)
		for _, census := range p.reach.censuses {
			written = include(written, census)
		}
	}
	var volleys []machine.Volley
	deal := func(int) {
		volleys = volleys[:0]
		for _, p := range pools {
			if hits := int(a.Cells[p.cell]); hits > 0 {
				batch := allocate.Batch{Offer: p.reach.offer, Count: hits}
				volleys = append(volleys, machine.Volley{Source: p.class, Batch: batch})
			}
			a.Cells[p.cell] = 0
		}
		if sorts {
			board.ClearPair(a.Cells, board.Shuffled)
		}
		a.land(len(volleys), func() {
			for _, dealing := range a.allocator.Deal(a.dealer.Machine, volleys, a.pick()) {
				dealing.Land(a.dealer.Land)
			}
		})
	}
	return &op[W]{run: func() { a.settle(written, a.certain, sorts, deal) }}
}

// countsOfHits lists the variables that any hit may change, besides its target's.
func (a *allocation[W]) countsOfHits(sorts bool) (written []board.Cell) {
	if !sorts {
		written = append(written, board.Shuffled.Of(program.Attacking), board.Shuffled.Of(program.Defending))
	}
	if !a.rewards.isReward[a.board.HitCount] {
		written = append(written, a.board.HitCount)
	}
	return written
}

// land has a play deal some kinds of hit in the registry's cells, and then takes the rewards out of those.
func (a *allocation[W]) land(kinds int, deal func()) {
	b := a.board
	before := a.Cells[b.HitCount]
	deal()
	hits := a.Cells[b.HitCount] - before
	a.budget.Spend(machine.DealingCost(int(hits), kinds, len(b.Teams)))
	if a.rewards.isReward[b.HitCount] {
		a.collect(a.earn(nil, b.HitCount, hits, &a.certain[0]))
	}
	for _, team := range b.AllTeams {
		if taken := b.CellsOf[team].HitsTaken; a.rewards.isReward[taken] {
			a.Cells[taken] = 0
		}
	}
}

// dealApart deals hits that each team has counted for itself, on the whole state.
func (a *allocation[W]) dealApart() {
	offers := map[int]*allocate.Offer{}
	for i, source := range a.board.Sources {
		if a.Read(source.Scored, nil) > 0 {
			offers[i] = a.reachOf(i).offer
		}
	}
	written := append(a.countsOfHits(false), board.Struck.Of(program.Attacking), board.Struck.Of(program.Defending))
	written = append(written, a.censusesOn(board.Sides[:]...)...)
	slices.Sort(written)
	a.settle(written, a.certain, false, func(int) {
		a.dealer.Refuel()
		a.land(len(offers), func() {
			a.dealer.AllocateWith(a.allocator, func(source int) *allocate.Offer { return offers[source] }, a.pick())
		})
	})
}
