package script

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// plainOps neither read state nor go through a list. They have nothing to do with [grammar.Plain].
var plainOps = []program.Op{
	program.Const, program.Local, program.Given, program.Not, program.Positioned,
	program.HitTarget, program.TeamOf, program.PlatoonOf, program.CarrierOf, program.SideOf, program.Opposite,
	program.Platoons, program.PlatoonsOn, program.WeaponsOf, program.PassengersOf,
	program.EntryOf, program.EntriesOn,
}

// isPlain reports whether an expression can be worked out from the board alone, at next to no cost.
func isPlain(e *program.Expr) bool {
	plain := slices.Contains(plainOps, e.Op) || e.IsRoster() || e.Op == program.Read && !e.Attribute.State
	return plain && !slices.ContainsFunc(e.Args, func(arg *program.Expr) bool { return !isPlain(arg) })
}

func readsHits(effects program.Effects) bool {
	return effects.ReadsHits || effects.Reads.Has(program.LatestHits)
}

// exposure remembers, for each sequence that allocates, whether it may first read the hits of an earlier allocation.
type exposure map[*program.Block]bool

// exposesHits reports whether a line may read the hits of an allocation that came before it.
func (a exposure) exposesHits(line *program.Line) (exposes bool) {
	if !line.Effects.Allocates {
		return readsHits(line.Effects)
	}
	program.Walk(line, func(node program.Node) bool {
		if action, is := node.(*program.Action); is && action.Block != nil {
			exposes = exposes || a.blockExposesHits(action.Block)
		} else if e, is := node.(*program.Expr); is {
			exposes = exposes || e.Op == program.Hits || e.Op == program.LatestHitsOn ||
				e.Op == program.Call && readsHits(e.Block.Effects)
		}
		return !exposes
	})
	return exposes
}

func (a exposure) blockExposesHits(block *program.Block) bool {
	if !block.Effects.Allocates {
		return readsHits(block.Effects)
	}
	exposes, known := a[block]
	if !known {
		decides := func(line *program.Line) bool { return a.exposesHits(line) || alwaysAllocates(line) }
		first := slices.IndexFunc(block.Lines, decides)
		exposes = first >= 0 && a.exposesHits(block.Lines[first])
		a[block] = exposes
	}
	return exposes
}

func alwaysAllocates(line *program.Line) bool {
	allocates := func(action *program.Action) bool {
		within := runsSequence(action) && slices.ContainsFunc(action.Block.Lines, alwaysAllocates)
		return action.Times == nil && action.Until == nil && (action.Act == grammar.Allocate || within)
	}
	return line.When == nil && len(line.Loops) == 0 && slices.ContainsFunc(line.Actions, allocates)
}

func runsSequence(action *program.Action) bool {
	return action.Act == grammar.Run && action.Block.Kind == grammar.Sequence
}
