// Package play plays a scenario once, with one state and real dice.
//
// A board is a scenario laid out for a program, with a cell for each piece of state. [LayOut] makes one. A [Game]
// holds a value for each cell, and is the world in which a machine runs the rules. It follows every team and every
// die, so it is the reference that exact odds and simulation are tested against.
//
// Rules may ask for any amount of work, so a game has an allowance of steps, dice and hits. To run out inside a
// `repeat until` only cuts the play short, since a fight need not end. Anywhere else it is a fault.
package play

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/stalemate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Limits on one play.
const (
	MostDice = 100_000
	mostHits = 1_000_000
	// A play may take baseSteps, and stepsPerPairing more for each pairing of a team or weapon with a team.
	baseSteps       = 5_000_000
	stepsPerPairing = 50
)

// Dice gives the face of the next die, for a roll.
type Dice func(roll *program.Line, sides int) int

// A Game is one play in progress. It is the plain [machine.World].
type Game struct {
	Machine *machine.Machine
	Dice    Dice
	State   []program.Value
	// InHand is the source of a hit whose source is [board.InHand].
	InHand int
	// Dealt, if not nil, is told of each allocation before its hits land, and may give them other targets.
	Dealt func(*machine.Allocator, []machine.Dealing)
	// IsLed, if not nil, reports whether choices that were given are still to come. Those may end any stalemate.
	IsLed func() bool
	// AsksPeople says that either side may take any option, whatever its tactics.
	AsksPeople bool

	ctx        context.Context
	allocators map[*program.Block]*machine.Allocator
	sources    []int
	volleys    []machine.Volley
	stepsLeft  int
	diceLeft   int
	hitsLeft   int
	offered    int // about how many bytes the allocators have kept
}

// LayOut makes the board for a scenario, or says why the scenario cannot be played.
// It also gives the lines that acted in doing so. A default is an expression, so it takes a machine to finish
// the board: [machine.Machine.Prepare] works the defaults out, and then seals it.
func LayOut(ctx context.Context, rules *program.Program, setup *scenario.Setup) (*board.Board, []bool, error) {
	if err := board.CheckSize(rules, setup); err != nil {
		return nil, nil, err
	}
	b := board.New(rules, setup)
	m := NewGame(ctx, b, nil).Machine
	var faults error
	if err := machine.Catch(func() { faults = m.Prepare() }); err != nil {
		return nil, nil, err
	}
	return b, m.Acted, faults
}

// NewGame sets a board up for play.
func NewGame(ctx context.Context, b *board.Board, dice Dice) *Game {
	g := &Game{Dice: dice, State: b.StartState(), ctx: ctx, allocators: map[*program.Block]*machine.Allocator{}}
	g.Machine = machine.New(b, g)
	g.Refuel()
	return g
}

// Refuel restores the allowance of steps, dice and hits, for another play.
func (g *Game) Refuel() {
	g.stepsLeft = MostSteps(g.Machine.Board)
	g.diceLeft = MostDice
	g.hitsLeft = mostHits
}

// StepsTaken counts the steps since the last [Game.Refuel].
func (g *Game) StepsTaken() int {
	return MostSteps(g.Machine.Board) - g.stepsLeft + g.Machine.StepsSinceTick()
}

// MostSteps gives the limit on the steps of one play.
func MostSteps(b *board.Board) int {
	return baseSteps + stepsPerPairing*(len(b.Teams)+len(b.Weapons))*len(b.Teams)
}

// FailSteps stops a play that has taken too many steps.
func FailSteps(m *machine.Machine) {
	m.CutShortInLoop()
	m.FailLimit("a play of this size may take at most %d steps", MostSteps(m.Board))
}

// FailDice stops a play that rolls too many dice.
func FailDice(m *machine.Machine) {
	m.CutShortInLoop()
	m.FailLimit("one play may roll at most %d dice", MostDice)
}

// Play plays the scenario's sequence, and then counts the report.
func (g *Game) Play() error {
	m := g.Machine
	m.KeepsRanks = m.Board.Looped
	m.KeepRosters()
	g.WatchLoops()
	return machine.Catch(func() {
		m.Run(m.Board.Play)
		m.Observer = nil // counting up is no part of the story
		m.Measure()
	})
}

// WatchLoops has the next play cut short once one of its loops is proved never to end.
func (g *Game) WatchLoops() {
	judge := stalemate.NewJudge(g.ctx, g.Machine.Board)
	for side, thinks := range judge.MayStray {
		judge.MayStray[side] = g.AsksPeople || thinks && g.Machine.Pick != nil
	}
	g.Machine.IsStuck = func(loop machine.Loop, turns int) bool {
		if turns == 1 && g.diceLeft == MostDice {
			judge.Hurry() // a whole turn has gone by, and still no die is rolled
		}
		return (g.IsLed == nil || !g.IsLed()) && judge.IsStuck(loop, turns, g.State)
	}
}

// Read implements [machine.World].
func (g *Game) Read(cell board.Cell) program.Value { return g.State[cell] }

// Change implements [machine.World].
func (g *Game) Change(cell board.Cell, change program.Value) {
	g.State[cell] = g.Machine.Board.Cells[cell].Apply(g.State[cell], change)
}

// Draw implements [machine.World].
func (g *Game) Draw(line *program.Line, draw *dice.Draw) program.Value {
	return draw.Roll(func(sides int) int {
		g.diceLeft--
		if g.diceLeft < 0 {
			FailDice(g.Machine)
		}
		return g.Dice(line, sides)
	})
}

// Allocate implements [machine.World].
func (g *Game) Allocate(order *program.Block) {
	const mostOffered = 32 << 20
	if g.offered > mostOffered {
		clear(g.allocators)
		g.offered = 0
	}
	if g.allocators[order] == nil {
		g.allocators[order] = machine.NewAllocator(order)
	}
	allocator := g.allocators[order]
	before := allocator.Bytes
	g.AllocateWith(allocator, allocator.Offers(g.Machine), g.Machine.Pick)
	g.offered += allocator.Bytes - before
}

// AllocateWith allocates the hits that have been scored, given a way to get each source's offer.
func (g *Game) AllocateWith(allocator *machine.Allocator, offer func(source int) *allocate.Offer, pick machine.Pick) {
	b := g.Machine.Board
	if !b.Play.Effects.Aims {
		g.DealPool(allocator, offer, pick)
		return
	}
	order := slices.Clone(g.Machine.InOrder(b.AllTeams)) // as it is before any hit lands
	g.DealPool(allocator, offer, pick)
	sort := slices.Sort[[]int]
	if b.Looped {
		sort = func(sources []int) { b.SortSources(sources, order) }
	}
	for _, team := range b.AllTeams {
		g.Machine.LandAimed(team, sort)
	}
}

// Volleys lists the hits that wait to be allocated, in tie order. They last until the next call.
func (g *Game) Volleys(allocator *machine.Allocator, offer func(source int) *allocate.Offer) []machine.Volley {
	b := g.Machine.Board
	g.sources = g.sources[:0]
	g.volleys = g.volleys[:0]
	for source := range b.Sources {
		if g.State[b.Sources[source].Scored] > 0 {
			g.sources = append(g.sources, source)
		}
	}
	if g.State[board.Shuffled.Of(program.Attacking)]|g.State[board.Shuffled.Of(program.Defending)] != 0 {
		b.SortSources(g.sources, g.Machine.InOrder(b.AllTeams))
	}
	before := allocator.Bytes
	for _, source := range g.sources {
		allocator.CheckBytes(g.Machine, allocator.Bytes-before) // before all the offers are made
		batch := allocate.Batch{Offer: offer(source), Count: int(g.State[b.Sources[source].Scored])}
		g.volleys = append(g.volleys, machine.Volley{Source: source, Batch: batch})
	}
	return g.volleys
}

// DealPool is the part of [Game.AllocateWith] that leaves aimed hits waiting.
func (g *Game) DealPool(allocator *machine.Allocator, offer func(source int) *allocate.Offer, pick machine.Pick) {
	b := g.Machine.Board
	dealings := allocator.Deal(g.Machine, g.Volleys(allocator, offer), pick)
	if g.Dealt != nil {
		g.Dealt(allocator, dealings)
	}
	for _, source := range g.sources {
		g.State[b.Sources[source].Scored] = 0
	}
	for i := range dealings {
		g.hitsLeft -= len(dealings[i].Targets)
	}
	if g.hitsLeft < 0 {
		g.Machine.CutShortInLoop()
		g.Machine.FailLimit("one play may allocate at most %d hits", mostHits)
	}
	g.clearHits()
	for i := range dealings {
		dealings[i].Land(g.Land)
	}
}

// clearHits forgets the hits of the latest allocation.
func (g *Game) clearHits() {
	b := g.Machine.Board
	for _, side := range board.Sides {
		if g.State[board.Struck.Of(side)] == 0 {
			continue
		}
		g.State[board.Struck.Of(side)] = 0
		for _, team := range b.TeamsOn(side) {
			g.State[b.CellsOf[team].LatestHits] = 0
			g.State[b.CellsOf[team].Received] = board.NoHits
		}
	}
}

// Land gives a team a hit.
func (g *Game) Land(source int, target program.Value) {
	b := g.Machine.Board
	state := g.State
	cells := &b.CellsOf[target]
	side := b.UnitOf(target).Side
	state[cells.Received] = g.Machine.HitLists.With(state[cells.Received], source)
	state[cells.LatestHits]++
	state[cells.HitsTaken]++
	state[b.HitCount]++
	state[board.Struck.Of(side)] = 1
	if b.HasLike(target) {
		state[board.Shuffled.Of(side)] = 1
	}
}

// Source implements [machine.World].
func (g *Game) Source(hit program.Value) *board.Source {
	source := board.SourceOf(hit)
	if source == board.InHand {
		source = g.InHand
	}
	return &g.Machine.Board.Sources[source]
}

// Spots implements [machine.World].
func (g *Game) Spots(team program.Value) []program.Value {
	if spot := g.State[g.Machine.Board.SpotOf[team]]; spot != board.Aboard {
		return []program.Value{spot}
	}
	return nil
}

// Each implements [machine.World].
func (g *Game) Each(n int, body func(int)) {
	for i := range n {
		body(i)
	}
}

// Tick implements [machine.World].
func (g *Game) Tick() {
	g.stepsLeft -= machine.StepsPerTick
	if g.stepsLeft < 0 {
		FailSteps(g.Machine)
	}
	if err := g.ctx.Err(); err != nil {
		machine.Halt(err)
	}
}
