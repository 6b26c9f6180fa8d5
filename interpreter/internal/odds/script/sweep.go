package script

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// sweep builds a line that goes through teams, weapons or hits, in a play with a loop.
func (b *builder) sweep(whole piece) {
	list := whole.line.Loops[whole.loopsSet].List
	overHits := list.Op == program.Hits
	if !overHits && (!list.IsRoster() || !isPlain(list)) {
		b.step(whole, 1)
		return
	}
	node := &Sweep{Step: *b.newStep(whole, 1), OverHits: overHits, Turns: make([]*Step, len(b.board.Units))}
	teams := b.board.AllTeams
	if !overHits {
		b.machine.Line = whole.line
		teams = b.machine.Members(list, whole.frame)
	}
	for i := range b.board.Units {
		unit := &b.board.Units[i]
		node.Turns[i] = b.turn(whole, slices.DeleteFunc(slices.Clone(unit.Teams), func(team program.Value) bool {
			_, listed := slices.BinarySearch(teams, team)
			return !listed || overHits && b.nothingFollowsHit(whole, team)
		}))
	}
	if slices.ContainsFunc(node.Turns, func(turn *Step) bool { return turn != nil }) {
		b.nodes = append(b.nodes, node)
	}
}

// turn gives what a line does for some teams of a unit, or nil if that is nothing.
func (b *builder) turn(whole piece, teams []program.Value) *Step {
	if len(teams) == 0 {
		return nil
	}
	turn := b.newStep(turnOf(whole, teams), 1)
	if b.isIdle(turn) {
		return nil
	}
	return turn
}

// turnOf gives the piece that takes a line through some teams of one unit, or through the hits on them.
func turnOf(whole piece, teams []program.Value) piece {
	loop := whole.line.Loops[whole.loopsSet]
	p := whole.in(slices.Clone(whole.frame))
	p.form = turnOfSweep
	p.loopsSet++
	p.frame[loop.Slot] = teams[0] // as a team or as a hit's target, this makes the unit the subject
	p.run = func(m *machine.Machine, f machine.Frame) {
		items := teams // like passengers stand in order when the turn begins, as nothing else has touched them
		if loop.Type.Kind == program.Hit {
			items = m.AppendHits(nil, teams)
		}
		m.World.Each(len(items), func(i int) {
			f[loop.Slot] = items[i]
			m.Step(whole.line, whole.loopsSet+1, f)
		})
	}
	return p
}

// nothingFollowsHit reports whether a line's next loop is over the passengers of a hit's target, which has none.
func (b *builder) nothingFollowsHit(whole piece, target program.Value) bool {
	loops := whole.line.Loops[whole.loopsSet:]
	if len(loops) < 2 || loops[1].List.Op != program.PassengersOf || loops[1].List.Args[0].Op != program.HitTarget {
		return false
	}
	return len(b.board.PassengersOf[target]) == 0
}
