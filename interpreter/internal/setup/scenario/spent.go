package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// DropSpent takes out what the scenario gives to attributes that describe only one play.
func (w *Draft) DropSpent(p *program.Program) {
	s := spentFinder{p}
	for _, f := range w.document.fields {
		var kept *node
		switch f.key {
		case attackers, defenders:
			kept = s.without(f.value, program.Team, program.Platoon)
		case "platoons":
			kept = s.without(f.value, program.Platoon)
		case "facts":
			kept = s.without(f.value, program.Facts)
		default:
			continue
		}
		if kept.flow() != f.value.flow() {
			w.put(f.key, kept)
		}
	}
	var assignments []assignment
	for _, a := range w.document.assignments {
		if a.value.shape != scalar || !s.isSpent(a.Text, program.Owners) {
			a.field = s.within(a.field, program.Team, program.Platoon)
			assignments = append(assignments, a)
		}
	}
	switch kept := mappingOf(setFields(assignments)); {
	case kept.flow() == mappingOf(setFields(w.document.assignments)).flow():
	case kept.blank():
		w.changed[setKey] = ""
	default:
		w.put(setKey, kept)
	}
}

type spentFinder struct{ program *program.Program }

// isSpent goes by the first of some kinds of owner that has the attribute.
func (s spentFinder) isSpent(typed string, kinds []program.Kind) bool {
	for _, kind := range kinds {
		attributes := s.program.AttributesOf[kind]
		isMeant := func(attribute *program.Attribute) bool { return program.Fold(attribute.Name) == program.Fold(typed) }
		if i := slices.IndexFunc(attributes, isMeant); i >= 0 {
			return attributes[i].OfOnePlay
		}
	}
	return false
}

// without copies a node whose keys, at any depth, are the attributes of some kinds of owner.
func (s spentFinder) without(n *node, kinds ...program.Kind) *node {
	kept := &node{shape: n.shape, text: n.text}
	for _, item := range n.items {
		kept.items = append(kept.items, s.without(item, kinds...))
	}
	for _, f := range n.fields {
		if f.value.shape == mapping || !s.isSpent(f.Text, kinds) {
			kept.fields = append(kept.fields, s.within(f, kinds...))
		}
	}
	return kept
}

func (s spentFinder) within(f field, kinds ...program.Kind) field {
	if f.key == "weapons" {
		kinds = []program.Kind{program.Weapon}
	}
	f.value = s.without(f.value, kinds...)
	return f
}
