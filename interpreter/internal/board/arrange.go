package board

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// An Arranger puts like teams in the order of their state, as a play with a loop lists them.
//
// Teams whose states are equal keep the order that they had when they were last regrouped. A play is regrouped
// between its steps, and that also settles ties by what only the engine sees: locals, spots and hits. So the whole
// play follows from the states in order, and never from which team is which.
type Arranger struct {
	Board *Board
	Read  func(Cell) program.Value
	// Hits is set to regroup, and nil to order a list in the middle of a step.
	Hits *HitLists
}

// Side lists the teams of a side.
func (a Arranger) Side(side program.Value) []program.Value {
	b := a.Board
	order := slices.Clone(b.TeamsOn(side))
	first := order[0]
	for _, group := range b.Groups[side] {
		units := make([][]program.Value, len(group))
		for i, carrier := range group {
			units[i] = order[carrier-first:][:len(b.UnitOf(carrier).Teams)]
			a.arrangePassengers(units[i][1:])
		}
		a.arrange(units)
	}
	return order
}

// Passengers lists the passengers of a team.
func (a Arranger) Passengers(carrier program.Value) []program.Value {
	order := slices.Clone(a.Board.PassengersOf[carrier])
	a.arrangePassengers(order)
	return order
}

func (a Arranger) arrangePassengers(order []program.Value) {
	like := a.Board.firstLike
	for i := range order {
		if slices.ContainsFunc(order[:i], func(earlier program.Value) bool { return like[earlier] == like[order[i]] }) {
			continue
		}
		var alike [][]program.Value
		for j := i; j < len(order); j++ {
			if like[order[j]] == like[order[i]] {
				alike = append(alike, order[j:j+1])
			}
		}
		a.arrange(alike)
	}
}

// arrange sorts some like runs of teams among their own places.
func (a Arranger) arrange(places [][]program.Value) {
	if len(places) < 2 {
		return
	}
	type item struct{ teams, key []program.Value }
	items, memory := make([]item, len(places)), make([]program.Value, 0, 8*len(places))
	for i, teams := range places {
		start := len(memory)
		memory = append(a.AppendKey(append(memory, teams...), teams), a.Read(a.Board.CellsOf[teams[0]].Rank))
		items[i] = item{memory[start:][:len(teams)], memory[start+len(teams):]}
	}
	slices.SortStableFunc(items, func(x, y item) int { return slices.Compare(x.key, y.key) })
	for i, teams := range places {
		copy(teams, items[i].teams)
	}
}

// AppendKey gives what a team, or a carrier and its passengers, is sorted by.
func (a Arranger) AppendKey(key, teams []program.Value) []program.Value {
	key = a.appendCells(key, teams, SortKey)
	if a.Hits == nil {
		return key
	}
	key = a.appendCells(key, teams, TieBreak)
	for _, team := range teams {
		sources := a.Hits.Sources(a.Read(a.Board.CellsOf[team].Received))
		key = append(key, -program.Value(len(sources))) // an even spread gives its spare hits to the first
		for _, source := range sources {
			key = append(key, program.Value(a.Board.Sources[source].Like))
		}
	}
	return key
}

func (a Arranger) appendCells(key, teams []program.Value, role Role) []program.Value {
	for _, team := range teams {
		own := &a.Board.CellsOf[team]
		for cell := own.Start; cell < own.End; cell++ {
			if a.Board.Cells[cell].Role == role {
				key = append(key, a.Read(cell))
			}
		}
	}
	return key
}

// ArrangerFor regroups the teams of a state.
func (b *Board) ArrangerFor(state []program.Value, hits *HitLists) Arranger {
	return Arranger{b, func(cell Cell) program.Value { return state[cell] }, hits}
}

// Move gives each of a run of teams the state of the like team that has its place in an order. The engines do this
// where a play would note ranks, since only a story cares which team is which.
func (b *Board) Move(state, listed, order []program.Value) {
	start := b.CellsOf[listed[0]].Start
	before := slices.Clone(state[start:b.CellsOf[listed[len(listed)-1]].End])
	for i, team := range order {
		from := &b.CellsOf[team]
		copy(state[b.CellsOf[listed[i]].Start:], before[from.Start-start:from.End-start])
	}
}

// Regroup moves the like teams of a side into order. The hits that they have scored follow them.
func (b *Board) Regroup(state []program.Value, side program.Value, hits *HitLists) {
	listed, order := b.TeamsOn(side), b.ArrangerFor(state, hits).Side(side)
	if slices.Equal(order, listed) {
		return
	}
	b.Move(state, listed, order)
	for _, enemy := range b.TeamsOn(1 - side) {
		received, list := &state[b.CellsOf[enemy].Received], NoHits
		for _, source := range hits.Sources(*received) {
			list = hits.With(list, b.sameSourceOf(int(source), listed[slices.Index(order, b.Sources[source].Team)]))
		}
		*received = list
	}
}

// SortSources puts like sources, which are next to each other in tie order, in the order of their teams.
func (b *Board) SortSources(sources []int, order []program.Value) {
	places := make([]int, len(b.Teams))
	for place, team := range order {
		places[team] = place
	}
	slices.SortFunc(sources, func(i, j int) int {
		x, y := &b.Sources[i], &b.Sources[j]
		return cmp.Or(cmp.Compare(x.Like, y.Like), cmp.Compare(places[x.Team], places[y.Team]))
	})
}
