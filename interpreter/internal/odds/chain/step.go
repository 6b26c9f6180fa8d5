package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// sorts reports whether like teams are put in order as soon as a node has changed them. Otherwise they keep their
// places, and their side is marked as shuffled until it may be regrouped.
func (e *engine[W]) sorts(site *script.Site) bool { return !site.Held && !e.sourcesApart }

// variableOf gives the variable that holds a cell.
func (e *engine[W]) variableOf(cell board.Cell) board.Cell {
	if cell < e.board.Shared {
		return cell
	}
	return e.board.PartOf(e.board.Cells[cell].Team).Census
}

// include adds a cell to a list that is in ascending order, unless it has it.
func include(cells []board.Cell, cell board.Cell) []board.Cell {
	if i, listed := slices.BinarySearch(cells, cell); !listed {
		return slices.Insert(cells, i, cell)
	}
	return cells
}

// step explores a step as one piece.
func (e *engine[W]) step(step *script.Step) {
	e.heedSpots(step.Line)
	t := e.explorerFor(step.Line).Transition(step, e)
	sorts := e.sorts(&step.Site)
	var written []board.Cell
	for _, cell := range t.Cells {
		if !e.rewards.isReward[cell] && (!sorts || !cell.IsOf(board.Shuffled)) {
			written = include(written, e.variableOf(cell))
		}
	}
	var earned []W
	e.settle(written, t.Weights, sorts, func(ending int) {
		for i, by := range t.Row(ending) {
			switch cell := t.Cells[i]; {
			case by == explore.Unchanged:
			case e.rewards.isReward[cell]:
				earned = e.earn(earned, cell, by, &t.Weights[ending])
			default:
				e.Cells[cell] = e.board.Cells[cell].Apply(e.Cells[cell], by)
			}
		}
	})
	e.collect(earned)
}

// heedSpots makes a placement depend on all the passengers. By itself it reads only those known to come near.
func (e *engine[W]) heedSpots(line *program.Line) {
	if !line.Effects.Places || !e.board.Positioned {
		return
	}
	for team, spot := range e.board.SpotOf {
		if spot != board.NoCell {
			e.need(e.board.PartOf(program.Value(team)).Census)
		}
	}
}

// settle gives some variables their chances after each of some endings. For each, it spreads those variables out
// into the registry's cells, has the ending change them, and counts them again.
func (e *engine[W]) settle(written []board.Cell, weights []W, sorts bool, end func(ending int)) {
	for _, cell := range written {
		e.need(cell)
	}
	values := e.values[:0]
	for ending := range weights {
		for _, cell := range written {
			e.spread(cell, e.state[cell])
		}
		end(ending)
		for _, cell := range written {
			if info := &e.board.Cells[cell]; info.Role == board.Census {
				e.Cells[cell] = e.Take(&e.board.Parts[info.Owner], sorts)
			}
			values = append(values, e.Cells[cell])
		}
		e.budget.Fit(8 * len(values))
	}
	e.values = values
	var varying []board.Cell
	for i, cell := range written {
		e.state[cell] = values[i]
		for at := i; at < len(values); at += len(written) {
			if values[at] != values[i] {
				varying = append(varying, cell)
				break
			}
		}
	}
	if varying == nil {
		return
	}
	e.ids = e.ids[:0]
	for ending := range weights {
		e.entry = e.entry[:0]
		for i, cell := range written {
			if slices.Contains(varying, cell) {
				e.entry = append(e.entry, program.Value(cell), values[ending*len(written)+i])
			}
		}
		e.ids = append(e.ids, e.term(e.entry))
	}
	e.become(varying, e.gather(e.ids, weights))
}

// spread puts a variable's value into the registry's cells.
func (e *engine[W]) spread(variable board.Cell, value program.Value) {
	e.Cells[variable] = value
	if info := &e.board.Cells[variable]; info.Role == board.Census {
		e.Spread(&e.board.Parts[info.Owner], value)
	}
}

// censusesOn lists the variables of some sides' parts.
func (e *engine[W]) censusesOn(sides ...program.Value) (cells []board.Cell) {
	for _, part := range e.board.Parts {
		if slices.Contains(sides, part.Side) {
			cells = append(cells, part.Census)
		}
	}
	return cells
}

// newRegrouping makes the op that puts a side's like teams in order again.
func (e *engine[W]) newRegrouping(side program.Value) *op[W] {
	shuffled := board.Shuffled.Of(side)
	written := include(e.censusesOn(side), shuffled)
	if e.sourcesApart {
		written = include(e.censusesOn(board.Sides[:]...), shuffled) // the hits that its teams scored follow them
	}
	return &op[W]{run: func() {
		e.settle(written, e.certain, !e.sourcesApart, func(int) {
			e.Cells[shuffled] = 0
			if e.sourcesApart {
				e.Regroup(side)
			}
		})
	}}
}

// newClearing makes the ops that forget a side's hits.
func (e *engine[W]) newClearing(side program.Value, sorts bool) (ops []*op[W]) {
	for _, part := range e.board.Parts {
		if part.Side != side {
			continue
		}
		written := []board.Cell{part.Census}
		forget := func(int) {
			for i := range part.Units {
				e.dropHits(&part.Units[i])
			}
		}
		ops = append(ops, &op[W]{run: func() { e.settle(written, e.certain, sorts, forget) }})
	}
	return append(ops, &op[W]{run: func() { e.set(board.Struck.Of(side), 0) }})
}

func (e *engine[W]) dropHits(unit *board.Unit) {
	for _, team := range unit.Teams {
		own := &e.board.CellsOf[team]
		e.Cells[own.LatestHits] = 0
		e.Cells[own.Received] = board.NoHits
	}
}
