package lint

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func gap(block *program.Block, w *witness) grammar.Diagnostic {
	return w.withCall(grammar.Errorf(block.Span, "gap", "no line of `%s` matches%s", block.Name, w.when()).
		WithHint("Add a line for this case, or end the %s with a line that always matches.", block.Kind))
}

func notAnOption(line *program.Line, w *witness) grammar.Diagnostic {
	if w.usual == "" {
		const message = "`%s` can have no option%s, and its table still needs an answer"
		return w.withCall(grammar.Errorf(line.Span, "no-option", message, line.Rule(), w.when()).
			WithHint("Give it an option for this case, or start the rows with `unchanged: when as_usual(%s) -> nothing`.",
				line.Name))
	}
	const message = "the usual answer to `%s` can be %s, which is not among its options%s"
	return w.withCall(grammar.Errorf(line.Choice.Usual.Span, "not-an-option", message, line.Rule(), w.usual, w.when()).
		WithHint("Change the usual answer, or let it be an option."))
}

func noOption(line *program.Line) grammar.Diagnostic {
	return grammar.Warningf(line.Span, "no-option", "`%s` can never have an option", line.Rule()).
		WithHint("Mend its list or its condition, or remove the choice.")
}

func (w *witness) when() string {
	if len(w.facts) == 0 {
		return ""
	}
	return " when " + narrate.Series(w.facts)
}

func (w *witness) withCall(d grammar.Diagnostic) grammar.Diagnostic {
	if w.calledAt.Source != nil {
		d = d.WithNote(w.calledAt, "that can happen when it is used here")
	}
	return d
}

// Undecided makes the note that a check gives where it cannot tell.
func Undecided(at grammar.Span, format string, args ...any) grammar.Diagnostic {
	d := grammar.Errorf(at, "undecided", format, args...)
	d.Severity = grammar.Remark
	return d
}

func undecidedGap(block *program.Block) grammar.Diagnostic {
	return Undecided(block.Span, "cannot tell whether some line of `%s` always matches", block.Name).
		WithHint("To be sure, end the %s with a line that always matches.", block.Kind)
}

func undecidedLine(line *program.Line) grammar.Diagnostic {
	const message = "there are too many cases to tell whether `%s`, and the lines below it, can ever match"
	return Undecided(line.Span, message, line.Rule())
}

func neverHolds(line *program.Line) grammar.Diagnostic {
	return grammar.Warningf(line.Span, "never-holds", "the condition of `%s` can never hold", line.Rule()).
		WithHint("Mend the condition, or remove the line.")
}

func covered(line *program.Line, by []*program.Line) grammar.Diagnostic {
	const mostShown = 5
	const message = "`%s` can never match, because earlier lines take every case that it would"
	d := grammar.Warningf(line.Span, "covered-line", message, line.Rule()).
		WithHint("Move it before `%s`, or remove it.", by[0].Name)
	for _, earlier := range by[:min(len(by), mostShown)] {
		d = d.WithNote(earlier.Span, "`%s` comes first", earlier.Name)
	}
	return d
}

func endlessLoop(line *program.Line, until *program.Expr) grammar.Diagnostic {
	const message = "nothing that `%s` does can change this condition, so once it starts it never ends"
	return grammar.Warningf(until.Span, "endless-loop", message, line.Rule()).
		WithHint("Test a state that the repeated action sets.")
}

func unused(what, name string, at grammar.Span) grammar.Diagnostic {
	return grammar.Warningf(at, "unused", "nothing uses the %s `%s`", what, name).
		WithHint("Use it in a rule, or remove it.")
}

func sameModifier(line, double *program.Line) grammar.Diagnostic {
	const message = "`%s` is the same modifier as `%s`, so it counts twice"
	return grammar.Warningf(line.Span, "same-modifier", message, line.Rule(), double.Name).
		WithHint("If they are one rule, remove one of them.").WithNote(double.Span, "`%s` is here", double.Name)
}

func unallocated(step *program.Line, scored *program.Action) grammar.Diagnostic {
	const message = "the hits that `%s` scores are never allocated"
	return grammar.Warningf(step.Span, "unallocated-hits", message, step.Rule()).
		WithHint("Follow it with a step that says `allocate by` and names an order.").
		WithNote(scored.Span, "they are scored here")
}

func earlyHits(step *program.Line, read *program.Expr) grammar.Diagnostic {
	return grammar.Warningf(step.Span, "early-hits", "`%s` uses the hits before any are allocated", step.Rule()).
		WithHint("Put it after the step that says `allocate by`.").WithNote(read.Span, "this finds no hits")
}
