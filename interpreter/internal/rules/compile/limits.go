package compile

import (
	"fmt"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Limits on a ruleset, far above what a game needs.
const (
	mostAttributes = 500
	mostWords      = 10_000 // the values of all enums
	mostVariables  = 100    // the parameters and rolls of a block, with the loops of one line
	deepestCalls   = 100
	largestBlock   = 1_000_000 // expressions and lines, with the blocks that it calls written out
	mostParts      = 100_000   // the values and operators of all expressions, which bounds every recursion over them
)

func tooDeep(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "limit", "blocks use one another more than %d deep", deepestCalls)
}

func tooLarge(block *program.Block) diagnostic {
	return grammar.Errorf(block.Span, "limit",
		"`%s` fans out into more than %d steps, with the blocks that it uses", block.Name, largestBlock)
}

func tooManyAttributes(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "limit", "a ruleset may have at most %d attributes", mostAttributes)
}

func tooManyWords(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "limit", "the enums of a ruleset may have at most %d values in all", mostWords)
}

func tooManyVariables(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "limit", "a line may have at most %d parameters, rolls and loops to refer to", mostVariables)
}

func tooManyParts(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "limit",
		"the expressions of a ruleset may have at most %d values and operators in all", mostParts)
}

func tooManyErrors(next diagnostic) diagnostic {
	return grammar.Diagnostic{
		Severity: next.Severity, Code: "too-many-errors", Span: next.Span,
		Message: fmt.Sprintf("there are more faults than the %d that are shown", grammar.MaxErrors),
		Hint:    "Mend those, and try again.",
	}
}
