package upgrade

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// forbidRetreat takes the retreat out of Axis & Allies where the user's rules name the winner with no thought of it.
// Attackers who still have units used to have won, so best play would retreat to win.
func (a *attempt) forbidRetreat(g *folder.Game) bool {
	_, withdraw := inForce(g.Flat, symbols.Symbol{Block: "round", Line: "withdraw"})
	if g.Program == nil || withdraw == nil || !g.Flat.IsBuiltIn(withdraw.Span.Source) {
		return false
	}
	retreated := g.Program.Attribute(program.Facts, "retreated")
	ignoresRetreat := func(line *program.Line) bool {
		return line.Block.Name == "report battle" && line.Name == "winner" && !line.Effects.Reads.Has(retreated.ID)
	}
	isOfRetreat := func(m symbols.Mention) bool { return m.Symbol == symbols.Attribute("facts", "retreated") }
	if retreated == nil || !slices.ContainsFunc(g.Program.Lines, ignoresRetreat) ||
		slices.ContainsFunc(g.Mentions(isOwn), isOfRetreat) {
		return false
	}
	editor := cmp.Or(lastEditor(g, "victor"), lastEditor(g, "report battle"))
	const step = "removes `round.withdraw`, since your `winner` takes no notice of a retreat"
	return editor != nil && a.append(editor, "amend round { remove withdraw }", step)
}
