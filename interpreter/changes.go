package interpreter

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/diff"
)

// A Change is a line or a constant in which two rulesets differ.
type Change struct {
	Rule string       // "block.line", or the name of a constant, or of a block whose parameters differ
	Verb grammar.Verb // Add, Remove, Replace or Move
	// Before and After are its text on each side, and empty where it is absent.
	// For a move they say where it stands, as in "before even".
	Before, After string
	Span          grammar.Span // the edit that made it or, failing that, the line itself
	// Used says that it acted on either side, or gave a value to something that did.
	Used bool
}

// Changes lists what differs between the rules of two fights. It compares the rules in force, so
// neither ruleset need build on the other. Each fight comes with the rules that acted in it, as in [Odds.Acted].
func Changes(before, after *Fight, actedBefore, actedAfter []string) []Change {
	var changes []Change
	for _, change := range diff.Between(before.version(actedBefore), after.version(actedAfter)) {
		changes = append(changes, Change(change))
	}
	return changes
}

func (f *Fight) version(acted []string) diff.Version {
	return diff.Version{Index: f.ruleset.usage, Board: f.board, Acted: acted}
}
