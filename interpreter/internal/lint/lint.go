// Package lint finds the mistakes in a ruleset that loading lets through.
//
// Whether a line can match, or none may, is put to a search. A trial works the rules out as the machine
// would, with called values inlined, and settles each thing that they read only when they first read it.
// Flags and enums are enumerated. A number or a roll stays an unknown: each comparison chooses a side of its
// boundary, and the trial goes on only if some whole numbers lie on all the chosen sides.
//
// A trial runs in one of two worlds, which err in opposite directions. The open world allows everything that
// any scenario can bring about, so what never happens there is proved impossible. The cast is one small
// scenario played from its start, so what happens there is a real witness. What the first cannot rule out
// and the second cannot bring about is reported as undecided.
//
// Work is counted in steps, never in time, so the findings are the same on every machine.
package lint

import (
	"context"
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// The limits on searching. A step is about one expression worked out.
const (
	stepsPerQuestion = 150_000
	stepsPerRestart  = 12_000
	stepsPerRuleset  = 4_000_000
)

type linter struct {
	*index
	ctx      context.Context
	findings grammar.Diagnostics

	live         map[*program.Block]bool // it can run, or its author is still to call it
	vetting      map[*program.Block]bool // it can run before the requirements are known to hold
	switches     map[string]bool         // the constants that are flags
	leastOnCards map[*program.Attribute]program.Value
	budget       int
}

// Check gives the findings for a ruleset. Its only error is the context's.
func Check(ctx context.Context, flat *layer.Ruleset, p *program.Program) (grammar.Diagnostics, error) {
	l := &linter{
		index: newIndex(flat, p), ctx: ctx, budget: stepsPerRuleset,
		switches: map[string]bool{}, leastOnCards: map[*program.Attribute]program.Value{},
	}
	l.readVocabulary()
	l.live, l.vetting = l.callees.reachedFrom(append(l.roots(), l.unusedBlocks()...)...), l.callees.reachedFrom(p.Require)
	l.checkUnused()
	l.checkHits()
	for _, block := range p.Blocks {
		if l.live[block] {
			l.checkGap(block)
			l.checkLines(block)
			l.checkModifiers(block)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return l.findings, nil
}

func (l *linter) readVocabulary() {
	for _, constant := range l.program.Constants {
		l.switches[constant.Name] = constant.Type.Kind == program.Flag
	}
	for _, profile := range l.program.Profiles {
		for _, card := range append(slices.Clone(profile.Weapons), profile.Card) {
			for _, setting := range card.Settings {
				if least, set := l.leastOnCards[setting.Attribute]; !set || setting.Value < least {
					l.leastOnCards[setting.Attribute] = setting.Value
				}
			}
		}
	}
}

func (l *linter) report(finding grammar.Diagnostic) { l.findings = append(l.findings, finding) }

// explore asks whether a trial can get to its end.
func (l *linter) explore(s *search, run func(*trial)) verdict {
	if l.ctx.Err() != nil {
		return undecided
	}
	allowed := min(s.stepsLeft, l.budget)
	s.stepsLeft = allowed
	start := make(moment, len(l.program.Attributes))
	answer := s.explore(func() {
		s.spend(10)
		run(&trial{situation: situation{search: s, atoms: map[string]value{}}, linter: l, moment: start, rolled: map[string]int{}})
	})
	l.budget -= allowed - max(s.stepsLeft, 0)
	return answer
}

// conceivable asks whether something can happen in the open world.
func (l *linter) conceivable(run func(*open)) verdict {
	return l.explore(&search{stepsLeft: stepsPerQuestion}, func(t *trial) { run(newOpen(t)) })
}

// blame moves a finding out of a built-in file, to the user's latest edit that could be behind it.
func (l *linter) blame(finding grammar.Diagnostic, suspects ...func(*layer.Change) bool) grammar.Diagnostic {
	if !l.builtIn(finding.Span) {
		return finding
	}
	for _, suspect := range suspects {
		for _, change := range slices.Backward(l.flat.Changes) {
			if !l.builtIn(change.Span) && suspect(change) {
				finding = finding.WithNote(finding.Span, builtInPlace)
				finding.Span = change.Span
				return finding
			}
		}
	}
	return finding
}

func (l *linter) builtIn(at grammar.Span) bool { return l.flat.IsBuiltIn(at.Source) }

func editOf(block *program.Block) func(*layer.Change) bool {
	return func(change *layer.Change) bool { return change.Block == block.Name }
}

// editAround suspects the edits of what a block uses, and of what uses it.
func (l *linter) editAround(block *program.Block) func(*layer.Change) bool {
	around := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, edges := range []graph{l.callees, l.callers} {
			for other := range edges.reachedFrom(block) {
				if other != nil {
					names[other.Name] = true
				}
			}
		}
		return names
	})
	return func(change *layer.Change) bool { return around()[change.Block] }
}
