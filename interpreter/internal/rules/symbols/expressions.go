package symbols

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// The types of the language's own names and members, where they have attributes or members in their turn.
var (
	globals = map[string]string{
		"facts": "facts", "hits": "[hit]", "platoons": "[platoon]", "teams": "[team]",
		"attackers": "side", "defenders": "side",
	}
	members = map[string]string{
		"platoon": "platoon", "platoons": "[platoon]", "weapon": "weapon", "weapons": "[weapon]",
		"team": "team", "teams": "[team]", "passengers": "[team]", "carrier": "team", "by": "team", "target": "team",
		"friends": "side", "enemies": "side", "entry": "entry", "entries": "[entry]",
	}
	// iterations are the functions whose second argument speaks of each item of the first.
	iterations = []string{"count", "any", "all", "none", "sum", "filter", "map"}
)

// ItemOf gives the type of a list's items, or "" for a type that is no list. A side stands for its teams,
// and so does the type `teams`.
func ItemOf(list string) string {
	switch {
	case list == "side", list == "teams":
		return "team"
	case strings.HasPrefix(list, "["):
		return list[1 : len(list)-1]
	}
	return ""
}

// eachOf gives the type of what a loop goes through. A roll of several dice has the type of each.
func eachOf(list string) string { return cmp.Or(ItemOf(list), list) }

func listOf(item string) string {
	if item == "" {
		return ""
	}
	return "[" + item + "]"
}

// expr goes through an expression, and gives its type. Wanted is the type that its place asks for, if that is known.
func (w *walker) expr(e *grammar.Expr, wanted string) string {
	switch {
	case e == nil:
		return ""
	case e.Shape == grammar.NameExpr:
		return w.word(e, wanted)
	case e.Shape == grammar.MemberExpr:
		return w.member(e)
	case e.Shape == grammar.ItemExpr:
		return w.item
	case e.Shape == grammar.CallExpr:
		return w.call(e)
	case e.Shape == grammar.ChoiceExpr:
		w.expr(e.Cond, "")
		return w.alike([]*grammar.Expr{e.True, e.False}, wanted)
	case e.Shape == grammar.ListExpr:
		return listOf(w.alike(e.Items, eachOf(wanted))) // as after `x in`, an item may be wanted
	case e.Shape == grammar.IndexExpr:
		item := eachOf(w.expr(e.List, wanted))
		w.expr(e.Index, "")
		return item
	case e.Shape == grammar.BinaryExpr:
		w.alike(e.Parts(), "")
		return ""
	}
	return w.alike(e.Parts(), wanted)
}

// alike goes through expressions that are likely to share a type, as the sides of a comparison do.
// It gives the first type that shows.
func (w *walker) alike(operands []*grammar.Expr, wanted string) string {
	shown := ""
	for _, operand := range operands {
		shown = cmp.Or(shown, w.expr(operand, cmp.Or(wanted, shown)))
	}
	return shown
}

// word resolves a bare word as the compiler does: a roll or a choice, a variable or a goal's measure,
// the value of an enum, and then a constant.
func (w *walker) word(e *grammar.Expr, wanted string) string {
	if line := w.block.Line(e.Text); line != nil && line.IsRollOrChoice() {
		w.use(Symbol{Block: w.block.Key, Line: e.Text}, e.Word)
		if line.Form == grammar.Choose {
			return w.optionOf(w.block, line)
		}
		return cmp.Or(w.facesOf(line), string(grammar.Roll))
	}
	for _, v := range slices.Backward(w.variables) {
		if v.Variable == e.Text {
			w.use(v.Symbol, e.Word)
			return v.typ
		}
	}
	if measure, ok := w.measureFor(w.block, e.Text); ok {
		w.use(measure, e.Word)
		return w.TypeOf(measure)
	}
	if enum, ok := w.enumOf(e.Text, wanted); ok {
		w.use(Symbol{Block: enum, Line: e.Text}, e.Word)
		return enum
	}
	if typ, ok := globals[e.Text]; ok {
		return typ
	}
	w.use(Symbol{Block: e.Text}, e.Word)
	return ""
}

// facesOf gives the enum that a roll uses as its die, if it does.
func (w *walker) facesOf(roll *grammar.Line) string {
	die := roll.Value
	if die.Shape == grammar.PoolExpr {
		die = die.Dice
	}
	if die.Shape == grammar.NameExpr && w.Block(die.Text).Kind == grammar.Enum {
		return die.Text
	}
	return ""
}

func (w *walker) member(e *grammar.Expr) string {
	attribute := Attribute(w.expr(e.Owner, ""), e.Text)
	if typ, ok := members[e.Text]; ok && !w.Declares(attribute) {
		return typ
	}
	w.use(attribute, e.Word)
	return w.TypeOf(attribute)
}

func (w *walker) call(e *grammar.Expr) string {
	callee := w.Block(e.Text)
	if callee.Kind != grammar.Value && slices.Contains(iterations, e.Text) && len(e.Args) == 2 {
		return w.iteration(e)
	}
	if callee.Kind != grammar.Value && e.Text == "changed" && len(e.Args) == 2 {
		w.expr(e.Args[0], "")
		w.step(e.Args[1])
		return ""
	}
	w.use(Symbol{Block: e.Text}, e.Word)
	for i, operand := range e.Args {
		wanted := ""
		if i < len(callee.Params) {
			wanted = callee.Params[i].Type.Text
		}
		w.expr(operand, wanted)
	}
	return w.answerOf(callee)
}

func (w *walker) iteration(e *grammar.Expr) string {
	outer := w.item
	defer func() { w.item = outer }()
	w.item = eachOf(w.expr(e.Args[0], ""))
	each := w.expr(e.Args[1], "")
	switch e.Text {
	case "filter":
		return listOf(w.item)
	case "map":
		return listOf(each)
	}
	return ""
}

// step goes through `sequence.step`.
func (w *walker) step(e *grammar.Expr) {
	if e.Shape == grammar.MemberExpr {
		sequence := e.Owner
		w.use(Symbol{Block: sequence.Text}, sequence.Word)
		w.use(Symbol{Block: sequence.Text, Line: e.Text}, e.Word)
	}
}
