package stalemate

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// The work of one proof is counted in the machine's steps.
const (
	mostSteps    = 4_000_000
	mostPaths    = 4096 // through one step or value
	cellsPerStep = 8
)

var (
	errUnknown = errors.New("this cannot be followed") // so the step that is running is taken to do all that it could
	errNoProof = errors.New("there is no proof")
)

// A prover runs a loop on sets of values. It is the machine's world, memory and guide.
type prover struct {
	ctx     context.Context
	board   *board.Board
	machine *machine.Machine
	strays  [2]bool // by side

	shared []set // by cell, for those of no team: their values at this point of the loop
	teams  []set // by cell, for the rest: their values at any point of it
	hits   map[hitKind]bool
	aimed  map[hitKind]bool // those that need no leave of an order
	peer   []program.Value  // by team: the first of those that it may change places with
	growth int              // counts the changes to the last four

	answered   map[question]set
	answeredIn *set // the first of the shared sets that those answers are for

	path      path
	holding   int // how many of the steps that are running may have a team in a variable
	results   map[*dice.Draw]set
	stepsLeft int
}

// prove reports whether a loop is sure never to end, from the position in hand.
func (j *Judge) prove(loop machine.Loop) bool {
	loop.Frame = slices.Clone(loop.Frame)
	holdsTeam := machine.TakesTeam(loop.Line.Block) || loopsOverTeams(loop.Line)
	return j.proves(j.position, holdsTeam, func(p *prover) {
		if !p.condition(loop).isOnly(0) {
			machine.Halt(errNoProof)
		}
		p.turn(loop)
	})
}

// Keeps reports whether the whole play is sure to leave some attributes as they began, whoever has them.
func (j *Judge) Keeps(attributes program.AttributeSet) bool {
	b := j.board
	return j.proves(b.StartState(), false, func(p *prover) {
		p.attempt(&b.Play.Effects, func() { p.machine.Run(b.Play) })
		for cell, info := range b.Cells {
			isWatched := info.Attribute != nil && attributes.Has(info.Attribute.ID)
			if isWatched && !p.get(board.Cell(cell)).isOnly(info.Start) {
				machine.Halt(errNoProof)
			}
		}
	})
}

// proves runs a body from a position until the sets stop growing, and reports whether it never halted.
func (j *Judge) proves(position []program.Value, holdsTeam bool, body func(*prover)) bool {
	ctx := j.ctx
	b := j.board
	p := &prover{
		ctx: ctx, board: b, hits: map[hitKind]bool{}, aimed: map[hitKind]bool{}, peer: slices.Clone(b.AllTeams),
		results: map[*dice.Draw]set{}, answered: map[question]set{}, stepsLeft: mostSteps, strays: j.MayStray,
	}
	p.machine = machine.New(b, p)
	p.machine.Memory = p
	p.machine.Guide = p
	// A fault in the rules is no proof, since it is for the play to meet.
	err := machine.Catch(func() {
		p.begin(position, holdsTeam)
		p.repeat(func() {
			if p.holding == 0 {
				p.mingle()
			}
			body(p)
		})
	})
	if ctx.Err() != nil {
		machine.Halt(ctx.Err())
	}
	return err == nil
}

func (p *prover) begin(position []program.Value, holdsTeam bool) {
	b := p.board
	if holdsTeam {
		p.holding++ // so like teams keep their places for good, in an order that is not known
	} else {
		regrouper := b.NewRegrouper(position, p.machine.HitLists)
		regrouper.Regroup(program.Attacking)
		regrouper.Regroup(program.Defending)
	}
	p.spend(len(position) / cellsPerStep)
	p.teams = make([]set, len(position))
	for cell, value := range position {
		if value != blank {
			p.teams[cell] = position[cell : cell+1]
		}
	}
	p.shared = slices.Clone(p.teams[:b.Shared])
	for _, team := range b.AllTeams {
		side := b.UnitOf(team).Side
		if p.holding > 0 && b.HasLike(team) {
			p.put(board.Shuffled.Of(side), nil)
		}
		if position[board.Struck.Of(side)] != 0 {
			p.strike(team)
			p.put(board.HitsListed, nil)
		}
	}
}

func loopsOverTeams(line *program.Line) bool {
	return slices.ContainsFunc(line.Loops, func(loop program.Loop) bool { return machine.HoldsTeam(loop.Type.Kind) })
}

func mayHoldTeam(action *program.Action) bool {
	return action.Act != grammar.Run || action.Block.Kind != grammar.Sequence || machine.TakesTeam(action.Block)
}

// regroup makes the order of like teams known again.
// With no team in a variable, any order of peers is as good as another.
func (p *prover) regroup() {
	if p.holding > 0 {
		return
	}
	for _, side := range board.Sides {
		p.put(board.Shuffled.Of(side), set{0})
	}
}

// repeat covers any number of runs of a body, none included.
func (p *prover) repeat(body func()) {
	for {
		before := p.shared
		growth := p.growth
		clear(p.answered)
		body()
		p.shared = join(before, p.shared)
		settled := growth == p.growth
		for cell := range p.board.Shared {
			if slices.Equal(before[cell], p.shared[cell]) {
				continue
			}
			settled = false
			if p.board.Cells[cell].Update == program.Counter {
				p.put(cell, nil) // it would only go on growing
			}
		}
		if settled {
			return
		}
		p.spend(len(p.teams) / cellsPerStep)
	}
}

// condition gives the answers that a loop's condition may have.
func (p *prover) condition(loop machine.Loop) set {
	p.regroup()
	return p.answers(func() program.Value { return program.FlagOf(p.machine.Holds(loop.Action.Until, loop.Frame)) })
}

func (p *prover) turn(loop machine.Loop) {
	if mayHoldTeam(loop.Action) {
		p.holding++
		defer func() { p.holding-- }()
	}
	p.attempt(&loop.Line.Effects, func() { p.machine.ActOnce(loop.Line, loop.Action, loop.Frame) })
}

// Loop implements [machine.Guide], for a loop inside the one that is being proved.
func (p *prover) Loop(loop machine.Loop) {
	p.repeat(func() {
		if !p.condition(loop).isOnly(1) {
			p.turn(loop)
		}
	})
}

// Step implements [machine.Guide].
func (p *prover) Step(line *program.Line, loopsSet int, f machine.Frame, run func()) {
	p.regroup()
	if loopsOverTeams(line) || slices.ContainsFunc(line.Actions, mayHoldTeam) {
		p.holding++
		defer func() { p.holding-- }()
	}
	if loopsSet < len(line.Loops) && line.Loops[loopsSet].List.Op == program.Hits {
		run = func() { p.takeHits(line, loopsSet, f) }
	}
	p.attempt(&line.Effects, run)
}

// attempt runs rules along every path or, if they cannot be followed, forgets all that they could change.
func (p *prover) attempt(effects *program.Effects, run func()) {
	before := p.shared
	err := machine.Catch(func() { p.everyPath(run) })
	if err == nil {
		return
	}
	if _, unbounded := errors.AsType[*machine.UnboundedError](err); !unbounded && !errors.Is(err, errUnknown) {
		machine.Halt(err)
	}
	p.shared = before
	p.spend(len(p.teams) / cellsPerStep)
	for cell := range board.Cell(len(p.teams)) {
		info := &p.board.Cells[cell]
		switch {
		case info.Role == board.HitsScored && effects.Scores:
			p.put(cell, nil)
		case info.Attribute != nil && effects.Writes.Has(info.Attribute.ID):
			p.put(cell, anyOf(info.Attribute.Type))
		}
	}
	if effects.Aims {
		p.eachHit(effects, func(_ program.Value, kind hitKind) { p.noteAimed(kind) })
	}
	if effects.Allocates {
		p.put(board.HitsListed, nil)
		for _, team := range p.board.AllTeams {
			p.strike(team)
		}
	}
}

// Restart implements [machine.Guide].
func (p *prover) Restart(cell board.Cell) { p.put(cell, set{p.board.Cells[cell].Start}) }

// Choose implements [machine.Guide]. A side that may stray is taken to be free to pick anything in the list, since
// the conditions on options tend to cost far more than the rest of a turn.
func (p *prover) Choose(line *program.Line, f machine.Frame) program.Value {
	m := p.machine
	if p.strays == [2]bool{} || !p.strays[m.SideToChoose(line, f)] {
		return machine.Unrolled
	}
	return p.choose(setOf(append([]program.Value{machine.Unrolled}, m.List(line.Choice.Options, f)...)...))
}

// Fold implements [machine.Guide].
func (p *prover) Fold(line *program.Line, op program.Op, f machine.Frame) (result program.Value, found bool) {
	m := p.machine
	results := set{blank} // which here means that nothing has met the condition
	m.Visit(line, f, func() bool {
		amounts := p.answers(func() program.Value {
			if !m.Holds(line.When, f) {
				return blank
			}
			return m.Eval(line.Operands[0], f)
		})
		var next []program.Value
		for _, sofar := range results {
			for _, amount := range amounts {
				next = append(next, combine(op, sofar, amount))
			}
		}
		p.spend(len(next) / cellsPerStep)
		results = setOf(next...)
		return results != nil
	})
	result = p.choose(results)
	if result == blank {
		return 0, false
	}
	return result, true
}

func combine(op program.Op, first, second program.Value) program.Value {
	if first == blank || second == blank {
		return max(first, second)
	}
	result, err := op.Apply(first, second)
	if err != nil {
		machine.Halt(errNoProof)
	}
	return result
}
