package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// noteIdentities finds the ways in which a line itself can tell twins apart.
func noteIdentities(line *program.Line, effects *program.Effects) {
	effects.Names = effects.Names || line.Form == grammar.Spread && slices.ContainsFunc(line.Operands, isTeamOrWeapon)
	program.Walk(line, func(node program.Node) bool {
		if action, is := node.(*program.Action); is && action.Act == grammar.ScoreHit {
			effects.Scores = true
			effects.Compares = true // the weapon must be the team's own
		} else if e, is := node.(*program.Expr); is {
			effects.Names = effects.Names || e.Op == program.NameOf && e.Args[0].Type == team
			effects.Compares = effects.Compares || compares(e)
		}
		return true
	})
}

func compares(e *program.Expr) bool {
	// Twins are on the same side and in the same platoon, so those lists cannot tell them apart.
	return (e.Op == program.Same || e.Op == program.OneOf || e.Op == program.Contains && !e.Args[1].IsRoster()) &&
		isTeamOrWeapon(e.Args[0])
}

func isTeamOrWeapon(e *program.Expr) bool { return e.Type == team || e.Type == weapon }
