package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/folder"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/lint"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/symbols"
)

// A mend makes one change to a game's files if they need it, and reports whether they did.
type mend func(a *attempt, g *folder.Game) bool

// mends is in the order in which they must be tried. The user's names move first, in every game,
// so that a built-in name means one thing by the time that it is written.
var mends = []mend{
	eachError((*attempt).spaceSigns),
	eachError((*attempt).giveUpName),
	eachError((*attempt).dropPrefix),
	(*attempt).settleClash,
	eachError((*attempt).giveBack),
	eachError((*attempt).dropUnreachable),
	(*attempt).dropPrefixInScenarios,
	(*attempt).declareLoss,
	(*attempt).dropCovered,
}

func eachError(try func(*attempt, *folder.Game, grammar.Diagnostic) bool) mend {
	return func(a *attempt, g *folder.Game) bool {
		return slices.ContainsFunc(g.Errors, func(d grammar.Diagnostic) bool { return try(a, g, d) })
	}
}

func (a *attempt) mendOne() bool {
	games := a.Games()
	for _, try := range mends {
		for _, g := range games {
			if try(a, g) {
				return true
			}
		}
	}
	return false
}

// spaceSigns mends `=+ 1` and `=- 1`, which the first release read as `= 1` and `= -1`.
func (a *attempt) spaceSigns(_ *folder.Game, d grammar.Diagnostic) bool {
	if d.Code != "reversed-signs" {
		return false
	}
	signs := d.Span
	meant := "= "
	if strings.HasSuffix(signs.Text(), "-") {
		meant = "= -"
	}
	rest := signs.Source.Text[signs.End:]
	signs.End += len(rest) - len(strings.TrimLeft(rest, " \t"))
	a.change([]grammar.Patch{{Span: signs, Text: meant}}, "has `%s` for `%s`, as it was always read", strings.TrimSpace(meant), d.Span.Text())
	return true
}

// dropUnreachable takes out a line that can no longer be reached, unless it and the line above it are both the user's.
func (a *attempt) dropUnreachable(g *folder.Game, d grammar.Diagnostic) bool {
	if d.Code != "unreachable-line" {
		return false
	}
	statement, edit, line := partsAt(g, d.Span)
	key := statement.Block.Key()
	if !a.isShipped(g, d.Span) && !a.isShipped(g, d.Notes[0].Span) {
		return false
	}
	if !a.isShipped(g, d.Span) && edit != nil && edit.Verb == grammar.Add {
		a.change(takingOut(statement, edit), "leaves out `%s.%s`, which could never be reached", key, line.Name.Text)
		return true
	}
	return a.removeLine(g, key, line.Name.Text)
}

// dropCovered takes out a built-in line that came after the first release, where a line of the user's leaves it
// nothing to match. The second release let that pass a strict check, and so must this one.
func (a *attempt) dropCovered(g *folder.Game) bool {
	isOwn := func(change *layer.Change) bool { return !a.isShipped(g, change.Span) }
	if g.Program == nil || !slices.ContainsFunc(g.Flat.Changes, isOwn) {
		return false
	}
	findings, _ := lint.Check(a.ctx, g.Flat, g.Program) // the caller sees that the context has ended
	for _, d := range findings {
		if d.Code != "covered-line" || !a.isShipped(g, d.Span) {
			continue
		}
		statement, _, line := partsAt(g, d.Span)
		key := statement.Block.Key()
		isNewer := firstRelease().Declares(symbols.Symbol{Block: key}) &&
			!firstRelease().Declares(symbols.Symbol{Block: key, Line: line.Name.Text})
		if isNewer && a.removeLine(g, key, line.Name.Text) {
			return true
		}
	}
	return false
}

// removeLine removes a line that can never act, in the last of the user's files to edit its block.
func (a *attempt) removeLine(g *folder.Game, key, line string) bool {
	for _, change := range slices.Backward(g.Flat.Changes) {
		if change.Block == key && !a.isShipped(g, change.Span) {
			removal := fmt.Sprintf("amend %s { remove %s }", key, line)
			return a.append(change.Span.Source, removal, "removes `%s.%s`, which could never be reached", key, line)
		}
	}
	return false
}

// declareLoss says what a loss is for a game that relied on the second release's convention:
// a team was lost if a state of its ended as `destroyed`.
func (a *attempt) declareLoss(g *folder.Game) bool {
	if g.Program == nil || g.Program.Losses != nil || !slices.ContainsFunc(g.Program.Attributes, (*program.Attribute).IsPoints) {
		return false
	}
	for _, state := range g.Program.AttributesOf[program.Team] {
		isFate := state.State && !state.Local && state.Type.Enum != nil && slices.Contains(state.Type.Enum.Values, "destroyed")
		if !isFate || g.Flat.IsBuiltIn(state.Span.Source) {
			continue
		}
		for _, mention := range g.Mentions(a.isOwn) {
			if mention.Declares && mention.Symbol == (symbols.Symbol{Block: string(grammar.Loss)}) {
				return a.rename(mention, nil)
			}
		}
		loss := fmt.Sprintf("loss(team) { standard: team.%s == destroyed }", state.Name)
		return a.append(state.Span.Source, loss, "declares what a loss is, so that points are still counted")
	}
	return false
}
