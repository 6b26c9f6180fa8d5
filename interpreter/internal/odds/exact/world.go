package exact

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A world is the plays that share their allocations so far.
type world[W any] struct {
	weight W
	// state holds each cell's value if it is certain, and otherwise the mark of the factor that owns it.
	// So it is all that a memo needs as its key.
	state  []program.Value
	owners []*factor[W] // by cell, where the state is a mark
	loose  []*factor[W] // those that own no cell, and only change some
	// scattered lists the cells that a later rule may read, and that some factors have changes to. Worlds share it.
	scattered []board.Cell

	classes []*class[W] // of the latest allocation, by source; each hit has the first source of its class
	split   bool        // it is not the only world of the play
}

func (e *engine[W]) newWorld(state []program.Value) *world[W] {
	return &world[W]{weight: e.one, state: state, owners: make([]*factor[W], len(state))}
}

// Marks lie below every value of the language.
const (
	recorded  program.Value = math.MinInt64 // the cell is of no more use, and its outcome is on record
	firstMark               = recorded + 1
	lastMark  program.Value = math.MinInt64 / 2
)

func isMark(value program.Value) bool { return firstMark <= value && value <= lastMark }

func (e *engine[W]) newMark() program.Value {
	e.marks++
	return firstMark + e.marks
}

// factors lists every factor of the world once.
func (w *world[W]) factors() []*factor[W] {
	all := make([]*factor[W], 0, len(w.loose)+64)
	for cell, value := range w.state {
		if isMark(value) && w.owners[cell].firstOwned == board.Cell(cell) {
			all = append(all, w.owners[cell])
		}
	}
	return append(all, w.loose...)
}

func (w *world[W]) dropLoose(factors []*factor[W]) {
	dropped := make(map[*factor[W]]bool, len(factors))
	for _, f := range factors {
		dropped[f] = true
	}
	w.loose = slices.DeleteFunc(w.loose, func(f *factor[W]) bool { return dropped[f] })
}

// An update puts a factor into a world, in place of those that owned its cells.
type update[W any] struct {
	settings  []setting
	owner     *factor[W] // of the cells that are set to a mark
	loose     []*factor[W]
	scattered []board.Cell
}

type setting struct {
	cell  board.Cell
	value program.Value
}

func (w *world[W]) install(u *update[W]) {
	for _, s := range u.settings {
		w.state[s.cell] = s.value
		w.owners[s.cell] = u.owner
	}
	if len(u.loose) > 0 {
		w.loose = append(w.loose, u.loose...)
	}
}

// updateTo makes the update that installs a table. A column that has only one value is
// taken out of it, since it is independent of everything.
func (e *engine[W]) updateTo(t table[W]) *update[W] {
	u := &update[W]{}
	var varying []int
	for i, column := range t.columns {
		if t.varies(i) {
			varying = append(varying, i)
		} else {
			e.fix(u, column, t.values[i])
		}
	}
	if len(varying) == 0 {
		return u
	}
	f := e.internFactor(t.narrowed(varying))
	for _, column := range f.columns {
		if column.owned {
			u.settings = append(u.settings, setting{column.cell, f.mark})
			u.owner = f
		}
	}
	if u.owner == nil {
		u.loose = append(u.loose, f)
	}
	return u
}

// fix adds to an update a column whose value is certain.
func (e *engine[W]) fix(u *update[W], c column, value program.Value) {
	if c.owned {
		u.settings = append(u.settings, setting{c.cell, value})
	} else if value != 0 {
		u.loose = append(u.loose, e.newFactor(table[W]{[]column{c}, []program.Value{value}, []W{e.one}}))
	}
}

// split visits a world for each combination of the rows of some factors, each of which owns a cell.
// It starts from the last rows. Those have the most hits, and so are the quickest to show what the rules can do.
func (e *engine[W]) split(w *world[W], factors []*factor[W], cause tie, visit func(*world[W])) {
	if len(factors) == 0 {
		visit(w)
		return
	}
	rows := make([]int, len(factors))
	cases := 1.0
	for i, f := range factors {
		rows[i] = f.size() - 1
		cases *= float64(f.size())
	}
	defer e.budget.enterSplit(cause, cases, len(w.state))()
	var child world[W]
	pace := e.budget.newPace(cases)
	for more := true; more; more = countDown(rows, factors) {
		pace.next()
		e.budget.nextCase(len(w.state))
		child.splitFrom(w)
		child.weight = w.weight
		var fixed update[W]
		for i, f := range factors {
			child.weight = e.numbers.Product(child.weight, f.weights[rows[i]])
			for c, value := range f.row(rows[i]) {
				e.fix(&fixed, f.columns[c], value)
			}
		}
		child.install(&fixed)
		visit(&child)
	}
}

func countDown[W any](rows []int, factors []*factor[W]) bool {
	for i := range slices.Backward(rows) {
		rows[i]--
		if rows[i] >= 0 {
			return true
		}
		rows[i] = factors[i].size() - 1
	}
	return false
}

// splitFrom makes a world a copy of another, in its own memory, but with no weight.
func (w *world[W]) splitFrom(parent *world[W]) {
	*w = world[W]{
		scattered: parent.scattered, classes: parent.classes, split: true,
		state:  append(w.state[:0], parent.state...),
		owners: append(w.owners[:0], parent.owners...),
		loose:  append(w.loose[:0], parent.loose...),
	}
}

// condition visits a world for each way through a decision. Values that lead the same way stay together, so to ask
// whether any of n teams is alive makes a world for each that can be the first, and one for none.
func condition[T comparable, W any](
	e *engine[W], w *world[W], d *decision[T], in *program.Line, visit func(*world[W]),
) {
	if d.isMade() {
		visit(w)
		return
	}
	f := w.owners[d.cell]
	column := f.find(d.cell)
	var ways []*decision[T]
	var shares []table[W]
	for row := range f.size() {
		next := d.after(f.at(row, column))
		way := slices.IndexFunc(ways, next.equals)
		if way < 0 {
			way = len(ways)
			ways = append(ways, next)
			shares = append(shares, table[W]{columns: f.columns})
		}
		shares[way].values = append(shares[way].values, f.row(row)...)
		shares[way].weights = append(shares[way].weights, f.weights[row])
	}
	e.budget.Spend(f.size() * (20 + 2*e.numbers.Cost(&f.weights[0], &f.weights[0])))
	defer e.budget.enterSplit(tie{by: d.by, in: in}, float64(len(ways)), len(w.state))()
	var child world[W]
	for way, share := range slices.Backward(shares) {
		e.budget.nextCase(len(w.state))
		child.splitFrom(w)
		child.weight = e.numbers.Product(w.weight, e.normalise(share.weights))
		child.install(e.updateTo(share))
		condition(e, &child, ways[way], in, visit)
	}
}

// normalise makes some weights add up to 1, and gives what they added up to.
func (e *engine[W]) normalise(weights []W) (total W) {
	for i := range weights {
		e.numbers.Add(&total, &weights[i])
	}
	sum := e.numbers.Figure(&total)
	if sum.Exact == nil && sum.Float == 0 {
		return total // it is too small for a float, and so is all that follows from it
	}
	for i := range weights {
		weights[i] = e.numbers.Quotient(weights[i], total)
	}
	e.numbers.Reduce(weights)
	return total
}
