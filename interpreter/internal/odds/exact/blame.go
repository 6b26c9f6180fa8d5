package exact

import (
	"fmt"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An Overrun is the error of odds that would take more than the budget.
type Overrun struct{ Diagnostic grammar.Diagnostic }

func (o *Overrun) Error() string { return o.Diagnostic.String() }

// A tie is a rule that made the engine consider many cases together.
type tie struct {
	by, in *program.Line // the line that read or wrote, and the step that it served
	kinds  int           // of hit, if it is an allocation
}

// suspect notes a rule that made some number of cases. The one that made the most is blamed for an overrun.
func (b *budget) suspect(cause tie, cases float64) {
	if cases > b.worstCases {
		b.worst, b.worstCases = cause, cases
	}
}

func (b *budget) fail(resource string) {
	const code, start = "over-budget", "exact odds would take more %s than the budget allows"
	var fault grammar.Diagnostic
	switch cause := b.worst; {
	case b.states > 1000 && float64(b.states) > b.worstCases:
		fault = grammar.Errorf(b.board.Play.Span, code, start+": `%s` can be in too many states", resource, b.board.Play.Name).
			WithHint("Like teams are counted together, so a fight has fewer states with fewer entries, and with no positions or passengers.")
	case b.worstCases < 16 && b.at != nil:
		fault = grammar.Errorf(b.at.Span, code, start+": the rule `%s` can end in too many ways", resource, b.at.Rule())
	case cause.by == nil:
		fault = grammar.Errorf(b.board.Play.Span, code, start+": `%s` is too long", resource, b.board.Play.Name)
	case cause.kinds > 0:
		fault = grammar.Errorf(cause.by.Span, code, start+": the rule `%s` ties together %s, in %s different pools",
			resource, cause.by.Rule(), describeKinds(cause.kinds), describeCount(b.worstCases))
		if b.cutBy != nil {
			fault = fault.WithNote(b.cutBy.Span, "the rule `%s` tells the hits of different teams apart", b.cutBy.Rule())
		}
	default:
		fault = grammar.Errorf(cause.by.Span, code, start+": the rule `%s` ties the teams together", resource, cause.by.Rule())
		if cause.in != cause.by {
			fault = fault.WithNote(cause.in.Span, "it is reached from `%s`", cause.in.Rule())
		}
	}
	machine.Halt(&Overrun{fault.WithNote(b.board.Span, "while working out this scenario")})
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

func (b *budget) failJoint() {
	machine.Halt(&Overrun{grammar.Errorf(b.board.Program.Report.Span, "over-budget",
		"the measures of this report can be combined in too many ways for an exact joint distribution")})
}

func (b *budget) failUnderflow() {
	machine.Stop(grammar.Errorf(b.board.Play.Span, "limit", "a loop of `%s` ends with a chance too small for floating point", b.board.Play.Name).
		WithHint("Exact fractions have no such limit."))
}
