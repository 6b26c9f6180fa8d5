package upgrade

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// retiredPlaces gives, for a place beside a retired line, the same place in today's terms.
// In a value the first answer counts, so there only the place ahead of them all is still the same.
var retiredPlaces = map[string]map[string]string{
	"shooting":    {"before forget": "after allocate", "after forget": "before pin"},
	"bombardment": {"before forget": "after allocate", "after forget": "before pin"},
	"game_turn":   {"before heads_up": "after attack", "after heads_up": "before reply"},
	"take_turn": {
		"before note": "after start", "after note": "before shoot",
		"before forget": "after morale", "after forget": "after morale",
	},
	"defensive_fire": {
		"before note": "after begin", "after note": "before shoot",
		"before end": "after shoot", "after end": "before repulse",
		"before forget": "after repulse", "after forget": "after repulse",
	},
	"on_the_move": {"before halted": "before moved"},
	"lying_low":   {"before upright": "before gone_to_ground"},
}

// placeOf gives the words that say where an edit puts its line, if it has any.
func placeOf(edit *grammar.Edit) string {
	switch {
	case edit.Anchor == nil:
		return ""
	case edit.After:
		return "after " + edit.Anchor.Text
	}
	return "before " + edit.Anchor.Text
}

// moveAnchors mends an edit that puts a line beside a retired one.
// If another of the user's has the new place already, the order of the two could change, so it is left to fail.
func (a *attempt) moveAnchors(g *folder.Game) bool {
	isTaken := func(block, place string) bool {
		return slices.ContainsFunc(ownStatements(g), func(s *grammar.Statement) bool {
			isThere := func(e *grammar.Edit) bool { return placeOf(e) == place }
			return s.Block.Key() == block && slices.ContainsFunc(s.Edits, isThere)
		})
	}
	for _, d := range g.Errors {
		statement, edit, _ := g.Flat.PartsAt(d.Span)
		if edit == nil || edit.Anchor == nil || d.Span != edit.Anchor.Span {
			continue
		}
		block := statement.Block.Key()
		place := retiredPlaces[block][placeOf(edit)]
		if place == "" || isTaken(block, place) || a.released(g).Block(block).Line(edit.Anchor.Text) == nil {
			continue
		}
		written := grammar.Span{Source: d.Span.Source, Start: edit.Line.Name.Span.End, End: d.Span.End}
		const step = "puts `%s.%s` %s, since there is no longer a `%s`"
		patches := []grammar.Patch{{Span: written, Text: " " + place}}
		a.change(patches, step, block, edit.Line.Name.Text, place, d.Span.Text())
		return true
	}
	return false
}

// A neededStep does what other lines used to do for themselves.
type neededStep struct{ block, name, side, neighbour string }

var neededSteps = []neededStep{
	{"game_turn", "rest", "after", "halt"},
	{"take_turn", "reveal", "before", "shoot"},
	{"defensive_fire", "stand", "before", "shoot"},
	{"defensive_fire", "leave_cover", "before", "shoot"},
	{"defensive_fire", "exposed", "before", "shoot"},
	{"shooting", "choose", "before", "attacks"},
	{"shooting", "devastating", "after", "attacks"},
}

// missingFrom gives the sequence of the user's that stands in place of the step's own, if that has never had the step.
func (a *attempt) missingFrom(g *folder.Game, step neededStep) *grammar.Block {
	s := symbols.Symbol{Block: step.block, Line: step.name}
	block, _ := inForce(g.Flat, s)
	if block == nil || isShipped(g, block.Span) || !a.shipped(g).Declares(s) || g.Index().Declares(s) {
		return nil
	}
	return block
}

// giveBackSteps gives a sequence that was replaced whole the steps that are now needed in it.
func (a *attempt) giveBackSteps(g *folder.Game) bool {
	for _, step := range neededSteps {
		block := a.missingFrom(g, step)
		if block == nil {
			continue
		}
		_, neighbour := inForce(g.Flat, symbols.Symbol{Block: step.block, Line: step.neighbour})
		if neighbour == nil || !a.isOld() {
			continue
		}
		body := grammar.Canonical(a.shipped(g).Block(step.block).Line(step.name).Body)
		edit := fmt.Sprintf("amend %s {\n  add %s %s %s: %s\n}", step.block, step.name, step.side, step.neighbour, body)
		if a.append(block.Span.Source, edit, "gives back to `%s` what the built-in rules need", step.block) {
			return true
		}
	}
	return false
}
