package interpreter

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// sides says whose a team, weapon or platoon may be, or who may have scored a hit.
type sides byte

const (
	attacking sides = 1 << iota
	defending
	eitherSide = attacking | defending
)

func (s sides) opposite() sides { return (s<<1 | s>>1) & eitherSide }

func sideOf(b *board.Board, kind program.Kind, owner program.Value) sides {
	if kind == program.Weapon {
		kind, owner = program.Team, b.TeamOfWeapon[owner]
	}
	switch {
	case kind != program.Team:
		return eitherSide
	case b.Teams[owner].Attacker:
		return attacking
	}
	return defending
}

// A reader finds on which sides some lines read or set each attribute, by following their calls from the top of a play.
// So a rule that reads the ratings of the weapon that fires is not taken to read those of its target's weapons.
type reader struct {
	board   *board.Board
	follows func(*program.Line) bool
	reads   map[*program.Attribute]sides
	scorers sides
	answers map[blockCall]sides
}

type blockCall struct {
	block *program.Block
	args  string // a byte of sides for each
}

func readsOf(b *board.Board, follows func(*program.Line) bool) map[*program.Attribute]sides {
	r := &reader{board: b, follows: follows, reads: map[*program.Attribute]sides{}}
	// A later step may score hits for an earlier one to take, in the next round.
	for known := ^sides(0); known != r.scorers; {
		known, r.answers = r.scorers, map[blockCall]sides{}
		for _, block := range []*program.Block{b.Play, b.Play.Report, b.Program.Report, b.Program.Require} {
			if block != nil {
				r.call(block)
			}
		}
	}
	for _, attribute := range b.Program.AttributesOf[program.Team] {
		if attribute.Name == "base" && b.Positioned {
			r.read(attribute, eitherSide)
		}
	}
	return r.reads
}

func (r *reader) call(block *program.Block, args ...sides) sides {
	key := blockCall{block, string(args)}
	answer, known := r.answers[key]
	if known {
		return answer
	}
	frame := slices.Concat(args, make([]sides, block.Slots))
	for _, line := range slices.Concat(block.Lines, block.Adjustments, block.Rolls) {
		if r.follows(line) {
			answer |= r.line(line, frame)
		}
	}
	r.answers[key] = answer
	return answer
}

func (r *reader) line(line *program.Line, frame []sides) (answer sides) {
	for _, loop := range line.Loops {
		frame[loop.Slot] = r.expr(loop.List, frame)
	}
	r.expr(line.When, frame)
	for _, reroll := range line.Rerolls {
		r.expr(reroll.If, frame)
	}
	for _, action := range line.Actions {
		r.action(action, frame)
	}
	return union(r.exprs(line.Operands, frame))
}

func (r *reader) action(action *program.Action, frame []sides) {
	if action == nil {
		return
	}
	switch args := r.exprs(action.Operands, frame); {
	case action.Attribute != nil:
		r.read(action.Attribute, args[0])
	case action.Act == grammar.ScoreHit:
		r.scorers |= args[0]
	case action.Act == grammar.Allocate:
		r.call(action.Block, r.scorers)
	case action.Act == grammar.Place:
		r.call(action.Block, args[0], eitherSide)
	case action.Block != nil:
		r.call(action.Block, args...)
	}
	r.expr(action.Times, frame)
	r.expr(action.Until, frame)
	r.action(action.Then, frame)
	r.action(action.Else, frame)
}

func (r *reader) exprs(list []*program.Expr, frame []sides) []sides {
	found := make([]sides, len(list))
	for i, e := range list {
		found[i] = r.expr(e, frame)
	}
	return found
}

// expr gives no side for a flag, a number or the like.
func (r *reader) expr(e *program.Expr, frame []sides) sides {
	if e == nil {
		return 0
	}
	args := r.exprs(e.Args, frame)
	found := union(args)
	switch e.Op {
	case program.Read, program.Given:
		r.read(e.Attribute, found)
	case program.Local:
		found = frame[e.Slot]
	case program.Call:
		found = r.call(e.Block, args...)
	case program.Attackers:
		found = attacking
	case program.Defenders:
		found = defending
	case program.Teams, program.Platoons:
		found = eitherSide
	case program.Hits:
		found = r.scorers
	case program.Const:
		if e.Type.Kind == program.Side {
			found = map[program.Value]sides{program.Attacking: attacking, program.Defending: defending}[e.Value]
		}
	case program.HitTarget, program.Opposite:
		found = found.opposite()
	}
	if e.Type.Kind < program.Team {
		return 0
	}
	return found
}

// read notes an attribute, and what its default reads in turn.
func (r *reader) read(attribute *program.Attribute, on sides) {
	if attribute.Owner == program.Facts {
		on = eitherSide
	}
	if on&^r.reads[attribute] == 0 {
		return
	}
	r.reads[attribute] |= on
	if givenAt(r.board, attribute, on)[grammar.Span{}] {
		r.expr(attribute.Default, []sides{on})
	}
}

func union(all []sides) (found sides) {
	for _, s := range all {
		found |= s
	}
	return found
}
