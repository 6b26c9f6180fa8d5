package lint

import (
	"math/rand/v2"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A hazard is a way in which a block could stop a play: a gap, or a usual answer that is not an option.
type hazard struct {
	block  *program.Block
	choice *program.Line // nil for a gap
	// meet takes a path from the top of the block to the fault.
	meet func(*path, frame)

	// The machine's error has this code and place.
	code string
	at   grammar.Span

	// The limits on the search for a witness.
	paths        uint64
	machineSteps int
}

// meetHazard takes a path to a block, through up to so many callers, and on to a hazard in it.
// It gives the requirements that the scenario must have met.
func (l *linter) meetHazard(p *path, h hazard, callers int) (origin, []*program.Line) {
	block := h.block
	f, from := p.reach(target{block: block}, callers)
	h.meet(p, f)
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

// findWitness has the machine play scenarios that are built on paths to a hazard, until one runs into it.
// A path may assume what cannot be, and it leaves out what else the play needs, so several are tried.
func (l *linter) findWitness(h hazard) *witness {
	const scenariosPerPath = 30
	allowed := min(l.machineSteps, h.machineSteps)
	stepsLeft := allowed
	defer func() { l.machineSteps -= allowed - stepsLeft }()
	for seed := range h.paths {
		s := l.sketchOf(h, seed)
		random := rand.New(rand.NewPCG(seed, 1))
		for range scenariosPerPath {
			if stepsLeft <= 0 || l.ctx.Err() != nil {
				return nil
			}
			w := l.confirm(h, newDraft(l.survey, s, random), &stepsLeft)
			if w != nil {
				return w
			}
		}
	}
	return nil
}

// A sketch is a path towards a hazard. It has no origin unless it goes all the way up.
type sketch struct {
	*path
	from origin
}

// sketchOf settles for the last part of the way if the whole takes too many steps.
func (l *linter) sketchOf(h hazard, seed uint64) (found sketch) {
	var shuffle *rand.Rand
	if seed > 0 {
		shuffle = rand.New(rand.NewPCG(seed, 0))
	}
	for _, callers := range []int{unlimited, 0} {
		answer := l.decide(stepsPerGlance, shuffle, func(p *path) {
			from, requirements := l.meetHazard(p, h, callers)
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
