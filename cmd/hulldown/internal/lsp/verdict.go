package lsp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A verdict is what was found in a ruleset. The ruleset is nil if it did not load.
type verdict struct {
	ruleset *interpreter.Ruleset
	found   grammar.Diagnostics
}

func (w workspace) check(ctx context.Context, path string) verdict {
	ruleset, err := w.loader().Load(path)
	if err != nil {
		found, _ := errors.AsType[grammar.Diagnostics](err) // loading has no other errors
		return verdict{found: found}
	}
	found, _ := ruleset.Check(ctx) // it fails only when nobody waits for it any more
	return verdict{ruleset, found}
}

// findings checks a file. What is wrong with a part only because it is a part is left out: the whole
// may use what the part only declares, and declare what the part only uses.
func (w workspace) findings(ctx context.Context, path string) grammar.Diagnostics {
	own := w.check(ctx, path)
	if len(own.found) == 0 {
		return nil
	}
	for _, name := range w.wholesOf(path) {
		whole := w.check(ctx, name)
		switch {
		case own.ruleset != nil:
			own.found = slices.DeleteFunc(own.found, func(d grammar.Diagnostic) bool { return !whole.confirms(d) })
		case whole.clears(own.found):
			own = whole
			own.found = slices.DeleteFunc(own.found, func(d grammar.Diagnostic) bool { return !isIn(path, d.Span) })
		}
	}
	return own.found
}

func (v verdict) confirms(d grammar.Diagnostic) bool {
	return slices.ContainsFunc(v.found, func(other grammar.Diagnostic) bool {
		return other.Code == d.Code && other.Span.Position() == d.Span.Position()
	})
}

// clears reports whether the ruleset loads with every faulty line still in it, and not by editing one away.
func (v verdict) clears(faults grammar.Diagnostics) bool {
	if v.ruleset == nil {
		return false
	}
	faults = slices.Clone(faults)
	for _, block := range v.ruleset.Blocks() {
		head := block.Span
		text, _, _ := strings.Cut(head.Text(), "{")
		head.End = head.Start + len(text)
		faults = slices.DeleteFunc(faults, func(d grammar.Diagnostic) bool {
			return holds(head, d.Span) || slices.ContainsFunc(block.Lines, func(line interpreter.Line) bool { return holds(line.Span, d.Span) })
		})
	}
	return len(faults) == 0
}

// holds reports whether one span has the start of another, which may be from another reading of the file.
func holds(outer, inner grammar.Span) bool {
	return outer.Position().File == inner.Position().File && outer.Start <= inner.Start && inner.Start < outer.End
}
