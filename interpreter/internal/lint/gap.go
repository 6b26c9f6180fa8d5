package lint

import (
	"math/rand/v2"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

func firstMatchActs(block *program.Block) bool {
	return block.Kind == grammar.Value || block.Kind == grammar.Table
}

func alwaysAnswers(line *program.Line) bool {
	return slices.Contains([]grammar.Form{grammar.Count, grammar.Sum, grammar.Any, grammar.All}, line.Form)
}

func mayNotMatch(line *program.Line) bool {
	return !alwaysAnswers(line) && (line.When != nil || len(line.Loops) > 0)
}

func (l *linter) checkGap(block *program.Block) {
	if !firstMatchActs(block) || block.Type.Kind.Optional() || !mayNotMatch(block.Lines[len(block.Lines)-1]) || l.provesNoGap(block) {
		return
	}
	if w := l.findGap(block); w != nil {
		l.report(gap(block, w))
	} else {
		l.report(undecidedGap(block))
	}
}

// fallThrough takes a path to a block, through up to so many callers, and past some of its lines.
func (l *linter) fallThrough(p *path, block *program.Block, lines []*program.Line, callers int) origin {
	f, from := p.reach(target{block: block}, callers)
	p.passOver(lines, f)
	// What the requirements themselves use runs before they are known to hold.
	if !l.vetting[block] || callers == unlimited && (from.block == nil || from.block.Kind != grammar.Require) {
		p.meetRequirements(l.requirementsFrom(from.block))
	}
	return from
}

// requirementsFrom gives those of a play or, for any other block, those that no play puts aside.
func (l *linter) requirementsFrom(block *program.Block) []*program.Line {
	if block != nil && block.Playable() && !block.Used {
		return l.program.Requirements(block)
	}
	return slices.DeleteFunc(slices.Clone(l.program.Require.Lines), func(line *program.Line) bool {
		return slices.ContainsFunc(l.plays, func(play *program.Block) bool { return !slices.Contains(l.program.Requirements(play), line) })
	})
}

// provesNoGap looks at ever more callers, and ever deeper into calls, since most blocks need little of either.
func (l *linter) provesNoGap(block *program.Block) bool {
	depths := []int{1, 2, 3, unlimited}
	for _, callers := range []int{0, 1, 2, 3, 5, unlimited} {
		for i, depth := range depths {
			answer := l.explore(&search{stepsLeft: stepsPerQuestion}, func(p *path) {
				p.depth = depth
				l.fallThrough(p, block, block.Lines, callers)
			})
			if answer == impossible {
				return true
			}
			if answer == undecided { // and more callers would only make it worse
				depths = depths[:i]
				break
			}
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
		s, random := l.sketchGap(block, seed), rand.New(rand.NewPCG(seed, 1))
		for range scenariosPerPath {
			if stepsLeft <= 0 || l.ctx.Err() != nil {
				return nil
			}
			if w := l.confirm(block, newDraft(l.index, s, random), &stepsLeft); w != nil {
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

// sketchGap settles for a part of the way if the whole takes too many steps.
func (l *linter) sketchGap(block *program.Block, seed uint64) sketch {
	for _, way := range []struct {
		lines   []*program.Line
		callers int
	}{{block.Lines, unlimited}, {block.Lines, 0}, {nil, unlimited}} {
		s, found := &search{stepsLeft: stepsPerSketch}, sketch{}
		if seed > 0 {
			s.shuffle = rand.New(rand.NewPCG(seed, 0))
		}
		if l.explore(s, func(p *path) { found = sketch{p, l.fallThrough(p, block, way.lines, way.callers)} }) == possible {
			if way.callers != unlimited {
				found.from = origin{}
			}
			return found
		}
	}
	return sketch{path: &path{}}
}
