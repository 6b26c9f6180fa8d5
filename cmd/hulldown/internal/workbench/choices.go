package workbench

// This file finds what the form needs to offer the players' choices.

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// hasChoices reports whether a play can come to a line that is left to a player.
func hasChoices(play string, blocks []*grammar.Block) (found bool) {
	unseen := map[string]*grammar.Block{}
	for _, b := range blocks {
		unseen[b.Key()] = b
	}
	var follow func(name string)
	visit := func(node grammar.Node) bool {
		switch n := node.(type) {
		case *grammar.Line:
			found = found || n.Chooser != nil
		case *grammar.Action:
			if n.Order != nil {
				follow(n.Order.Text)
			}
		case *grammar.Expr:
			if n.Shape == grammar.CallExpr || n.Shape == grammar.NameExpr {
				follow(n.Text)
			}
		}
		return !found
	}
	follow = func(name string) {
		if b := unseen[name]; b != nil {
			delete(unseen, name)
			grammar.Walk(b, visit)
		}
	}
	follow(play)
	return found
}

// askedAfter names the attributes of which a rule asks whether they were given.
// To leave one of those out is not the same as to give its default.
func askedAfter(blocks []*grammar.Block) map[string]bool {
	asked := map[string]bool{}
	note := func(node grammar.Node) bool {
		if e, ok := node.(*grammar.Expr); ok && e.Shape == grammar.CallExpr && e.Text == "has" {
			asked[e.Args[0].Text] = true
		}
		return true
	}
	for _, b := range blocks {
		if b.Kind != grammar.Require {
			grammar.Walk(b, note)
		}
	}
	return asked
}

// forces holds the names at which a team may be told to fire: each side's entries, and the platoons of both.
type forces struct {
	Attackers []string `json:"attackers,omitempty"`
	Defenders []string `json:"defenders,omitempty"`
	Platoons  []string `json:"platoons,omitempty"`
}

func forcesOf(outcomes []interpreter.Distribution) (f forces) {
	add := func(names *[]string, name string) {
		if !slices.Contains(*names, name) {
			*names = append(*names, name)
		}
	}
	for _, outcome := range outcomes {
		switch {
		case outcome.Kind == interpreter.PlatoonState:
			add(&f.Platoons, outcome.Owner)
		case outcome.Kind == interpreter.TeamState && outcome.Attacker:
			add(&f.Attackers, outcome.Entry)
		case outcome.Kind == interpreter.TeamState:
			add(&f.Defenders, outcome.Entry)
		}
	}
	return f
}
