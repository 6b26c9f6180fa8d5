package lint

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// The open world stands for every scenario at once. A thing is named for how it was reached, and two
// names may or may not be the same thing. It allows all that can happen, and some things that cannot.
type open struct {
	*trial
	items map[list][]string       // those known to be in each list
	bans  map[list][]func(string) // what is known of every item of each list
	links map[member]string       // the members that are known by another name
	// instantiating is set while a ban is applied, so that bans cannot feed each other for ever.
	instantiating bool
}

// A list is identified by its op and its owner, and a member likewise.
type (
	list struct {
		op    program.Op
		owner string
	}
	member list
)

func newOpen(t *trial) *open {
	w := &open{trial: t, items: map[list][]string{}, bans: map[list][]func(string){}, links: map[member]string{}}
	t.world = w
	return w
}

func (w *open) admitsDoubt() bool                         { return true }
func (w *open) noMatch(*program.Block, *frame)            {}
func (w *open) guess(name string, t program.Type) value   { return w.free(name, t, anyNumber) }
func (w *open) someone(name string, t program.Type) value { return w.guess(name, t) }
func (w *open) exists(thing string) bool                  { return thing != "" && !w.absent(thing) }
func (w *open) absent(thing string) bool                  { return !w.flag("there is " + thing) }
func (w *open) pick(e *program.Expr, f *frame) value {
	return w.newItem(e, f, fmt.Sprint("item", len(w.atoms)))
}

func (w *open) things(*program.Expr, *frame) ([]string, bool) { return nil, false }

func (w *open) state(attribute *program.Attribute, owner string) value {
	return w.guess(fmt.Sprint(owner, ".", attribute.Name, w.moment.of(attribute.ID)), attribute.Type)
}

func (w *open) present(e *program.Expr, f *frame) string {
	thing := w.eval(e, f).thing
	w.meet(e.Type.Kind, thing)
	return thing
}

// meet notes that a thing is there, and so is in the lists that hold all of its kind.
func (w *open) meet(kind program.Kind, thing string) {
	insist(thing != "")
	w.assume("there is " + thing)
	switch kind {
	case program.Team:
		w.include(list{op: program.Teams}, thing)
	case program.Platoon:
		w.include(list{op: program.Platoons}, thing)
	case program.Weapon:
		team := w.member(program.TeamOf, thing)
		w.include(list{program.WeaponsOf, team}, thing)
		w.meet(program.Team, team)
	default:
	}
}

func (w *open) include(in list, thing string) {
	if w.spend(len(w.items[in]) / 8); slices.Contains(w.items[in], thing) {
		return
	}
	w.items[in] = append(w.items[in], thing)
	for _, ban := range w.bans[in] {
		w.instantiate(ban, thing)
	}
}

func (w *open) instantiate(ban func(string), thing string) {
	if !w.instantiating {
		w.instantiating = true
		ban(thing)
		w.instantiating = false
	}
}

func (w *open) member(op program.Op, owner string) string {
	if other, known := w.links[member{op, owner}]; known {
		return other
	}
	return fmt.Sprint(owner, ".", op)
}

func (w *open) listOf(e *program.Expr, f *frame) list {
	switch {
	case e.Op == program.Hits:
		return list{e.Op, fmt.Sprint(w.moment.of(program.HitsTaken))}
	case e.Op == program.TeamsOn:
		return list{op: teamsOn[w.side(e.Args[0], f)]}
	case e.Op == program.PlatoonsOn:
		return list{e.Op, fmt.Sprint(w.side(e.Args[0], f))}
	case len(e.Args) > 0:
		return list{e.Op, w.present(e.Args[0], f)}
	}
	return list{op: e.Op}
}

var wayBack = map[program.Op]program.Op{
	program.WeaponsOf: program.TeamOf, program.PassengersOf: program.CarrierOf, program.TeamsOf: program.PlatoonOf,
}

func (w *open) newItem(e *program.Expr, f *frame, name string) value {
	if !holdsThings(e) {
		return w.anyItem(e, f)
	}
	in := w.listOf(e, f)
	if back, owned := wayBack[e.Op]; owned {
		w.links[member{back, name}] = in.owner
	}
	w.meet(e.Type.Item, name)
	w.include(in, name)
	return value{thing: name}
}

func neverEmpty(op program.Op) bool {
	return op != program.Hits && op != program.WeaponsOf && op != program.PassengersOf
}

func (w *open) ask(e *program.Expr, f *frame) value {
	spot := w.moment.of(program.Spot)
	switch e.Op {
	case program.Exists:
		return flagOf(w.exists(w.eval(e.Args[0], f).thing))
	case program.Same, program.OneOf:
		a := w.eval(e.Args[0], f).thing
		return flagOf(slices.ContainsFunc(e.Args[1:], func(other *program.Expr) bool {
			b := w.eval(other, f).thing
			return a == b || w.flag(min(a, b)+" is "+max(a, b))
		}))
	case program.Contains:
		item, in := w.eval(e.Args[0], f).thing, w.listOf(e.Args[1], f)
		return flagOf(slices.Contains(w.items[in], item) || w.flag(fmt.Sprint(item, " in ", in)))
	case program.Len:
		in := w.listOf(e.Args[0], f)
		return w.free(fmt.Sprint("len ", in), e.Type, bounds{least: program.FlagOf(neverEmpty(in.op)), most: boundless})
	case program.Distance:
		a, b := w.present(e.Args[0], f), w.present(e.Args[1], f)
		return w.free(fmt.Sprint(a, " to ", b, spot), e.Type, notNegative)
	case program.AheadOf, program.AheadOfCentre, program.Bearing:
		name := fmt.Sprint(e.Op, spot)
		for _, arg := range e.Args {
			name += fmt.Sprint(w.eval(arg, f))
		}
		return w.free(name, e.Type, halfTurn)
	}
	owner := w.present(e.Args[0], f)
	name := w.member(e.Op, owner)
	switch e.Op {
	case program.Mounted:
		return flagOf(w.exists(w.member(program.CarrierOf, owner)) && w.flag(fmt.Sprint(name, " at ", spot)))
	case program.SideOf:
		return w.oneOf(name, 2, 0)
	case program.HitsTakenBy, program.LatestHitsOn:
		return w.free(fmt.Sprint(name, " at ", w.moment.of(program.HitsTaken)), e.Type, notNegative)
	default:
		return w.guess(name, e.Type)
	}
}

func (w *open) nameOf(line *program.Line, f *frame) string {
	name := fmt.Sprint(line.Rule(), f.slots[:len(line.Block.Params)], w.moment)
	w.spend(len(name) / 16)
	return name
}

func (w *open) findNothing(line *program.Line, f *frame) {
	name := w.nameOf(line, f)
	w.settle("some "+name, func() value { return fixed(0) })
	insist(!w.some(name, line, f, true))
}

func (w *open) gather(line *program.Line, f *frame) (value, bool) {
	name := w.nameOf(line, f)
	switch line.Form {
	case grammar.Any:
		return flagOf(w.some(name, line, f, true)), true
	case grammar.All:
		return flagOf(!w.some(name, line, f, false)), true
	case grammar.Count:
		return w.free(name, line.Block.Type, notNegative), true
	case grammar.Sum, grammar.Plus, grammar.Minus:
		return w.guess(name, line.Block.Type), true
	}
	if !w.some(name, line, f, true) {
		return value{}, false
	}
	return w.eval(line.Operands[0], f), true // the item that was found may as well be the one that counts
}

// some chooses whether a line's condition comes out one way for some item.
// If it does, that item gets a name. If not, it may not for any item that is ever named.
func (w *open) some(name string, line *program.Line, f *frame, way bool) bool {
	if w.flag("some " + name) {
		for i, loop := range line.Loops {
			f.slots[loop.Slot] = w.newItem(loop.List, f, fmt.Sprint(name, i))
		}
		insist(w.holds(line.When, f) == way)
		return true
	}
	if len(line.Loops) > 1 || !holdsThings(line.Loops[0].List) {
		return false
	}
	loop, then, own := line.Loops[0], w.moment, &frame{slots: slices.Clone(f.slots)}
	in := w.listOf(loop.List, f)
	if len(w.items[in]) == 0 && neverEmpty(in.op) {
		w.pick(loop.List, f)
	}
	ban := func(item string) {
		own.slots[loop.Slot] = value{thing: item}
		w.at(then, func() { insist(w.holds(line.When, own) != way) })
	}
	w.bans[in] = append(w.bans[in], ban)
	for _, item := range w.items[in] {
		w.instantiate(ban, item)
	}
	return false
}

// meetRequirements holds the things that have been named to the ruleset's requirements.
func (w *open) meetRequirements() {
	w.obey(func(e *program.Expr, f *frame) []string { return w.items[w.listOf(e, f)] })
}
