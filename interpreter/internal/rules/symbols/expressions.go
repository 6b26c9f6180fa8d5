package symbols

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// The types of the language's own names and members, where they have attributes or members in their turn.
var (
	globals = map[string]string{
		"facts": "facts", "hits": "hit", "platoons": "platoon", "teams": "team",
		"attackers": "side", "defenders": "side",
	}
	members = map[string]string{
		"platoon": "platoon", "platoons": "platoon", "weapon": "weapon", "weapons": "weapon",
		"team": "team", "teams": "team", "passengers": "team", "carrier": "team", "by": "team", "target": "team",
		"friends": "side", "enemies": "side",
	}
	// iterations are the functions whose second argument speaks of each item of the first.
	iterations = []string{"count", "any", "all", "none", "sum", "filter", "map"}
)

// itemOf gives the type of a list's items. A side stands for its teams.
func itemOf(list string) string {
	if list == "side" {
		return "team"
	}
	return list
}

// expr goes through an expression, and gives its type. Wanted is the type that its place asks for, if that is known.
func (s *scope) expr(e *grammar.Expr, wanted string) string {
	switch {
	case e == nil:
		return ""
	case e.Shape == grammar.NameExpr:
		return s.word(e, wanted)
	case e.Shape == grammar.MemberExpr:
		return s.member(e)
	case e.Shape == grammar.ItemExpr:
		return s.item
	case e.Shape == grammar.CallExpr:
		return s.call(e)
	case e.Shape == grammar.ChoiceExpr:
		s.expr(e.Cond, "")
		return s.alike([]*grammar.Expr{e.True, e.False}, wanted)
	case e.Shape == grammar.BinaryExpr:
		s.alike(e.Parts(), "")
		return ""
	}
	return s.alike(e.Parts(), wanted)
}

// alike goes through expressions that are likely to share a type, as the sides of a comparison do.
// It gives the first type that shows.
func (s *scope) alike(operands []*grammar.Expr, wanted string) string {
	shown := ""
	for _, operand := range operands {
		shown = cmp.Or(shown, s.expr(operand, cmp.Or(wanted, shown)))
	}
	return shown
}

// word resolves a bare word as the compiler does: a roll, a variable, the value of an enum, and then a constant.
func (s *scope) word(e *grammar.Expr, wanted string) string {
	if line := s.block.Line(e.Text); line != nil && line.Form == grammar.Roll {
		s.use(Symbol{Block: s.block.Key, Line: e.Text}, e.Word)
		return s.facesOf(line)
	}
	for _, v := range slices.Backward(s.variables) {
		if v.Variable == e.Text {
			s.use(v.Symbol, e.Word)
			return v.typ
		}
	}
	if enum, ok := s.enumOf(e.Text, wanted); ok {
		s.use(Symbol{Block: enum, Line: e.Text}, e.Word)
		return enum
	}
	if typ, ok := globals[e.Text]; ok {
		return typ
	}
	s.use(Symbol{Block: e.Text}, e.Word)
	return ""
}

// facesOf gives the enum that a roll uses as its die, if it does.
func (s *scope) facesOf(roll *grammar.Line) string {
	die := roll.Value
	if die.Shape == grammar.PoolExpr {
		die = die.Dice
	}
	if die.Shape == grammar.NameExpr && s.Block(die.Text).Kind == grammar.Enum {
		return die.Text
	}
	return ""
}

func (s *scope) member(e *grammar.Expr) string {
	attribute := Attribute(s.expr(e.Owner, ""), e.Text)
	if typ, ok := members[e.Text]; ok && !s.Declares(attribute) {
		return typ
	}
	s.use(attribute, e.Word)
	return s.TypeOf(attribute)
}

func (s *scope) call(e *grammar.Expr) string {
	callee := s.Block(e.Text)
	if callee.Kind != grammar.Value && slices.Contains(iterations, e.Text) && len(e.Args) == 2 {
		return s.iteration(e)
	}
	if callee.Kind != grammar.Value && e.Text == "changed" && len(e.Args) == 2 {
		s.expr(e.Args[0], "")
		s.step(e.Args[1])
		return ""
	}
	s.use(Symbol{Block: e.Text}, e.Word)
	for i, operand := range e.Args {
		wanted := ""
		if i < len(callee.Params) {
			wanted = callee.Params[i].Type.Text
		}
		s.expr(operand, wanted)
	}
	return s.answerOf(callee)
}

func (s *scope) iteration(e *grammar.Expr) string {
	outer := s.item
	defer func() { s.item = outer }()
	s.item = itemOf(s.expr(e.Args[0], ""))
	each := s.expr(e.Args[1], "")
	switch e.Text {
	case "filter":
		return s.item
	case "map":
		return each
	}
	return ""
}

// step goes through `sequence.step`.
func (s *scope) step(e *grammar.Expr) {
	if e.Shape == grammar.MemberExpr {
		sequence := e.Owner
		s.use(Symbol{Block: sequence.Text}, sequence.Word)
		s.use(Symbol{Block: sequence.Text, Line: e.Text}, e.Word)
	}
}
