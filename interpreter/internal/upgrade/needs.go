package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// giveBack mends an error in a built-in line that needs something which the user's files have removed, or made into
// something else. No line needed it when they did so, so it can come back without changing how they play.
func (a *attempt) giveBack(g *folder.Game, d grammar.Diagnostic) bool {
	if d.Span.Source == nil || !isShipped(g, d.Span) {
		return false
	}
	shipped := a.shipped(g)
	around := d.Span
	_, _, line := g.Flat.PartsAt(d.Span)
	if line != nil {
		around = line.Span
	}
	for _, file := range g.Flat.Files {
		if file.Source != around.Source {
			continue
		}
		for _, mention := range shipped.Mentions(file) {
			if around.Contains(mention.Span) && !mention.Declares && a.restore(g, mention.Symbol) {
				return true
			}
		}
	}
	return false
}

// inForce gives the block with a key and its line of some name, each of which is nil if it is not in force.
func inForce(flat *layer.Ruleset, s symbols.Symbol) (*grammar.Block, *grammar.Line) {
	block := flat.Block(s.Block)
	if block == nil {
		return nil, nil
	}
	return block.Syntax, block.Line(s.Line)
}

// stillServes reports whether a shipped symbol is in force, and can be used as the shipped rules use it.
func stillServes(flat *layer.Ruleset, shipped *symbols.Index, s symbols.Symbol) bool {
	was := shipped.Block(s.Block)
	block, line := inForce(flat, s)
	switch {
	case block == nil || block.Kind.Like() != was.Kind:
		return false
	case s.Line == "":
		return slices.EqualFunc(block.Params, was.Params, isSameType)
	case line == nil:
		return false
	case was.Kind != grammar.Attributes:
		return true
	}
	old := was.Line(s.Line)
	return (line.CanChange() || !old.CanChange()) && typeOf(line) == typeOf(old)
}

// typeOf gives the type of an attribute. Whole numbers and scores mix, so they count as one.
func typeOf(attribute *grammar.Line) string {
	if attribute.WrittenType() == nil || attribute.WrittenType().Text == "score" {
		return "int"
	}
	return attribute.WrittenType().Text
}

// restore takes one step back from the user's last change to a shipped symbol, if that no longer serves.
func (a *attempt) restore(g *folder.Game, s symbols.Symbol) bool {
	shipped := a.shipped(g)
	if s.Variable != "" || !shipped.Declares(s) || stillServes(g.Flat, shipped, s) {
		return false
	}
	block, line := inForce(g.Flat, s)
	// Where the user's has the shape that the built-in one had, the built-in lines have always played by it.
	then := a.released(g)
	if then.Declares(s) && stillServes(g.Flat, then, s) {
		return line != nil && a.makeTemporary(g, line, shipped.Block(s.Block).Line(s.Line))
	}
	if s.Line != "" && shipped.Block(s.Block).Kind == grammar.Sequence {
		return false // a step would act if it came back
	}
	for _, change := range slices.Backward(g.Flat.Changes) {
		if change.Block != s.Block || change.Line != s.Line && change.Line != "" || isShipped(g, change.Span) {
			continue
		}
		statement, edit, _ := g.Flat.PartsAt(change.Span)
		switch {
		case change.Verb == grammar.Move, change.Verb == grammar.Add && (edit != nil || s.Line == ""):
		case change.Verb == grammar.Remove:
			return a.undoRemoval(g, change)
		case block == nil: // an edition removed it
			return false
		case s.Line == "" || block.Kind.Like() != shipped.Block(s.Block).Kind:
			keyword := statement.Span
			keyword.End = statement.Block.Span.Start
			return a.keepApart(g, symbols.Symbol{Block: s.Block}, change.Span, grammar.Patch{Span: keyword})
		case line == nil:
			return a.refill(g, s, change.Span.Source)
		case edit != nil:
			return a.keepApart(g, s, change.Span, changingVerb(edit, grammar.Add))
		default:
			return a.keepApart(g, s, change.Span)
		}
	}
	return false
}

// makeTemporary lets the rules change an attribute that the user replaced while they could not.
func (a *attempt) makeTemporary(g *folder.Game, own, shipped *grammar.Line) bool {
	if isShipped(g, own.Span) || !shipped.Temporary || own.CanChange() {
		return false
	}
	patches := []grammar.Patch{own.Body.Before("temporary ")}
	a.change(patches, "makes `%s` temporary, since the built-in rules now change it", own.Name.Text)
	return true
}

// refill gives a block that a file has replaced whole the line that is needed, and all those that it could not know of.
func (a *attempt) refill(g *folder.Game, needed symbols.Symbol, file *grammar.Source) bool {
	original := a.shipped(g).Block(needed.Block)
	additions := ""
	for _, line := range slices.Backward(original.Lines) {
		s := symbols.Symbol{Block: needed.Block, Line: line.Name.Text}
		_, standing := inForce(g.Flat, s)
		if standing == nil && original.Line(s.Line) == line && (s == needed || !wasAlwaysTaken(g, s)) {
			additions += "  add " + layer.OneLine(line) + "\n"
		}
	}
	statement := fmt.Sprintf("amend %s {\n%s}", needed.Block, additions)
	return a.append(file, statement, "gives back to `%s` what the built-in rules need", needed.Block)
}

func (a *attempt) undoRemoval(g *folder.Game, removal *layer.Change) bool {
	statement, edit, _ := g.Flat.PartsAt(removal.Span)
	name := cmp.Or(removal.Line, removal.Block)
	a.change(takingOut(statement, edit), "no longer removes `%s`, since the built-in rules need it", name)
	return true
}

// keepApart turns a replacement into a declaration with a name of its own.
func (a *attempt) keepApart(g *folder.Game, s symbols.Symbol, at grammar.Span, declaring ...grammar.Patch) bool {
	patches, name := a.renaming(g, symbols.Mention{Symbol: s, Span: at}, nil)
	if len(patches) == 0 {
		return false
	}
	patches = append(patches, declaring...)
	a.change(patches, "renames `%s` to `%s`, since the built-in rules need theirs", s.Name(), name)
	return true
}
