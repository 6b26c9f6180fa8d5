package symbols

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A walker goes through a block, and notes the mentions that it finds.
type walker struct {
	*Index
	block     *Block
	variables []variable // the innermost last
	item      string     // the type of `#`
	found     []Mention
}

type variable struct {
	Symbol
	typ string
}

func (x *Index) walkerOf(b *Block) *walker {
	w := &walker{Index: x, block: b}
	for _, param := range b.Params {
		w.variables = append(w.variables, variable{Symbol{Block: b.Key, Variable: param.Name.Text}, param.Type.Text})
	}
	return w
}

// A Scope is the variables that the expressions of one line can see.
type Scope struct{ walker *walker }

// ScopeIn gives the scope of a line that has some loops. The line itself need not parse.
func (x *Index) ScopeIn(block *grammar.Block, loops []grammar.Loop) *Scope {
	w := x.walkerOf(x.define(&grammar.Statement{Verb: grammar.Add, Block: block}))
	if block.Kind == grammar.Attributes {
		w.bindOwner(block.Name.Text)
	}
	w.bindLoops(&grammar.Line{Loops: loops})
	return &Scope{w}
}

// TypeOf gives the type of an expression, or "" if it cannot tell.
func (s *Scope) TypeOf(e *grammar.Expr) string { return s.walker.expr(e, "") }

// Mentions lists the names that a file writes. It leaves out the language's own,
// and the names of a card's weapons and teams and a notation's words, which are no more than labels.
func (x *Index) Mentions(file *grammar.File) []Mention {
	var found []Mention
	for _, statement := range file.Statements {
		w := x.walkerOf(x.blockOf(statement))
		w.statement(statement)
		found = append(found, w.found...)
	}
	return found
}

// blockOf gives the block in whose terms a statement is written, which a later file may have replaced.
func (x *Index) blockOf(statement *grammar.Statement) *Block {
	if isWhole(statement) {
		b := x.define(statement)
		b.Lines = slices.Concat(b.Lines, x.Block(b.Key).Lines)
		return b
	}
	b := *x.Block(statement.Block.Key())
	b.Key = statement.Block.Key()
	return &b
}

func (w *walker) use(symbol Symbol, at grammar.Span) {
	w.found = append(w.found, Mention{Symbol: symbol, Span: at})
}

func (w *walker) declare(symbol Symbol, at grammar.Span) {
	w.found = append(w.found, Mention{Symbol: symbol, Span: at, Declares: true})
}

func (w *walker) useBlock(name *grammar.Name) {
	if name != nil {
		w.use(Symbol{Block: name.Text}, name.Span)
	}
}

func (w *walker) statement(statement *grammar.Statement) {
	written := statement.Block
	switch {
	case written.Kind == grammar.Attributes:
	case written.Kind == grammar.Notation:
		w.useKey(&written.Name)
		w.useKey(written.Base)
	case written.Name.Text == string(written.Kind): // it has no name but its keyword
	case written.Key() == written.Name.Text && statement.Verb == grammar.Add:
		w.declare(Symbol{Block: written.Key()}, written.Name.Span)
	default: // the name after `report` or `goals` is its play's
		w.useBlock(&written.Name)
	}
	if written.Kind != grammar.Notation {
		w.useBlock(written.Base)
	}
	w.expr(written.Constant, "")
	for _, param := range written.Params {
		w.param(param)
	}
	for _, line := range written.Lines {
		w.lineName(line.Name, line, true)
		w.line(line)
	}
	for _, edit := range statement.Edits {
		w.lineName(edit.Line.Name, edit.Line, edit.Verb == grammar.Add)
		if edit.Anchor != nil {
			w.lineName(*edit.Anchor, &grammar.Line{}, false)
		}
		w.line(edit.Line)
	}
}

func (w *walker) param(param grammar.Param) {
	symbol := Symbol{Block: w.block.Key, Variable: param.Name.Text}
	name := Mention{Symbol: symbol, Span: param.Name.Span, Declares: true}
	typ := Mention{Symbol: Symbol{Block: param.Type.Text}, Span: param.Type.Span}
	if name.Span == typ.Span { // one word is both
		name.Along = []grammar.Patch{name.Span.After(": " + param.Type.Text)}
		typ.Along = []grammar.Patch{typ.Span.Before(param.Name.Text + ": ")}
	}
	w.found = append(w.found, name)
	if w.isType(param.Type.Text) {
		w.found = append(w.found, typ)
	}
	w.expr(param.Default, param.Type.Text)
}

// isType reports whether the name of a type could mean an enum, and not one of the language's own types.
func (w *walker) isType(name string) bool {
	return w.Block(name).Kind == grammar.Enum || !slices.Contains(ownTypes, name)
}

var ownTypes = []string{
	"bool", "int", "score", "distance", "angle", "dice", "size", "side", "team", "weapon", "platoon", "hit",
	"entry", "teams",
}

func (w *walker) lineName(name grammar.Name, line *grammar.Line, declares bool) {
	owner, isCard := program.CardOwners[w.block.Kind]
	switch {
	case w.block.Kind == grammar.Army:
		// A line that is only a platoon's name goes by that name, in later edits too.
		if w.Block(name.Text).Kind == grammar.Platoon || declares && line.Form == grammar.Bare {
			w.useBlock(&name)
		}
	case isCard && line.Form == grammar.Bare: // an edit that only names the line
		if w.Declares(Attribute(owner.String(), name.Text)) {
			w.use(Attribute(owner.String(), name.Text), name.Span)
		}
	case isCard, w.isGlossary():
	case declares:
		w.declare(Symbol{Block: w.block.Key, Line: name.Text}, name.Span)
	default:
		w.use(Symbol{Block: w.block.Key, Line: name.Text}, name.Span)
	}
}

// line goes through the body of a line, and gives the type of its answer.
func (w *walker) line(line *grammar.Line) string {
	owner, isCard := program.CardOwners[w.block.Kind]
	_, noted, _ := strings.Cut(w.block.Key, " ") // as in "attributes team"
	switch {
	case line.Form == grammar.Bare && line.When == nil && line.Effects == nil:
	case w.block.Kind == grammar.Army:
		w.armyLine(line)
	case isCard:
		w.cardLine(owner.String(), line)
	case w.block.Kind == grammar.Attributes:
		w.attribute(noted, line)
	case w.isGlossary():
		w.gloss(noted, line)
	case w.block.Kind == grammar.Notation && line.Value != nil:
		for _, part := range line.Value.Parts() {
			w.use(Attribute(noted, part.Text), part.Word)
		}
	default:
		return w.rule(line)
	}
	return ""
}

func (w *walker) attribute(owner string, line *grammar.Line) {
	typ := line.WrittenType()
	if typ == nil {
		return
	}
	if typ.Shape == grammar.NameExpr && w.isType(typ.Text) {
		w.use(Symbol{Block: typ.Text}, typ.Word)
	}
	if line.Local {
		w.useBlock(line.During)
	}
	w.bindOwner(owner)
	w.expr(line.Default, typ.Text)
}

// bindOwner lets the default of an attribute speak of whatever has it.
func (w *walker) bindOwner(owner string) {
	w.variables = []variable{{typ: owner, Symbol: Symbol{Block: w.block.Key, Variable: owner}}}
}

func (w *walker) armyLine(line *grammar.Line) {
	w.useBlock(line.Base)
	switch value := line.Value; {
	case value == nil, value.Text == "none":
	case value.Shape == grammar.NameExpr && line.Name.Text != "points":
		w.use(Symbol{Block: value.Text}, value.Word)
	default:
		w.expr(value, "")
	}
}

func (w *walker) cardLine(owner string, line *grammar.Line) {
	w.useBlock(line.Base)
	for _, field := range line.Fields {
		if line.Form == grammar.Teams {
			w.cardLine("team", field)
		} else {
			w.cardLine("weapon", field)
		}
	}
	attribute := w.keyOf(owner, line.Name.Text)
	if line.Form == grammar.Notated {
		w.use(attribute, line.Name.Span)
	}
	for _, word := range line.Words {
		if w.constants[word.Text] {
			w.expr(word, "")
		}
	}
	if line.Form != grammar.Plain || program.IsLabel(line) {
		return
	}
	value := line.Value
	typ := w.TypeOf(Attribute(owner, line.Name.Text))
	isWord := value.Shape == grammar.NameExpr && w.Block(typ).Line(value.Text) == nil
	switch {
	case isWord && value.Text == "none" && !w.Declares(attribute):
	case isWord && w.Block(value.Text).Kind == grammar.SharedWeapon:
		w.use(Symbol{Block: value.Text}, value.Word)
	default:
		w.use(attribute, line.Name.Span)
		w.expr(value, typ)
	}
}

// rule goes through a line that does or works out something.
func (w *walker) rule(line *grammar.Line) (answer string) {
	outer := len(w.variables)
	w.bindLoops(line)
	if line.Form == grammar.First && len(line.Loops) > 0 {
		answer = w.variables[outer].typ
	}
	for _, operand := range append([]*grammar.Expr{line.Value, line.Dice}, line.By...) {
		typ := w.expr(operand, w.answerOf(w.Block(w.block.Key)))
		if line.Form == grammar.Plain && operand != nil {
			answer = typ
		}
	}
	w.expr(line.Chooser, "")
	if line.Form == grammar.Choose {
		w.expr(line.Usual, w.optionOf(w.block, line))
		w.expr(line.Weighing, "")
	}
	for _, reroll := range line.Rerolls {
		if reroll.Each != nil {
			w.bind(line, *reroll.Each, "")
		}
		w.expr(reroll.If, "")
	}
	if line.Keep != nil {
		w.expr(line.Keep.Count, "")
	}
	w.expr(line.When, "")
	for _, action := range slices.Concat(line.Actions, line.Effects) {
		w.action(action)
	}
	w.variables = w.variables[:outer]
	return answer
}

func (w *walker) bindLoops(line *grammar.Line) {
	for _, loop := range line.Loops {
		w.bind(line, loop.Name, eachOf(w.expr(loop.List, "")))
	}
}

func (w *walker) bind(line *grammar.Line, name grammar.Name, typ string) {
	symbol := Symbol{Block: w.block.Key, Line: line.Name.Text, Variable: name.Text}
	w.declare(symbol, name.Span)
	w.variables = append(w.variables, variable{symbol, typ})
}

func (w *walker) action(action *grammar.Action) {
	if action == nil {
		return
	}
	w.useBlock(action.Order)
	w.useBlock(action.Placement)
	w.alike([]*grammar.Expr{action.Call, action.Target, action.Value, action.Team, action.Weapon, action.On}, "")
	w.action(action.Then)
	w.action(action.Else)
	w.expr(action.Times, "")
	w.expr(action.Until, "")
}
