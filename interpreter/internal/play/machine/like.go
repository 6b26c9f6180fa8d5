package machine

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Like teams are those of one entry that differ only in name, in a play with a loop. The engines count them and do
// not tell them apart, so no rule may either: every list gives them in the order of their state. A side is shuffled
// once the state of one of its like teams has changed, so that this may not be their listed order.
//
// To regroup is to make that order the one in which teams with equal states come from then on. The engines do it by
// moving the teams' states. A play must keep each team's name, so it notes each team's place in a cell, its rank.
// Neither can be done while a variable holds a team, since the variable would then mean another.

// InOrder gives a list of teams, which is in listed order, as a rule sees it.
// Reading whether they are shuffled also tells an engine that a rule went through them.
func (m *Machine) InOrder(teams []program.Value) []program.Value {
	if len(teams) > 0 && m.keepsRosters() {
		return m.rosterOf(teams).order
	}
	return m.arrange(teams)
}

func (m *Machine) arrange(teams []program.Value) []program.Value {
	b := m.Board
	if len(teams) == 0 || b.Cells == nil || !b.Looped && m.Memory == nil {
		return teams
	}
	first := b.UnitOf(teams[0]).Side
	last := b.UnitOf(teams[len(teams)-1]).Side
	shuffled := m.World.Read(board.Shuffled.Of(first)) | m.World.Read(board.Shuffled.Of(last))
	if shuffled == 0 {
		return teams
	}
	if first != last {
		return slices.Concat(m.arranger().Side(first), m.arranger().Side(last))
	}
	side := b.TeamsOn(first)
	if len(teams) == len(side) {
		return m.arranger().Side(first)
	}
	// Like teams are of one platoon, so its teams change places only with each other.
	order := m.InOrder(side)
	return convertEach(teams, func(team program.Value) program.Value { return order[team-side[0]] })
}

func (m *Machine) passengersInOrder(passengers []program.Value) []program.Value {
	if len(passengers) < 2 || !m.Board.Looped {
		return passengers
	}
	return m.arranger().Passengers(program.Value(m.Board.Teams[passengers[0]].Carrier))
}

func (m *Machine) arranger() *board.Arranger {
	return &board.Arranger{Board: m.Board, Read: m.World.Read}
}

// Enemies lists the teams that a source's hits could go to.
func (m *Machine) Enemies(source *board.Source) []program.Value {
	return m.InOrder(m.Board.Enemies(source.Team))
}

// Hits lists the hits of the latest allocation, by target and then in tie order.
func (m *Machine) Hits() (hits []program.Value) {
	if m.Board.Cells == nil {
		return nil // a default is asking, before play begins
	}
	m.World.Read(board.HitsListed)
	m.rosters.listed = [2]bool{true, true} // a hit names a team of each side
	for _, side := range board.Sides {
		if m.World.Read(board.Struck.Of(side)) != 0 {
			hits = m.AppendHits(hits, m.InOrder(m.Board.TeamsOn(side)))
		}
	}
	return hits
}

// AppendHits adds the hits that the latest allocation gave to some teams.
func (m *Machine) AppendHits(hits, teams []program.Value) []program.Value {
	for _, team := range teams {
		for _, source := range m.HitLists.Sources(m.World.Read(m.Board.CellsOf[team].Received)) {
			hits = append(hits, board.HitOf(int(source), team))
		}
	}
	return hits
}

// regroup ranks like teams, if it may. It is called wherever the engines could regroup,
// so that a play agrees with them.
func (m *Machine) regroup() {
	if !m.KeepsRanks || m.held > 0 {
		return
	}
	for _, side := range board.Sides {
		if m.World.Read(board.Shuffled.Of(side)) != 0 && !m.rosters.ranked[side] {
			arranger := &board.Arranger{Board: m.Board, Read: m.World.Read, Hits: m.HitLists}
			for place, team := range arranger.Side(side) {
				m.World.Change(m.Board.CellsOf[team].Rank, program.Value(place))
			}
			m.rosters.outdate(side)
			m.rosters.ranked[side] = m.keepsRosters()
		}
	}
	m.Forget()
}

// HoldsTeam reports whether a variable of a kind names a team.
func HoldsTeam(kind program.Kind) bool {
	return kind == program.Team || kind == program.Weapon || kind == program.Hit
}

// TakesTeam reports whether a parameter of a block names a team.
func TakesTeam(block *program.Block) bool {
	return slices.ContainsFunc(block.Params, func(param program.Variable) bool { return HoldsTeam(param.Type.Kind) })
}

// IsCompound reports whether like teams may be regrouped in the course of an action, or hits allocated.
func IsCompound(action *program.Action) bool {
	if action.Act == grammar.Run && action.Block.Kind == grammar.Sequence && action.Until == nil {
		effects := &action.Block.Effects
		return !TakesTeam(action.Block) && !repeatsAtRandom(action) || effects.Allocates || effects.Open
	}
	return action.Until != nil || action.Act == grammar.Allocate
}

func repeatsAtRandom(action *program.Action) bool {
	return action.Times != nil && action.Times.Type.Kind == program.Dice
}
