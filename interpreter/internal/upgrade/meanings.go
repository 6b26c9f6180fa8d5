package upgrade

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// changedMeaning gives an error if a game that loads has something of the user's that no longer does what it did.
// No mend is right for it, so its group has to be pinned.
func (a *attempt) changedMeaning(g *folder.Game) error {
	var places []grammar.Span
	for _, step := range neededSteps {
		if block := a.missingFrom(g, step); block != nil {
			places = append(places, block.Name.Span)
		}
	}
	then := a.released(g)
	for _, line := range g.Program.Lines {
		isInBuiltIn := then.Declares(symbols.Symbol{Block: line.Block.Name})
		if !isShipped(g, line.Span) && (isInBuiltIn && isRecast(g, line) || a.setsIdleFact(g, line)) {
			places = append(places, line.Span)
		}
	}
	for _, attribute := range g.Program.Attributes {
		s := symbols.Attribute(attribute.Owner.String(), attribute.Name)
		_, own := inForce(g.Flat, s)
		shipped := a.shipped(g).Block(s.Block).Line(s.Line)
		if shipped != nil && shipped.Local && shipped.During != nil && own.During == nil { // no step clears it any more
			places = append(places, own.Span)
		}
	}
	if len(places) == 0 || !a.isOld() {
		return nil
	}
	return grammar.Diagnostics{
		grammar.Errorf(places[0], "changed-meaning", "this no longer does what it did in an earlier release"),
	}
}

// isRecast reports whether a line of the user's stands in a built-in block that now makes something else of it.
func isRecast(g *folder.Game, line *program.Line) bool {
	switch line.Block.Name {
	case "leading_infantry": // it now decides who must test, too
		return true
	case "lead_gun", "guns_firing": // each battery now has its own
		return strings.Contains(line.Body.Text(), "attackers")
	case "on_the_move": // the attribute itself now lapses
		return strings.Contains(line.Body.Text(), ".moved") && !isShippedBlock(g, line)
	case "lying_low":
		return strings.Contains(line.Body.Text(), ".gone_to_ground") && !isShippedBlock(g, line)
	case "take_turn": // only what `shoot` does now calls for a test of morale
		return isBetween(line, "reveal", "morale") && hurtsBesideShoot(g, line)
	case "defensive_fire": // or stops a charge, and the defenders count as firing to the end
		return hurtsBesideShoot(g, line)
	}
	return false
}

func isShippedBlock(g *folder.Game, line *program.Line) bool { return isShipped(g, line.Block.Span) }

func isBetween(line *program.Line, first, last string) bool {
	at := func(name string) int {
		return slices.IndexFunc(line.Block.Lines, func(other *program.Line) bool { return other.Name == name })
	}
	return at(first) < at(line.Name) && at(line.Name) < at(last)
}

func hurtsBesideShoot(g *folder.Game, line *program.Line) bool {
	return line.Name != "shoot" && slices.ContainsFunc(g.Program.Attributes, func(a *program.Attribute) bool {
		return a.Name == "status" && line.Effects.Writes.Has(a.ID)
	})
}

// factHomes gives the sequence of each fact that used to halt teams wherever it was set. Now a step there does so.
var factHomes = map[string]string{"first_turn": "game_turn", "defending": "defensive_fire"}

func (a *attempt) setsIdleFact(g *folder.Game, line *program.Line) bool {
	for action := range program.All[*program.Action](line) {
		if action.Attribute == nil || a.laterName(g, action.Attribute.Span.Source) == "" {
			continue
		}
		if home, ok := factHomes[action.Attribute.Name]; ok && home != line.Block.Name {
			return true
		}
	}
	return false
}
