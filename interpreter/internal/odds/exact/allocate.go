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
	later := node.Later
	later.Writes = later.Writes.With(program.HitsTaken).With(program.LatestHits)
	e.retire(w, later, node.Counting)
	sources := e.sourcesOfHits(w)
	splitOn := func(cell board.Cell, by *program.Line) {
		e.split(w, []*factor[W]{w.owners[cell]}, tie{by: by, in: node.Line}, func(w *world[W]) { e.allocate(node, w, then) })
	}
	offers := make([]*allocate.Offer, len(e.board.Sources))
	for _, source := range sources {
		d := e.decideOffer(node, w, source)
		if !d.isMade() {
			splitOn(d.cell, d.by)
			return
		}
		offers[source] = d.answer
	}
	if node.Landings != nil {
		// The order's hits are added to each team's total at once, so that has to be certain.
		i := slices.IndexFunc(e.board.CellsOf, func(own board.TeamCells) bool { return isMark(w.state[own.HitsTaken]) })
		if i >= 0 && len(sources) > 0 {
			splitOn(e.board.CellsOf[i].HitsTaken, node.Line)
			return
		}
		e.forgetHits(w)
	}
	classes, firsts := e.classify(sources, e.sourcesOfAimedHits(node, w), offers)
	pooling := e.numberOf(classes)
	cause := tie{by: node.Line, in: node.Line, kinds: len(firsts)}
	offerOf := func(source int) *allocate.Offer { return offers[source] }
	deal := func(_ *machine.Choice, option int, w *world[W]) {
		var pick machine.Pick
		if option > 0 {
			pick = func(*machine.Choice) int { return option }
		}
		e.dealer.State = w.state
		e.dealer.Refuel()
		hits := w.state[e.board.HitCount]
		e.dealer.DealPool(allocator, offerOf, pick)
		w.classes = classes
		w.state[board.TwinsListed] = pooling
		e.budget.Spend(machine.DealingCost(int(w.state[e.board.HitCount]-hits), len(firsts), len(e.board.Teams)))
		e.landAimed(node, w)
		then(w)
	}
	e.split(w, e.pool(w, classes, firsts, node.Line), cause, func(w *world[W]) {
		e.choose(node, crossroads[W]{e.choiceOfTotal(node, w, offerOf), deal, pooling}, w)
	})
}

// choiceOfTotal gives the choice that a world's pool of hits leaves to a player, or nil.
func (e *engine[W]) choiceOfTotal(
	node *script.Allocation, w *world[W], offerOf func(source int) *allocate.Offer,
) (choice *machine.Choice) {
	if !node.Chooses {
		return nil
	}
	e.dealer.State = w.state
	e.dealer.Refuel()
	volleys := e.dealer.Volleys(e.allocatorFor(node), offerOf)
	e.budget.Spend(2 * machine.DealingCost(len(e.board.Teams), len(volleys), len(e.board.Teams)))
	e.allocatorFor(node).Deal(e.dealer.Machine, volleys, func(offered *machine.Choice) int {
		choice = offered
		choice.Trail = node.Trail()
		return 0
	})
	return choice
}

// forgetHits drops the hits of the latest allocation, where they are uncertain.
func (e *engine[W]) forgetHits(w *world[W]) {
	for _, own := range e.board.CellsOf {
		isOfHits := func(cell board.Cell) bool { return cell == own.Received || cell == own.LatestHits }
		if isMark(w.state[own.Received]) {
			e.drop(w, w.owners[own.Received], isOfHits, 0)
		}
	}
}

// landAimed gives each team the hits that were aimed at it. They stay in its own factor, and so split no world.
func (e *engine[W]) landAimed(node *script.Allocation, w *world[W]) {
	for team, landing := range node.Landings {
		if w.state[e.board.CellsOf[team].Aimed] != board.NoHits {
			// To take a side for struck when every shot has missed does no harm, and keeps the flag certain.
			w.state[board.Struck.Of(e.board.UnitOf(program.Value(team)).Side)] = 1
			e.apply(landing, w)
		}
	}
}

// sourcesOfAimedHits says, by source, which may have a hit that waits on a named team.
func (e *engine[W]) sourcesOfAimedHits(node *script.Allocation, w *world[W]) []bool {
	aims := make([]bool, len(e.board.Sources))
	for team := range node.Landings {
		for _, list := range w.valuesOf(e.board.CellsOf[team].Aimed) {
			for _, source := range e.dealer.Machine.HitLists.Sources(list) {
				aims[source] = true
			}
		}
	}
	return aims
}

// valuesOf lists the values that a cell may have, perhaps more than once.
func (w *world[W]) valuesOf(cell board.Cell) (values []program.Value) {
	if !isMark(w.state[cell]) {
		return []program.Value{w.state[cell]}
	}
	f := w.owners[cell]
	for row := range f.size() {
		values = append(values, f.at(row, f.find(cell)))
	}
	return values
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
	w.state[board.TwinInHand] = program.Value(e.board.Sources[source].Twin)
	w.state[board.SourceInHand] = source
	defer w.takeInHand(nil)
	r := e.newReader(w, &node.Site)
	// In some rows of a factor that counts hits, this source may have none, and the order must not be asked about those.
	r.stopsAt = e.hasScores
	return decide(r, func(state explore.State) *allocate.Offer {
		return explore.Compute(e.explorer, &e.memosAt(&node.Site).offers, &node.Task, state, func() *allocate.Offer {
			allocator := e.allocatorFor(node)
			before := allocator.Bytes
			offer := allocator.Offer(e.explorer.Machine, board.InHand)
			if allocator.Bytes > before { // the offer is new, and the allocator keeps it
				e.budget.Hold(10*len(offer.Costs) + 2*len(offer.Allowed))
			}
			return offer
		})
	})
}

func (e *engine[W]) allocatorFor(node *script.Allocation) *machine.Allocator {
	if e.allocators[node.Order] == nil {
		e.allocators[node.Order] = machine.NewAllocator(node.Order)
	}
	return e.allocators[node.Order]
}
