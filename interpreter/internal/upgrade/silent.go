package upgrade

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// giveUpSilently renames a declaration of the user's that runs into a newer built-in one with no error to show for it.
func (a *attempt) giveUpSilently(g *folder.Game) bool {
	for _, mention := range g.Mentions(isOwn) {
		if !mention.Declares || mention.Variable != "" {
			continue
		}
		if a.isMerged(g, mention) || a.hidesBuiltIn(g, mention) || len(hiddenUses(g, mention)) > 0 {
			a.rename(g, mention, nil)
		}
	}
	return len(a.pending) > 0
}

// isMerged reports whether a later edition has come to make the very same declaration. Layering takes the two for one,
// so that both the user's lines and the edition's would act on it. A copy of the built-in rules means that to happen.
func (a *attempt) isMerged(g *folder.Game, own symbols.Mention) bool {
	if !a.shipped(g).Declares(own.Symbol) || wasAlwaysTaken(g, own.Symbol) {
		return false
	}
	files := shippedFiles(g)
	sees := func(file *grammar.File) bool { return g.Flat.Sees(own.Span.Source, file.Source) }
	statement, edit, _ := g.Flat.PartsAt(own.Span)
	if !slices.ContainsFunc(files, sees) || statement.Verb == grammar.Replace {
		return false
	}
	isSameAddition := func(e *grammar.Edit) bool {
		return e.Verb == grammar.Add && layer.OneLine(e.Line) == layer.OneLine(edit.Line)
	}
	for _, file := range slices.DeleteFunc(files, sees) {
		for _, rival := range file.Statements {
			switch {
			case rival.Block.Key() != own.Block:
			case edit == nil && own.Line == "" && grammar.Canonical(rival.Span) == grammar.Canonical(statement.Span):
				return true
			case edit != nil && slices.ContainsFunc(rival.Edits, isSameAddition):
				return true
			}
		}
	}
	return false
}

// hidesBuiltIn reports whether the user's roll has the name of something that built-in lines beside it now read.
func (a *attempt) hidesBuiltIn(g *folder.Game, own symbols.Mention) bool {
	roll := g.Index().Block(own.Block).Line(own.Line)
	shipped := a.shipped(g).Block(own.Block)
	if roll == nil || roll.Form != grammar.Roll || shipped.Key == "" || shipped.Line(own.Line) != nil {
		return false
	}
	isTheRoll := func(m symbols.Mention) bool { return m.Symbol == own.Symbol }
	return slices.ContainsFunc(shippedFiles(g), func(file *grammar.File) bool {
		return strings.Contains(file.Source.Text, own.Line) && slices.ContainsFunc(g.Index().Mentions(file), isTheRoll)
	})
}

// hiddenUses finds where the user's lines mean the user's constant or enum value,
// but stand in a built-in block that has since gained a roll or a parameter of that name.
func hiddenUses(g *folder.Game, own symbols.Mention) []symbols.Mention {
	kind := g.Index().Block(own.Block).Kind
	if kind != grammar.Let && (kind != grammar.Enum || own.Line == "") {
		return nil
	}
	var hidden []symbols.Mention
	for _, m := range g.Mentions(isOwn) {
		if m.Name() != own.Name() || m.Declares {
			continue
		}
		line := g.Index().Block(m.Block).Line(m.Line)
		isRoll := m.Variable == "" && line != nil && line.Form == grammar.Roll && isShipped(g, line.Span)
		isParam := m.Variable != "" && m.Line == "" && isShippedParam(g, m)
		if (isRoll || isParam) && !wasAlwaysTaken(g, m.Symbol) {
			hidden = append(hidden, m)
		}
	}
	return hidden
}
