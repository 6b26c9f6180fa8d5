package machine

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A hit waits from when it is scored until the next allocation. One that is left to the order is counted by its source.
// One that is aimed, which means scored on a named team, is listed by that team. So it touches no other.

func (m *Machine) scoreHit(action *program.Action, f Frame) {
	team := m.present(action.Operands[0], f)
	name := m.Board.Teams[team].Name
	weapon := program.None
	if len(action.Operands) > 1 {
		weapon = m.present(action.Operands[1], f)
		if m.Board.TeamOfWeapon[weapon] != team {
			m.failInRule(action.Span, "wrong-weapon", "%s can score a hit only with a weapon of its own", name)
		}
	}
	source := m.Board.SourceFor(team, weapon)
	target := program.None
	if action.On == nil {
		m.World.Change(source.Scored, 1)
	} else {
		target = m.present(action.On, f)
		if m.Board.Teams[target].Attacker == source.Attacker {
			const format = "%s can score a hit only on an enemy, and %s is on its own side"
			m.failInRule(action.On.Span, "wrong-target", format, name, m.Board.Teams[target].Name)
		}
		m.aim(source, target)
	}
	if m.Observer != nil {
		m.Observer.Scored(source, target)
	}
}

func (m *Machine) aim(source *board.Source, target program.Value) {
	if m.Guide != nil {
		m.Guide.Aim(source, target)
		return
	}
	cell := m.Board.CellsOf[target].Aimed
	if cell == board.NoCell { // `check` is trying a block that the play never runs
		return
	}
	// The list says just who scored, so an engine must not take a twin's hit for this one.
	m.World.Read(board.NameAsked)
	list := m.HitLists.With(m.World.Read(cell), int(m.Board.Cells[source.Scored].Owner))
	m.CheckHits(m.HitLists.Len(list))
	m.World.Change(cell, list)
}

// LandAimed ends an allocation for one team. The hits that were aimed at it join those that the order gave it,
// and a function puts them all in tie order.
func (m *Machine) LandAimed(team program.Value, sort func(sources []int)) {
	b := m.Board
	cells := &b.CellsOf[team]
	aimed := m.HitLists.Sources(m.World.Read(cells.Aimed))
	if len(aimed) == 0 {
		return
	}
	var sources []int
	for _, source := range slices.Concat(m.HitLists.Sources(m.World.Read(cells.Received)), aimed) {
		sources = append(sources, int(source))
	}
	sort(sources)
	side := b.UnitOf(team).Side
	m.World.Change(cells.Aimed, board.NoHits)
	m.World.Change(cells.Received, m.HitLists.Of(sources))
	m.World.Change(cells.LatestHits, program.Value(len(sources)))
	m.World.Change(cells.HitsTaken, program.Value(len(aimed)))
	m.World.Change(b.HitCount, program.Value(len(aimed)))
	m.World.Change(board.Struck.Of(side), 1)
	if b.HasLike(team) {
		m.World.Change(board.Shuffled.Of(side), 1)
	}
}
