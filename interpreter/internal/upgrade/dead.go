package upgrade

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/check/lint"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// dropDead takes out a line that can never act, now that the built-in lines round it have changed.
// It does so in a file whose every game can spare the line, since the line may be alive under another edition.
func (a *attempt) dropDead(g *folder.Game) bool {
	for _, at := range a.deadLines(g) {
		line := symbolAt(g, at)
		statement, edit, _ := g.Flat.PartsAt(at)
		if !isShipped(g, at) && edit != nil && edit.Verb == grammar.Add && a.canSpare(at.Source, line) {
			const step = "leaves out `%s.%s`, which could never be reached"
			a.change(takingOut(statement, edit), step, line.Block, line.Line)
			return true
		}
		editor := lastEditor(g, line.Block)
		if editor == nil {
			continue
		}
		holders := ownFilesSeeing(g, editor, at.Source)
		for _, holder := range holders {
			if a.canSpare(holder, line) {
				removal := fmt.Sprintf("amend %s { remove %s }", line.Block, line.Line)
				return a.append(holder, removal, "removes `%s.%s`, which could never be reached", line.Block, line.Line)
			}
		}
		if g.Program == nil && a.bridgeDead(g, editor, at) {
			return true
		}
	}
	return false
}

// bridgeDead makes a place for a removal, where only the scenarios bring a house rule and an edition together.
func (a *attempt) bridgeDead(g *folder.Game, editor *grammar.Source, at grammar.Span) bool {
	for _, d := range g.Errors {
		if d.Span != at || d.Code != "unreachable-line" {
			continue
		}
		for _, place := range []grammar.Span{at, d.Notes[0].Span} {
			if isShipped(g, place) && len(ownFilesSeeing(g, editor, place.Source)) == 0 {
				return a.bridge(g, editor, place.Source)
			}
		}
	}
	return false
}

// deadLines finds the lines that can never act, and that were no fault of the user's when the files were written.
func (a *attempt) deadLines(g *folder.Game) []grammar.Span {
	var dead []grammar.Span
	for _, d := range g.Errors {
		if d.Code == "unreachable-line" && (isShipped(g, d.Span) || isShipped(g, d.Notes[0].Span)) {
			dead = append(dead, d.Span)
		}
	}
	if g.Program == nil {
		return dead
	}
	if _, isKnown := a.covered[g.Flat]; !isKnown {
		a.covered[g.Flat] = a.coveredLines(g)
	}
	return a.covered[g.Flat]
}

// coveredLines finds the built-in lines that came after the first release, and that the user's leave nothing to match.
// The second release let those pass a strict check.
func (a *attempt) coveredLines(g *folder.Game) []grammar.Span {
	isAtRisk := func(block *layer.Block, line *layer.Line) bool {
		key := block.Syntax.Key()
		return lastEditor(g, key) != nil && isShipped(g, line.Syntax.Span) &&
			wasAlwaysTaken(g, symbols.Symbol{Block: key}) &&
			!wasAlwaysTaken(g, symbols.Symbol{Block: key, Line: line.Syntax.Name.Text})
	}
	var atRisk []grammar.Span
	for _, block := range g.Flat.Blocks {
		for _, line := range block.Lines {
			canMatch := line.Syntax.Form == grammar.Plain || block.Syntax.Kind == grammar.Table
			hasRows := block.Syntax.Kind == grammar.Value || block.Syntax.Kind == grammar.Table
			if hasRows && canMatch && isAtRisk(block, line) {
				atRisk = append(atRisk, line.Syntax.Span)
			}
		}
	}
	if len(atRisk) == 0 {
		return nil // which spares a slow check
	}
	index := usage.NewIndex(g.Flat, g.Program)
	findings, _ := lint.Check(a.ctx, index) // the caller sees that the context has ended
	return slices.DeleteFunc(atRisk, func(at grammar.Span) bool {
		return !slices.ContainsFunc(findings, func(d grammar.Diagnostic) bool {
			return d.Code == "covered-line" && at.Contains(d.Span)
		})
	})
}

func symbolAt(g *folder.Game, at grammar.Span) symbols.Symbol {
	statement, _, line := g.Flat.PartsAt(at)
	return symbols.Symbol{Block: statement.Block.Key(), Line: line.Name.Text}
}

// canSpare reports whether a line is dead or gone in every game that has a file.
func (a *attempt) canSpare(file *grammar.Source, line symbols.Symbol) bool {
	return !slices.ContainsFunc(a.Games(), func(g *folder.Game) bool {
		if _, standing := inForce(g.Flat, line); standing == nil || !slices.Contains(g.Keys, a.Key(file.Name)) {
			return false
		}
		return !slices.ContainsFunc(a.deadLines(g), func(at grammar.Span) bool { return symbolAt(g, at) == line })
	})
}

// lastEditor gives the last of the user's files to edit a block, or nil.
func lastEditor(g *folder.Game, key string) *grammar.Source {
	for _, change := range slices.Backward(g.Flat.Changes) {
		if change.Block == key && !isShipped(g, change.Span) {
			return change.Span.Source
		}
	}
	return nil
}
