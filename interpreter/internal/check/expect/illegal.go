package expect

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/judge"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// An illegalCheck is of whether a scenario's allocations break a rule.
type illegalCheck struct {
	scenario.Illegal
	line *program.Line // nil if any will do
}

func (c *Checks) readIllegal(
	wanted scenario.Illegal, document *scenario.Document, lines []*program.Line, rules directory,
) grammar.Diagnostics {
	c.illegal = &illegalCheck{Illegal: wanted}
	at := wanted.Rule.Span
	line, known := rules.find(wanted.Rule.Text)
	switch {
	case len(document.Allocations) == 0:
		return grammar.Diagnostics{grammar.Errorf(at, "missing-key", "this scenario has no `allocations` to judge")}
	case wanted.Is && c.Len() > 1:
		const message = "an illegal allocation stops the play, so nothing else can be expected of it"
		return grammar.Diagnostics{grammar.Errorf(at, "unmet-expect", message)}
	case known:
		c.illegal.line = lines[line]
	case wanted.Rule.Text != "":
		return grammar.Diagnostics{unknownRule(wanted.Rule, rules.names)}
	}
	return nil
}

// JudgesAllocations reports whether an illegal allocation is for the checks to judge, and so is no error.
func (c *Checks) JudgesAllocations() bool { return c.illegal != nil }

// ExpectsIllegal reports whether some allocation is meant to be illegal.
func (c *Checks) ExpectsIllegal() bool { return c.illegal != nil && c.illegal.Is }

// JudgeIllegal is [Checks.Judge] for a play that an illegal allocation has stopped.
func (c *Checks) JudgeIllegal(got *judge.Illegal) grammar.Diagnostics {
	if c.illegal.Is && (c.illegal.line == nil || c.illegal.line == got.Line) {
		return nil
	}
	return grammar.Diagnostics{c.illegal.failure(got.Line).WithNote(got.Diagnostic.Span, "%s", got.Diagnostic.Message)}
}

func (c *illegalCheck) failure(broken *program.Line) grammar.Diagnostic {
	wanted := verdict(c.line)
	if c.Is && c.line == nil {
		wanted = "one that is illegal"
	}
	return grammar.Errorf(c.Rule.Span, "unmet-expect", "the allocations: wanted %s, got %s", wanted, verdict(broken))
}

func verdict(broken *program.Line) string {
	if broken == nil {
		return "legal ones"
	}
	return "one that breaks `" + broken.Rule() + "`"
}
