package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

func (c *compiler) warnOfIdleAmendments() {
	for _, source := range c.flat.Blocks {
		found := c.declared[source.Syntax.Key()]
		if found == nil || found.block == nil || found.block.Used || len(source.Changes) == 0 {
			continue
		}
		block := found.block
		last := source.Changes[len(source.Changes)-1]
		runsAlone := block.Kind.BelongsToPlays() || block.Playable()
		// A house rule may leave an edition's amendment idle, and nobody can mend a built-in file.
		if !runsAlone && (last.Line != "" || last.Verb == grammar.Replace) && !c.flat.IsBuiltIn(last.Span.Source) {
			c.report(idleAmendment(last.Span, block.Name))
		}
	}
}

// warnOfOverruledChanges finds what a file writes and then replaces or removes, as when house rules are pasted
// together.
func (c *compiler) warnOfOverruledChanges() {
	type subject struct {
		file *grammar.Source
		part
	}
	undone := map[subject]grammar.Span{}
	for _, change := range slices.Backward(c.flat.Changes) {
		own := subject{change.Span.Source, part{change.Block, change.Line}}
		block := subject{change.Span.Source, part{block: change.Block}}
		later, isUndone := undone[own]
		if !isUndone {
			later, isUndone = undone[block]
		}
		switch writes := change.Verb == grammar.Add || change.Verb == grammar.Replace; {
		case isUndone && writes:
			c.report(overruled(change.Span, later))
		case change.Verb == grammar.Replace || change.Verb == grammar.Remove:
			undone[own] = change.Span
		}
	}
}
