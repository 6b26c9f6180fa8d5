package interpreter

import (
	"context"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/lint"
)

// Check looks for the mistakes that loading lets through, such as a case that no line matches, and gives them
// together with [Ruleset.Warnings]. Where it cannot decide, it gives a [grammar.Remark]. Its only error is the context's.
func (r *Ruleset) Check(ctx context.Context) (grammar.Diagnostics, error) {
	findings, err := lint.Check(ctx, r.flat, r.program)
	if err != nil {
		return nil, err
	}
	return append(findings, r.warnings...).Sorted(), nil
}

// A Rule is a line that can act in a fight.
type Rule struct {
	Name string       // as in [Odds.Acted]
	Span grammar.Span // in the file that wrote it
}

// Rules lists the lines that scenarios could cover. It leaves out requirements, and the blocks that nothing can reach.
func (r *Ruleset) Rules() []Rule {
	var rules []Rule
	for _, line := range lint.Coverable(r.flat, r.program) {
		rules = append(rules, Rule{Name: line.Rule(), Span: line.Span})
	}
	return rules
}

// IsBuiltIn reports whether a source is one of the ruleset's built-in files, and so is not on the disk.
func (r *Ruleset) IsBuiltIn(source *grammar.Source) bool { return r.flat.IsBuiltIn(source) }
