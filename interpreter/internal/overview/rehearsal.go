package overview

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/dice"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// An attack is one run of a table that opens with a roll, or else one hit that takes no roll.
type attack struct {
	team, weapon program.Value // each may be None
	rolls        []roll        // in order
	source       *board.Source // of the hits that it scored, if it scored any
	reach
}

// A scope is a block or a step that is running.
type scope struct {
	block        *program.Block
	frame        machine.Frame
	team, weapon program.Value // those named most lately, here or in a scope around it
	attack       *attack       // that it is a part of, or nil
	rounds       int           // that it has begun
}

// A rehearsal is both the world of a machine and its observer.
type rehearsal struct {
	*play.Game
	machine.Bystander
	prober  *prober
	scoring map[*program.Block]bool // whether each may score a hit
	scopes  []scope

	attacks []*attack
	settled int           // how many of them belong to volleys that are over
	seen    map[bool]bool // by Team.Attacker: a volley of that side is over
}

var errSeenEnough = errors.New("the rest of the play would only repeat this")

// mostRounds is enough for each side to have a turn, if they take rounds by turns.
const mostRounds = 2

func newRehearsal(ctx context.Context, b *board.Board) *rehearsal {
	highestFace := func(_ *program.Line, sides int) int { return sides }
	r := &rehearsal{Game: play.NewGame(ctx, b, highestFace), scoring: map[*program.Block]bool{}, seen: map[bool]bool{}}
	r.scopes = []scope{{block: b.Play, team: program.None, weapon: program.None}}
	r.Machine.World, r.Machine.Observer, r.prober = r, r, newProber(r.Game)
	return r
}

func (r *rehearsal) innermost() *scope { return &r.scopes[len(r.scopes)-1] }

// open starts a scope, and notes the teams and weapons among its variables.
func (r *rehearsal) open(block *program.Block, f machine.Frame, variables []program.Variable) {
	b, outer := r.Machine.Board, r.innermost()
	s := scope{block: block, frame: f, team: outer.team, weapon: outer.weapon, attack: outer.attack}
	named := false
	for _, v := range variables {
		switch team := b.TeamBehind(v.Type.Kind, f[v.Slot]); {
		case team == program.None:
		case s.attack != nil:
			s.attack.meet(b, team)
		case v.Type.Kind == program.Weapon:
			s.team, s.weapon, named = team, f[v.Slot], true
		case !named && team != s.team:
			s.team, s.weapon, named = team, program.None, true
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
	if result, found := r.prober.leadingOn(line, r.innermost().frame, draw.Throw); found {
		return result
	}
	if throw := draw.Throw; throw.Explodes == throw.Sides { // the highest face would explode for ever
		return draw.Roll(func(sides int) int { return sides - 1 })
	}
	return r.Game.Draw(line, draw)
}

// Rolled implements [machine.Observer].
func (r *rehearsal) Rolled(line *program.Line, f machine.Frame, throw dice.Throw) {
	if throw.Count == 0 || line.Form != grammar.Roll {
		return
	}
	if r.innermost().attack == nil {
		r.startAttack(line.Block)
	}
	a := r.innermost().attack
	if !slices.ContainsFunc(a.rolls, func(made roll) bool { return made.line == line }) {
		a.rolls = append(a.rolls, roll{line, throw, r.prober.needed(line, f, throw)})
	}
}

func (r *rehearsal) startAttack(table *program.Block) {
	b, s := r.Machine.Board, r.innermost()
	a := &attack{team: s.team, weapon: s.weapon}
	// A row's action may be the first to read a roll, and the whole table belongs to the attack.
	for i := len(r.scopes) - 1; r.scopes[i].block == table; i-- {
		r.scopes[i].attack = a
	}
	for _, param := range table.Params {
		a.meet(b, b.TeamBehind(param.Type.Kind, s.frame[param.Slot]))
	}
	// In a game of hits, a roll that cannot lead to one is a test of morale or the like.
	if r.scores(table) || !r.scores(b.Play) {
		r.add(a)
	}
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
	if a.team == program.None && r.settled == 0 || a.team != program.None && !r.seen[r.Machine.Board.Teams[a.team].Attacker] {
		r.attacks = append(r.attacks, a)
	}
}

// Scored implements [machine.Observer].
func (r *rehearsal) Scored(source *board.Source) {
	if a := r.innermost().attack; a != nil {
		a.source = source
		return
	}
	r.add(&attack{team: source.Team, weapon: source.Weapon, source: source})
}

// Change implements [machine.World]. It drops hits, and whatever the dice would do to a team.
func (r *rehearsal) Change(cell board.Cell, change program.Value) {
	b, a := r.Machine.Board, r.innermost().attack
	if b.Cells[cell].Role == board.HitsScored {
		return
	}
	if team := b.Cells[cell].Team; a != nil && team != program.None {
		a.meet(b, team)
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
		if a.team != program.None {
			r.seen[r.Machine.Board.Teams[a.team].Attacker] = true
		}
	}
	if r.settled = len(r.attacks); len(r.seen) == 2 {
		machine.Halt(errSeenEnough)
	}
}
