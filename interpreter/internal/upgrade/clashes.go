package upgrade

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/folder"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
)

// settleClash mends an edit of the user's that a later edition now makes too, in the user's favour.
// The file that makes it may also be played with the earlier edition alone, so another that uses both has to settle it.
func (a *attempt) settleClash(g *folder.Game) bool {
	for _, clash := range g.Flat.Clashes {
		own := clash[0]
		shipped := clash[1]
		if a.isShipped(g, own.Span) {
			own = clash[1]
			shipped = clash[0]
		}
		if a.isShipped(g, own.Span) || !a.isShipped(g, shipped.Span) {
			continue
		}
		statement, edit, _ := partsAt(g, own.Span)
		rival, _, _ := partsAt(g, shipped.Span)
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

func (a *attempt) settle(g *folder.Game, own, shipped *grammar.Source, remedy string) bool {
	for _, file := range g.Flat.Files {
		isOwn := !a.isShipped(g, grammar.Span{Source: file.Source})
		if isOwn && g.Flat.Sees(file.Source, own) && g.Flat.Sees(file.Source, shipped) {
			return a.append(file.Source, remedy, "puts the edits of %s on top of the built-in ones", filepath.Base(own.Name))
		}
	}
	return a.bridge(g, own, shipped)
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
			a.change([]grammar.Patch{replacing(name, a.relative(from, bridge))}, "is played by %s", filepath.Base(bridge))
			return true // the spans of the file's other scenarios are now out of date
		}
	}
	return false
}

// writeBridge makes a file that uses a house rule and an edition, unless there is one, and gives its path.
func (a *attempt) writeBridge(house, edition string) string {
	uses := []string{filepath.Base(house), edition}
	stem := strings.TrimSuffix(house, filepath.Ext(house)) + "-on-" + strings.TrimSuffix(filepath.Base(edition), ".rules")
	for {
		path := stem + ".rules"
		file := a.File(path)
		if file.Source == nil && file.Saved == nil {
			a.Write(path, fmt.Sprintf("// Plays %s with %s, which edits some of the same lines.\n\nuse %[1]q\nuse %[2]q\n", uses[0], uses[1]))
			a.tell(path, "plays %s with %s", uses[0], uses[1])
			return path
		}
		if file.Rules != nil && slices.EqualFunc(file.Rules.Uses, uses, func(use grammar.Name, name string) bool { return use.Text == name }) {
			return path
		}
		stem += "-too"
	}
}
