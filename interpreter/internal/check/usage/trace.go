package usage

import (
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Sides is a set of sides: whose a team, weapon or platoon may be, or who may have scored a hit.
type Sides byte

// The sets that are not empty.
const (
	Attacking Sides = 1 << program.Attacking
	Defending Sides = 1 << program.Defending
	Either          = Attacking | Defending
)

func (s Sides) opposite() Sides { return (s<<1 | s>>1) & Either }

// SideOf gives the side of a team, weapon or platoon. The facts are on either.
func SideOf(b *board.Board, kind program.Kind, owner program.Value) Sides {
	switch kind {
	case program.Facts:
		return Either
	case program.Weapon:
		return SideOf(b, program.Team, b.TeamOfWeapon[owner])
	default:
		return 1 << b.SideOf(kind, owner)
	}
}

// A Usage is all that a play may look at.
type Usage struct {
	Reads    map[*program.Attribute]Sides
	Lines    []*program.Line // that may run, each once, in the order in which the play first comes to them
	Distance bool            // it may measure one

	ops       map[program.Op]bool
	orderings []ordering // in the order in which the play comes to them
	writes    map[*program.Attribute]Sides
	readOn    map[*program.Expr]Sides // for each expression behind Reads
}

// A premise is all that a usage depends on.
type premise struct {
	play         *program.Block
	namesFriends bool // an attribute of the type `teams` may name its owner's own side
}

// Of gives the usage of a play, its measures and the loss. It takes an attribute of the type `teams` to name only
// its owner's enemies, as a target does.
func (x *Index) Of(play *program.Block) *Usage { return x.given(premise{play: play}) }

// In gives the usage of a fight's play, whichever teams its scenario names.
func (x *Index) In(b *board.Board) *Usage { return x.given(premise{b.Play, namesFriends(b)}) }

func namesFriends(b *board.Board) bool {
	for r := range Ratings(b) {
		if r.Attribute.Type.Kind != program.Force || r.Attribute.Owner == program.Facts || !r.Given(b).Set {
			continue
		}
		isFriend := func(team program.Value) bool { return SideOf(b, program.Team, team) == r.Side(b) }
		if slices.ContainsFunc(b.TeamsIn(program.Force, r.Given(b).Value), isFriend) {
			return true
		}
	}
	return false
}

func (x *Index) given(p premise) *Usage {
	play := p.play
	if known, ok := x.plays.Load(p); ok {
		return known.(*Usage)
	}
	lines := slices.Concat(play.Lines, x.Program.Measures(play))
	if x.Program.Losses != nil {
		lines = append(lines, x.Program.Losses)
	}
	t := &tracer{namesFriends: p.namesFriends}
	t.trace(lines)
	for _, attribute := range x.Program.Attributes {
		if attribute.Default != nil && alwaysWorkedOut(attribute) {
			t.expr(attribute.Default, frame{slots: []Sides{Either}})
		}
	}
	x.plays.Store(p, t.Usage)
	return t.Usage
}

// alwaysWorkedOut reports whether an attribute counts even if no rule reads it,
// as does a state that is reported, or the size of a base.
func alwaysWorkedOut(attribute *program.Attribute) bool {
	return attribute.IsReported() || attribute.IsForEngine()
}

// Within keeps the sites that are in the play's lines, and puts them in the order of those.
func (u *Usage) Within(sites []Site) []Site {
	var kept []Site
	for _, line := range u.Lines {
		for _, at := range sites {
			if at.Line == line {
				kept = append(kept, at)
			}
		}
	}
	return kept
}

// Uses reports whether the play may work out any of some terms, such as a team's passengers.
func (u *Usage) Uses(ops ...program.Op) bool {
	return slices.ContainsFunc(ops, func(op program.Op) bool { return u.ops[op] })
}

// ReadOn gives the sides whose attribute a site may read.
func (u *Usage) ReadOn(at Site) Sides { return u.readOn[at.Expr()] }

// A tracer works out a usage.
type tracer struct {
	*Usage
	// These two narrow the trace, if they are set.
	skipsLine    func(*program.Line) bool
	skipsDefault func(*program.Attribute, Sides) bool

	namesFriends bool

	scorers Sides          // who may have scored a hit
	noted   map[note]Sides // whose platoon, entry or side a local may hold
	answers map[call]Sides
	visited map[*program.Line]bool
}

// A note is a local that holds a platoon, an entry or a side, on the owners of some sides.
type note struct {
	attribute *program.Attribute
	on        Sides
}

type call struct {
	block *program.Block
	args  string // a byte of Sides for each
}

// A frame holds the sides of a block's variables.
type frame struct {
	slots []Sides
	item  Sides // of `#`
}

// trace follows some lines whose blocks need no arguments. It starts again whenever it finds that another side
// scores hits or is noted, since a later step may do that for an earlier one to read in the next round.
func (t *tracer) trace(lines []*program.Line) {
	t.noted = map[note]Sides{}
	for {
		scorers := t.scorers
		noted := maps.Clone(t.noted)
		t.answers = map[call]Sides{}
		t.visited = map[*program.Line]bool{}
		t.Usage = &Usage{
			Reads:  map[*program.Attribute]Sides{},
			ops:    map[program.Op]bool{},
			writes: map[*program.Attribute]Sides{},
			readOn: map[*program.Expr]Sides{},
		}
		for _, line := range lines {
			f := frame{slots: make([]Sides, line.Block.Slots)}
			for slot, usual := range line.Block.Defaults {
				f.slots[slot] = t.expr(usual, f)
			}
			t.line(line, f)
		}
		if t.scorers == scorers && maps.Equal(t.noted, noted) {
			return
		}
	}
}

func (t *tracer) call(block *program.Block, args ...Sides) Sides {
	key := call{block, string(args)}
	answer, known := t.answers[key]
	if known {
		return answer
	}
	f := frame{slots: slices.Concat(args, make([]Sides, block.Slots))}
	for _, line := range slices.Concat(block.Rolls, block.Lines, block.Adjustments) {
		answer |= t.line(line, f)
	}
	t.answers[key] = answer
	return answer
}

// line gives the sides of a line's answer.
func (t *tracer) line(line *program.Line, f frame) Sides {
	if t.skipsLine != nil && t.skipsLine(line) {
		return 0
	}
	if !t.visited[line] {
		t.visited[line] = true
		t.Lines = append(t.Lines, line)
	}
	for _, loop := range line.Loops {
		f.slots[loop.Slot] = t.expr(loop.List, f)
	}
	t.noteOrder(line, f)
	if line.Form == grammar.Choose {
		f.slots[line.Result.Slot] = t.expr(line.Choice.Options, f)
	}
	var answer Sides
	program.Walk(line, func(node program.Node) bool {
		switch node := node.(type) {
		case *program.Action:
			t.action(node, f)
		case *program.Expr:
			sides := t.expr(node, f)
			if slices.Contains(line.Operands, node) {
				answer |= sides
			}
			return false
		}
		return true
	})
	return answer
}

func (t *tracer) action(action *program.Action, f frame) {
	args := t.exprs(action.Operands, f)
	switch {
	case action.Attribute != nil:
		t.writes[action.Attribute] |= args[0]
		if action.Attribute.Type.Kind.Optional() {
			t.noted[note{action.Attribute, args[0]}] |= args[1]
		}
	case action.Act == grammar.ScoreHit:
		t.scorers |= args[0]
		if action.On != nil {
			t.expr(action.On, f)
		}
	case action.Act == grammar.Allocate:
		t.call(action.Block, t.scorers)
	case action.Act == grammar.Place:
		t.ops[program.Mounted] = true
		t.call(action.Block, args[0], Either)
	case action.Block != nil:
		t.call(action.Block, args...)
	}
}

func (t *tracer) exprs(list []*program.Expr, f frame) []Sides {
	found := make([]Sides, len(list))
	for i, e := range list {
		found[i] = t.expr(e, f)
	}
	return found
}

// expr gives no side for a flag, a number or the like. Unless an op is known to
// do otherwise, its result is on the sides of its arguments or, if it has none, on either.
func (t *tracer) expr(e *program.Expr, f frame) Sides {
	if e.Op.Iterates() {
		f.item = t.expr(e.Args[0], f)
		each := t.expr(e.Args[1], f)
		if e.Op == program.Filter {
			return f.item
		}
		return each
	}
	args := t.exprs(e.Args, f)
	var found Sides
	for _, arg := range args {
		found |= arg
	}
	t.ops[e.Op] = true
	switch e.Op {
	case program.Distance:
		t.Distance = true
	case program.Read, program.Given:
		t.read(e, found)
		found = t.heldIn(e.Attribute, found)
	case program.Local, program.Chosen:
		found = f.slots[e.Slot]
	case program.Item:
		found = f.item
	case program.Call:
		found = t.call(e.Block, args...)
	case program.Attackers:
		found = Attacking
	case program.Defenders:
		found = Defending
	case program.Hits:
		found = t.scorers
	case program.HitTarget, program.Opposite:
		found = found.opposite()
	default:
		if e.Op == program.Const && e.Type.Kind == program.Side && e.Value != program.None {
			found = 1 << e.Value
		} else if len(args) == 0 {
			found = Either
		}
	}
	if e.Type.Kind < program.Team {
		return 0
	}
	return found
}

// heldIn gives the sides of what an attribute of the owners on some sides may hold.
func (t *tracer) heldIn(attribute *program.Attribute, on Sides) (held Sides) {
	isWorkedOut := attribute.Default != nil && (attribute.Default.Op != program.Const || !attribute.StartsAsNone())
	switch {
	case isWorkedOut, attribute.Type.Kind == program.Force && t.namesFriends:
		return Either
	case attribute.Type.Kind == program.Force:
		return on.opposite()
	}
	for _, owners := range []Sides{Attacking, Defending, Either} {
		if owners&on != 0 {
			held |= t.noted[note{attribute, owners}]
		}
	}
	return held
}

// read notes an attribute, and what its default reads in turn.
func (t *tracer) read(e *program.Expr, on Sides) {
	attribute := e.Attribute
	t.readOn[e] |= on
	if on&^t.Reads[attribute] == 0 {
		return
	}
	t.Reads[attribute] |= on
	if attribute.Only != nil {
		t.expr(attribute.Only, frame{item: on})
	}
	if attribute.Default == nil || t.skipsDefault != nil && t.skipsDefault(attribute, on) {
		return
	}
	t.expr(attribute.Default, frame{slots: []Sides{on}})
}
