// Package lint finds the mistakes in a ruleset that loading lets through.
//
// The worst is a *gap*: a case in which no line of a value or a table matches, so that the play stops. A line that
// can never match is *dead*. A choice stops the play if its usual answer is not an option, and is dead if it never
// has one. The lesser checks, for unused names and for hits that go astray, need only the index.
//
// The others are put to symbolic execution. A *path* is one way through the conditions, with all that it
// has assumed. An *atom* is one thing that they can ask, and is settled only when a path first asks it.
// A *search* goes through every path. Flags and enums are enumerated.
// A number or a roll stays an unknown: each comparison chooses a side of its boundary, and the path goes on only
// if some whole numbers lie on all the chosen sides. Actions are never run: the states that they may change are
// just forgotten. So paths cover all that any scenario can bring about, and more. What no path reaches is impossible.
//
// A path to a gap proves nothing by itself. It is only a *sketch*, from which small scenarios are *drafted* for the
// real machine to play. A gap is reported only if it has a *witness*: a play that stops at it. What is neither
// ruled out nor brought about is reported as undecided.
//
// Work is counted in steps, never in time, and all chance is seeded, so the findings are the same on every machine.
package lint

import (
	"context"
	"math/rand/v2"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// The limits on searching. A path's step is about one expression worked out, and the machine's is one line tried.
const (
	stepsPerQuestion = 150_000
	stepsPerGlance   = 15_000
	stepsPerRuleset  = 4_000_000

	machineStepsPerGap     = 2_000_000
	machineStepsPerChoice  = 200_000
	machineStepsPerRuleset = 8_000_000
)

type linter struct {
	*survey
	ctx      context.Context
	findings grammar.Diagnostics

	excusesNothing      bool
	vetting             map[*program.Block]bool // it can run before the requirements are known to hold
	badChoice           map[*program.Block]bool // it has a choice with no option, or with a stray usual answer
	steps, machineSteps int                     // that are left
}

// Check gives the findings for a ruleset. Its only error is the context's.
func Check(ctx context.Context, index *usage.Index) (grammar.Diagnostics, error) {
	return newLinter(ctx, index).run()
}

// Latent is like [Check], and also gives the dead lines that it excuses.
// An edit beside one of those may bring it to light.
func Latent(ctx context.Context, index *usage.Index) (grammar.Diagnostics, error) {
	l := newLinter(ctx, index)
	l.excusesNothing = true
	return l.run()
}

func newLinter(ctx context.Context, index *usage.Index) *linter {
	return &linter{survey: newSurvey(index), ctx: ctx, steps: stepsPerRuleset, machineSteps: machineStepsPerRuleset}
}

func (l *linter) run() (grammar.Diagnostics, error) {
	l.vetting = l.Reached(l.blocksOf(grammar.Require)...)
	l.badChoice = map[*program.Block]bool{}
	l.checkUnused()
	l.checkHits()
	// Gaps and stray answers are errors, so they have the first call on the steps.
	checks := []func(*program.Block){
		l.checkGap, l.checkUsuals, l.checkLoops, l.checkOptions, l.checkLines, l.checkModifiers,
	}
	for _, check := range checks {
		for _, block := range l.Program.Blocks {
			if l.live[block] {
				check(block)
			}
		}
	}
	if err := l.ctx.Err(); err != nil {
		return nil, err
	}
	return l.findings, nil
}

func (l *linter) report(finding grammar.Diagnostic) { l.findings = append(l.findings, finding) }

// explore asks whether some path gets to its end.
func (l *linter) explore(s *search, run func(*path)) verdict {
	if l.ctx.Err() != nil {
		return undecided
	}
	allowed := min(s.stepsLeft, l.steps)
	s.stepsLeft = allowed
	start := make(moment, len(l.Program.Attributes))
	answer := s.explore(func() {
		s.spend(10)
		run(&path{search: s, survey: l.survey, values: map[atom]value{}, now: start})
	})
	l.steps -= allowed - max(s.stepsLeft, 0)
	return answer
}

// decide is explore for a question that may be easier for a lazy path. Where some path exists, an eager one mostly
// finds it at once.
func (l *linter) decide(lazySteps int, shuffle *rand.Rand, run func(*path)) verdict {
	answer := l.explore(&search{stepsLeft: stepsPerGlance, shuffle: shuffle}, run)
	if answer != undecided {
		return answer
	}
	return l.explore(&search{stepsLeft: lazySteps, shuffle: shuffle}, func(p *path) {
		p.lazy = true
		run(p)
		p.checkGuesses()
	})
}

// withAnyArguments asks whether something can happen in a block, however it is called and its switches are set.
// If following its calls takes too long, they may give anything. So only the block's own conditions can leave it
// undecided.
func (l *linter) withAnyArguments(block *program.Block, ask func(*path, frame)) verdict {
	run := func(p *path) {
		p.flipsSwitches = true
		ask(p, p.anyFrame(block))
	}
	answer := l.decide(stepsPerGlance, nil, run)
	if answer != undecided {
		return answer
	}
	return l.explore(&search{stepsLeft: stepsPerQuestion}, func(p *path) {
		p.lazy = true
		run(p)
	})
}
