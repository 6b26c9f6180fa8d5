package exact

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A column holds the value of a cell that its table owns, or else the table's changes to that cell.
type column struct {
	cell  board.Cell
	owned bool
}

// A table is a joint distribution. Its rows are distinct, each can occur, and their weights add up to 1.
type table[W any] struct {
	columns []column
	values  []program.Value // row after row
	weights []W
}

// A factor is a table that is independent of the others in its world. It is immutable, and worlds share it.
type factor[W any] struct {
	table[W]
	mark       program.Value
	firstOwned board.Cell
	parts      []*part[W] // by column, and then for the joint distribution; filled when first needed
	waiters    int        // the worlds that have it and wait at a junction, if it is large
}

func (e *engine[W]) newFactor(t table[W]) *factor[W] {
	f := &factor[W]{table: t, mark: e.newMark(), firstOwned: board.NoCell}
	if i := slices.IndexFunc(t.columns, func(c column) bool { return c.owned }); i >= 0 {
		f.firstOwned = t.columns[i].cell
	}
	return f
}

// internFactor gives equal tables one factor, so that worlds which come to it by different ways share what follows.
func (e *engine[W]) internFactor(t table[W]) *factor[W] {
	if t.size() > largestRemembered {
		return e.newFactor(t)
	}
	known := e.factors[string(e.keyOf(t))]
	if known == nil {
		known = e.newFactor(t)
		e.factors[string(e.key)] = known
		e.explorer.Bytes += 200 + len(e.key) + e.bytesOf(t)
	}
	return known
}

func (e *engine[W]) bytesOf(t table[W]) int {
	return 8*len(t.values) + t.size()*e.numbers.Bytes(&t.weights[0])
}

// keyOf gives equal bytes only for equal tables. They are good until the next call.
func (e *engine[W]) keyOf(t table[W]) []byte {
	e.key = appendValues(e.key[:0], program.Value(len(t.columns)), program.Value(t.size()))
	for _, c := range t.columns {
		e.key = appendValues(e.key, 2*program.Value(c.cell)+program.FlagOf(c.owned))
	}
	e.key = appendValues(e.key, t.values...)
	for i := range t.weights {
		e.key = e.numbers.AppendKey(e.key, &t.weights[i])
	}
	return e.key
}

func (t *table[W]) size() int { return len(t.weights) }

func (t *table[W]) row(i int) []program.Value { return t.values[i*len(t.columns):][:len(t.columns)] }

func (t *table[W]) at(row, column int) program.Value { return t.values[row*len(t.columns)+column] }

// find gives the index of a cell's column, or -1.
func (t *table[W]) find(cell board.Cell) int {
	return slices.IndexFunc(t.columns, func(c column) bool { return c.cell == cell })
}

func (t *table[W]) varies(column int) bool {
	for row := range t.size() {
		if t.at(row, column) != t.values[column] {
			return true
		}
	}
	return false
}

// narrowed keeps some columns, among which the rows must still be distinct.
func (t table[W]) narrowed(kept []int) table[W] {
	if len(kept) == len(t.columns) {
		return t
	}
	narrow := table[W]{weights: t.weights, values: make([]program.Value, 0, len(kept)*t.size())}
	for _, i := range kept {
		narrow.columns = append(narrow.columns, t.columns[i])
	}
	for row := range t.size() {
		for _, i := range kept {
			narrow.values = append(narrow.values, t.at(row, i))
		}
	}
	return narrow
}

// A tableBuilder gathers rows, and adds up the weights of those that repeat.
type tableBuilder[W any] struct {
	table[W]
	engine *engine[W]
	index  chance.Index
}

// newTable starts a table. The engine builds one at a time, in the same memory.
func (e *engine[W]) newTable(columns []column) *tableBuilder[W] {
	t := &e.builder
	t.engine = e
	t.columns = columns
	t.values = t.values[:0]
	t.weights = t.weights[:0]
	t.index.Clear()
	return t
}

// expect pays for some rows before they are added.
func (t *tableBuilder[W]) expect(rows int, a, b *W) {
	t.engine.budget.Spend(rows * (12 + 5*len(t.columns) + t.engine.numbers.Cost(a, b)))
}

// add adds a row whose weight is a product.
func (t *tableBuilder[W]) add(row []program.Value, a, b *W) {
	i := t.number(row, a)
	t.engine.numbers.AddProduct(&t.weights[i], a, b)
}

// number finds a row, or makes it with no weight so far. The weight that it will have is like another.
func (t *tableBuilder[W]) number(row []program.Value, like *W) int {
	i, isNew := t.index.Number(chance.HashOf(row), func(i int) bool { return slices.Equal(t.row(i), row) })
	if isNew {
		var zero W
		t.values = append(t.values, row...)
		t.weights = append(t.weights, zero)
		if i%64 == 63 {
			// The factor that this one is made from is still there, and slices grow by copying.
			t.engine.budget.Fit(i * (32 + 4*(8*len(row)+t.engine.numbers.Bytes(like))))
		}
	}
	return i
}

func (t *tableBuilder[W]) finish() table[W] {
	t.engine.numbers.Align(t.weights)
	return table[W]{t.columns, slices.Clone(t.values), slices.Clone(t.weights)}
}

func appendValues(key []byte, values ...program.Value) []byte {
	for _, value := range values {
		key = binary.AppendVarint(key, int64(value))
	}
	return key
}

// join gives the joint distribution of independent tables. Their columns for one cell become one.
func (e *engine[W]) join(a, b table[W]) table[W] {
	joined := e.newTable(slices.Clone(a.columns))
	into := make([]int, len(b.columns))
	for j, c := range b.columns {
		into[j] = a.find(c.cell)
		if into[j] < 0 {
			into[j] = len(joined.columns)
			joined.columns = append(joined.columns, c)
		}
		joined.columns[into[j]].owned = joined.columns[into[j]].owned || c.owned
	}
	row := make([]program.Value, len(joined.columns))
	for i := range a.size() {
		joined.expect(b.size(), &a.weights[i], &b.weights[0])
		for j := range b.size() {
			copy(row, a.row(i))
			for c, value := range b.row(j) {
				switch at := into[c]; {
				case at >= len(a.columns):
					row[at] = value
				case b.columns[c].owned:
					row[at] = e.changed(b.columns[c], value, row[at])
				default:
					row[at] = e.changed(a.columns[at], row[at], value)
				}
			}
			joined.add(row, &a.weights[i], &b.weights[j])
		}
	}
	return joined.finish()
}

// changed gives what a column holds after a change to its cell.
func (e *engine[W]) changed(c column, held, change program.Value) program.Value {
	if c.owned {
		return e.board.Cells[c.cell].Apply(held, change)
	}
	return e.board.Cells[c.cell].Then(held, change)
}

// regroup gives each column of a table to another cell, or to NoCell to drop it. Counters that meet are added up.
func (e *engine[W]) regroup(t table[W], cellFor func(board.Cell) board.Cell) table[W] {
	regrouped := e.newTable(nil)
	into := make([]int, len(t.columns))
	for i, c := range t.columns {
		c.cell = cellFor(c.cell)
		into[i] = regrouped.find(c.cell)
		if into[i] < 0 && c.cell != board.NoCell {
			into[i] = len(regrouped.columns)
			regrouped.columns = append(regrouped.columns, c)
		}
	}
	row := make([]program.Value, len(regrouped.columns))
	regrouped.expect(t.size(), &t.weights[0], &e.one)
	for r := range t.size() {
		clear(row)
		for i, value := range t.row(r) {
			if into[i] >= 0 {
				row[into[i]] += value
			}
		}
		regrouped.add(row, &t.weights[r], &e.one)
	}
	return regrouped.finish()
}
