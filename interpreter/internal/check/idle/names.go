package idle

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// unknownNames finds the texts that the play compares with names, and that no name in the scenario equals.
func (f Fight) unknownNames() (warnings grammar.Diagnostics) {
	if len(f.Program.Texts) == 0 {
		return nil
	}
	for _, line := range f.Usage.Of(f.Play).Lines {
		if f.Rules.IsBuiltIn(line.Span.Source) {
			continue
		}
		for comparison := range program.All[*program.Expr](line) {
			if i := slices.IndexFunc(comparison.Args, func(e *program.Expr) bool { return e.Op == program.NameOf }); i >= 0 {
				warnings = append(warnings, f.unknownAmong(comparison.Args, comparison.Args[i].Args[0].Type.Kind)...)
			}
		}
	}
	return warnings
}

// unknownAmong warns only if none of a comparison's texts fits, since a list of names may well go beyond one scenario.
func (f Fight) unknownAmong(operands []*program.Expr, kind program.Kind) (warnings grammar.Diagnostics) {
	var names []string
	for owner := range f.Count(kind) {
		if slices.ContainsFunc(operands, func(e *program.Expr) bool { return isText(e) && f.SameText(e.Value, f.NameOf(kind, owner)) }) {
			return nil
		}
		name := f.Record(kind, owner).Name
		if kind == program.Team {
			name = f.Entries[f.Teams[owner].Entry]
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, e := range operands {
		if isText(e) {
			text := f.Program.Texts[e.Value]
			warnings = append(warnings, grammar.Warningf(e.Span, "idle-name", "no %s in this fight is called `%s`, so this never matches", kind, text).
				Suggesting(text, names).WithNote(f.Span, "while playing this scenario"))
		}
	}
	return warnings
}

func isText(e *program.Expr) bool { return e.Op == program.Const && e.Type.Kind == program.Text }
