// Package usage works out, without playing, what a play could ever read, and on which side of the table.
//
// It follows the calls down from the top of the play, and takes every condition to go either way. In place of
// each team, weapon or platoon it keeps the sides that it could be on. So a rule that reads the ratings of the
// weapon that fires is not taken to read those of its target's weapons.
package usage

import (
	"slices"
	"sync"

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
	if kind == program.Facts {
		return Either
	}
	if kind == program.Weapon {
		kind, owner = program.Team, b.TeamOfWeapon[owner]
	}
	return 1 << b.SideOf(kind, owner)
}

// A Usage is all that some lines may look at or change.
type Usage struct {
	Reads, Writes map[*program.Attribute]Sides
	// Sites gives the expressions behind Reads, but for those in defaults.
	Sites map[*program.Attribute][]Site
	// Lines lists the lines that may run, each once.
	Lines    []*program.Line
	Distance bool // it may measure one
}

// A Site is an expression that reads an attribute, or asks whether it was given.
type Site struct {
	Line *program.Line
	Expr *program.Expr
	On   Sides
}

// An Index remembers the usage of each play of a program. It is safe to share.
type Index struct {
	Program *program.Program
	plays   sync.Map // from *program.Block to *Usage
}

// Of gives the usage of a play, its measures and the loss.
func (x *Index) Of(play *program.Block) *Usage {
	known, found := x.plays.Load(play)
	if !found {
		lines := slices.Concat(play.Lines, x.Program.Measures(play))
		if x.Program.Losses != nil {
			lines = append(lines, x.Program.Losses)
		}
		t := trace(lines, Filter{})
		for _, attribute := range x.Program.Attributes {
			if attribute.Default != nil && AlwaysWorkedOut(attribute) {
				t.expr(attribute.Default, frame{slots: []Sides{Either}})
			}
		}
		known, _ = x.plays.LoadOrStore(play, t.Usage)
	}
	return known.(*Usage)
}

// AlwaysWorkedOut reports whether an attribute counts even if no rule reads it: a state that is reported, or the size of a base.
func AlwaysWorkedOut(attribute *program.Attribute) bool {
	return attribute.IsReported() || attribute.IsForEngine()
}

// A Filter narrows a trace. A nil function lets everything through.
type Filter struct {
	Line func(*program.Line) bool
	// Default says whether some owner on those sides takes the attribute's default.
	Default func(*program.Attribute, Sides) bool
}

type tracer struct {
	*Usage
	filter  Filter
	scorers Sides
	answers map[call]Sides
	visited map[*program.Line]bool
}

type call struct {
	block *program.Block
	args  string // a byte of Sides for each
}

// A frame holds the sides of a line's variables, by slot.
type frame struct {
	line  *program.Line // nil in a default
	slots []Sides
	item  Sides // of `#`
}

// Trace gives the usage of some lines whose blocks need no arguments.
func Trace(lines []*program.Line, filter Filter) *Usage { return trace(lines, filter).Usage }

func trace(lines []*program.Line, filter Filter) *tracer {
	t := &tracer{filter: filter}
	// A later step may score hits for an earlier one to take, in the next round.
	for known := ^Sides(0); known != t.scorers; {
		known, t.answers, t.visited = t.scorers, map[call]Sides{}, map[*program.Line]bool{}
		t.Usage = &Usage{Reads: map[*program.Attribute]Sides{}, Writes: map[*program.Attribute]Sides{}, Sites: map[*program.Attribute][]Site{}}
		for _, line := range lines {
			f := frame{line: line, slots: make([]Sides, line.Block.Slots)}
			for slot, usual := range line.Block.Defaults {
				f.slots[slot] = t.expr(usual, f)
			}
			t.line(f)
		}
	}
	return t
}

func (t *tracer) call(block *program.Block, args ...Sides) Sides {
	key := call{block, string(args)}
	answer, known := t.answers[key]
	if known {
		return answer
	}
	slots := slices.Concat(args, make([]Sides, block.Slots))
	for _, line := range slices.Concat(block.Rolls, block.Lines, block.Adjustments) {
		answer |= t.line(frame{line: line, slots: slots})
	}
	t.answers[key] = answer
	return answer
}

// line gives the sides of a line's answer.
func (t *tracer) line(f frame) (answer Sides) {
	if t.filter.Line != nil && !t.filter.Line(f.line) {
		return 0
	}
	if !t.visited[f.line] {
		t.visited[f.line], t.Lines = true, append(t.Lines, f.line)
	}
	for _, loop := range f.line.Loops {
		f.slots[loop.Slot] = t.expr(loop.List, f)
	}
	program.Walk(f.line, func(node program.Node) bool {
		e, isExpr := node.(*program.Expr)
		if action, isAction := node.(*program.Action); isAction {
			t.action(action, f)
		} else if isExpr {
			if sides := t.expr(e, f); slices.Contains(f.line.Operands, e) {
				answer |= sides
			}
		}
		return !isExpr
	})
	return answer
}

func (t *tracer) action(action *program.Action, f frame) {
	switch args := t.exprs(action.Operands, f); {
	case action.Attribute != nil:
		t.Writes[action.Attribute] |= args[0]
	case action.Act == grammar.ScoreHit:
		t.scorers |= args[0]
	case action.Act == grammar.Allocate:
		t.call(action.Block, t.scorers)
	case action.Act == grammar.Place:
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
func (t *tracer) expr(e *program.Expr, f frame) (found Sides) {
	if e.Op.Iterates() {
		f.item = t.expr(e.Args[0], f)
		if found = t.expr(e.Args[1], f); e.Op == program.Filter {
			return f.item
		}
		return found
	}
	args := t.exprs(e.Args, f)
	for _, arg := range args {
		found |= arg
	}
	t.Distance = t.Distance || e.Op == program.Distance
	switch op := e.Op; {
	case op == program.Read || op == program.Given:
		t.read(Site{f.line, e, found})
	case op == program.Local:
		found = f.slots[e.Slot]
	case op == program.Item:
		found = f.item
	case op == program.Call:
		found = t.call(e.Block, args...)
	case op == program.Attackers:
		found = Attacking
	case op == program.Defenders:
		found = Defending
	case op == program.Const && e.Type.Kind == program.Side && e.Value != program.None:
		found = 1 << e.Value
	case op == program.Hits:
		found = t.scorers
	case op == program.HitTarget || op == program.Opposite:
		found = found.opposite()
	case len(args) == 0:
		found = Either
	}
	if e.Type.Kind < program.Team {
		return 0
	}
	return found
}

// read notes an attribute, and what its default reads in turn.
func (t *tracer) read(at Site) {
	attribute := at.Expr.Attribute
	if at.Line != nil && !slices.Contains(t.Sites[attribute], at) {
		t.Sites[attribute] = append(t.Sites[attribute], at)
	}
	if at.On&^t.Reads[attribute] == 0 {
		return
	}
	t.Reads[attribute] |= at.On
	if attribute.Only != nil {
		t.expr(attribute.Only, frame{line: at.Line, item: at.On})
	}
	if attribute.Default != nil && (t.filter.Default == nil || t.filter.Default(attribute, at.On)) {
		t.expr(attribute.Default, frame{slots: []Sides{at.On}})
	}
}
