package lint

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A flow follows the hits through a play. It takes every condition to hold,
// so it finds only the faults that no scenario could put right.
type flow struct {
	play      *program.Block
	allocated bool
	waiting   *program.Action // that scored hits which are not yet allocated
	step      *program.Line   // of the play
	visited   map[entrance]*program.Action

	early []earlyRead
	late  map[*program.Expr]bool // the reads that are also made after an allocation, and so have a use
}

type entrance struct {
	block     *program.Block
	allocated bool
}

type earlyRead struct {
	read *program.Expr
	step *program.Line
}

func (l *linter) checkHits() {
	var flows []*flow
	for _, play := range l.plays {
		f := &flow{play: play, visited: map[entrance]*program.Action{}, late: map[*program.Expr]bool{}}
		flows = append(flows, f)
		var scoredIn *program.Line
		for _, step := range play.Lines {
			f.step = step
			before := f.waiting
			program.Walk(f.step, f.visit)
			if f.waiting != before {
				scoredIn = f.step
			}
		}
		if f.waiting != nil {
			l.report(unallocated(scoredIn, f.waiting))
		}
		f.step = nil // a report may serve plays with no hits too
		for _, measure := range l.Program.Measures(play) {
			program.Walk(measure, f.visit)
		}
	}
	told := map[*program.Line]bool{nil: true}
	for _, f := range flows {
		for _, early := range f.early {
			// A play with no allocation may well share a rule with another that has. One that only runs it proves
			// nothing.
			hasUse := func(other *flow) bool {
				return other.late[early.read] && (other == f || !f.allocated && !l.Reached(other.play)[f.play])
			}
			if !told[early.step] && !slices.ContainsFunc(flows, hasUse) {
				told[early.step] = true
				l.report(earlyHits(early.step, early.read))
			}
		}
	}
}

func (f *flow) enter(block *program.Block) {
	key := entrance{block, f.allocated}
	before := f.waiting
	if _, known := f.visited[key]; !known {
		f.waiting = nil
		program.Walk(block, f.visit)
		f.visited[key] = f.waiting
	}
	f.waiting = f.visited[key]
	if block.Effects.Allocates {
		f.allocated = true
	} else {
		f.waiting = cmp.Or(before, f.waiting)
	}
}

func (f *flow) visit(node program.Node) bool {
	switch n := node.(type) {
	case *program.Line:
		f.allocated = f.allocated || n.Effects.Allocates && repeats(n) // as it will be on a later turn
	case *program.Action:
		program.WalkParts(n, f.visit)
		switch n.Act {
		case grammar.ScoreHit:
			f.waiting = cmp.Or(f.waiting, n)
		case grammar.Allocate:
			f.allocated = true
			f.waiting = nil
		default: // it leaves the hits alone
		}
		if n.Block != nil {
			f.enter(n.Block)
		}
		return false
	case *program.Expr:
		reads := n.Op == program.Hits || n.Op == program.HitsTakenBy || n.Op == program.LatestHitsOn
		switch {
		case reads && f.allocated:
			f.late[n] = true
		case reads:
			f.early = append(f.early, earlyRead{n, f.step})
		case n.Op == program.Call:
			f.enter(n.Block)
		}
	}
	return true
}

func repeats(line *program.Line) bool {
	return len(line.Loops) > 0 || slices.ContainsFunc(line.Actions, func(action *program.Action) bool {
		return action.Times != nil || action.Until != nil
	})
}
