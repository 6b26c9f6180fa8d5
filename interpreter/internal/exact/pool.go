package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/explore"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// allocate splits a world into one for each pool of hits, and allocates the pool in each.
func (e *engine[W]) allocate(node *script.Allocation, w *world[W], then func(*world[W])) {
	if e.allocators[node.Order] == nil {
		e.allocators[node.Order] = machine.NewAllocator(node.Order)
	}
	allocator := e.allocators[node.Order]
	e.retire(w, node.Later)
	sources := e.sourcesOfHits(w)
	offers := make([]*allocate.Offer, len(e.board.Sources))
	for _, source := range sources {
		d := e.offer(node, allocator, w, source)
		if !d.isMade() {
			e.split(w, []*factor[W]{w.owners[d.cell]}, tie{by: d.by, in: node.Line}, func(w *world[W]) { e.allocate(node, w, then) })
			return
		}
		offers[source] = d.answer
	}
	classes, firsts := e.classify(sources, offers)
	cause := tie{by: node.Line, in: node.Line, kinds: len(firsts)}
	e.split(w, e.pool(w, classes, firsts), cause, func(w *world[W]) {
		e.dealer.State, e.dealer.HitList = w.state, nil
		e.dealer.AllocateWith(allocator, func(source int) *allocate.Offer { return offers[source] })
		w.hits, w.classes, w.state[board.HitList] = e.dealer.HitList, classes, e.newMark()-firstMark
		e.budget.Spend(dealingCost(len(w.hits), len(firsts), len(e.board.Teams)))
		then(w)
	})
}

// dealingCost estimates the nanoseconds of one allocation. Hits of several kinds take a flow.
func dealingCost(hits, kinds, teams int) int {
	return 2000 + 40*hits + 20*teams + 3*(kinds-1)*hits*teams
}

// retire records the outcomes that no later rule can read or change, and drops them from their factors.
// Then a weapon that may jam, say, does not double the number of pools.
func (e *engine[W]) retire(w *world[W], later program.Effects) {
	isDone := func(cell board.Cell) bool {
		attribute := e.board.Cells[cell].Attribute
		return attribute != nil && !later.Reads.Has(attribute.ID) && !later.Writes.Has(attribute.ID)
	}
	done := make([]bool, len(w.state))
	factors := slices.DeleteFunc(w.factors(), func(f *factor[W]) bool {
		some := false
		for _, c := range f.columns {
			done[c.cell] = isDone(c.cell)
			some = some || done[c.cell]
		}
		return !some
	})
	if len(factors) == 0 {
		return
	}
	e.outcomes.includeParts(factors, done)
	e.outcomes.record(w, slices.DeleteFunc(slices.Clone(e.outcomes.varying), func(cell board.Cell) bool { return !done[cell] }))
	w.dropLoose(factors)
	for _, f := range factors {
		w.install(e.updateTo(e.regroup(f.table, func(cell board.Cell) board.Cell {
			if done[cell] {
				w.state[cell] = recorded
				return board.NoCell
			}
			return cell
		})))
	}
}

func (w *world[W]) dropLoose(factors []*factor[W]) {
	dropped := make(map[*factor[W]]bool, len(factors))
	for _, f := range factors {
		dropped[f] = true
	}
	w.loose = slices.DeleteFunc(w.loose, func(f *factor[W]) bool { return dropped[f] })
}

// sourcesOfHits lists, in tie order, the sources that may have scored.
func (e *engine[W]) sourcesOfHits(w *world[W]) []program.Value {
	var sources []program.Value
	for _, f := range w.factors() {
		for _, c := range f.columns {
			if source, scores := e.board.SourceScoring(c.cell); scores {
				sources = append(sources, program.Value(source))
			}
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

func (e *engine[W]) offer(node *script.Allocation, allocator *machine.Allocator, w *world[W], source program.Value) *decision[*allocate.Offer] {
	w.state[board.TwinInHand], w.state[board.SourceInHand] = program.Value(e.board.Sources[source].Twin), source
	defer w.takeInHand(nil)
	memo := &e.memosAt(&node.Site).offers
	r := e.newReader(w, &node.Site)
	// In some rows of a factor that counts hits, this source may have none, and the order must not be asked about those.
	r.stopsAt = e.hasScores
	return decide(r, func(state explore.State) *allocate.Offer {
		return explore.Answer(e.explorer, memo, &node.Site, state, func() *allocate.Offer {
			offer := allocator.Offer(e.explorer.Machine, board.InHand)
			e.budget.offered(offer)
			return offer
		})
	})
}

// classify groups sources into classes. It gives the class of each source, and the first source of each class.
func (e *engine[W]) classify(sources []program.Value, offers []*allocate.Offer) (classes []*class[W], firsts []program.Value) {
	classes = make([]*class[W], len(e.board.Sources))
	for len(sources) > 0 {
		first, size := sources[0], 1
		for _, next := range sources[1:] {
			if offers[next] != offers[first] || e.board.Sources[next].Attacker != e.board.Sources[first].Attacker || e.startsClass[next] {
				break
			}
			size++
		}
		c := e.classOf(sources[:size])
		for _, member := range c.members {
			classes[member] = c
		}
		firsts, sources = append(firsts, first), sources[size:]
	}
	return classes, firsts
}

// pool adds up the hits of each class, as the hits of its first source. It gives the factors that own those counts.
func (e *engine[W]) pool(w *world[W], classes []*class[W], firsts []program.Value) []*factor[W] {
	pooledIn := func(cell board.Cell) board.Cell {
		if source, scores := e.board.SourceScoring(cell); scores {
			return e.board.Sources[classes[source].members[0]].Scored
		}
		return cell
	}
	scoring := slices.DeleteFunc(w.factors(), func(f *factor[W]) bool { return !e.hasScores(f) })
	w.dropLoose(scoring)

	// Most shots change nothing but their count, and those are added up as plain numbers.
	var pools []table[W]
	shots, most := map[board.Cell][]chance.Spread[W]{}, map[board.Cell]int{}
	for _, f := range scoring {
		if cell := pooledIn(f.columns[0].cell); len(f.columns) == 1 {
			shots[cell] = append(shots[cell], chance.Gather(e.numbers, f.values, f.weights))
			most[cell] += int(slices.Max(f.values))
		} else {
			pools = e.joinSharing(pools, e.regroup(f.table, pooledIn))
		}
	}
	for _, first := range firsts {
		if cell := e.board.Sources[first].Scored; len(shots[cell]) > 0 {
			e.dealer.Machine.CheckHits(most[cell])
			total := chance.Convolve(e.numbers, e.budget, shots[cell][0], shots[cell][1:]...)
			pools = e.joinSharing(pools, table[W]{[]column{{cell, false}}, total.Values(), total.Weights})
		}
	}

	var factors []*factor[W]
	for _, t := range pools {
		for i, c := range t.columns {
			t.columns[i].owned = c.owned || e.isScore(c) // a count starts from 0, so its change is its value
		}
		u := e.updateTo(t)
		if w.install(u); u.owner != nil {
			factors = append(factors, u.owner)
		}
	}
	return factors
}

func (e *engine[W]) hasScores(f *factor[W]) bool { return slices.ContainsFunc(f.columns, e.isScore) }

func (e *engine[W]) isScore(c column) bool {
	_, scores := e.board.SourceScoring(c.cell)
	return scores
}

// joinSharing adds a table to a list, joined with those that count hits of the same class.
func (e *engine[W]) joinSharing(pools []table[W], added table[W]) []table[W] {
	pools = slices.DeleteFunc(pools, func(t table[W]) bool {
		shares := slices.ContainsFunc(t.columns, func(c column) bool { return e.isScore(c) && added.find(c.cell) >= 0 })
		if shares {
			added = e.join(t, added)
		}
		return shares
	})
	return append(pools, added)
}
