package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// allocate splits a world into one for each pool of hits, and allocates the pool in each.
func (e *engine[W]) allocate(node *script.Allocation, w *world[W], then func(*world[W])) {
	allocator := e.allocatorFor(node)
	e.gather(w, &node.Site)
	e.retire(w, node.Later, node.Counting)
	sources := e.sourcesOfHits(w)
	offers := make([]*allocate.Offer, len(e.board.Sources))
	for _, source := range sources {
		d := e.decideOffer(node, w, source)
		if !d.isMade() {
			e.split(w, []*factor[W]{w.owners[d.cell]}, tie{by: d.by, in: node.Line}, func(w *world[W]) { e.allocate(node, w, then) })
			return
		}
		offers[source] = d.answer
	}
	classes, firsts := e.classify(sources, offers)
	pooling := e.numberOf(classes)
	cause := tie{by: node.Line, in: node.Line, kinds: len(firsts)}
	e.split(w, e.pool(w, classes, firsts, node.Line), cause, func(w *world[W]) {
		e.dealer.State = w.state
		e.dealer.Refuel()
		hits := w.state[e.board.HitCount]
		e.dealer.AllocateWith(allocator, func(source int) *allocate.Offer { return offers[source] })
		w.classes, w.state[board.TwinsListed] = classes, pooling
		e.budget.Spend(machine.DealingCost(int(w.state[e.board.HitCount]-hits), len(firsts), len(e.board.Teams)))
		then(w)
	})
}

// sourcesOfHits lists, in tie order, the sources that may have scored.
func (e *engine[W]) sourcesOfHits(w *world[W]) []program.Value {
	var sources []program.Value
	for _, f := range w.factors() {
		for _, c := range f.columns {
			if e.isScore(c) {
				sources = append(sources, e.board.Cells[c.cell].Owner)
			}
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

func (e *engine[W]) decideOffer(node *script.Allocation, w *world[W], source program.Value) *decision[*allocate.Offer] {
	w.state[board.TwinInHand], w.state[board.SourceInHand] = program.Value(e.board.Sources[source].Twin), source
	defer w.takeInHand(nil)
	r := e.newReader(w, &node.Site)
	// In some rows of a factor that counts hits, this source may have none, and the order must not be asked about those.
	r.stopsAt = e.hasScores
	return decide(r, func(state explore.State) *allocate.Offer { return e.offer(node, state) })
}

// offer gives what an order says of the source in hand.
func (e *engine[W]) offer(node *script.Allocation, state explore.State) *allocate.Offer {
	return explore.Compute(e.explorer, &e.memosAt(&node.Site).offers, &node.Task, state, func() *allocate.Offer {
		offer := e.allocatorFor(node).Offer(e.explorer.Machine, board.InHand)
		e.budget.offered(offer)
		return offer
	})
}

func (e *engine[W]) allocatorFor(node *script.Allocation) *machine.Allocator {
	if e.allocators[node.Order] == nil {
		e.allocators[node.Order] = machine.NewAllocator(node.Order)
	}
	return e.allocators[node.Order]
}
