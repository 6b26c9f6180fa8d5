package exact

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A sweeper runs a line unit by unit, where exploring it whole would list every combination of their fates.
//
// What a turn is sure to do is done at once, so later turns see it. What it leaves to chance is put aside. If no
// later turn reads that, the turns are independent, and the result is the product of their chances, counted
// into censuses as it grows. Otherwise the sweep gives up, and the line is explored whole.
type sweeper[W any] struct {
	sweeping bool
	turns    int
	pending  []int // by cell: the last job in which a turn left it to chance
	readIn   []int // by shared cell: the last turn that read it
	drawn    []int // by team: the last job in which a turn left its unit's state to chance

	// What a sweep reads outside its turns is all that it depends on, besides what those come to.
	inTurn              bool
	readsBetweenTurns   []explore.Read
	fetchedBetweenTurns []int

	fates      map[fateKey[W]]*fate[W]
	overwrites map[explore.Change]*fate[W]
	product    *product[W] // of no fates
	counted    []tally     // scratch space for a census
}

type fateKey[W any] struct {
	transition *explore.Transition[W]
	state      *unitState
	dropsHits  bool
}

// A fate is what one turn does to a unit in some state. Its cells are those of the unit's first twin.
type fate[W any] struct {
	certain   []explore.Change
	uncertain []board.Cell
	// chances has the shared cells that are uncertain and, if the unit's own are, its side's census, for the number of its new state.
	chances *explore.Transition[W]
	draws   bool // the unit's own state is uncertain
	earned  []W
	ties    bool // it changes another unit
}

// A product is the joint chances of some independent fates. Each is kept with those that have one more
// fate, since the same few come in every volley: a save of k hits for a tank that is active, or bailed out.
type product[W any] struct {
	*explore.Transition[W]
	by     *fate[W] // the last of its fates
	longer []*product[W]
}

var errTied = errors.New("a turn depends on the dice of an earlier one")

// forget lets go of what is kept only to save work.
func (l *lumper[W]) forget() {
	if l != nil {
		l.draws = map[draw[W]]*update[W]{}
		l.overwrites = map[explore.Change]*fate[W]{}
		l.fates, l.product = map[fateKey[W]]*fate[W]{}, &product[W]{Transition: l.nothing}
	}
}

func (l *lumper[W]) checkIndependent(cell board.Cell) {
	if l.pending[cell] == l.jobs {
		machine.Halt(errTied)
	}
	if int(cell) < len(l.readIn) {
		l.readIn[cell] = l.turns
	}
}

// sweep gives the effect of a sweep, or nil if its turns are not independent.
func (l *lumper[W]) sweep(node *script.Sweep) *effect[W] {
	if l.sourcesApart {
		return nil
	}
	l.sweeping = true
	chances := l.product
	err := machine.Catch(func() {
		for _, side := range board.Sides {
			if node.Turns[side] != nil && (!node.OverHits || l.fetch(board.Struck.Of(side), node.Line) != 0) {
				chances = l.sweepSide(node, side, chances)
			}
		}
	})
	if errors.Is(err, errTied) {
		return nil
	} else if err != nil {
		machine.Halt(err)
	}
	swept := l.certainEffect(&node.Site)
	swept.Transition = chances.Transition
	for i, cell := range chances.Cells {
		if isCensus(cell) {
			l.addCounted(swept, i)
		}
	}
	return swept
}

func isCensus(cell board.Cell) bool {
	return cell == board.Census.Of(program.Attacking) || cell == board.Census.Of(program.Defending)
}

// addCounted adds the units whose state is certain to each of the censuses in a column.
func (l *lumper[W]) addCounted(swept *effect[W], column int) {
	cell, t := swept.Cells[column], *swept.Transition
	swept.certain = slices.DeleteFunc(swept.certain, func(c explore.Change) bool { return c.Cell == cell })
	t.Changes, swept.Transition = slices.Clone(t.Changes), &t
	for i := column; i < len(t.Changes); i += len(t.Cells) {
		t.Changes[i] = l.union(t.Changes[i], l.cells[cell])
	}
	l.engine.budget.Spend(25 * len(t.Weights))
}

func (l *lumper[W]) sweepSide(node *script.Sweep, side program.Value, chances *product[W]) *product[W] {
	b := l.engine.board
	l.openSide(side, node.Line)
	units, states, repeats := b.UnitsOn(side), l.statesIn(side, l.fetch(board.Census.Of(side), node.Line)), false
	var last *fate[W]
	var state *unitState
	for i, turn := range node.Turns[side] {
		if turn == nil {
			continue
		}
		// A like unit in the same state fares as the last did, unless that turn singled it out or changed what it read.
		unit := &units[i]
		if last == nil || states[i] != state {
			l.turns++
			state = states[i] // which no other turn has changed, or the sweep would have given up
			last = l.fateOf(turn, unit, state, l.dropsHits(&node.Site))
			repeats = !l.explorer.SingledOut() && !last.changesAny(func(cell board.Cell) bool { return cell < b.Shared && l.readIn[cell] == l.turns })
		}
		if len(last.certain) > 0 || last.earned != nil || last.chances != nil {
			chances = l.meet(last, unit, node.Line, chances)
		}
		if !repeats {
			last = nil
		}
	}
	l.engine.budget.Spend(20 * len(units))
	return chances
}

func (f *fate[W]) changesAny(matches func(board.Cell) bool) bool {
	return slices.ContainsFunc(f.uncertain, matches) || slices.ContainsFunc(f.certain, func(c explore.Change) bool { return matches(c.Cell) })
}

// meet makes a fate's certain changes to a unit, and gives the chances so far times those of the fate.
func (l *lumper[W]) meet(f *fate[W], unit *board.Unit, line *program.Line, chances *product[W]) *product[W] {
	b := l.engine.board
	swap := b.ToFirstTwin(unit.Teams[0])
	for _, change := range f.certain {
		if l.pending[change.Cell] == l.jobs && change.Cell < b.Shared && b.Cells[change.Cell].Update == program.Overwrite {
			chances = l.times(chances, l.overwriting(change))
			continue
		}
		l.set(swap.Cell(change.Cell), change.By, line)
	}
	l.earned = l.addEarnings(l.earned, f.earned, &l.one)
	for _, cell := range f.uncertain {
		if l.pending[swap.Cell(cell)] = l.jobs; cell < b.Shared {
			l.fetch(cell, line)
		}
	}
	if f.draws {
		l.drawn[unit.Teams[0]] = l.jobs
		l.alter(unit.Side, line)
	}
	if f.chances == nil {
		return chances
	}
	return l.times(chances, f)
}

// overwriting gives a certain change as a fate of its own, so that it can follow what earlier turns left to chance.
func (l *lumper[W]) overwriting(change explore.Change) *fate[W] {
	if l.overwrites[change] == nil {
		chances := *l.nothing
		chances.Cells = []board.Cell{change.Cell}
		chances.Changes = []program.Value{change.By}
		l.overwrites[change] = &fate[W]{chances: &chances}
	}
	return l.overwrites[change]
}

// addEarnings adds to the means of the rewards some others, times a weight.
func (e *engine[W]) addEarnings(earned, more []W, weight *W) []W {
	if earned == nil && more != nil {
		earned = make([]W, len(more))
	}
	for i := range more {
		e.numbers.AddProduct(&earned[i], &more[i], weight)
	}
	return earned
}

func (l *lumper[W]) fateOf(turn *script.Step, unit *board.Unit, state *unitState, dropsHits bool) *fate[W] {
	l.inTurn = true
	key := fateKey[W]{l.explorer.TwinTransition(turn, l), state, dropsHits}
	l.inTurn = false
	f := l.fates[key]
	if l.engine.budget.Spend(250); f == nil {
		f = l.newFate(key, unit)
		l.fates[key] = f
		l.explorer.Bytes += 400
	}
	if f.ties {
		machine.Halt(errTied)
	}
	return f
}

func (l *lumper[W]) newFate(key fateKey[W], unit *board.Unit) *fate[W] {
	b, t, f := l.engine.board, key.transition, &fate[W]{}
	swap, columns := b.ToFirstTwin(unit.Teams[0]), table[W]{make([]column, len(t.Cells)), t.Changes, t.Weights}
	var shared []int
	for i, cell := range t.Cells {
		switch own := swap.Cell(cell); {
		case cell >= b.Shared && !unit.Holds(own):
			f.ties = true
			return f
		case l.rewards.isReward[own]:
			for ending := range t.Weights {
				if by := t.Row(ending)[i]; by != explore.Unchanged {
					f.earned = l.earn(f.earned, own, by, &t.Weights[ending])
				}
			}
		case cell == board.Shuffled.Of(unit.Side):
			f.certain = append(f.certain, explore.Change{Cell: cell, By: 1})
		case !columns.varies(i):
			f.certain = append(f.certain, explore.Change{Cell: cell, By: t.Changes[i]})
		case cell >= b.Shared:
			f.uncertain, f.draws = append(f.uncertain, cell), true
		default:
			f.uncertain, shared = append(f.uncertain, cell), append(shared, i)
		}
	}
	if f.uncertain != nil {
		f.chances = l.chancesOf(key, unit, shared, f.draws)
	}
	return f
}

// chancesOf gives the joint chances of some shared columns of a turn and, if it is wanted, the unit's new state.
func (l *lumper[W]) chancesOf(key fateKey[W], unit *board.Unit, shared []int, withState bool) *explore.Transition[W] {
	b, t := l.engine.board, key.transition
	var cells []board.Cell
	for _, i := range shared {
		cells = append(cells, t.Cells[i])
	}
	if withState {
		cells = append(cells, board.Census.Of(unit.Side))
	}
	rows, row, swap := l.newTable(make([]column, len(cells))), make([]program.Value, len(cells)), b.ToFirstTwin(unit.Teams[0])
	rows.expect(10*len(t.Weights), &t.Weights[0], &l.one)
	for ending := range t.Weights {
		changes := t.Row(ending)
		for at, i := range shared {
			if row[at] = changes[i]; row[at] == explore.Unchanged && b.Cells[t.Cells[i]].Update != program.Overwrite {
				row[at] = 0
			}
		}
		if withState {
			for i, by := range changes {
				if cell := swap.Cell(t.Cells[i]); by != explore.Unchanged && unit.Holds(cell) && !l.rewards.isReward[cell] {
					l.cells[cell] = b.Cells[cell].Apply(l.cells[cell], by)
				}
			}
			if key.dropsHits {
				l.dropHits(unit.Teams)
			}
			row[len(shared)] = l.stateAfterSorting(unit, true).id
			copy(l.cells[unit.Start:], key.state.cells)
		}
		rows.add(row, &t.Weights[ending], &l.one)
	}
	return transitionOf(cells, rows.finish())
}

// times gives the product with one more fate.
func (l *lumper[W]) times(p *product[W], f *fate[W]) *product[W] {
	for _, longer := range p.longer {
		if longer.by == f {
			return longer
		}
	}
	b, cells := l.engine.board, slices.Clip(p.Cells)
	blank, into := make([]program.Value, len(cells)), make([]int, len(f.chances.Cells))
	for i, cell := range f.chances.Cells {
		if into[i] = slices.Index(cells, cell); into[i] < 0 {
			into[i], cells, blank = len(cells), append(cells, cell), append(blank, 0)
			if !isCensus(cell) && b.Cells[cell].Update == program.Overwrite {
				blank[into[i]] = explore.Unchanged
			}
		}
	}
	rows, row := l.newTable(make([]column, len(cells))), slices.Clone(blank)
	rows.expect(len(p.Weights)*len(f.chances.Weights), &p.Weights[0], &f.chances.Weights[0])
	for i := range p.Weights {
		copy(blank, p.Row(i))
		for j := range f.chances.Weights {
			copy(row, blank)
			for k, by := range f.chances.Row(j) {
				if at := into[k]; isCensus(cells[at]) {
					row[at] = l.with(row[at], by)
				} else if by != explore.Unchanged {
					row[at] = b.Cells[cells[at]].Then(row[at], by)
				}
			}
			rows.add(row, &p.Weights[i], &f.chances.Weights[j])
		}
	}
	longer := &product[W]{Transition: transitionOf(cells, rows.finish()), by: f}
	p.longer = append(p.longer, longer)
	l.explorer.Bytes += l.explorer.BytesOf(longer.Transition)
	return longer
}
