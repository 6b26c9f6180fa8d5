package compile

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// length reads a length. A card gives it twice, in inches and in metric, and the two must agree.
func (s *scope) length(e *grammar.Expr) *program.Expr {
	inches, perInch := e.Amount, s.program.CentimetresPerInch
	if e.Text == "cm" {
		inches /= perInch
	}
	if e.Metric != nil && program.LengthOf(*e.Metric/perInch) != program.LengthOf(inches) {
		s.report(grammar.Errorf(e.Span, "lengths-differ", "`%s` gives two different distances: in these rules %gin is %.6gcm", e.Span.Text(), inches, inches*perInch).
			WithHint("Give just one of them, or say how long an inch is, as in `inch = 2.5cm`."))
	}
	return constant(e, length, program.LengthOf(inches))
}

// isAuto reports whether a name is a card's word for the score 1+. Anything that the rules declare hides it.
func isAuto(name string) bool { return strings.EqualFold(name, "auto") }
