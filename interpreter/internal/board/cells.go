package board

import "github.com/hulldown/hulldown/interpreter/internal/program"

// A Cell is one piece of state.
type Cell int32

// NoCell is the cell of something that never changes.
const NoCell Cell = -1

// The first cells stand for what a rule can learn from hits, so that it is recorded like any other read.
const (
	TwinInHand    Cell = iota // the first twin of the source of the hit in hand
	SourceInHand              // that source itself
	HitList                   // the targets of all the hits
	TwinsListed               // the first twins of their sources
	SourcesListed             // those sources themselves
	firstState
)

// CellInfo describes a cell.
type CellInfo struct {
	Attribute *program.Attribute // nil for a cell that no rule can read, such as a measure
	Owner     program.Value
	Team      program.Value // the team that it belongs to, itself or through a weapon; else None
	Start     program.Value
	Update    program.Update
	Latched   program.Value
}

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
	default:
		return second
	}
}

// CellOfTwin gives the cell that is to one twin what a cell is to another. Any other team's cell stays as it is.
// It is not for the cells of weapons.
func (b *Board) CellOfTwin(cell Cell, from, to program.Value) Cell {
	info := &b.Cells[cell]
	switch {
	case info.Team != from || from == to:
		return cell
	case info.Attribute != nil && info.Attribute.ID != program.HitsTaken && info.Attribute.ID != program.LatestHits:
		return b.Entry(info.Attribute, to).Cell
	}
	return cell + Cell(to-from) // each of the engine's own sorts of cell is numbered team by team
}

// An Outcome is a cell whose final value is reported.
type Outcome struct {
	Name string
	Cell Cell
	Type program.Type
}

// HitsOutcome is the name of the outcome that counts the hits allocated.
const HitsOutcome = "hits"

// Reported lists the cells whose last values are wanted: the outcomes, and who is counted.
func (b *Board) Reported() []Cell {
	cells := make([]Cell, 0, len(b.Outcomes)+len(b.Counted))
	for _, outcome := range b.Outcomes {
		cells = append(cells, outcome.Cell)
	}
	return append(cells, b.Counted...)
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

func (b *Board) newTotal(name string, t program.Type) Cell {
	cell := b.newCell(CellInfo{Team: program.None, Update: program.Counter})
	b.Outcomes = append(b.Outcomes, Outcome{Name: name, Cell: cell, Type: t})
	return cell
}

func (b *Board) numberCells() {
	b.Cells = make([]CellInfo, 0, 8*len(b.Teams))
	for range firstState {
		b.newCell(CellInfo{Team: program.None})
	}
	for _, line := range b.Report {
		b.Measures = append(b.Measures, b.newTotal(line.Name, line.Actions[0].Operands[0].Type))
	}
	b.HitCount = b.newTotal(HitsOutcome, program.Type{Kind: program.Number})
	for _, kind := range Owners {
		b.numberStates(kind)
	}
	for _, team := range b.AllTeams {
		b.Counted = append(b.Counted, b.newCell(CellInfo{Owner: team, Team: team, Update: program.Latch, Latched: 1}))
	}
	engine := b.Program.Attributes
	for _, team := range b.AllTeams {
		if b.Teams[team].Carrier >= 0 {
			b.SpotOf[team] = b.newCell(CellInfo{Attribute: engine[program.Spot], Owner: team, Team: team})
		}
	}
	for _, team := range b.AllTeams {
		b.HitsTaken = append(b.HitsTaken, b.newCell(CellInfo{Attribute: engine[program.HitsTaken], Owner: team, Team: team, Update: program.Counter}))
	}
	for _, team := range b.AllTeams {
		b.LatestHits = append(b.LatestHits, b.newCell(CellInfo{Attribute: engine[program.LatestHits], Owner: team, Team: team}))
	}
	for i := range b.Sources {
		source := &b.Sources[i]
		source.Scored = b.newCell(CellInfo{Owner: source.Team, Team: source.Team, Update: program.Counter})
	}
}

func (b *Board) numberStates(kind program.Kind) {
	for owner := range b.Count(kind) {
		for _, attribute := range b.Program.AttributesOf[kind] {
			if !attribute.State {
				continue
			}
			entry := b.Entry(attribute, owner)
			entry.Cell = b.newCell(CellInfo{
				Attribute: attribute, Owner: owner, Team: b.TeamBehind(kind, owner),
				Start: entry.Value, Update: attribute.Update, Latched: attribute.Latched,
			})
			if !attribute.Local {
				b.Outcomes = append(b.Outcomes, Outcome{Name: b.Path(kind, owner) + "." + attribute.Name, Cell: entry.Cell, Type: attribute.Type})
			}
		}
	}
}

// TeamBehind gives a team itself, or a weapon's team, and None for anything else.
func (b *Board) TeamBehind(kind program.Kind, thing program.Value) program.Value {
	switch {
	case kind == program.Team:
		return thing
	case kind == program.Weapon && thing != program.None:
		return b.TeamOfWeapon[thing]
	}
	return program.None
}
