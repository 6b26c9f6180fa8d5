package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// A mend makes a change to a game's files if they need it, and reports whether they did.
type mend func(a *attempt, g *folder.Game) bool

// mends is in the order in which they must be tried. The user's names move first, in every game,
// so that a built-in name means one thing by the time that it is written.
var mends = []mend{
	eachError((*attempt).spaceSigns),
	(*attempt).giveUpNames,
	(*attempt).takePlaces,
	(*attempt).giveUpSilently,
	eachError((*attempt).dropPrefix),
	(*attempt).gainParams,
	(*attempt).moveAnchors,
	(*attempt).settleClash,
	eachError((*attempt).giveBack),
	(*attempt).giveBackSteps,
	(*attempt).giveBackLines,
	(*attempt).dropDead,
	(*attempt).dropPrefixInScenarios,
	(*attempt).declareLoss,
	(*attempt).forbidRetreat,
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
				a.Apply(a.pending...)
				a.pending = nil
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
	patches := []grammar.Patch{{Span: signs, Text: meant}}
	a.change(patches, "has `%s` for `%s`, as it was always read", strings.TrimSpace(meant), d.Span.Text())
	return true
}

// declareLoss says what a loss is for a game that relied on the second release's convention:
// a team was lost if a state of its ended as `destroyed`.
func (a *attempt) declareLoss(g *folder.Game) bool {
	if g.Program == nil || g.Program.Losses != nil {
		return false
	}
	if !slices.ContainsFunc(g.Program.Attributes, (*program.Attribute).IsPoints) {
		return false
	}
	for _, state := range g.Program.AttributesOf[program.Team] {
		isFate := state.Type.Enum != nil && slices.Contains(state.Type.Enum.Values, "destroyed")
		if !isFate || !state.State || state.Local || g.Flat.IsBuiltIn(state.Span.Source) {
			continue
		}
		for _, mention := range g.Mentions(isOwn) {
			if mention.Declares && mention.Symbol == (symbols.Symbol{Block: string(grammar.Loss)}) {
				return a.rename(g, mention, nil)
			}
		}
		loss := fmt.Sprintf("loss(team) { standard: team.%s == destroyed }", state.Name)
		return a.append(state.Span.Source, loss, "declares what a loss is, so that points are still counted")
	}
	return false
}
