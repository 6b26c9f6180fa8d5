package exact

import (
	"fmt"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A tie is a rule that made the engine consider many cases together.
type tie struct {
	by, in *program.Line // the line that read or wrote, and the step that it served
	kinds  int           // of hit, if it is an allocation
}

// suspect notes a rule that made some number of cases. The one that made the most is blamed for an overrun.
func (m *meter) suspect(cause tie, cases float64) {
	if cases > m.worstCases {
		m.worst = cause
		m.worstCases = cases
	}
}

func (m *meter) blame() grammar.Diagnostic {
	const code = budget.Code
	var fault grammar.Diagnostic
	switch cause := m.worst; {
	case m.worstCases < 16 && m.at != nil:
		fault = grammar.Errorf(m.at.Span, code, "the rule `%s` can end in too many ways", m.at.Rule())
	case cause.by == nil:
		fault = grammar.Errorf(m.board.Play.Span, code, "`%s` is too long", m.board.Play.Name)
	case cause.kinds > 0:
		fault = grammar.Errorf(cause.by.Span, code, "the rule `%s` ties together %s, in %s different pools",
			cause.by.Rule(), describeKinds(cause.kinds), describeCount(m.worstCases))
		if m.cutBy != nil {
			fault = fault.WithNote(m.cutBy.Span, "the rule `%s` tells the hits of different teams apart", m.cutBy.Rule())
		}
	default:
		fault = grammar.Errorf(cause.by.Span, code, "the rule `%s` ties the teams together", cause.by.Rule())
		if cause.in != cause.by {
			fault = fault.WithNote(cause.in.Span, "it is reached from `%s`", cause.in.Rule())
		}
	}
	return fault
}

func describeCount(count float64) string {
	if count > 1e9 {
		return "over a billion"
	}
	return fmt.Sprintf("%.0f", count)
}

func describeKinds(kinds int) string {
	if kinds == 1 {
		return "all the hits"
	}
	return fmt.Sprintf("%d kinds of hit", kinds)
}

func (m *meter) failJoint() {
	machine.Halt(&budget.Overrun{Diagnostic: grammar.Errorf(m.board.Program.Report.Span, "over-budget",
		"the measures of this report can be combined in too many ways for an exact joint distribution")})
}
