package lint

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// excused reports whether a name's being unused is no fault of its author's, or is beyond the user's reach.
func (x *survey) excused(name string, at grammar.Span) bool {
	return at.Source == nil || x.builtIn(at) || x.orphaned[name]
}

func (x *survey) unusedBlocks() []*program.Block {
	return slices.DeleteFunc(slices.Clone(x.Program.Blocks), func(block *program.Block) bool {
		isRoot := block.Playable() || block.Kind.BelongsToPlays()
		return block.Used || isRoot || x.excused(block.Name, block.Span)
	})
}

var readByRows = map[grammar.Form]string{grammar.Roll: "roll", grammar.Choose: "choice"}

func (l *linter) checkUnused() {
	check := func(used bool, what, name string, at grammar.Span) {
		if !used && !l.excused(name, at) {
			l.report(unused(what, name, at))
		}
	}
	edited := map[string]bool{} // loading has warned of these
	for _, block := range l.Rules.Blocks {
		edited[block.Syntax.Key()] = slices.ContainsFunc(block.Changes, func(change *layer.Change) bool {
			return change.Line != "" || change.Verb == grammar.Replace
		})
	}
	for _, block := range l.unusedBlocks() {
		check(edited[block.Name], string(block.Kind), block.Name, block.Span)
	}
	for _, line := range l.Program.Lines {
		if what := readByRows[line.Form]; what != "" {
			check(len(l.ReadsOfRoll(line)) > 0, what, line.Name, line.Span)
		}
	}
	for _, attribute := range l.Program.Attributes {
		check(attribute.Used || attribute.IsForEngine(), "attribute", attribute.Name, attribute.Span)
	}
	for _, constant := range l.Program.Constants {
		check(constant.Used, "constant", constant.Name, constant.Span)
	}
	for _, enum := range l.Program.Enums {
		check(enum.Used, "enum", enum.Name, enum.Span)
	}
}
