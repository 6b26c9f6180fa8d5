package lint

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// checkLines finds the lines that cannot act, whatever the block is called with.
func (l *linter) checkLines(block *program.Block) {
	if l.badChoice[block] {
		return // its rows are likely to be dead for that reason alone
	}
	for i, line := range slices.Concat(block.Lines, block.Adjustments) {
		var above []*program.Line
		if usage.FirstMatchActs(block) && i < len(block.Lines) {
			above = block.Lines[:i]
		}
		if line.When == nil && len(above) == 0 || !l.excusesNothing && l.leftIdle(line) {
			continue
		}
		answer := l.canMatch(line, above)
		switch {
		case answer == undecided:
			l.report(undecidedLine(line))
			return
		case answer == possible:
		case len(above) == 0 || l.canMatch(line, nil) == impossible:
			l.report(neverHolds(line))
		default:
			l.report(covered(line, l.cover(line, above)))
		}
	}
}

// leftIdle reports whether a line may owe its idleness to an overlay that changed only what it depends on.
// That is often the very purpose of the overlay, and nothing to mend.
func (l *linter) leftIdle(line *program.Line) bool {
	dependsOn := map[string]bool{}
	for _, constant := range l.Program.Constants {
		dependsOn[constant.Name] = true
	}
	for block := range l.Reached(line.Block) {
		dependsOn[block.Name] = true
	}
	idle := l.builtIn(line.Span)
	for _, change := range l.Rules.Changes {
		if change.Verb == grammar.Add && change.Line == "" {
			continue
		}
		if change.Block == line.Block.Name && !l.builtIn(change.Span) {
			return false
		}
		idle = idle || dependsOn[change.Block] && l.later(change.Span, line.Span)
	}
	return idle
}

// later reports whether one place is in a file that is layered after another's.
func (l *linter) later(a, b grammar.Span) bool {
	position := func(at grammar.Span) int {
		return slices.IndexFunc(l.Rules.Files, func(file *grammar.File) bool { return file.Source == at.Source })
	}
	return position(a) > position(b)
}

func (l *linter) canMatch(line *program.Line, above []*program.Line) verdict {
	return l.withAnyArguments(line.Block, func(p *path, f frame) {
		if !alwaysAnswers(line) {
			p.enterLine(line, nil, f)
		}
		p.passOver(above, f)
	})
}

// cover leaves out the lines above that play no part in covering a line.
func (l *linter) cover(line *program.Line, above []*program.Line) []*program.Line {
	for i := len(above) - 1; i >= 0 && len(above) > 1 && l.steps > 0; i-- {
		fewer := slices.Delete(slices.Clone(above), i, i+1)
		if l.canMatch(line, fewer) == impossible {
			above = fewer
		}
	}
	return above
}

// checkModifiers finds a `plus` or `minus` that two files have each given to a value.
func (l *linter) checkModifiers(block *program.Block) {
	byAmount := map[string][]*program.Line{}
	for _, line := range block.Adjustments {
		if line.Form != grammar.Plus && line.Form != grammar.Minus {
			continue
		}
		amount := amountOf(line)
		double := slices.IndexFunc(byAmount[amount], func(earlier *program.Line) bool {
			return earlier.Span.Source != line.Span.Source && l.applyTogether(earlier, line)
		})
		if double >= 0 {
			earlier := byAmount[amount][double]
			if l.builtIn(line.Span) {
				l.report(sameModifier(earlier, line))
			} else {
				l.report(sameModifier(line, earlier))
			}
		}
		byAmount[amount] = append(byAmount[amount], line)
	}
}

// amountOf is the same for two modifiers that add the same constant, or that are written alike.
func amountOf(line *program.Line) string {
	amount := line.Operands[0]
	switch {
	case amount.Op != program.Const:
		return string(line.Form) + written(amount)
	case line.Form == grammar.Minus:
		return fmt.Sprint(-amount.Value)
	}
	return fmt.Sprint(amount.Value)
}

func (l *linter) applyTogether(a, b *program.Line) bool {
	if l.steps <= 0 {
		return false
	}
	if len(a.Loops)+len(b.Loops) > 0 {
		l.steps -= a.Body.End - a.Body.Start
		return grammar.Canonical(a.Body) == grammar.Canonical(b.Body)
	}
	differ := func(p *path, f frame) { assume(p.holds(a.When, f) != p.holds(b.When, f)) }
	return l.withAnyArguments(a.Block, differ) == impossible
}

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
	return condition.Mentions(func(e *program.Expr) bool {
		op := e.Op
		switch {
		case op == program.Read:
			return by.Writes.Has(e.Attribute.ID)
		case op == program.Call:
			return by.Writes.Meets(e.Block.Effects.Reads) || by.Allocates && e.Block.Effects.ReadsHits
		case op == program.Hits || op == program.HitsTakenBy || op == program.LatestHitsOn:
			return by.Allocates
		case op == program.Mounted || op >= program.Distance && op <= program.Bearing:
			return by.Places
		}
		return false
	})
}
