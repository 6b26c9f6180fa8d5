package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A decision is a choice that is weighed, with some options. Its station is left only by one of those.
type decision[W any] struct {
	*machine.Choice
	take func(option int) *station[W]
}

const everything = bothSides | 1<<control

// newDecision makes the station of a decision. A player knows the whole state, so none of it may be uncertain there.
func (e *engine[W]) newDecision(asking *station[W], choice *machine.Choice, take func(int) *station[W]) *station[W] {
	s := e.addStation(board.NoCell)
	s.site = asking.site
	s.first = s
	s.decision = &decision[W]{choice, take}
	s.stopsFor = everything
	return s
}

// addChoice adds the station that finds the options of a table's choice.
func (e *engine[W]) addChoice(node *script.Choice) {
	s := e.addStation(board.NoCell)
	finder := &finder[W]{engine: e, node: node}
	onward := map[program.Value]*station[W]{}
	s.question = func() (*station[W], bool) {
		var answer program.Value
		if !e.whileCertain(func() { answer = finder.find() }) {
			return nil, false
		}
		next, known := onward[answer]
		if known {
			return next, true
		}
		if choice := node.Offered(answer); choice != nil && choice.IsWeighed(e.board) {
			next = e.newDecision(s, choice, func(option int) *station[W] { return e.stationsOf(node.Take(choice, option)) })
		} else {
			next = e.stationsOf(node.Usual())
		}
		onward[answer] = next
		return next, true
	}
}

// A finder finds the options of a choice. Those tend to rest on one part of the chooser's side, and on little of the
// enemy. So for each value of what it reads at home it has a probe of the enemy, and the leg needs only one side.
type finder[W any] struct {
	*engine[W]
	node       *script.Choice
	enemy      coordinates
	context    []board.Cell // the variables that it has read, but for the enemy's
	readsEnemy bool
	probes     probes
}

func (f *finder[W]) find() program.Value {
	e := f.engine
	question := &f.node.Question
	if f.node.Side == program.None {
		return e.explorerFor(question.Line).Answer(question, e)
	}
	enemy := 1 - f.node.Side
	f.enemy = sideCoordinate(enemy)
	f.readsEnemy = false
	e.hidden = f.enemy
	defer func() { e.hidden = 0 }()
	answer := e.explorerFor(question.Line).Answer(question, f)
	if f.readsEnemy {
		for _, cell := range f.context {
			e.peek(cell)
		}
		e.observe(e.probeOf(&f.probes, e.valuesOf(f.context, e.state), enemy), answer)
	}
	return answer
}

// Read implements [explore.State].
func (f *finder[W]) Read(cell board.Cell, by *program.Line) program.Value {
	if variable := f.variableOf(cell); f.coordinateOf[variable] == f.enemy {
		f.readsEnemy = true
	} else {
		f.context = include(f.context, variable)
	}
	return f.engine.Read(cell, by)
}

// totals finds the totals that an allocation leaves to a player, and has a station that deals the hits for each.
type totals[W any] struct {
	*allocation[W]
	asking    *station[W]
	dealings  []*station[W] // by option
	offered   chance.Tuples
	decisions []*station[W] // by those
}

func (e *engine[W]) addAllocation(node *script.Allocation) {
	usual := e.newAllocation(node, 0)
	if !node.Chooses {
		e.addOp(board.NoCell, usual.newOp())
		return
	}
	t := &totals[W]{allocation: usual, asking: e.addStation(board.NoCell)}
	t.asking.question = t.ask
	e.addOp(board.NoCell, usual.newOp())
	t.dealings = slices.Clone(e.stations[len(e.stations)-1:])
	e.totals[node] = t
}

func (t *totals[W]) ask() (next *station[W], certain bool) {
	var choice *machine.Choice
	if !t.whileCertain(func() { choice = t.choice() }) {
		return nil, false
	}
	if choice == nil || !choice.IsWeighed(t.board) {
		return t.dealing(0), true
	}
	number, isNew := t.offered.Number(slices.Concat([]program.Value{choice.Side}, choice.Options, choice.Targets))
	if isNew {
		choice.Trail = t.node.Trail()
		t.decisions = append(t.decisions, t.newDecision(t.asking, choice, t.dealing))
	}
	return t.decisions[number], true
}

// choice gives the choice that the hits leave, or nil.
func (t *totals[W]) choice() (choice *machine.Choice) {
	var volleys []machine.Volley
	hits := 0
	for i, source := range t.board.Sources {
		cell := source.Pooled
		if t.sourcesApart {
			cell = source.Scored
		} else if source.Like != i {
			continue
		}
		if count := int(t.Read(cell, nil)); count > 0 {
			batch := allocate.Batch{Offer: t.reachOf(i).offer, Count: count}
			volleys = append(volleys, machine.Volley{Source: i, Batch: batch})
			hits += count
		}
	}
	t.budget.Spend(2 * machine.DealingCost(hits, len(volleys), len(t.board.Teams)))
	board.ClearPair(t.Cells, board.Shuffled) // the totals do not rest on which like team is which
	t.allocator.Deal(t.dealer.Machine, volleys, func(offered *machine.Choice) int {
		choice = offered
		return 0
	})
	return choice
}

// dealing gives the station that deals the hits for an option.
func (t *totals[W]) dealing(option int) *station[W] {
	usual := t.dealings[0]
	for len(t.dealings) <= option {
		s := t.addStation(board.NoCell)
		s.site = usual.site
		s.first = usual.first
		s.next = t.after(usual)
		s.op = t.newAllocation(t.node, len(t.dealings)).newOp()
		t.dealings = append(t.dealings, s)
	}
	return t.dealings[option]
}

// afterOption gives the position that an option leads to, from one at a decision.
func (e *engine[W]) afterOption(at position, option int) position {
	here := e.places.at(at[control])
	for len(here.options) <= option {
		e.load(at)
		e.station = here.station.decision.take(len(here.options))
		here.options = append(here.options, e.number(control))
	}
	at[control] = here.options[option]
	return at
}
