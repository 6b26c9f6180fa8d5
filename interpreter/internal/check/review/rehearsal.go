package review

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An attack is one run of a table that opens with a roll, or else one hit that takes no roll.
type attack struct {
	subject
	times  dice.Throw    // how often it is made, if that is rolled for
	rolls  []roll        // in order
	source *board.Source // of the hits that it scored, if it scored any
	reach
}

// A subject is who acts. Each part may be None.
type subject struct{ side, team, weapon program.Value }

// A scope is a block or a step that is running.
type scope struct {
	block   *program.Block
	frame   machine.Frame
	subject            // named most lately, here or in a scope around it
	times   dice.Throw // how often it runs, if that is rolled for
	attack  *attack    // that it is a part of, or nil
	rounds  int        // that it has begun
}

// A rehearsal is both the world of a machine and its observer.
type rehearsal struct {
	*play.Game
	machine.Bystander
	prober  *prober
	scoring map[*program.Block]bool // whether each may score a hit
	scopes  []scope

	attacks []*attack
	settled int                    // how many of them belong to volleys that are over
	seen    map[program.Value]bool // by side: a volley of its own is over
	repeats bool                   // the play has more than one round
}

var errSeenEnough = errors.New("the rest of the play would only repeat this")

// mostRounds is enough for each side to have a turn, if they take rounds by turns.
const mostRounds = 2

func newRehearsal(ctx context.Context, b *board.Board) *rehearsal {
	r := &rehearsal{Game: play.NewGame(ctx, b, nil), scoring: map[*program.Block]bool{}, seen: map[program.Value]bool{}}
	r.scopes = []scope{{block: b.Play, subject: subject{program.None, program.None, program.None}}}
	r.Machine.World, r.Machine.Observer, r.prober = r, r, newProber(r.Game)
	return r
}

func (r *rehearsal) innermost() *scope { return &r.scopes[len(r.scopes)-1] }

// open starts a scope. Its subject is a weapon among its variables, or else the first team, or else a side.
func (r *rehearsal) open(block *program.Block, f machine.Frame, variables []program.Variable) {
	b, s := r.Machine.Board, *r.innermost()
	s.block, s.frame, s.rounds = block, f, 0
	named := false
	for _, v := range variables {
		switch team := b.TeamBehind(v.Type.Kind, f[v.Slot]); {
		case s.attack != nil:
			s.attack.meet(team)
		case team == program.None:
			if v.Type.Kind == program.Side && s.team == program.None {
				s.side = f[v.Slot]
			}
		case v.Type.Kind == program.Weapon:
			s.subject, named = subject{b.SideOf(program.Team, team), team, f[v.Slot]}, true
		case !named && team != s.team:
			s.subject, named = subject{b.SideOf(program.Team, team), team, program.None}, true
		default:
			named = true
		}
	}
	r.scopes = append(r.scopes, s)
}

// Enter implements [machine.Observer].
func (r *rehearsal) Enter(call *program.Action, _, frame machine.Frame) {
	if caller := r.innermost(); (call.Times != nil || call.Until != nil) && caller.attack == nil && isRound(call.Block) {
		if caller.rounds++; caller.rounds > 1 {
			r.repeats = true
			r.endVolley()
		}
		if caller.rounds > mostRounds {
			machine.Halt(errSeenEnough)
		}
	}
	r.open(call.Block, frame, call.Block.Params)
}

// isRound reports whether a block that is repeated is a round of the whole fight, and not one team's die.
func isRound(block *program.Block) bool {
	return (block.Kind == grammar.Sequence || len(block.Params) == 0) && !slices.ContainsFunc(block.Params, func(v program.Variable) bool {
		return v.Type.Kind == program.Team || v.Type.Kind == program.Weapon || v.Type.Kind == program.Number
	})
}

// Begin implements [machine.Observer].
func (r *rehearsal) Begin(line *program.Line, f machine.Frame) {
	if line.RunsForEach() { // another battery's volley is no repeat of the last
		clear(r.seen)
	}
	variables := make([]program.Variable, len(line.Loops))
	for i, loop := range line.Loops {
		variables[i] = loop.Variable
	}
	r.open(line.Block, f, variables)
}

// Leave implements [machine.Observer].
func (r *rehearsal) Leave() { r.scopes = r.scopes[:len(r.scopes)-1] }

// End implements [machine.Observer].
func (r *rehearsal) End() { r.Leave() }

// Draw implements [machine.World].
func (r *rehearsal) Draw(line *program.Line, draw *dice.Draw) program.Value {
	throw := draw.Throw
	if line.Form != grammar.Roll {
		return 1 // of a repeat, whose dice are told instead
	}
	if r.mayAttack(line.Block) {
		if result, found := r.prober.leadingOn(line, r.innermost().frame, throw); found {
			return result
		}
	}
	face := throw.Sides
	if throw.Test && throw.Count == 1 {
		face = int(min(max(throw.Needed-throw.Bonus, 1), program.Value(face))) // a plain pass, and no critical one
	}
	if face == throw.Explodes {
		face = max(face-1, 3-face) // or it would explode for ever
	}
	return draw.Roll(func(int) int { return face })
}

// Rolled implements [machine.Observer].
func (r *rehearsal) Rolled(line *program.Line, f machine.Frame, throw dice.Throw) {
	switch {
	case throw.Count == 0:
		return
	case line.Form != grammar.Roll:
		r.innermost().times = throw
		return
	case r.innermost().attack == nil:
		r.startAttack(line.Block)
	}
	a, needed := r.innermost().attack, r.prober.needed(line, f, throw)
	if i := slices.IndexFunc(a.rolls, func(made roll) bool { return made.line == line }); i < 0 {
		a.rolls = append(a.rolls, roll{line, throw, needed})
	} else if made := &a.rolls[i]; made.needed != "" && !slices.Contains(strings.Split(made.needed, "/"), needed) {
		made.needed += "/" + needed
	}
}

func (r *rehearsal) startAttack(table *program.Block) {
	s := r.innermost()
	a := &attack{subject: s.subject, times: s.times}
	// A row's action may be the first to read a roll, and the whole table belongs to the attack.
	for i := len(r.scopes) - 1; r.scopes[i].block == table; i-- {
		r.scopes[i].attack = a
	}
	for _, param := range table.Params {
		a.meet(r.Machine.Board.TeamBehind(param.Type.Kind, s.frame[param.Slot]))
	}
	if r.mayAttack(table) {
		r.add(a)
	}
}

// mayAttack is false, in a game of hits, for a table that cannot lead to one. That is a test of morale or the like.
func (r *rehearsal) mayAttack(table *program.Block) bool {
	return r.scores(table) || !r.scores(r.Machine.Board.Play)
}

func (r *rehearsal) scores(block *program.Block) bool {
	scores, known := r.scoring[block]
	if !known {
		for action := range program.All[*program.Action](block) {
			scores = scores || action.Act == grammar.ScoreHit || action.Block != nil && r.scores(action.Block)
		}
		r.scoring[block] = scores
	}
	return scores
}

func (r *rehearsal) add(a *attack) {
	if !r.seen[a.side] {
		r.attacks = append(r.attacks, a)
	}
}

// Scored implements [machine.Observer].
func (r *rehearsal) Scored(source *board.Source) {
	scorer := subject{r.Machine.Board.SideOf(program.Team, source.Team), source.Team, source.Weapon}
	switch a := r.innermost().attack; {
	case a == nil:
		r.add(&attack{subject: scorer, times: r.innermost().times, source: source})
	case a.team == source.Team:
		a.source = source
	default: // The dice are rolled for each target, as in a barrage, and one team scores for its whole side.
		a.meet(a.team)
		a.subject = subject{scorer.side, program.None, source.Weapon}
	}
}

// Change implements [machine.World]. It drops hits, and whatever the dice would do to a team.
func (r *rehearsal) Change(cell board.Cell, change program.Value) {
	b, a := r.Machine.Board, r.innermost().attack
	if b.Cells[cell].Role == board.HitsScored {
		return
	}
	if team := b.Cells[cell].Team; a != nil && team != program.None {
		a.meet(team)
		return
	}
	r.Game.Change(cell, change)
}

// Allocate implements [machine.World]. It asks the order where each attack's hits could go.
func (r *rehearsal) Allocate(order *program.Block) {
	finder := newReachFinder(r.Machine, order)
	for _, a := range r.attacks[r.settled:] {
		if a.source != nil {
			a.reach = finder.reachOf(a.source)
		}
	}
	r.Game.Allocate(order)
	r.endVolley()
}

func (r *rehearsal) endVolley() {
	for _, a := range r.attacks[r.settled:] {
		r.seen[a.side] = true
	}
	if r.settled = len(r.attacks); r.seen[program.Attacking] && r.seen[program.Defending] {
		machine.Halt(errSeenEnough)
	}
}
