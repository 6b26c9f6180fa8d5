package layer

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A scope knows just enough of types to tell whose attribute `x.points` is: a team's, a weapon's, a platoon's or a fact.
// It takes a list for its items, and a side for its teams. It need only serve the built-in rules, whose types are sound.
type scope struct {
	rules     *hygiene
	variables map[string]string
	items     map[*grammar.Expr]string // for each `#`
}

// engineOwners gives what each of the engine's own names stands for, with a dot before it if it is a member.
var engineOwners = map[string]string{
	"facts": "facts", "hits": "hit", "platoons": "platoon", "teams": "team", "attackers": "team", "defenders": "team", "side": "team",
	".platoon": "platoon", ".platoons": "platoon", ".weapon": "weapon", ".weapons": "weapon",
	".team": "team", ".teams": "team", ".passengers": "team", ".carrier": "team",
	".by": "team", ".target": "team", ".friends": "team", ".enemies": "team",
}

func (h *hygiene) scopeOf(block *grammar.Block, line *grammar.Line) scope {
	s := scope{rules: h, variables: map[string]string{}, items: map[*grammar.Expr]string{}}
	if block.Kind == grammar.Attributes {
		s.variables[block.Name.Text] = block.Name.Text
	}
	for _, param := range block.Params {
		s.variables[param.Name.Text] = cmp.Or(engineOwners[param.Type.Text], param.Type.Text)
	}
	if line != nil {
		for _, loop := range line.Loops {
			s.variables[loop.Name.Text] = s.ownerOf(loop.List)
		}
	}
	return s
}

// enter notes what `#` is in the later arguments of a function such as `count`. A call inside them has the last word.
func (s scope) enter(call *grammar.Expr) {
	if len(call.Operands) != 2 || s.rules.blocks[call.Text] != nil || !slices.Contains(iterating, call.Text) {
		return
	}
	item := s.ownerOf(call.Operands[0])
	grammar.Walk(call.Operands[1], func(node grammar.Node) bool {
		if e := node.(*grammar.Expr); e.Shape == grammar.ItemExpr {
			s.items[e] = item
		}
		return true
	})
}

var iterating = []string{"count", "any", "all", "none", "sum", "filter", "map"}

func (s scope) ownerOf(e *grammar.Expr) string {
	switch {
	case e.Shape == grammar.NameExpr:
		return cmp.Or(s.variables[e.Text], engineOwners[e.Text])
	case e.Shape == grammar.MemberExpr:
		return engineOwners["."+e.Text]
	case e.Shape == grammar.ItemExpr:
		return s.items[e]
	case e.Shape == grammar.CallExpr && s.rules.blocks[e.Text] != nil:
		return s.rules.answerOf(s.rules.blocks[e.Text])
	case e.Shape == grammar.ChoiceExpr, e.Shape == grammar.CallExpr && e.Text == "map":
		s.enter(e)
		return s.ownerOf(e.Operands[1])
	case len(e.Operands) > 0: // a list, an item of one, or those that a filter keeps
		return s.ownerOf(e.Operands[0])
	}
	return ""
}

// answerOf goes by a value's first answer that is a team, a weapon or a platoon.
func (h *hygiene) answerOf(value *Block) string {
	for _, line := range value.Lines {
		s, owner := h.scopeOf(value.Syntax, line.Syntax), ""
		switch line.Syntax.Form {
		case grammar.First:
			owner = s.variables[line.Syntax.Loops[0].Name.Text]
		case grammar.Plain:
			owner = s.ownerOf(line.Syntax.Operands[0])
		default: // a number or a flag
		}
		if owner != "" {
			return owner
		}
	}
	return ""
}
