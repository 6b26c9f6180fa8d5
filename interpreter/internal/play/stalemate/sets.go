package stalemate

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A set holds the values that something may have, in order. It never changes. The nil set stands for any value at all.
type set []program.Value

const mostValues = 64

func setOf(values ...program.Value) set {
	slices.Sort(values)
	values = slices.Compact(values)
	if len(values) > mostValues {
		return nil
	}
	return values
}

func (s set) union(other set) set {
	if s == nil || other == nil {
		return nil
	}
	if slices.Equal(s, other) {
		return s
	}
	return setOf(slices.Concat(s, other)...)
}

func (s set) isOnly(value program.Value) bool { return len(s) == 1 && s[0] == value }

// anyOf gives every value of a type.
func anyOf(t program.Type) set {
	if t.Kind == program.Flag {
		return set{0, 1}
	}
	if t.Kind != program.Word || len(t.Enum.Values) > mostValues {
		return nil
	}
	values := make(set, len(t.Enum.Values))
	for i := range values {
		values[i] = program.Value(i)
	}
	return values
}

// join gives the sets, by cell, that cover two states. The first may be nil.
func join(first, second []set) []set {
	if first == nil || &first[0] == &second[0] {
		return second
	}
	both := make([]set, len(first))
	for cell := range both {
		both[cell] = first[cell].union(second[cell])
	}
	return both
}

// get gives the values that a cell may have here.
func (p *prover) get(cell board.Cell) set {
	if cell < p.board.Shared {
		return p.shared[cell]
	}
	return p.teams[cell]
}

// put gives a cell new values. A team's cell keeps its old ones as well.
func (p *prover) put(cell board.Cell, values set) {
	if cell >= p.board.Shared {
		values = values.union(p.teams[cell])
	}
	info := &p.board.Cells[cell]
	if info.Role == board.SortKey && len(values) != 1 && p.board.HasLike(info.Team) {
		p.put(board.Shuffled.Of(p.board.UnitOf(info.Team).Side), nil)
	}
	switch {
	case slices.Equal(values, p.get(cell)):
	case cell < p.board.Shared:
		p.spend(len(p.shared) / cellsPerStep)
		p.shared = slices.Clone(p.shared)
		p.shared[cell] = values
	default:
		p.teams[cell] = values
		p.growth++
	}
}

// mingle gives the same sets to like teams that may change places, so that it does not matter which is which.
// Those that differ in a leading part of their state, which none of them can change, keep their order and stay apart.
func (p *prover) mingle() {
	b := p.board
	like := map[program.Value][]program.Value{}
	for _, team := range b.AllTeams {
		like[b.FirstLike(team)] = append(like[b.FirstLike(team)], team)
	}
	for _, first := range b.AllTeams {
		if teams := like[first]; len(teams) > 1 {
			p.mingleLike(teams)
		}
	}
}

func (p *prover) mingleLike(teams []program.Value) {
	b := p.board
	own := &b.CellsOf[teams[0]]
	cellOf := func(team program.Value, cell board.Cell) board.Cell { return cell - own.Start + b.CellsOf[team].Start }
	var steady []board.Cell
	// A passenger goes where its carrier does, whatever its own state.
	for cell := own.Start; cell < own.End && b.Teams[teams[0]].Carrier < 0; cell++ {
		if b.Cells[cell].Role != board.SortKey {
			continue
		}
		if slices.ContainsFunc(teams, func(team program.Value) bool { return len(p.teams[cellOf(team, cell)]) != 1 }) {
			break
		}
		steady = append(steady, cell)
	}
	first := teams[0]
	for _, team := range teams {
		differs := func(cell board.Cell) bool {
			return p.teams[cellOf(team, cell)][0] != p.teams[cellOf(first, cell)][0]
		}
		if slices.ContainsFunc(steady, differs) {
			first = team
		}
		if p.peer[team] != first {
			p.peer[team] = first
			p.growth++
		}
	}
	for cell := own.Start; cell < own.End; cell++ {
		for _, team := range teams {
			p.put(cellOf(p.peer[team], cell), p.teams[cellOf(team, cell)])
		}
		for _, team := range teams {
			p.put(cellOf(team, cell), p.teams[cellOf(p.peer[team], cell)])
		}
	}
}
