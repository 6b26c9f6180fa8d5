package lint

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// longestRange is the most numbers of a range that a trial goes through one by one.
const longestRange = 100

// holdsThings reports whether a list is one of the scenario's own, of teams, weapons, platoons or hits.
func holdsThings(list *program.Expr) bool {
	return list.Op != program.Filter && (mayBeNone(list.Type.Elem()) || list.Type.Item == program.Hit)
}

// asksList reports whether an expression is one that askList works out. The worlds know `in` and `len` for lists of things.
func asksList(e *program.Expr) bool {
	if e.Op == program.Contains || e.Op == program.Len {
		return !holdsThings(e.Args[len(e.Args)-1])
	}
	return e.Op.Iterates() || e.Op == program.Index || e.Op == program.Least || e.Op == program.Greatest
}

// itemsOf gives every item of a list, if the trial can know them.
func (t *trial) itemsOf(list *program.Expr, f *frame) (items []value, known bool) {
	switch {
	case holdsThings(list):
		things, known := t.world.things(list, f)
		return valuesOf(things), known
	case list.Op == program.ListOf:
		for _, item := range list.Args {
			items = append(items, t.eval(item, f))
		}
		return items, true
	case list.Op == program.Range:
		return t.numbersIn(t.eval(list.Args[0], f), t.eval(list.Args[1], f))
	case list.Op.Iterates():
		source, known := t.itemsOf(list.Args[0], f)
		for _, item := range source {
			if result := t.evalFor(item, list.Args[1], f); list.Op == program.Map {
				items = append(items, result)
			} else if result.constant != 0 {
				items = append(items, item)
			}
		}
		return items, known
	}
	return nil, false
}

func valuesOf(things []string) (values []value) {
	for _, thing := range things {
		values = append(values, value{thing: thing})
	}
	return values
}

func (t *trial) numbersIn(first, last value) (numbers []value, known bool) {
	if !t.world.admitsDoubt() {
		first, last = t.pin(first), t.pin(last)
	}
	if !first.known() || !last.known() || last.constant-first.constant >= longestRange {
		return nil, false
	}
	for n := first.constant; n <= last.constant; n++ {
		numbers = append(numbers, fixed(n))
	}
	return numbers, true
}

// anyItem takes one item of a list.
func (t *trial) anyItem(list *program.Expr, f *frame) value {
	if holdsThings(list) {
		return t.world.pick(list, f)
	}
	if items, known := t.itemsOf(list, f); known {
		return items[t.chooseWay(len(items))]
	}
	item := t.world.someone(fmt.Sprint("item", len(t.atoms)), list.Type.Elem())
	if list.Op == program.Range {
		insist(t.atMost(t.eval(list.Args[0], f), item) && t.atMost(item, t.eval(list.Args[1], f)))
	}
	return item
}

// evalFor works out an expression with `#` standing for an item.
func (t *trial) evalFor(item value, e *program.Expr, f *frame) value {
	outer := t.item
	t.item = item
	result := t.eval(e, f)
	t.item = outer
	return result
}

func (t *trial) askList(e *program.Expr, f *frame) value {
	list := e.Args[0]
	if e.Op == program.Contains {
		list = e.Args[1]
	}
	items, known := t.itemsOf(list, f)
	if !known {
		return t.unknownAnswer(e, f)
	}
	switch e.Op {
	case program.Contains:
		item := t.eval(e.Args[0], f)
		return flagOf(slices.ContainsFunc(items, func(other value) bool { return other.thing == item.thing && t.equal(item, other) }))
	case program.Len:
		return fixed(program.Value(len(items)))
	case program.Index:
		index, size := t.pin(t.eval(e.Args[1], f)), program.Value(len(items))
		if !index.known() {
			return t.unknownAnswer(e, f)
		}
		insist(index.constant >= -size && index.constant < size)
		return items[(index.constant+size)%size]
	case program.Least, program.Greatest:
		insist(len(items) > 0)
		best, op := items[0], map[program.Op]program.Op{program.Least: program.Min, program.Greatest: program.Max}[e.Op]
		for _, item := range items[1:] {
			best = t.apply(op, best, item)
		}
		return best
	case program.AnyOf, program.AllOf:
		sought := e.Op == program.AnyOf
		return flagOf(slices.ContainsFunc(items, func(item value) bool { return (t.evalFor(item, e.Args[1], f).constant != 0) == sought }) == sought)
	default: // a count is the sum of its flags
		total := fixed(0)
		for _, item := range items {
			total = t.apply(program.Add, total, t.evalFor(item, e.Args[1], f))
		}
		return total
	}
}

// unknownAnswer stands for a question about a list whose items are not known. The same question gets the same answer.
func (t *trial) unknownAnswer(e *program.Expr, f *frame) value {
	insist(t.world.admitsDoubt())
	name := fmt.Sprint(t.moment, t.item)
	for part := range program.All[*program.Expr](e) {
		t.spend(1)
		name += fmt.Sprint(" ", part.Op, len(part.Args), part.Value)
		switch {
		case part.Op == program.Local:
			name += fmt.Sprint(f.slots[part.Slot])
		case part.Op == program.Rolled:
			name += fmt.Sprint("roll", part.Slot, "of", t.numberOf(f))
		case part.Attribute != nil:
			name += part.Attribute.Name
		case part.Block != nil:
			name += part.Block.Name
		}
	}
	if e.Op == program.Count || e.Op == program.Len {
		return t.free(name, e.Type, notNegative)
	}
	return t.free(name, e.Type, anyNumber)
}

// numberOf tells one run of a table from another, since each makes its own rolls.
func (t *trial) numberOf(f *frame) int {
	if !slices.Contains(t.numbered, f) {
		t.numbered = append(t.numbered, f)
	}
	return slices.Index(t.numbered, f)
}
