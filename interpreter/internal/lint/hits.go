package lint

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A flow follows the hits through the plays. It takes every condition to hold,
// so it finds only the faults that no scenario could put right.
type flow struct {
	allocated bool
	step      *program.Line // of the play
	visited   map[visit]*program.Action

	early []earlyRead
	late  map[*program.Expr]bool // the reads that are also made after an allocation, and so have a use
}

type visit struct {
	block     *program.Block
	allocated bool
}

type earlyRead struct {
	read *program.Expr
	step *program.Line
}

func (l *linter) checkHits() {
	f := &flow{visited: map[visit]*program.Action{}, late: map[*program.Expr]bool{}}
	for _, play := range l.plays {
		var waiting *program.Action
		var scoredIn *program.Line
		f.allocated = false
		for _, f.step = range play.Lines {
			if next := f.line(f.step, waiting); next != waiting {
				waiting, scoredIn = next, f.step
			}
		}
		if waiting != nil {
			l.report(l.blame(unallocated(scoredIn, waiting), editOf(play), anyAddition))
		}
		f.block(l.program.Report, nil)
	}
	told := map[*program.Line]bool{nil: true}
	for _, early := range f.early {
		if !f.late[early.read] && !told[early.step] {
			told[early.step] = true
			l.report(l.blame(earlyHits(early.step, early.read), editOf(early.step.Block), anyAddition))
		}
	}
}

func anyAddition(change *layer.Change) bool { return change.Verb != grammar.Remove }

// block gives the action whose hits are waiting once a block has run, given the one that was before.
func (f *flow) block(block *program.Block, waiting *program.Action) *program.Action {
	if block.Kind == grammar.Report {
		f.step = nil // it serves every play, those with no hits too
	}
	key := visit{block, f.allocated}
	scored, known := f.visited[key]
	if !known {
		for _, line := range slices.Concat(block.Rolls, block.Lines, block.Adjustments) {
			scored = f.line(line, scored)
		}
		f.visited[key] = scored
	}
	if block.Effects.Allocates {
		f.allocated = true
		return scored
	}
	return cmp.Or(waiting, scored)
}

func (f *flow) line(line *program.Line, waiting *program.Action) *program.Action {
	if line.Effects.Allocates && repeats(line) {
		f.allocated = true // as it will be on a later turn
	}
	for _, loop := range line.Loops {
		f.exprs(loop.List)
	}
	f.exprs(line.When)
	f.exprs(line.Operands...)
	return f.actions(waiting, line.Actions...)
}

func repeats(line *program.Line) bool {
	return len(line.Loops) > 0 || slices.ContainsFunc(line.Actions, func(action *program.Action) bool { return action.Times != nil || action.Until != nil })
}

func (f *flow) actions(waiting *program.Action, actions ...*program.Action) *program.Action {
	for _, action := range actions {
		if action == nil {
			continue
		}
		f.exprs(action.Times, action.Until)
		f.exprs(action.Operands...)
		switch action.Act {
		case grammar.ScoreHit:
			waiting = cmp.Or(waiting, action)
		case grammar.Allocate:
			f.allocated, waiting = true, nil
			f.block(action.Block, nil)
		case grammar.Run, grammar.Place:
			waiting = f.actions(f.block(action.Block, waiting), action.Then, action.Else)
		default:
		}
	}
	return waiting
}

func (f *flow) exprs(exprs ...*program.Expr) {
	for _, e := range exprs {
		if e == nil {
			continue
		}
		switch reads := e.Op == program.Hits || e.Op == program.HitsTakenBy || e.Op == program.LatestHitsOn; {
		case reads && f.allocated:
			f.late[e] = true
		case reads:
			f.early = append(f.early, earlyRead{e, f.step})
		case e.Op == program.Call:
			f.block(e.Block, nil)
		}
		f.exprs(e.Args...)
	}
}
