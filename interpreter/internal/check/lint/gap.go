package lint

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func alwaysAnswers(line *program.Line) bool {
	return slices.Contains([]grammar.Form{grammar.Count, grammar.Sum, grammar.Any, grammar.All}, line.Form)
}

func mayNotMatch(line *program.Line) bool {
	return !alwaysAnswers(line) && (line.When != nil || len(line.Loops) > 0)
}

func (l *linter) checkGap(block *program.Block) {
	if !usage.FirstMatchActs(block) || block.Type.Kind.Optional() {
		return
	}
	if !mayNotMatch(block.Lines[len(block.Lines)-1]) || l.provesNoGap(block) {
		return
	}
	w := l.findWitness(gapIn(block))
	if w != nil {
		l.report(gap(block, w))
	} else {
		l.report(undecidedGap(block))
	}
}

func gapIn(block *program.Block) hazard {
	return hazard{
		block: block, code: "no-match", at: block.Span, paths: 32, machineSteps: machineStepsPerGap,
		meet: func(p *path, f frame) { p.passOver(block.Lines, f) },
	}
}

// provesNoGap takes ever more callers into account, since most blocks need none and few need many.
func (l *linter) provesNoGap(block *program.Block) bool {
	for _, callers := range []int{0, 1, 2, 3, 5, unlimited} {
		answer := l.decide(stepsPerQuestion, nil, func(p *path) {
			_, requirements := l.meetHazard(p, gapIn(block), callers)
			p.meetRequirements(slices.DeleteFunc(slices.Clone(requirements), p.isUnrelated))
		})
		if answer != possible {
			return answer == impossible
		}
	}
	return false
}
