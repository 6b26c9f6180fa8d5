package stalemate

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A path is the choices of the run in progress. A run makes the same ones as the last, as far as they go.
type path struct {
	choices []choice
	next    int
}

type choice struct{ taken, options int }

// choose picks one of some values. Other paths pick the others.
func (p *prover) choose(values set) program.Value {
	if values == nil {
		machine.Halt(errUnknown)
	}
	if len(values) == 1 {
		return values[0]
	}
	if p.path.next == len(p.path.choices) {
		p.path.choices = append(p.path.choices, choice{options: len(values)})
	}
	p.path.next++
	// If a set has grown since the last run then the choices may not fit, but the whole turn will be run again.
	return values[p.path.choices[p.path.next-1].taken%len(values)]
}

// advance goes on to the next path, like an odometer, and reports whether there is one.
func (p *path) advance() bool {
	for p.next = 0; len(p.choices) > 0; p.choices = p.choices[:len(p.choices)-1] {
		last := &p.choices[len(p.choices)-1]
		last.taken++
		if last.taken < last.options {
			return true
		}
	}
	return false
}

// everyPath runs a body along every path, and joins the states that those end in.
func (p *prover) everyPath(body func()) {
	defer func(outer path) { p.path = outer }(p.path)
	p.path = path{}
	before := p.shared
	var after []set
	for range mostPaths {
		p.shared = before
		p.machine.Forget()
		body()
		p.spend(1)
		after = join(after, p.shared)
		if !p.path.advance() {
			p.shared = after
			p.machine.Forget()
			return
		}
	}
	machine.Halt(errUnknown)
}

// answers gives every value that something can come to.
func (p *prover) answers(work func() program.Value) set {
	var found []program.Value
	p.everyPath(func() { found = append(found, work()) })
	values := setOf(found...)
	if values == nil {
		machine.Halt(errUnknown)
	}
	return values
}

// Run implements [machine.Memory].
func (p *prover) Run(_ machine.Part, _ machine.Frame, body func()) { p.everyPath(body) }

// A question is a value that is asked of a team or a weapon. It is the same for peers.
type question struct {
	part machine.Part
	like int
	peer program.Value
}

// Answer implements [machine.Memory]. It keeps what peers would all be told, until a shared cell changes.
// A team's sets may grow meanwhile, but then the whole turn is run again, with nothing kept.
func (p *prover) Answer(part machine.Part, variables machine.Frame, body func() program.Value) program.Value {
	b := p.board
	source := p.subjectOf(part.Block(b.Program), variables)
	if source == nil {
		return p.choose(p.answers(body))
	}
	if p.answeredIn != &p.shared[0] {
		p.answeredIn = &p.shared[0]
		clear(p.answered)
	}
	asked := question{part, source.Like, p.peer[source.Team]}
	values := p.answered[asked]
	if values == nil {
		values = p.answers(body)
		// Each peer has weapons and passengers of its own.
		isOwn := func(value program.Value) bool {
			team := b.TeamBehind(part.Block(b.Program).Type.Kind, value)
			return value != program.None && team != program.None && b.Teams[team].Attacker == source.Attacker
		}
		if !slices.ContainsFunc(values, isOwn) {
			p.answered[asked] = values
		}
	}
	return p.choose(values)
}

// subjectOf gives the one team or weapon that a value is asked of, or nil if its peers might get another answer.
func (p *prover) subjectOf(value *program.Block, args machine.Frame) *board.Source {
	b := p.board
	if len(args) != 1 || args[0] == program.None || value.Effects.Names || value.Effects.Compares {
		return nil
	}
	var source *board.Source
	switch value.Params[0].Type.Kind {
	case program.Team:
		source = b.SourceFor(args[0], program.None)
	case program.Weapon:
		source = b.SourceFor(b.TeamOfWeapon[args[0]], args[0])
	default:
		return nil
	}
	if b.Teams[source.Team].Carrier >= 0 || value.Type.Kind == program.Hit {
		return nil
	}
	return source
}

// Each implements [machine.World].
func (p *prover) Each(n int, body func(int)) {
	for i := range n {
		p.everyPath(func() { body(i) })
	}
}

// Read implements [machine.World]. Two reads of a cell are separate choices, so nothing rests on which team is which.
func (p *prover) Read(cell board.Cell) program.Value { return p.choose(p.get(cell)) }

// Change implements [machine.World].
func (p *prover) Change(cell board.Cell, change program.Value) {
	info := &p.board.Cells[cell]
	switch {
	case cell == board.Shuffled.Of(program.Attacking) || cell == board.Shuffled.Of(program.Defending): // see put
	case info.Update != program.Counter:
		p.put(cell, set{info.Apply(info.Start, change)})
	case change == 0:
	case cell >= p.board.Shared:
		p.put(cell, nil)
	default:
		sums := slices.Clone(p.get(cell))
		for i := range sums {
			sums[i] += change
		}
		p.put(cell, sums)
	}
}

// Draw implements [machine.World].
func (p *prover) Draw(_ *program.Line, draw *dice.Draw) program.Value {
	if p.results[draw] == nil {
		p.results[draw] = draw.Odds(p).Results
	}
	return p.choose(p.results[draw])
}

// Source implements [machine.World].
func (p *prover) Source(hit program.Value) *board.Source {
	return &p.board.Sources[board.SourceOf(hit)]
}

// Spots implements [machine.World].
func (p *prover) Spots(team program.Value) []program.Value {
	spots := p.get(p.board.SpotOf[team])
	if spots == nil {
		machine.Halt(errUnknown)
	}
	return slices.DeleteFunc(slices.Clone(spots), func(spot program.Value) bool { return spot == board.Aboard })
}

// Tick implements [machine.World].
func (p *prover) Tick() {
	p.spend(machine.StepsPerTick)
	if err := p.ctx.Err(); err != nil {
		machine.Halt(err)
	}
}

func (p *prover) spend(steps int) {
	p.stepsLeft -= steps
	if p.stepsLeft < 0 {
		machine.Halt(errNoProof)
	}
}

// Spend implements [dice.Meter].
func (p *prover) Spend(nanoseconds int) {
	const nanosecondsPerStep = 80
	p.spend(1 + nanoseconds/nanosecondsPerStep)
}

// Fit implements [dice.Meter].
func (p *prover) Fit(bytes int) {
	const mostBytes = 32 << 20
	if bytes > mostBytes {
		machine.Halt(errUnknown)
	}
}
