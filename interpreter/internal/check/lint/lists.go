package lint

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A roster describes one of the scenario's own lists, whose items are objects.
type roster struct {
	wayBack    program.Op // from an item to the list's owner, or else Const
	mayBeEmpty bool
}

var rosters = map[program.Op]roster{
	program.Teams:        {},
	program.Attackers:    {},
	program.Defenders:    {},
	program.TeamsOn:      {},
	program.Platoons:     {},
	program.PlatoonsOn:   {},
	program.EntriesOn:    {},
	program.Hits:         {mayBeEmpty: true},
	program.TeamsOf:      {wayBack: program.PlatoonOf},
	program.WeaponsOf:    {wayBack: program.TeamOf, mayBeEmpty: true},
	program.PassengersOf: {wayBack: program.CarrierOf, mayBeEmpty: true},
}

// rosterNamed tells the teams of a platoon from those of an entry or a force, since one op lists them all.
func rosterNamed(name atom) roster {
	switch {
	case name.op == program.TeamsOf && name.of.kind == program.Entry:
		return roster{wayBack: program.EntryOf}
	case name.op == program.TeamsOf && name.of.kind == program.Force:
		return roster{mayBeEmpty: true}
	}
	return rosters[name.op]
}

// rosterOf identifies one of the scenario's own lists. That of a side has the side as its version.
func (p *path) rosterOf(e *program.Expr, f frame) (name atom, isRoster bool) {
	if _, ok := rosters[e.Op]; !ok {
		return name, false
	}
	op := e.Op
	switch {
	case op == program.Hits:
		return atom{op: op, version: p.now.of(program.HitsTaken)}, true
	case op == program.Attackers || op == program.Defenders:
		return atom{op: program.TeamsOn, version: int(program.FlagOf(op == program.Defenders))}, true
	case isOfSide(atom{op: op}):
		return atom{op: op, version: int(p.side(e.Args[0], f))}, true
	case len(e.Args) > 0:
		return atom{op: op, of: p.present(e.Args[0], f)}, true
	}
	return atom{op: e.Op}, true
}

func isOfSide(name atom) bool {
	return name.op == program.TeamsOn || name.op == program.PlatoonsOn || name.op == program.EntriesOn
}

func (p *path) list(name atom) *object {
	return p.unknown(name, program.Type{Kind: program.List}, anyNumber).object
}

func (p *path) include(list, item *object) {
	p.spend(len(list.items) / 8)
	if slices.Contains(list.items, item) {
		return
	}
	list.items = append(list.items, item)
	for _, invariant := range list.invariants {
		p.instantiate(invariant, item)
	}
}

// instantiate holds one item to an invariant, unless that is already being done, since invariants could feed each
// other for ever.
func (p *path) instantiate(invariant func(*object), item *object) {
	if !p.instantiating {
		p.instantiating = true
		invariant(item)
		p.instantiating = false
	}
}

// longestRange is the most numbers of a range that a path goes through one by one.
const longestRange = 100

// itemsOf gives every item of a list, if the path knows them.
func (p *path) itemsOf(e *program.Expr, f frame) (items []value, known bool) {
	switch e.Op {
	case program.ListOf:
		for _, item := range e.Args {
			items = append(items, p.eval(item, f))
		}
		return items, true
	case program.Range:
		first := p.eval(e.Args[0], f)
		last := p.eval(e.Args[1], f)
		known = first.known() && last.known() && last.constant-first.constant < longestRange
		for n := first.constant; known && n <= last.constant; n++ {
			items = append(items, fixed(n))
		}
	default: // its items depend on the scenario or the dice
	}
	return items, known
}

// pick takes any one item of a list.
func (p *path) pick(e *program.Expr, f frame) value {
	if items, known := p.itemsOf(e, f); known {
		return items[p.chooseAny(len(items))]
	}
	if name, isRoster := p.rosterOf(e, f); isRoster {
		return value{object: p.newItem(name, e.Type.Item)}
	}
	if e.Op == program.FacesOf {
		return p.face(e.Args[0].Roll(), f)
	}
	if e.Op.Iterates() {
		inner := f.withItem(p.pick(e.Args[0], f))
		if e.Op == program.Map {
			return p.eval(e.Args[1], inner)
		}
		assume(p.holds(e.Args[1], inner))
		return inner.item
	}
	item := p.fresh(e.Type.Elem(), anyNumber)
	if e.Op == program.Range {
		assume(p.atMost(p.eval(e.Args[0], f), item) && p.atMost(item, p.eval(e.Args[1], f)))
	}
	return item
}

func (p *path) newItem(name atom, kind program.Kind) *object {
	item := p.newObject(kind)
	item.ally = name.of
	if wayBack := rosterNamed(name).wayBack; wayBack != program.Const {
		p.link(wayBack, item, name.of)
	} else if isOfSide(name) {
		p.require(atom{op: program.SideOf, of: item}, program.Value(name.version))
	}
	p.meet(item)
	p.include(p.list(name), item)
	return item
}

// find chooses whether some item of a list passes a test. If one does, the same question always gets the same item.
// If none does, that is assumed of every item that the path has met or will meet.
func (p *path) find(question atom, e *program.Expr, f frame, test func(value) bool) bool {
	if items, known := p.itemsOf(e, f); known {
		return slices.ContainsFunc(items, test)
	}
	if p.flag(question) {
		question.op = program.Item
		assume(test(p.settle(question, func() value { return p.pick(e, f) })))
		return true
	}
	name, isRoster := p.rosterOf(e, f)
	if !isRoster {
		return false
	}
	list := p.list(name)
	then := p.now
	if len(list.items) == 0 && !rosterNamed(name).mayBeEmpty {
		p.newItem(name, e.Type.Item)
	}
	invariant := func(item *object) { p.at(then, func() { assume(!test(value{object: item})) }) }
	list.invariants = append(list.invariants, invariant)
	for _, item := range list.items {
		p.instantiate(invariant, item)
	}
	return false
}

// findCase looks for values of a line's loop variables with which its condition comes out one way, and gives the
// frame that has them.
func (p *path) findCase(line *program.Line, f frame, way bool) (found frame, ok bool) {
	var from func(loops []program.Loop, f frame) bool
	from = func(loops []program.Loop, f frame) bool {
		if len(loops) == 0 {
			found = f
			return p.holds(line.When, f) == way
		}
		return p.find(p.aboutLine(program.AnyOf, line, f), loops[0].List, f, func(item value) bool {
			return from(loops[1:], f.with(loops[0].Slot, item))
		})
	}
	ok = from(line.Loops, f)
	return found, ok
}

// aboutLine identifies a question about a line's loops.
func (p *path) aboutLine(op program.Op, line *program.Line, f frame) atom {
	return atom{op: op, line: line, version: p.versionRead(line.Effects), detail: fmt.Sprint(f.slots)}
}

// aboutExpr identifies a question by its parts, so that two which are written alike are one.
func (p *path) aboutExpr(e *program.Expr, f frame) atom {
	parts := []any{p.now, f.item}
	for part := range program.All[*program.Expr](e) {
		p.spend(1)
		parts = append(parts, part.Op, len(part.Args), part.Value)
		switch {
		case part.Op == program.Local:
			parts = append(parts, f.slots[part.Slot])
		case part.Attribute != nil:
			parts = append(parts, part.Attribute.ID)
		case part.Block != nil:
			parts = append(parts, part.Block.ID, part.Slot)
		}
	}
	return atom{op: e.Op, detail: fmt.Sprintln(parts...)}
}

// askList works out an expression that is about a whole list.
func (p *path) askList(e *program.Expr, f frame) value {
	switch e.Op {
	case program.Contains:
		return flagOf(p.contains(e, p.eval(e.Args[0], f), f))
	case program.AnyOf, program.AllOf:
		sought := e.Op == program.AnyOf
		isSought := func(item value) bool { return p.holds(e.Args[1], f.withItem(item)) == sought }
		return flagOf(sought == p.find(p.aboutExpr(e, f), e.Args[0], f, isSought))
	case program.Index, program.Least, program.Greatest:
		return p.settle(p.aboutExpr(e, f), func() value { return p.pick(e.Args[0], f) })
	case program.Len, program.Count, program.Sum:
	default:
		panic("lint: `" + e.Span.Text() + "` is no question about a list")
	}
	if items, known := p.itemsOf(e.Args[0], f); known {
		total := fixed(0)
		for _, item := range items {
			part := fixed(1)
			if e.Op != program.Len {
				part = p.eval(e.Args[1], f.withItem(item)) // a count is the sum of its flags
			}
			total = p.apply(program.Add, total, part)
		}
		return total
	}
	if e.Op == program.Sum {
		return p.unknown(p.aboutExpr(e, f), e.Type, anyNumber)
	}
	if name, isRoster := p.rosterOf(e.Args[0], f); isRoster && e.Op == program.Len {
		within := bounds{least: program.FlagOf(!rosterNamed(name).mayBeEmpty), most: boundless}
		return p.unknown(atom{op: e.Op, of: p.list(name)}, e.Type, within)
	}
	return p.unknown(p.aboutExpr(e, f), e.Type, notNegative)
}

func (p *path) contains(e *program.Expr, item value, f frame) bool {
	list := e.Args[1]
	t := e.Args[0].Type
	if items, known := p.itemsOf(list, f); known {
		return slices.ContainsFunc(items, func(other value) bool { return p.same(t, item, other) })
	}
	name, isRoster := p.rosterOf(list, f)
	switch {
	case !isRoster:
		return p.flag(p.aboutExpr(e, f))
	case !p.exists(t, item):
		return false
	case isOfSide(name):
		return p.sideOf(item.object) == program.Value(name.version)
	}
	return slices.Contains(p.list(name).items, item.object) || p.flag(atom{op: e.Op, of: item.object, other: p.list(name)})
}
