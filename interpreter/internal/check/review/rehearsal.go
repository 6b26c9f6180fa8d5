package review

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// The set-up lines come from a *rehearsal*, in which the real machine runs the play in a world where no hit lands
// and no team comes to harm. So each side is seen to attack at full strength, and no game need be known here.
//
// An *attack* is a table that rolls before any table around it has, together with all that it goes on to do.
// The program says which tables can score a hit, and which of their rows *lead on* towards one. What it cannot say
// is how many dice these teams roll and what score they need, since that is worked out from their ratings.
// The rehearsal is there to see that, and so it gives each roll a result that leads on.

// An attack is one run of a table that opens with a roll, or else one hit that takes no roll.
type attack struct {
	subject
	times  dice.Throw    // how often it is made, if that is rolled for
	rolls  []roll        // in order
	source *board.Source // of the hits that it scored, if it left any to an order
	reach
}

// A roll is one that an attack made.
type roll struct {
	line    *program.Line
	throw   dice.Throw
	scores  []string // that it needed, such as "4+"; none if no one score decides it
	targets int      // how often it was made, if it is made for each of some teams
}

// A subject is who acts. Each part may be None.
type subject struct{ side, team, weapon program.Value }

// A place is a block or a step that is running.
type place struct {
	block   *program.Block
	frame   machine.Frame
	subject            // named most lately, here or in a place around it
	times   dice.Throw // how often it runs, if that is rolled for
	attack  *attack    // that it is a part of, or nil
	perTeam bool       // it runs for each of some teams, within the attack
	rounds  int        // that it has begun
}

// A rehearsal is both the world of a machine and its observer.
type rehearsal struct {
	*play.Game
	machine.Bystander
	prober *prober
	places []place

	attacks []*attack
	settled int                    // how many of them belong to volleys that are over
	seen    map[program.Value]bool // by side: a volley of its own is over
	repeats bool                   // the play has more than one round

	opening   machine.Strategy // may be nil
	hasChosen bool             // a player has taken the usual option, where best play weighs others
	assumes   bool             // some of the attacks' dice came after that
}

var errSeenEnough = errors.New("the rest of the play would only repeat this")

// mostRounds is enough for each side to have a turn, if they take rounds by turns.
const mostRounds = 2

func newRehearsal(ctx context.Context, b *board.Board) *rehearsal {
	r := &rehearsal{Game: play.NewGame(ctx, b, nil), seen: map[program.Value]bool{}}
	r.places = []place{{block: b.Play, subject: subject{program.None, program.None, program.None}}}
	r.Machine.World = r
	r.Machine.Observer = r
	r.Machine.KeepRosters()
	if b.WeighsAny() {
		r.Machine.Pick = r.pick
	}
	r.prober = &prober{r.Machine.Second(diceless{r.Game})}
	return r
}

func (r *rehearsal) pick(choice *machine.Choice) int {
	if !choice.IsWeighed(r.Machine.Board) {
		return 0
	}
	if r.opening == nil {
		r.hasChosen = true
		return 0
	}
	state := func() []program.Value { return r.State }
	return r.opening.Pick(machine.Situation{Choice: choice, State: state, Machine: r.Machine})
}

func (r *rehearsal) innermost() *place { return &r.places[len(r.places)-1] }

// open starts a place. Within an attack, the teams among its variables are targets. Outside one, they may name a
// new subject: a weapon, or else the first team, or else a side.
func (r *rehearsal) open(block *program.Block, f machine.Frame, variables []program.Variable) {
	b := r.Machine.Board
	inner := *r.innermost()
	inner.block = block
	inner.frame = f
	inner.rounds = 0
	named := false
	for _, v := range variables {
		team := b.TeamBehind(v.Type.Kind, f[v.Slot])
		switch {
		case inner.attack != nil:
			inner.attack.meet(team)
		case v.Type.Kind == program.Side && inner.team == program.None:
			inner.side = f[v.Slot]
		case team == program.None:
		case v.Type.Kind == program.Weapon:
			inner.subject = subject{b.SideOf(program.Team, team), team, f[v.Slot]}
		case !named && team != inner.team:
			inner.subject = subject{b.SideOf(program.Team, team), team, program.None}
		}
		named = named || team != program.None
	}
	r.places = append(r.places, inner)
}

// Enter implements [machine.Observer].
func (r *rehearsal) Enter(call *program.Action, _, frame machine.Frame) {
	caller := r.innermost()
	if (call.Times != nil || call.Until != nil) && caller.attack == nil && isRound(call.Block) {
		caller.rounds++
		if caller.rounds > 1 {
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
	isOfOne := func(v program.Variable) bool {
		return v.Type.Kind == program.Team || v.Type.Kind == program.Weapon || v.Type.Kind == program.Number
	}
	return len(block.Params) == 0 || block.Kind == grammar.Sequence && !slices.ContainsFunc(block.Params, isOfOne)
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
	isTeam := func(v program.Variable) bool { return v.Type.Kind == program.Team }
	if r.innermost().attack != nil && slices.ContainsFunc(variables, isTeam) {
		r.innermost().perTeam = true
	}
}

// Leave implements [machine.Observer].
func (r *rehearsal) Leave() { r.places = r.places[:len(r.places)-1] }

// End implements [machine.Observer].
func (r *rehearsal) End() { r.Leave() }

// Draw implements [machine.World].
func (r *rehearsal) Draw(line *program.Line, draw *dice.Draw) program.Value {
	throw := draw.Throw
	if line.Form != grammar.Roll {
		return 1 // of a repeat, whose dice are told instead
	}
	if r.mayAttack(line.Block) {
		if result, found := r.prober.success(line, r.innermost().frame, throw); found {
			return result
		}
	}
	// The roll decides no attack, or not by itself. Whoever makes it does well.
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
	a := r.innermost().attack
	r.assumes = r.assumes || r.hasChosen && slices.Contains(r.attacks[r.settled:], a)
	i := slices.IndexFunc(a.rolls, func(made roll) bool { return made.line == line })
	if i < 0 {
		i = len(a.rolls)
		a.rolls = append(a.rolls, roll{line: line, throw: throw})
	}
	made := &a.rolls[i]
	score := r.prober.needed(line, f, throw)
	if score != "" && !slices.Contains(made.scores, score) {
		made.scores = append(made.scores, score)
	}
	if r.innermost().perTeam {
		made.targets++
	}
}

func (r *rehearsal) startAttack(table *program.Block) {
	s := r.innermost()
	a := &attack{subject: s.subject, times: s.times}
	// A row's action may be the first to read a roll, and the whole table belongs to the attack.
	for i := len(r.places) - 1; r.places[i].block == table; i-- {
		r.places[i].attack = a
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
	return table.Effects.Scores || !r.Machine.Board.Play.Effects.Scores
}

func (r *rehearsal) add(a *attack) {
	if !r.seen[a.side] {
		r.attacks = append(r.attacks, a)
	}
}

// Scored implements [machine.Observer].
func (r *rehearsal) Scored(source *board.Source, target program.Value) {
	scorer := subject{r.Machine.Board.SideOf(program.Team, source.Team), source.Team, source.Weapon}
	a := r.innermost().attack
	if target != program.None {
		source = nil // so that no order is asked where its hits could go
	}
	switch {
	case a == nil:
		r.add(&attack{subject: scorer, times: r.innermost().times, source: source})
	case a.team == scorer.team:
		a.source = source
	default: // The dice are rolled for each target, as in a barrage, and one team scores for its whole side.
		a.meet(a.team)
		a.subject = subject{scorer.side, program.None, scorer.weapon}
	}
}

// Change implements [machine.World]. It drops hits, and whatever the dice would do to a team.
func (r *rehearsal) Change(cell board.Cell, change program.Value) {
	b := r.Machine.Board
	a := r.innermost().attack
	if b.Cells[cell].Role == board.HitsScored {
		return
	}
	team := b.Cells[cell].Team
	if a != nil && team != program.None {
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
	r.settled = len(r.attacks)
	if r.seen[program.Attacking] && r.seen[program.Defending] {
		machine.Halt(errSeenEnough)
	}
}
