package lsp

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A verdict is what was found in a ruleset.
type verdict struct {
	loads bool
	found grammar.Diagnostics
}

func (w workspace) check(ctx context.Context, path string) verdict {
	ruleset, err := w.loader().Load(path)
	if err != nil {
		found, _ := errors.AsType[grammar.Diagnostics](err) // loading has no other errors
		return verdict{found: found}
	}
	found, _ := ruleset.Check(ctx) // it fails only when nobody waits for it any more
	return verdict{loads: true, found: found}
}

// findings checks a file. What is wrong with a part only because it is a part is left out: the whole
// may use what the part only declares, and declare what the part only uses. A file with edits must also work alone.
func (w workspace) findings(ctx context.Context, path string) grammar.Diagnostics {
	own := w.check(ctx, path)
	if len(own.found) == 0 {
		return nil
	}
	overlay := w.hasEdits(path)
	for _, name := range w.wholesOf(path) {
		whole := w.check(ctx, name)
		switch {
		case own.loads:
			own.found = slices.DeleteFunc(own.found, func(d grammar.Diagnostic) bool {
				return !whole.confirms(d) && (!overlay || d.Code == "unused")
			})
		case whole.loads && !overlay:
			own = whole
			own.found = slices.DeleteFunc(own.found, func(d grammar.Diagnostic) bool { return !isIn(path, d.Span) })
		}
	}
	return own.found
}

func (w workspace) hasEdits(path string) bool {
	source, err := w.source(path)
	if err != nil {
		return false
	}
	file, _ := grammar.Parse(source)
	return slices.ContainsFunc(file.Statements, func(s *grammar.Statement) bool { return s.Verb != grammar.Add })
}

func (v verdict) confirms(d grammar.Diagnostic) bool {
	return slices.ContainsFunc(v.found, func(other grammar.Diagnostic) bool {
		return other.Code == d.Code && other.Span.Position() == d.Span.Position()
	})
}
