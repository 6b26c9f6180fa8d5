package upgrade

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// A formerLine is a built-in line as it was, for the files that rest on how it did its job.
type formerLine struct {
	block, name, body string
	isNeeded          func(*folder.Game) bool
	why               string
}

var formerLines = []formerLine{
	{
		"shell", "strikes",
		"when to_hit\n" +
			"    -> set team.shelled = true, score hit by lead_gun(battery) with artillery_weapon(lead_gun(battery))",
		sharesShellsOut, "leaves shells to an order, since the built-in rules now score each on its own team",
	},
	{
		"bombardment", "pin",
		"set platoon.pinned = true\n" +
			"    for platoon in defenders.platoons when can_be_pinned(platoon) and hits_on(platoon) > 0",
		func(g *folder.Game) bool { return edits(g, "hits_on") },
		"has shells pin by `hits_on`, which the built-in bombardment no longer asks",
	},
}

// giveBackLines puts a former line in place of today's, where the user's files need it.
func (a *attempt) giveBackLines(g *folder.Game) bool {
	own := ownStatements(g)
	if g.Program == nil || len(own) == 0 {
		return false
	}
	for _, former := range formerLines {
		_, line := inForce(g.Flat, symbols.Symbol{Block: former.block, Line: former.name})
		if line == nil || a.laterName(g, line.Span.Source) == "" || !former.isNeeded(g) || !a.isOld() {
			continue
		}
		edit := "amend " + former.block + " {\n  replace " + former.name + ": " + former.body + "\n}"
		if a.append(own[len(own)-1].Span.Source, edit, "%s", former.why) {
			return true
		}
	}
	return false
}

func edits(g *folder.Game, block string) bool {
	return slices.ContainsFunc(ownStatements(g), func(s *grammar.Statement) bool { return s.Block.Key() == block })
}

// sharesShellsOut reports whether the user's rules could have sent a shell to another team than it was rolled for.
func sharesShellsOut(g *folder.Game) bool {
	return edits(g, "bombardment_order") || slices.ContainsFunc(g.Program.Lines, func(line *program.Line) bool {
		return !line.Implied && !isShipped(g, line.Span) && bearsOnShells(line)
	})
}

func bearsOnShells(line *program.Line) bool {
	shelling := []string{"range_in", "barrage", "shell"}
	isInside := line.Block.Name == "bombardment" || slices.Contains(shelling, line.Block.Name)
	if isInside && (line.Effects.Scores || line.Effects.Allocates) {
		return true
	}
	for action := range program.All[*program.Action](line) {
		if action.Attribute != nil && action.Attribute.Name == "shelled" ||
			action.Block != nil && slices.Contains(shelling, action.Block.Name) {
			return true
		}
	}
	return false
}
