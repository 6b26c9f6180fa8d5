package machine

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A roster is a list of teams: those of an entry, a platoon, a side or the fight.
// Rules search one for each weapon and
// each hit, so a plain play would take time with the square of its teams, or worse. Two things prevent that.
// A roster is put in order once, and kept until one of its side's teams changes. And a search passes over *copies*,
// the twins that are in the same state as one that it has tried, since they could only give the same answer.

// rosters are what the machines that share a state keep of it.
type rosters struct {
	kept    map[*program.Value]*roster // by the start of the board's own list; nil unless they are to be kept
	changes [2]int                     // by side: how often its teams have changed
	ranked  [2]bool                    // by side: no team has changed since it was regrouped
	listed  [2]bool                    // by side: a rule has gone through its teams
	key     []byte
}

type roster struct {
	changes   int // of its sides, when it was made
	order     []program.Value
	originals []program.Value // the teams of order[:sifted] that are no copies
	sifted    int
	seen      map[string]bool
}

// KeepRosters starts the machine and its seconds keeping rosters afresh.
// From then on, the state must change only through the machine.
func (m *Machine) KeepRosters() { *m.rosters = rosters{kept: map[*program.Value]*roster{}} }

// WithRosters keeps rosters just for some work that changes nothing.
func (m *Machine) WithRosters(work func(*Machine) program.Value) program.Value {
	defer func() { m.rosters.kept = nil }()
	m.Forget()
	m.KeepRosters()
	return work(m)
}

func (m *Machine) keepsRosters() bool { return m.rosters.kept != nil && m.Memory == nil }

// outdate drops the rosters that have teams of a side.
func (r *rosters) outdate(side program.Value) {
	r.changes[side]++
	r.ranked[side] = false
}

func (m *Machine) rosterOf(teams []program.Value) *roster {
	first := m.Board.UnitOf(teams[0]).Side
	last := m.Board.UnitOf(teams[len(teams)-1]).Side
	m.rosters.listed[first] = true
	m.rosters.listed[last] = true
	changes := m.rosters.changes[first] + m.rosters.changes[last]
	key := &teams[0]
	r := m.rosters.kept[key]
	if r == nil || r.changes != changes {
		r = &roster{changes: changes, order: m.arrange(teams)}
		m.rosters.kept[key] = r
	}
	return r
}

// original gives the nth team of a roster that is no copy, or None. It sifts no further than it must,
// since a search may well end at its first team.
func (m *Machine) original(r *roster, n int) program.Value {
	if n == 0 {
		return r.order[0]
	}
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	for n >= len(r.originals) && r.sifted < len(r.order) {
		start := r.sifted
		unit := m.Board.UnitOf(r.order[start])
		for r.sifted < len(r.order) && m.Board.UnitOf(r.order[r.sifted]) == unit {
			r.sifted++
		}
		key := m.copyKey(unit.Twin, unit)
		if !r.seen[string(key)] {
			r.seen[string(key)] = true
			r.originals = append(r.originals, r.order[start:r.sifted]...)
		}
	}
	if n >= len(r.originals) {
		return program.None
	}
	return r.originals[n]
}

// copyKey joins the number of a first twin to all that a rule can see of a unit's state. It lasts until the next call.
func (m *Machine) copyKey(twin int, unit *board.Unit) []byte {
	key := binary.AppendVarint(m.rosters.key[:0], int64(twin))
	for cell := unit.Start; cell < unit.End; cell++ {
		if m.Board.Cells[cell].Attribute != nil {
			key = binary.AppendVarint(key, int64(m.World.Read(cell)))
		}
	}
	for _, passenger := range m.passengersInOrder(unit.Teams[1:]) {
		key = binary.AppendVarint(key, int64(passenger-unit.Teams[0]))
	}
	m.rosters.key = key
	return key
}

// maySift reports whether a list is a kept roster that may have copies.
func (m *Machine) maySift(list *program.Expr) bool {
	return m.keepsRosters() && list.IsRoster() && !m.Board.Positioned
}

// Items lists what a function such as `any` or `count` has to go through.
func (m *Machine) Items(e *program.Expr, f Frame) []program.Value {
	isSearch := e.Op == program.AnyOf || e.Op == program.AllOf
	if !isSearch || !m.maySift(e.Args[0]) || e.Args[1].Mentions(tellsCopiesApart) {
		return m.List(e.Args[0], f)
	}
	r := m.rosterOf(m.Members(e.Args[0], f))
	m.original(r, len(r.order))
	return r.originals
}

func tellsCopiesApart(e *program.Expr) bool {
	switch e.Op {
	case program.Call:
		return e.Block.Effects.Names || e.Block.Effects.Compares
	case program.NameOf, program.Same, program.OneOf, program.Contains:
		return HoldsTeam(e.Args[0].Type.Kind)
	default:
		return false
	}
}

// skipsCopies reports whether a line is a search, to which a copy could make no difference.
func skipsCopies(line *program.Line) bool {
	searches := []grammar.Form{grammar.Any, grammar.All, grammar.First, grammar.Lowest, grammar.Highest}
	return !line.Effects.Names && !line.Effects.Compares && slices.Contains(searches, line.Form)
}
