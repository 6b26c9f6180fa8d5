package upgrade

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

// settleClash mends an edit of the user's that a later edition now makes too, in the user's favour.
// Its file may also be played with the earlier edition alone, so another that uses both has to settle it.
func (a *attempt) settleClash(g *folder.Game) bool {
	for _, clash := range g.Flat.Clashes {
		own, shipped, ok := sidesOf(g, clash)
		if !ok {
			continue
		}
		statement, edit, _ := g.Flat.PartsAt(own.Span)
		rival, _, _ := g.Flat.PartsAt(shipped.Span)
		remedy := own.Remedy()
		switch {
		case statement.Verb == grammar.Add || rival.Verb == grammar.Add:
			continue // two declarations are no edit of one thing
		case statement.Verb == grammar.Remove:
			return a.undoRemoval(g, &layer.Change{Block: statement.Block.Key(), Span: own.Span})
		case rival.Verb == grammar.Remove && edit == nil:
			remedy = shipped.Remedy() // that edition has no use for the block
		}
		return a.settle(g, own.Span.Source, shipped.Span.Source, remedy)
	}
	return false
}

// sidesOf tells the sides of a clash apart, if it is between the user's files and the shipped ones.
func sidesOf(g *folder.Game, clash layer.Clash) (own, shipped layer.Side, ok bool) {
	if isShipped(g, clash[0].Span) {
		return clash[1], clash[0], !isShipped(g, clash[1].Span)
	}
	return clash[0], clash[1], isShipped(g, clash[1].Span)
}

func (a *attempt) settle(g *folder.Game, own, shipped *grammar.Source, remedy string) bool {
	holders := ownFilesSeeing(g, own, shipped)
	if len(holders) == 0 {
		return a.bridge(g, own, shipped)
	}
	return a.append(holders[0], remedy, "puts the edits of %s on top of the built-in ones", filepath.Base(own.Name))
}

// bridge gives the scenarios of a game, which are all that brings two files together, one file that uses both.
func (a *attempt) bridge(g *folder.Game, own, shipped *grammar.Source) bool {
	for _, document := range g.Scenarios {
		for _, name := range document.Rules {
			from := name.Span.Source.Name
			path := layer.Join(filepath.Dir(from), name.Text)
			if !layer.IsFileName(path) || !overlap(a.Folder, a.Reach(path), []string{own.Name}) {
				continue
			}
			bridge := a.writeBridge(path, g.Flat.Use(a.Key(filepath.Dir(path)), shipped))
			patch := replacing(name, a.relative(from, bridge))
			a.change([]grammar.Patch{patch}, "is played by %s", filepath.Base(bridge))
			return true // the spans of the file's other scenarios are now out of date
		}
	}
	return false
}

// writeBridge makes a file that uses a house rule and an edition, unless there is one, and gives its path.
func (a *attempt) writeBridge(house, edition string) string {
	uses := []string{filepath.Base(house), edition}
	stem := strings.TrimSuffix(house, filepath.Ext(house))
	stem += "-on-" + strings.TrimSuffix(filepath.Base(edition), ".rules")
	isUse := func(use grammar.Name, name string) bool { return use.Text == name }
	for {
		path := stem + ".rules"
		file := a.File(path)
		if file.Source == nil && file.Saved == nil {
			const text = "// Plays %s with %s, which edits some of the same lines.\n\nuse %[1]q\nuse %[2]q\n"
			a.Write(path, fmt.Sprintf(text, uses[0], uses[1]))
			a.tell(path, "plays %s with %s", uses[0], uses[1])
			return path
		}
		if file.Rules != nil && slices.EqualFunc(file.Rules.Uses, uses, isUse) {
			return path
		}
		stem += "-too"
	}
}
