package board

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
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

	// Scratch space.
	order, memory []program.Value
	places        [][]program.Value
	items         []sortItem
}

type sortItem struct{ teams, key []program.Value }

// Side lists the teams of a side. The list lasts until the next call.
func (a *Arranger) Side(side program.Value) []program.Value {
	b := a.Board
	a.order = append(a.order[:0], b.TeamsOn(side)...)
	first := a.order[0]
	for _, group := range b.Groups[side] {
		size := len(b.UnitOf(group[0]).Teams)
		for _, carrier := range group {
			a.arrangePassengers(a.order[carrier-first:][1:size])
		}
		a.places = a.places[:0]
		for _, carrier := range group {
			a.places = append(a.places, a.order[carrier-first:][:size])
		}
		a.arrange()
	}
	return a.order
}

// Passengers lists the passengers of a team. The list lasts until the next call.
func (a *Arranger) Passengers(carrier program.Value) []program.Value {
	a.order = append(a.order[:0], a.Board.PassengersOf[carrier]...)
	a.arrangePassengers(a.order)
	return a.order
}

func (a *Arranger) arrangePassengers(order []program.Value) {
	like := a.Board.firstLike
	for i := range order {
		if slices.ContainsFunc(order[:i], func(earlier program.Value) bool { return like[earlier] == like[order[i]] }) {
			continue
		}
		a.places = a.places[:0]
		for j := i; j < len(order); j++ {
			if like[order[j]] == like[order[i]] {
				a.places = append(a.places, order[j:j+1])
			}
		}
		a.arrange()
	}
}

// arrange sorts the like runs of teams that are in its places.
func (a *Arranger) arrange() {
	if len(a.places) < 2 {
		return
	}
	a.items = a.items[:0]
	a.memory = a.memory[:0]
	for _, teams := range a.places {
		start := len(a.memory)
		a.memory = append(a.AppendKey(append(a.memory, teams...), teams), a.Read(a.Board.CellsOf[teams[0]].Rank))
		a.items = append(a.items, sortItem{a.memory[start:][:len(teams)], a.memory[start+len(teams):]})
	}
	slices.SortStableFunc(a.items, func(x, y sortItem) int { return slices.Compare(x.key, y.key) })
	for i, teams := range a.places {
		copy(teams, a.items[i].teams)
	}
}

// AppendKey gives what a team, or a carrier and its passengers, is sorted by.
func (a *Arranger) AppendKey(key, teams []program.Value) []program.Value {
	for _, team := range teams {
		for _, cell := range a.Board.CellsOf[team].sortKeys {
			key = append(key, a.Read(cell))
		}
	}
	if a.Hits == nil {
		return key
	}
	for _, team := range teams {
		for _, cell := range a.Board.CellsOf[team].tieBreaks {
			key = append(key, a.Read(cell))
		}
	}
	for _, team := range teams {
		sources := a.Hits.Sources(a.Read(a.Board.CellsOf[team].Received))
		key = append(key, -program.Value(len(sources))) // an even spread gives its spare hits to the first
		for _, source := range sources {
			key = append(key, program.Value(a.Board.Sources[source].Class))
		}
	}
	return key
}

// A Regrouper moves the states of like teams, so that they stand in order as listed. The engines do this
// where a play would note ranks, since only a story cares which team is which.
type Regrouper struct {
	Arranger
	state, before []program.Value
}

// NewRegrouper makes a regrouper for a state.
func (b *Board) NewRegrouper(state []program.Value, hits *HitLists) *Regrouper {
	return &Regrouper{
		Arranger: Arranger{Board: b, Read: func(cell Cell) program.Value { return state[cell] }, Hits: hits}, state: state,
	}
}

// RegroupPassengers regroups the passengers of one unit, whose own hits must be pooled.
func (r *Regrouper) RegroupPassengers(unit *Unit) {
	r.move(unit.Teams[1:], r.Passengers(unit.Teams[0]))
}

// Regroup regroups a side. The hits that its teams have scored follow them.
func (r *Regrouper) Regroup(side program.Value) {
	b := r.Board
	listed := b.TeamsOn(side)
	order := r.Side(side)
	if slices.Equal(order, listed) {
		return
	}
	r.move(listed, order)
	follow := func(hits Cell) {
		list := NoHits
		for _, source := range r.Hits.Sources(r.state[hits]) {
			list = r.Hits.With(list, b.SameSourceOf(int(source), listed[slices.Index(order, b.Sources[source].Team)]))
		}
		r.state[hits] = list
	}
	for _, enemy := range b.TeamsOn(1 - side) {
		follow(b.CellsOf[enemy].Received)
		if b.Play.Effects.Aims {
			follow(b.CellsOf[enemy].Aimed)
		}
	}
}

// move gives each of a run of teams the state of the team that has its place in an order.
func (r *Regrouper) move(listed, order []program.Value) {
	cells := r.Board.CellsOf
	start := cells[listed[0]].Start
	r.before = append(r.before[:0], r.state[start:cells[listed[len(listed)-1]].End]...)
	for i, team := range order {
		copy(r.state[cells[listed[i]].Start:], r.before[cells[team].Start-start:cells[team].End-start])
	}
}

// SortSources puts like sources, which are next to each other in tie order, in the order of their teams.
func (b *Board) SortSources(sources []int, order []program.Value) {
	places := make([]int, len(b.Teams))
	for place, team := range order {
		places[team] = place
	}
	slices.SortFunc(sources, func(i, j int) int {
		x := &b.Sources[i]
		y := &b.Sources[j]
		return cmp.Or(cmp.Compare(x.Like, y.Like), cmp.Compare(places[x.Team], places[y.Team]))
	})
}

// PlacesIn gives, by team, the team whose place it had when a play last ranked like teams.
func (b *Board) PlacesIn(state []program.Value) []program.Value {
	places := slices.Clone(b.AllTeams)
	if !b.Looped {
		return places
	}
	byRank := func(x, y program.Value) int { return cmp.Compare(state[b.CellsOf[x].Rank], state[b.CellsOf[y].Rank]) }
	for _, side := range Sides {
		listed := b.TeamsOn(side)
		for i, team := range slices.SortedStableFunc(slices.Values(listed), byRank) {
			places[team] = listed[i]
		}
	}
	return places
}
