package board

import (
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Cell is one piece of state. Cells are numbered in three runs: those that belong to no team, as far as
// [Board.Shared]; then a block for each team, in listed order; and last the ranks.
type Cell int32

// NoCell is the cell of something that never changes.
const NoCell Cell = -1

// The first cells hold no attribute. Most stand for something that a rule can learn other than by
// reading state, so that the engines can record it like any other read.
const (
	TwinInHand    Cell = iota // the first twin of the source of the hit in hand
	SourceInHand              // that source itself
	HitsListed                // a rule has gone through the list of hits
	TwinsListed               // it may depend on the first twins of their sources
	SourcesListed             // it may depend on those sources themselves
	NameAsked                 // a rule has read the name of a team
	Subject                   // which of several twins a step is about

	// Each of the rest is a pair, for the attackers and the defenders: see [Cell.Of]. So they count on in twos from 7.

	Shuffled Cell = 2*iota - 7 // like teams of the side may no longer stand in the order of their state
	Struck                     // the latest allocation gave the side some hits

	firstState
)

// Tokens counts the cells before the pairs.
const Tokens = Shuffled

// Of picks one side's cell from a pair.
func (c Cell) Of(side program.Value) Cell { return c + Cell(side) }

// IsOf reports whether a cell is one of a pair.
func (c Cell) IsOf(pair Cell) bool {
	return c == pair.Of(program.Attacking) || c == pair.Of(program.Defending)
}

// SideIn gives the side of a cell that is one of a pair.
func (c Cell) SideIn(pair Cell) program.Value { return program.Value(c - pair) }

// ClearPair sets both cells of a pair to 0.
func ClearPair(state []program.Value, pair Cell) {
	for _, side := range Sides {
		state[pair.Of(side)] = 0
	}
}

// IsToken reports whether a cell only stands for something that a rule can learn, and so is no part of a play's state.
func (c Cell) IsToken() bool { return c < Tokens }

// Sides lists the two sides.
var Sides = [...]program.Value{program.Attacking, program.Defending}

// CellInfo describes a cell.
type CellInfo struct {
	Attribute *program.Attribute // nil for a cell that no rule can name, such as a measure
	Owner     program.Value
	Team      program.Value // the team that it belongs to, itself or through a weapon; else None
	Start     program.Value
	Update    program.Update
	Latched   program.Value
	Role      Role
}

// A Role says what the engines need to know of a cell, beyond its attribute.
type Role uint8

// The roles.
const (
	Ordinary   Role = iota
	Constant        // the play never changes it
	SortKey         // like teams are listed in the order of these
	TieBreak        // it orders like teams whose sort keys are equal
	HitsScored      // a source's hits that are still to be allocated
	Provenance      // it holds nothing, and is read when a rule asks who scored a hit
	Census          // it stands for the cells of the [Part] that owns it
)

// Apply gives the value of the cell after a change. The change to a counter is what is added,
// and the change to a latch is whether it was set.
func (c *CellInfo) Apply(value, change program.Value) program.Value {
	switch {
	case c.Update == program.Overwrite:
		return change
	case c.Update == program.Counter:
		return value + change
	case change != 0:
		return c.Latched
	}
	return value
}

// Then gives the one change that does the work of two.
func (c *CellInfo) Then(first, second program.Value) program.Value {
	switch c.Update {
	case program.Counter:
		return first + second
	case program.Latch:
		return first | second
	case program.Overwrite:
	}
	return second
}

// TeamCells are the engine's own cells for one team.
type TeamCells struct {
	Start, End Cell // the team's block, which has the cells of its attributes and weapons too

	HitsTaken  Cell
	LatestHits Cell
	Received   Cell // the sources of its latest hits, as a number from [HitLists]
	Aimed      Cell // the same for the hits that were scored on it by name, and still wait; NoCell if there can be none
	Provenance Cell
	Counted    Cell // whether the Counting measure counts it
	Rank       Cell // its place when like teams were last put in order; NoCell in a play with no loop

	sortKeys, tieBreaks []Cell
}

// StartState gives a fresh copy of every cell's first value.
func (b *Board) StartState() []program.Value {
	state := make([]program.Value, len(b.Cells))
	for cell := range b.Cells {
		state[cell] = b.Cells[cell].Start
	}
	return state
}

func (b *Board) newCell(info CellInfo) Cell {
	b.Cells = append(b.Cells, info)
	return Cell(len(b.Cells) - 1)
}

func (b *Board) newTotal() Cell {
	return b.newCell(CellInfo{Team: program.None, Update: program.Counter})
}

func (b *Board) numberCells() {
	perTeam := 10 + len(b.Program.AttributesOf[program.Team])/8
	b.Cells = make([]CellInfo, 0, 64+perTeam*len(b.Teams)+len(b.Weapons))
	for range firstState {
		b.newCell(CellInfo{Team: program.None})
	}
	b.HitCount = b.newTotal()
	b.Pending = NoCell
	if !b.Looped || b.Play.Effects.Chooses {
		b.Pending = b.newCell(CellInfo{Team: program.None})
	}
	for _, kind := range []program.Kind{program.Platoon, program.Entry, program.Facts} {
		for owner := range b.Count(kind) {
			b.numberStates(kind, owner)
		}
	}
	for _, line := range b.Report {
		if counter := b.counterShownBy(line); counter != NoCell {
			b.Measures = append(b.Measures, counter)
		} else {
			b.Measures = append(b.Measures, b.newTotal())
			b.Tallies = append(b.Tallies, line)
		}
	}
	for _, price := range b.Prices {
		price.Lost = b.newTotal()
	}
	if len(b.Prices) > 0 {
		b.Tallies = append(b.Tallies, b.Program.Losses)
	}
	b.numberPools()
	b.numberParts()
	b.Shared = Cell(len(b.Cells))

	b.CellsOf = make([]TeamCells, len(b.Teams))
	for _, team := range b.AllTeams {
		b.numberTeam(team)
	}
	for i := range b.Units {
		unit := &b.Units[i]
		unit.Start = b.CellsOf[unit.Teams[0]].Start
		unit.End = b.CellsOf[unit.Teams[len(unit.Teams)-1]].End
	}
	for team := range b.CellsOf {
		b.CellsOf[team].Rank = NoCell
		if b.Looped {
			b.CellsOf[team].Rank = b.newCell(CellInfo{Team: program.None, Role: Constant})
		}
	}
}

// counterShownBy finds the counter that a measure such as `turns: facts.turns` merely shows. In a play with a loop
// the two share a cell, so that nothing has to read the counter and it can grow without bound.
func (b *Board) counterShownBy(measure *program.Line) Cell {
	shown := measure.Actions[0].Operands[0]
	if !b.Looped || len(measure.Loops) > 0 || measure.When != nil || shown.Op != program.Read ||
		shown.Attribute.Owner != program.Facts || b.patterns[shown.Attribute.ID].Update != program.Counter {
		return NoCell
	}
	return b.Rating(shown.Attribute, 0).Cell
}

func (b *Board) numberPools() {
	for i := range b.Sources {
		switch source := &b.Sources[i]; {
		case !b.Looped:
			source.Pooled = NoCell
		case source.Like == i:
			source.Pooled = b.newCell(CellInfo{
				Owner: program.Value(i), Team: program.None, Update: program.Counter, Role: HitsScored,
			})
		default:
			source.Pooled = b.Sources[source.Like].Pooled
		}
	}
}

func (b *Board) numberTeam(team program.Value) {
	cells := &b.CellsOf[team]
	engine := b.Program.Attributes
	own := func(info CellInfo) Cell {
		info.Owner = team
		info.Team = team
		return b.newCell(info)
	}
	cells.Start = Cell(len(b.Cells))
	b.numberStates(program.Team, team)
	for _, weapon := range b.WeaponsOf[team] {
		b.numberStates(program.Weapon, weapon)
	}
	if b.Teams[team].Carrier >= 0 {
		spot := engine[program.Spot]
		b.SpotOf[team] = own(CellInfo{Attribute: spot, Role: b.roleOf(spot), Start: b.FirstSpot(team)})
	}
	taken := engine[program.HitsTaken]
	cells.HitsTaken = own(CellInfo{Attribute: taken, Update: program.Counter, Role: b.roleOf(taken)})
	cells.LatestHits = own(CellInfo{Attribute: engine[program.LatestHits]})
	cells.Received = own(CellInfo{})
	cells.Aimed = NoCell
	if b.Play.Effects.Aims {
		cells.Aimed = own(CellInfo{})
	}
	cells.Provenance = own(CellInfo{Role: Provenance})
	cells.Counted = own(CellInfo{Update: program.Latch, Latched: 1})
	b.numberScored(b.teamSource[team], team)
	for _, weapon := range b.WeaponsOf[team] {
		b.numberScored(b.weaponSource[weapon], team)
	}
	cells.End = Cell(len(b.Cells))
	for cell := cells.Start; cell < cells.End; cell++ {
		if role := b.Cells[cell].Role; role == SortKey {
			cells.sortKeys = append(cells.sortKeys, cell)
		} else if role == TieBreak {
			cells.tieBreaks = append(cells.tieBreaks, cell)
		}
	}
}

func (b *Board) numberScored(source int, team program.Value) {
	b.Sources[source].Scored = b.newCell(CellInfo{
		Owner: program.Value(source), Team: team, Update: program.Counter, Role: HitsScored,
	})
}

func (b *Board) numberStates(kind program.Kind, owner program.Value) {
	for _, attribute := range b.Program.AttributesOf[kind] {
		if rating := b.Rating(attribute, owner); attribute.State && !b.lasts(attribute, rating.Value) {
			rating.Cell = b.newCell(CellInfo{
				Attribute: attribute, Owner: owner, Team: b.TeamBehind(kind, owner), Role: b.roleOf(attribute),
				Start: rating.Value, Update: b.patterns[attribute.ID].Update, Latched: b.patterns[attribute.ID].Latched,
			})
		}
	}
}

// lasts reports whether a temporary attribute is sure to keep its first value through this play, and so needs no cell.
func (b *Board) lasts(attribute *program.Attribute, start program.Value) bool {
	pattern := b.patterns[attribute.ID]
	isSettled := pattern.Update == program.Latch && pattern.Latched == start && !b.Uneven.Has(attribute.ID)
	return attribute.Temporary && (isSettled || !b.Play.Effects.Writes.Has(attribute.ID))
}

func (b *Board) roleOf(attribute *program.Attribute) Role {
	declared := attribute.ID >= program.EngineAttributes && attribute.IsReported()
	switch isRead := b.Reads.Has(attribute.ID); {
	case !b.Play.Effects.Writes.Has(attribute.ID):
		return Constant
	case !b.Looped || attribute.Owner != program.Team && attribute.Owner != program.Weapon:
		return Ordinary
	case declared && (isRead || b.patterns[attribute.ID].Update != program.Counter):
		return SortKey
	case isRead:
		return TieBreak
	}
	return Ordinary
}

// TeamBehind gives a team itself, a weapon's team or a hit's target, and None for anything else.
func (b *Board) TeamBehind(kind program.Kind, thing program.Value) program.Value {
	switch {
	case kind == program.Team:
		return thing
	case kind == program.Weapon && thing != program.None:
		return b.TeamOfWeapon[thing]
	case kind == program.Hit:
		return TargetOf(thing)
	}
	return program.None
}
