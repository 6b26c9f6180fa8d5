package exact

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A lumper works out what a node does to a lumped state: one that has only the shared cells, and a census in
// place of each side's own. It spreads a side out into cells when a rule first looks at it, lets the explorer
// run the rules on those, and takes a new census of each ending.
//
// That loses nothing, because no rule of a play with a loop can tell which of two like teams is which.
//
// A job is the work on one node from one state. Jobs are numbered, so that what each notes need not be cleared.
type lumper[W any] struct {
	*engine[W]
	*registry
	rewards rewards
	sweeper[W]

	from    explore.Reader
	reads   []explore.Read
	fetched []int // by shared cell: the number of the last job that read it
	jobs    int

	spread  [2]program.Value // by side: the census that its cells were taken from, or None if they have changed
	open    [2]bool          // by side: its cells are those of the ending in hand
	changes []explore.Change // to shared cells, in that ending
	earned  []W
	inHand  program.Value
	stale   program.Value

	draws   map[draw[W]]*update[W]
	idle    *effect[W] // most effects are this one, so it is always at hand
	nothing *explore.Transition[W]
}

func newLumper[W any](e *engine[W]) *lumper[W] {
	b := e.board
	l := &lumper[W]{
		engine: e, registry: newRegistry(b, e.dealer.Machine.HitLists, e.budget), rewards: findRewards(b, e.isRead),
		fetched: make([]int, b.Shared), spread: [2]program.Value{program.None, program.None},
		nothing: &explore.Transition[W]{Weights: []W{e.one}},
	}
	l.sweeper = sweeper[W]{pending: make([]int, len(b.Cells)), readIn: make([]int, b.Shared), fetchedBetweenTurns: make([]int, b.Shared), drawn: make([]int, len(b.Teams))}
	l.idle = &effect[W]{Transition: l.nothing}
	l.forget()
	return l
}

// start gives the lumped state before play.
func (l *lumper[W]) start() []program.Value {
	state := slices.Clone(l.cells[:l.engine.board.Shared])
	for _, side := range board.Sides {
		state[board.Census.Of(side)] = l.takeCensus(side, false)
	}
	return state
}

// begin starts a job on a state.
func (l *lumper[W]) begin(from explore.Reader) {
	l.jobs++
	l.from, l.reads, l.readsBetweenTurns, l.earned, l.sweeping, l.inTurn = from, l.reads[:0], l.readsBetweenTurns[:0], nil, false, false
	l.rewind()
}

// rewind undoes the changes of an ending.
func (l *lumper[W]) rewind() {
	for _, read := range l.reads {
		l.cells[read.Cell] = read.Value
	}
	l.changes, l.open = l.changes[:0], [2]bool{}
}

// Read implements [explore.State].
func (l *lumper[W]) Read(cell board.Cell, by *program.Line) program.Value {
	b := l.engine.board
	if l.sweeping {
		l.checkIndependent(cell)
	}
	switch {
	case cell >= b.Shared:
		unit := b.UnitOf(b.Cells[cell].Team)
		if l.open[unit.Side] {
			return l.cells[cell]
		}
		states := l.statesIn(unit.Side, l.fetch(board.Census.Of(unit.Side), by))
		return states[unit.Index-b.FirstUnitOn(unit.Side)].cells[cell-unit.Start]
	case isCensus(cell) && l.isAltered(program.Value(cell-board.Census)):
		l.stale-- // the side has no census just now, so it gets a number that will never come again
		return l.stale
	case cell == board.TwinInHand:
		return program.Value(b.Sources[l.inHand].Twin)
	case cell == board.SourceInHand || cell == board.SourcesListed:
		if !l.sourcesApart && slices.ContainsFunc(b.AllTeams, b.HasLike) {
			l.sourcesApart = true
			machine.Halt(errStartAgain)
		}
		return l.inHand * program.FlagOf(cell == board.SourceInHand)
	case l.rewards.isReward[cell]:
		l.isRead[cell] = true
		machine.Halt(errStartAgain)
	}
	return l.fetch(cell, by)
}

// AnySource implements [explore.State].
func (l *lumper[W]) AnySource() program.Value { return l.inHand }

// fetch gives a shared cell, and makes the job depend on it.
func (l *lumper[W]) fetch(cell board.Cell, by *program.Line) program.Value {
	if l.fetched[cell] != l.jobs {
		l.fetched[cell], l.cells[cell] = l.jobs, l.from.Read(cell, by)
		l.reads = append(l.reads, explore.Read{Cell: cell, Value: l.cells[cell], By: by})
	}
	if !l.inTurn && l.fetchedBetweenTurns[cell] != l.jobs {
		l.fetchedBetweenTurns[cell] = l.jobs
		l.readsBetweenTurns = append(l.readsBetweenTurns, l.reads[slices.IndexFunc(l.reads, func(r explore.Read) bool { return r.Cell == cell })])
	}
	return l.cells[cell]
}

func (l *lumper[W]) openSide(side program.Value, by *program.Line) {
	if l.open[side] {
		return
	}
	l.open[side] = true
	if number := l.fetch(board.Census.Of(side), by); l.spread[side] != number {
		l.spread[side] = number
		l.each(side, number, func(unit *board.Unit, state *unitState) { copy(l.cells[unit.Start:], state.cells) })
		l.engine.budget.Spend(10 * len(l.engine.board.TeamsOn(side)))
	}
}

func (l *lumper[W]) isAltered(side program.Value) bool {
	return l.open[side] && l.spread[side] == program.None
}

// alter readies a side's cells to be changed.
func (l *lumper[W]) alter(side program.Value, by *program.Line) {
	l.openSide(side, by)
	l.spread[side] = program.None
}

// change makes a change that has some chance.
func (l *lumper[W]) change(cell board.Cell, by program.Value, chance *W, line *program.Line) {
	b := l.engine.board
	info := &b.Cells[cell]
	switch {
	case by == explore.Unchanged:
	case l.rewards.isReward[cell]:
		l.earned = l.earn(l.earned, cell, by, chance)
	case cell >= b.Shared:
		l.alter(b.UnitOf(info.Team).Side, line)
		l.cells[cell] = info.Apply(l.cells[cell], by)
	default:
		before := l.fetch(cell, line)
		if l.cells[cell] = info.Apply(before, by); l.cells[cell] == before {
			return
		}
		i := slices.IndexFunc(l.changes, func(c explore.Change) bool { return c.Cell == cell })
		if i < 0 {
			l.changes = append(l.changes, explore.Change{Cell: cell, By: by})
			return
		}
		l.changes[i].By = info.Then(l.changes[i].By, by)
		if info.Update == program.Overwrite && slices.ContainsFunc(l.reads, func(r explore.Read) bool { return r.Cell == cell && r.Value == by }) {
			l.changes = slices.Delete(l.changes, i, i+1)
		}
	}
}

func (l *lumper[W]) set(cell board.Cell, value program.Value, line *program.Line) {
	l.change(cell, value, &l.one, line)
}

// earn adds to the means of some rewards.
func (l *lumper[W]) earn(earned []W, cell board.Cell, amount program.Value, chance *W) []W {
	if reward := l.rewards.index[cell]; reward >= 0 && amount != 0 {
		if earned == nil {
			earned = make([]W, len(l.rewards.outcomes))
		}
		weight := l.numbers.Ratio(int64(amount), 1)
		l.numbers.AddProduct(&earned[reward], &weight, chance)
	}
	return earned
}

// dropsHits reports whether the hits of the latest allocation can be forgotten after a node. Where
// they tell like teams apart they are kept, since they also decide the order of those teams.
func (l *lumper[W]) dropsHits(site *script.Site) bool { return !site.HitsLive && !l.sourcesApart }

func (l *lumper[W]) dropHits(teams []program.Value) {
	for _, team := range teams {
		own := &l.engine.board.CellsOf[team]
		l.cells[own.LatestHits], l.cells[own.Received] = 0, board.NoHits
	}
}

// finish takes a new census of each side that the ending in hand has changed.
func (l *lumper[W]) finish(site *script.Site) {
	b, line := l.engine.board, site.Line
	for _, side := range board.Sides {
		if l.dropsHits(site) && l.fetch(board.Struck.Of(side), line) != 0 {
			l.alter(side, line)
			l.dropHits(b.TeamsOn(side))
			l.set(board.Struck.Of(side), 0, line)
		}
	}
	for _, side := range board.Sides {
		if !site.Held && l.fetch(board.Shuffled.Of(side), line) != 0 {
			l.alter(side, line)
			if l.sourcesApart {
				l.alter(1-side, line)
				l.regrouper.Regroup(side)
			}
			l.set(board.Shuffled.Of(side), 0, line)
		}
	}
	for _, side := range board.Sides {
		if l.isAltered(side) {
			l.set(board.Census.Of(side), l.takeCensus(side, !site.Held && !l.sourcesApart), line)
		}
	}
}

// takeCensus counts the units of a side, but for those whose state a sweep has left to chance. Unless it
// sorts them, the census keeps the order in which they stand.
func (l *lumper[W]) takeCensus(side program.Value, sorts bool) program.Value {
	b, tallies := l.engine.board, l.counted[:0]
	for _, group := range b.Groups[side] {
		var state *unitState
		for _, team := range group {
			unit := b.UnitOf(team)
			if l.sweeping && l.drawn[team] == l.jobs {
				continue
			}
			if state == nil || !slices.Equal(state.cells, l.cells[unit.Start:unit.End]) {
				state = l.stateAfterSorting(unit, sorts)
			}
			if last := len(tallies) - 1; last >= 0 && tallies[last].state == state {
				tallies[last].units++
			} else if sorts {
				tallies = insert(tallies, tally{state, 1})
			} else {
				tallies = append(tallies, tally{state, 1})
			}
		}
	}
	l.counted = tallies
	l.engine.budget.Spend(15 * len(b.TeamsOn(side)))
	return l.number(tallies)
}

func (l *lumper[W]) stateAfterSorting(unit *board.Unit, sorts bool) *unitState {
	if sorts && len(unit.Teams) > 2 {
		l.regrouper.RegroupPassengers(unit)
		l.engine.budget.Spend(300 * len(unit.Teams))
	}
	return l.stateOf(unit)
}

// effectOf works out what a node does from a state. What it read is then in l.reads.
func (l *lumper[W]) effectOf(node script.Node, from explore.Reader) *effect[W] {
	l.begin(from)
	l.engine.budget.Spend(400)
	// These are read in the end anyway. They are nearly always 0, so as the first reads they keep the memos small.
	for _, side := range board.Sides {
		if l.fetch(board.Shuffled.Of(side), nil); l.dropsHits(node.Place()) {
			l.fetch(board.Struck.Of(side), nil)
		}
	}
	switch node := node.(type) {
	case *script.Step:
		return l.whole(node)
	case *script.Sweep:
		if swept := l.sweep(node); swept != nil {
			return swept
		}
		l.earned, l.sweeping, l.inTurn = nil, false, false
		l.rewind()
		return l.whole(&node.Step)
	case *script.Allocation:
		return l.allocation(node)
	default:
		panic(fmt.Sprintf("exact: a %T has no effect of its own", node))
	}
}

func (l *lumper[W]) certainEffect(site *script.Site) *effect[W] {
	if l.finish(site); len(l.changes) == 0 && l.earned == nil && !l.sweeping {
		return l.idle
	}
	return &effect[W]{Transition: l.nothing, certain: slices.Clone(l.changes), earned: l.earned}
}

// whole explores a step as one piece, and takes a census of each of its endings.
func (l *lumper[W]) whole(step *script.Step) *effect[W] {
	t := l.explorer.Transition(step, l)
	var cells []board.Cell
	endings := make([][]explore.Change, len(t.Weights))
	for ending := range t.Weights {
		l.rewind()
		for i, by := range t.Row(ending) {
			l.change(t.Cells[i], by, &t.Weights[ending], step.Line)
		}
		if len(t.Weights) == 1 {
			return l.certainEffect(&step.Site)
		}
		l.finish(&step.Site)
		endings[ending] = slices.Clone(l.changes)
		for _, change := range l.changes {
			cells = include(cells, change.Cell)
		}
	}
	rows, row := l.newTable(make([]column, len(cells))), make([]program.Value, len(cells))
	rows.expect(8*len(endings), &t.Weights[0], &l.one)
	for ending, changes := range endings {
		for i := range row {
			row[i] = explore.Unchanged
		}
		for _, change := range changes {
			row[slices.Index(cells, change.Cell)] = change.By
		}
		rows.add(row, &t.Weights[ending], &l.one)
	}
	return &effect[W]{Transition: transitionOf(cells, rows.finish()), earned: l.earned}
}

func transitionOf[W any](cells []board.Cell, t table[W]) *explore.Transition[W] {
	return &explore.Transition[W]{Cells: cells, Changes: t.values, Weights: t.weights}
}

func (l *lumper[W]) allocation(node *script.Allocation) *effect[W] {
	b, line := l.engine.board, node.Line
	type volley struct {
		source int
		hits   program.Value
	}
	var volleys []volley
	for i := range b.Sources {
		source := &b.Sources[i]
		cell := source.Pooled
		if l.sourcesApart {
			cell = source.Scored
		}
		if (l.sourcesApart || source.Like == i) && l.Read(cell, line) > 0 {
			volleys = append(volleys, volley{i, l.Read(cell, line)})
		}
	}
	offers, hits := make(map[int]*allocate.Offer, len(volleys)), 0
	for _, v := range volleys {
		l.inHand, hits = program.Value(v.source), hits+int(v.hits)
		offers[v.source] = l.offer(node, l)
	}
	for _, side := range board.Sides {
		l.fetch(board.Shuffled.Of(side), line)
		if l.fetch(board.Struck.Of(side), line) != 0 || l.sourcesApart {
			l.alter(side, line)
		}
	}
	for _, v := range volleys {
		l.alter(1-b.UnitOf(b.Sources[v.source].Team).Side, line)
	}
	for _, v := range volleys {
		if source := &b.Sources[v.source]; !l.sourcesApart {
			l.cells[source.Scored] = v.hits
			l.set(source.Pooled, -v.hits, line)
		}
	}
	l.engine.budget.Spend(dealingCost(hits, len(volleys), len(b.Teams)))
	l.deal(node, offers)
	return l.certainEffect(&node.Site)
}

// deal has a play allocate the hits in the cells, and then takes note of what that did to the shared ones.
func (l *lumper[W]) deal(node *script.Allocation, offers map[int]*allocate.Offer) {
	b, line := l.engine.board, node.Line
	flags := l.cells[board.Shuffled:board.Census]
	before, total := [4]program.Value(flags), l.cells[b.HitCount]
	l.dealer.State = l.cells
	l.dealer.Refuel()
	l.dealer.AllocateWith(l.allocatorFor(node), func(source int) *allocate.Offer { return offers[source] })
	after, landed := [4]program.Value(flags), l.cells[b.HitCount]-total
	copy(flags, before[:])
	l.cells[b.HitCount] = total
	for i, flag := range after {
		l.set(board.Shuffled+board.Cell(i), flag, line)
	}
	l.set(b.HitCount, landed, line)
	for _, team := range b.AllTeams {
		if taken := b.CellsOf[team].HitsTaken; l.rewards.isReward[taken] {
			l.cells[taken] = 0
		}
	}
}
