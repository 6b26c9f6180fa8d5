package lint

import (
	"math/rand/v2"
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
	w := l.findGap(block)
	if w != nil {
		l.report(gap(block, w))
	} else {
		l.report(undecidedGap(block))
	}
}

// fallThrough takes a path to a block, through up to so many callers, and past all of its lines.
// It gives the requirements that the scenario must have met.
func (l *linter) fallThrough(p *path, block *program.Block, callers int) (origin, []*program.Line) {
	f, from := p.reach(target{block: block}, callers)
	p.passOver(block.Lines, f)
	p.checkGuesses()
	// What the requirements themselves use runs before they are known to hold.
	if l.vetting[block] && (callers != unlimited || from.block != nil && from.block.Kind == grammar.Require) {
		return from, nil
	}
	return from, l.requirementsFrom(from.block)
}

// requirementsFrom gives those of a play or, for any other block, those that no play puts aside.
func (l *linter) requirementsFrom(block *program.Block) []*program.Line {
	if block != nil && block.Playable() && !block.Used {
		return l.Program.Requirements(block)
	}
	return slices.DeleteFunc(slices.Clone(l.Program.Require.Lines), func(line *program.Line) bool {
		return slices.ContainsFunc(l.plays, func(play *program.Block) bool {
			return !slices.Contains(l.Program.Requirements(play), line)
		})
	})
}

// provesNoGap takes ever more callers into account, since most blocks need none and few need many.
func (l *linter) provesNoGap(block *program.Block) bool {
	for _, callers := range []int{0, 1, 2, 3, 5, unlimited} {
		answer := l.decide(stepsPerQuestion, nil, func(p *path) {
			_, requirements := l.fallThrough(p, block, callers)
			p.meetRequirements(slices.DeleteFunc(slices.Clone(requirements), p.isUnrelated))
		})
		if answer != possible {
			return answer == impossible
		}
	}
	return false
}

// findGap has the machine play scenarios that are built on paths to the gap, until one runs into it.
// A path may assume what cannot be, and it leaves out what else the play needs, so several are tried.
func (l *linter) findGap(block *program.Block) *witness {
	const paths, scenariosPerPath = 32, 30
	allowed := min(l.machineSteps, machineStepsPerGap)
	stepsLeft := allowed
	defer func() { l.machineSteps -= allowed - stepsLeft }()
	for seed := range uint64(paths) {
		s := l.sketchGap(block, seed)
		random := rand.New(rand.NewPCG(seed, 1))
		for range scenariosPerPath {
			if stepsLeft <= 0 || l.ctx.Err() != nil {
				return nil
			}
			w := l.confirm(block, newDraft(l.survey, s, random), &stepsLeft)
			if w != nil {
				return w
			}
		}
	}
	return nil
}

// A sketch is a path towards a gap. It has no origin unless it goes all the way up.
type sketch struct {
	*path
	from origin
}

// sketchGap settles for the last part of the way if the whole takes too many steps.
func (l *linter) sketchGap(block *program.Block, seed uint64) (found sketch) {
	var shuffle *rand.Rand
	if seed > 0 {
		shuffle = rand.New(rand.NewPCG(seed, 0))
	}
	for _, callers := range []int{unlimited, 0} {
		answer := l.decide(stepsPerGlance, shuffle, func(p *path) {
			from, requirements := l.fallThrough(p, block, callers)
			p.meetRequirements(requirements)
			found = sketch{path: p}
			if callers == unlimited {
				found.from = from
			}
		})
		if answer == possible {
			return found
		}
	}
	return sketch{path: &path{}}
}
