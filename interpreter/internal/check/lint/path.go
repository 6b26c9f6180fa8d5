package lint

import (
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A path is one way through the conditions of the rules, and all that it has assumed so far.
type path struct {
	*search
	*survey
	system

	values  map[atom]value
	atoms   []atom // the keys of values, oldest first
	objects int    // how many have been made
	now     moment

	// A lazy path guesses the answer of a call, and puts off looking into the block until [path.checkGuesses].
	// So a contradiction near the surface is found before the many paths below it are gone through.
	lazy    bool
	guesses []func()
	// flipsSwitches treats a constant that is true or false as a switch, which its author may mean to flip.
	flipsSwitches bool
	instantiating bool // see [path.instantiate]
	defaulting    int  // how many defaults are being worked out
}

// A value is a number, flag, word or side (which are linear), some dice and their bonus, or an object.
type value struct {
	linear
	count, sides int
	object       *object // nil for a team or the like that is not there
}

// unknownDice is the count of dice of which nothing is known, but perhaps their sides.
const unknownDice = -1

func fixed(v program.Value) value { return value{linear: linear{constant: v}} }

func flagOf(set bool) value { return fixed(program.FlagOf(set)) }

// String tells values apart, for the detail of an atom.
func (v value) String() string {
	text := strconv.AppendInt(nil, int64(v.constant), 10)
	for _, part := range slices.Concat(v.factors, []program.Value{program.Value(v.count), program.Value(v.sides)}) {
		text = strconv.AppendInt(append(text, ','), int64(part), 10)
	}
	if v.object != nil {
		text = strconv.AppendInt(append(text, '#'), int64(v.object.id), 10)
	}
	return string(text)
}

// An object is a team, weapon, platoon, entry, force, hit, text or list, or the facts. It is known only by how it
// was reached, so two objects may or may not be the same thing.
type object struct {
	id   int
	kind program.Kind
	// ally is an object that is known to be on the same side, or with opposed, on the other.
	ally    *object
	opposed bool

	items      []*object       // of a list: those that are known to be in it
	invariants []func(*object) // of a list: what has been assumed of every item
}

func (p *path) newObject(kind program.Kind) *object {
	p.objects++
	return &object{id: p.objects, kind: kind}
}

// An atom is something that rules can ask, and that a scenario or the dice decide.
type atom struct {
	op        program.Op
	of, other *object
	attribute *program.Attribute
	line      *program.Line
	version   int    // of the state that it depends on
	detail    string // whatever else tells one question from another
}

// settle gives the value of an atom, and makes it the first time.
func (p *path) settle(a atom, first func() value) value {
	v, known := p.values[a]
	if !known {
		v = first()
		p.values[a] = v
		p.atoms = append(p.atoms, a)
	}
	return v
}

// either settles an atom as 0 or 1, and tries the usual one first.
func (p *path) either(a atom, usual program.Value) value {
	return p.settle(a, func() value { return fixed(usual ^ program.Value(p.choose(2))) })
}

func (p *path) flag(a atom) bool { return p.either(a, 0).constant != 0 }

// require ends the path unless an atom has, or can have, a value.
func (p *path) require(a atom, wanted program.Value) {
	assume(p.settle(a, func() value { return fixed(wanted) }).constant == wanted)
}

// unknown settles an atom that may be any value of its type within some bounds.
func (p *path) unknown(a atom, t program.Type, within bounds) value {
	return p.settle(a, func() value { return p.fresh(t, within) })
}

// fresh makes a value about which nothing is known. Flags, words and sides are enumerated, and a number stays an
// unknown.
func (p *path) fresh(t program.Type, within bounds) value {
	among := func(count int) program.Value {
		return (within.usual + program.Value(p.choose(count))) % program.Value(count)
	}
	switch t.Kind {
	case program.Flag:
		return fixed(among(2))
	case program.Word:
		return fixed(among(len(t.Enum.Values)))
	case program.Side:
		return fixed([...]program.Value{program.Attacking, program.Defending, program.None}[p.choose(3)])
	case program.Dice:
		return value{count: unknownDice}
	case program.Facts:
		return p.facts()
	case program.Team, program.Weapon, program.Platoon, program.Entry, program.Force,
		program.Hit, program.Text, program.List:
		return value{object: p.newObject(t.Kind)}
	case program.Length:
		return value{linear: p.newUnknown(within, program.Inch)}
	case program.Angle:
		return value{linear: p.newUnknown(within, program.Degree)}
	case program.Number, program.Score, program.Size:
		return value{linear: p.newUnknown(within, 1)}
	case program.Invalid:
	}
	panic("lint: a value of no type")
}

func (p *path) facts() value {
	return p.settle(atom{op: program.Const}, func() value { return value{object: p.newObject(program.Facts)} })
}

// A moment gives, by attribute ID, the version of each state: 1, and 1 more each time it may have changed. It is
// nil before play.
type moment []int

func (m moment) of(id int) int {
	if m == nil {
		return 0
	}
	return m[id] + 1
}

// versionRead gives a number that changes whenever something that a line or block reads may have.
func (p *path) versionRead(effects program.Effects) (version int) {
	p.spend(len(p.now) / 16)
	for id := range p.now {
		if effects.Reads.Has(id) || id == program.HitsTaken && effects.ReadsHits {
			version += p.now.of(id)
		}
	}
	return version
}

// at does something as of another moment.
func (p *path) at(then moment, do func()) {
	now := p.now
	p.now = then
	do()
	p.now = now
}

// forget moves on to a moment at which some states may have changed.
func (p *path) forget(written program.AttributeSet) {
	p.spend(len(p.now) / 16)
	p.now = slices.Clone(p.now)
	for id := range p.now {
		if written.Has(id) {
			p.now[id]++
		}
	}
}

// A frame holds the variables of one run of a block. It never changes.
type frame struct {
	slots []value
	item  value // what `#` stands for
	stale bool  // a roll may have been made under a state that has since changed
}

func (f frame) with(slot int, v value) frame {
	f.slots = slices.Clone(f.slots)
	f.slots[slot] = v
	return f
}

func (f frame) withItem(v value) frame {
	f.item = v
	return f
}

func (p *path) newFrame(block *program.Block, args []*program.Expr, caller frame) frame {
	p.spend(1 + block.Slots/8)
	f := frame{slots: make([]value, block.Slots)}
	for i, arg := range args {
		f.slots[i] = p.eval(arg, caller)
	}
	return f
}

// anyFrame is a run of a block with any arguments.
func (p *path) anyFrame(block *program.Block) frame {
	f := p.newFrame(block, nil, frame{})
	for _, param := range block.Params {
		f.slots[param.Slot] = p.fresh(param.Type, anyNumber)
	}
	return f
}
