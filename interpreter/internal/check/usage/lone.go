package usage

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// IsLone reports whether a play's requirements plainly refuse a second team on a side, as `len(attackers) != 1` does.
func (x *Index) IsLone(play *program.Block, side Sides) bool {
	roster := program.Attackers
	if side == Defending {
		roster = program.Defenders
	}
	return slices.ContainsFunc(x.Program.Requirements(play), func(line *program.Line) bool {
		return len(line.Loops) == 0 && line.When != nil && holdsForSeveral(line.When, roster)
	})
}

func holdsForSeveral(e *program.Expr, roster program.Op) bool {
	if e.Op == program.Or {
		return holdsForSeveral(e.Args[0], roster) || holdsForSeveral(e.Args[1], roster)
	}
	if !e.Op.Compares() || e.Args[0].Op != program.Len || e.Args[0].Args[0].Op != roster || e.Args[1].Op != program.Const {
		return false
	}
	bound := e.Args[1].Value
	return (e.Op == program.NotEqual || e.Op == program.Greater) && bound == 1 ||
		e.Op == program.GreaterOrEqual && bound == 2
}
