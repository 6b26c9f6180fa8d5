package layer

import "github.com/hulldown/hulldown/grammar"

// A fault is a diagnostic that is yet to be worded. Wording one may search every name, so only the first few are.
type fault func() grammar.Diagnostic

type faults []fault

func (list *faults) add(f fault) {
	if len(*list) <= maxFaults {
		*list = append(*list, f)
	}
}

func (list faults) diagnostics() grammar.Diagnostics {
	var worded grammar.Diagnostics
	for _, f := range list {
		worded = append(worded, f())
	}
	if len(worded) > maxFaults {
		worded[maxFaults] = tooManyErrors(worded[maxFaults].Span)
	}
	return worded
}

func ready(d grammar.Diagnostic) fault { return func() grammar.Diagnostic { return d } }
