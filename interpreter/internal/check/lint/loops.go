package lint

import (
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// checkLoops finds each `repeat until` whose line changes nothing that its condition reads.
func (l *linter) checkLoops(block *program.Block) {
	for _, line := range block.Lines {
		for action := range program.All[*program.Action](line) {
			if action.Until != nil && !mayChange(action.Until, line.Effects) {
				l.report(endlessLoop(line, action.Until))
			}
		}
	}
}

func mayChange(condition *program.Expr, by program.Effects) bool {
	for e := range program.All[*program.Expr](condition) {
		var changes bool
		switch op := e.Op; {
		case op == program.Read:
			changes = by.Writes.Has(e.Attribute.ID)
		case op == program.Call:
			changes = by.Writes.Meets(e.Block.Effects.Reads) || by.Allocates && e.Block.Effects.ReadsHits
		case op == program.Hits || op == program.HitsTakenBy || op == program.LatestHitsOn:
			changes = by.Allocates
		case op == program.Mounted || op >= program.Distance && op <= program.Bearing:
			changes = by.Places
		}
		if changes {
			return true
		}
	}
	return false
}
