package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A position is the variables and a station, as three numbers: one for each side's own variables, and the control.
// A number is negative if some of its variables are uncertain.
type position [3]int32

// control is the coordinate that follows those of the two sides. It has the station, and what belongs to neither.
const control = 2

// coordinates is a set of them.
type coordinates uint8

const bothSides coordinates = 1<<program.Attacking | 1<<program.Defending

func sideCoordinate(side program.Value) coordinates { return 1 << side }

// uncertain gives the coordinates that have a mark in them.
func (p position) uncertain() coordinates {
	return coordinates(uint32(p[0])>>31 | uint32(p[1])>>31<<1 | uint32(p[control])>>31<<control)
}

// An axis numbers the values of one coordinate.
type axis struct {
	cells              []board.Cell
	certain, uncertain chance.Tuples
}

func (a *axis) values(number int32) []program.Value {
	if number < 0 {
		return a.uncertain.At(int(^number))
	}
	return a.certain.At(int(number))
}

// findAxes gives each side its parts and its platoons' states.
func (e *engine[W]) findAxes() {
	b := e.board
	e.coordinateOf = slices.Repeat([]coordinates{1 << control}, len(e.state))
	for cell := range b.Shared {
		coordinate := program.Value(control)
		if info := &b.Cells[cell]; info.Role == board.Census {
			coordinate = b.Parts[info.Owner].Side
		} else if info.Attribute != nil && info.Attribute.Owner == program.Platoon {
			coordinate = b.SideOf(program.Platoon, info.Owner)
		}
		e.coordinateOf[cell] = 1 << coordinate
		if !cell.IsToken() && !e.rewards.isReward[cell] && b.Cells[cell].Role != board.Constant {
			e.axes[coordinate].cells = append(e.axes[coordinate].cells, cell)
		}
	}
	e.axes[control].cells = append(e.axes[control].cells, e.posted...)
}

// number gives the number of one coordinate of the variables. That of the control is for the station in hand.
func (e *engine[W]) number(coordinate program.Value) int32 {
	a := &e.axes[coordinate]
	values := e.valuesOf(a.cells, e.state)
	if coordinate == control {
		id := program.None
		if e.station != nil {
			id = program.Value(e.station.id)
		}
		values = append(values, id)
	}
	var number int
	var isNew bool
	if e.markAmong(a.cells, e.state) == 0 {
		number, isNew = a.certain.Number(values)
	} else {
		number, isNew = a.uncertain.Number(values)
		number = ^number
	}
	if isNew {
		e.budget.Hold(32 + 12*len(values))
	}
	if isNew && coordinate == control {
		e.budget.Hold(100 + e.places.put(int32(number), &place[W]{station: e.station}))
	}
	return int32(number)
}

// position numbers the variables.
func (e *engine[W]) position() position {
	return position{e.number(program.Attacking), e.number(program.Defending), e.number(control)}
}

// load gives the variables and the station the values of a position.
func (e *engine[W]) load(at position) {
	for coordinate, number := range at {
		a := &e.axes[coordinate]
		values := a.values(number)
		for i, cell := range a.cells {
			e.state[cell] = values[i]
		}
	}
	e.station = e.places.at(at[control]).station
}

// fallen gives what a position comes to if one of its factors has some term.
func (e *engine[W]) fallen(at position, f *factor[W], term int32) position {
	e.load(at)
	e.assume(term)
	for coordinate := range at {
		if f.coordinates&(1<<coordinate) != 0 {
			at[coordinate] = e.number(program.Value(coordinate))
		}
	}
	e.budget.Spend(100)
	return at
}
