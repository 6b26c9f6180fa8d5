package overview

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A survey says what blocks may do, themselves or through those that they use.
type survey map[*program.Block]*abilities

type abilities struct{ scoresHits, measuresDistance bool }

func (s survey) of(block *program.Block) abilities {
	if s[block] != nil {
		return *s[block]
	}
	found := &abilities{}
	s[block] = found
	use := func(other *program.Block) {
		if other != nil {
			theirs := s.of(other)
			*found = abilities{found.scoresHits || theirs.scoresHits, found.measuresDistance || theirs.measuresDistance}
		}
	}
	var visit func(...*program.Expr)
	visit = func(exprs ...*program.Expr) {
		for _, e := range exprs {
			if e != nil {
				found.measuresDistance = found.measuresDistance || e.Op == program.Distance
				use(e.Block)
				visit(e.Args...)
			}
		}
	}
	for _, line := range slices.Concat(block.Lines, block.Adjustments, block.Rolls) {
		visit(line.When)
		visit(line.Operands...)
		for _, action := range line.Actions {
			found.scoresHits = found.scoresHits || action.Act == grammar.ScoreHit
			use(action.Block)
			visit(action.Times)
			visit(action.Operands...)
		}
	}
	return *found
}
