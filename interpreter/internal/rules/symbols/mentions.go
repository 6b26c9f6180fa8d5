package symbols

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// A scope is the place that a walk through a block has come to.
type scope struct {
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

func (x *Index) scopeOf(b *Block) *scope {
	s := &scope{Index: x, block: b}
	for _, param := range b.Params {
		s.variables = append(s.variables, variable{Symbol{Block: b.Key, Variable: param.Name.Text}, param.Type.Text})
	}
	return s
}

// Mentions lists the names that a file writes. It leaves out the language's own,
// and the names of a card's weapons and teams, which are no more than labels.
func (x *Index) Mentions(file *grammar.File) []Mention {
	var found []Mention
	for _, statement := range file.Statements {
		s := x.scopeOf(x.blockOf(statement))
		s.statement(statement)
		found = append(found, s.found...)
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

func (s *scope) use(symbol Symbol, at grammar.Span) {
	s.found = append(s.found, Mention{Symbol: symbol, Span: at})
}

func (s *scope) declare(symbol Symbol, at grammar.Span) {
	s.found = append(s.found, Mention{Symbol: symbol, Span: at, Declares: true})
}

func (s *scope) useBlock(name *grammar.Name) {
	if name != nil {
		s.use(Symbol{Block: name.Text}, name.Span)
	}
}

func (s *scope) statement(statement *grammar.Statement) {
	written := statement.Block
	switch {
	case written.Kind == grammar.Attributes || written.Kind == grammar.Notation:
	case written.Name.Text == string(written.Kind): // it has no name but its keyword
	case written.Key() == written.Name.Text && statement.Verb == grammar.Add:
		s.declare(Symbol{Block: written.Key()}, written.Name.Span)
	default: // the name after `report` is its play's
		s.useBlock(&written.Name)
	}
	s.useBlock(written.Base)
	s.expr(written.Constant, "")
	for _, param := range written.Params {
		s.param(param)
	}
	for _, line := range written.Lines {
		s.lineName(line.Name, line, true)
		s.line(line)
	}
	for _, edit := range statement.Edits {
		s.lineName(edit.Line.Name, edit.Line, edit.Verb == grammar.Add)
		if edit.Anchor != nil {
			s.lineName(*edit.Anchor, &grammar.Line{}, false)
		}
		s.line(edit.Line)
	}
}

func (s *scope) param(param grammar.Param) {
	symbol := Symbol{Block: s.block.Key, Variable: param.Name.Text}
	name := Mention{Symbol: symbol, Span: param.Name.Span, Declares: true}
	typ := Mention{Symbol: Symbol{Block: param.Type.Text}, Span: param.Type.Span}
	if name.Span == typ.Span { // one word is both
		name.Along = []grammar.Patch{name.Span.After(": " + param.Type.Text)}
		typ.Along = []grammar.Patch{typ.Span.Before(param.Name.Text + ": ")}
	}
	s.found = append(s.found, name)
	if s.isType(param.Type.Text) {
		s.found = append(s.found, typ)
	}
	s.expr(param.Default, param.Type.Text)
}

// isType reports whether the name of a type could mean an enum, and not one of the language's own types.
func (s *scope) isType(name string) bool {
	return s.Block(name).Kind == grammar.Enum || !slices.Contains(ownTypes, name)
}

var ownTypes = []string{
	"bool", "int", "score", "distance", "angle", "dice", "size", "side", "team", "weapon", "platoon", "hit",
}

// cardOwners gives what the lines of each kind of card are attributes of.
var cardOwners = map[grammar.Kind]string{
	grammar.Profile: "team", grammar.SharedWeapon: "weapon", grammar.Platoon: "platoon",
}

func (s *scope) lineName(name grammar.Name, line *grammar.Line, declares bool) {
	owner, isCard := cardOwners[s.block.Kind]
	switch {
	case isCard && line.Form == grammar.Bare: // an edit that only names the line
		if s.Declares(Attribute(owner, name.Text)) {
			s.use(Attribute(owner, name.Text), name.Span)
		}
	case isCard:
	case declares:
		s.declare(Symbol{Block: s.block.Key, Line: name.Text}, name.Span)
	default:
		s.use(Symbol{Block: s.block.Key, Line: name.Text}, name.Span)
	}
}

// line goes through the body of a line, and gives the type of its answer.
func (s *scope) line(line *grammar.Line) string {
	owner, isCard := cardOwners[s.block.Kind]
	_, noted, _ := strings.Cut(s.block.Key, " ") // as in "attributes team"
	switch {
	case line.Form == grammar.Bare && line.When == nil && line.Effects == nil:
	case isCard:
		s.cardLine(owner, line)
	case s.block.Kind == grammar.Attributes:
		s.attribute(noted, line)
	case s.block.Kind == grammar.Notation && line.Value != nil:
		for _, part := range line.Value.Parts() {
			s.use(Attribute(noted, part.Text), part.Word)
		}
	default:
		return s.rule(line)
	}
	return ""
}

func (s *scope) attribute(owner string, line *grammar.Line) {
	typ := line.WrittenType()
	if typ == nil {
		return
	}
	if typ.Shape == grammar.NameExpr && s.isType(typ.Text) {
		s.use(Symbol{Block: typ.Text}, typ.Word)
	}
	s.useBlock(line.During)
	s.variables = []variable{{typ: owner, Symbol: Symbol{Block: s.block.Key, Variable: owner}}}
	s.expr(line.Default, typ.Text)
}

func (s *scope) cardLine(owner string, line *grammar.Line) {
	s.useBlock(line.Base)
	for _, field := range line.Fields {
		if line.Form == grammar.Teams {
			s.cardLine("team", field)
		} else {
			s.cardLine("weapon", field)
		}
	}
	if line.Form != grammar.Plain {
		return
	}
	attribute := Attribute(owner, line.Name.Text)
	value := line.Value
	typ := s.TypeOf(attribute)
	isWord := value.Shape == grammar.NameExpr && s.Block(typ).Line(value.Text) == nil
	switch {
	case isWord && value.Text == "none":
	case isWord && s.Block(value.Text).Kind == grammar.SharedWeapon:
		s.use(Symbol{Block: value.Text}, value.Word)
	default:
		s.use(attribute, line.Name.Span)
		s.expr(value, typ)
	}
}

// rule goes through a line that does or works out something.
func (s *scope) rule(line *grammar.Line) (answer string) {
	outer := len(s.variables)
	for _, loop := range line.Loops {
		s.bind(line, loop.Name, itemOf(s.expr(loop.List, "")))
	}
	if line.Form == grammar.First && len(line.Loops) > 0 {
		answer = s.variables[outer].typ
	}
	for _, operand := range append([]*grammar.Expr{line.Value, line.Dice}, line.By...) {
		typ := s.expr(operand, s.answerOf(s.Block(s.block.Key)))
		if line.Form == grammar.Plain && operand != nil {
			answer = typ
		}
	}
	for _, reroll := range line.Rerolls {
		if reroll.Each != nil {
			s.bind(line, *reroll.Each, "")
		}
		s.expr(reroll.If, "")
	}
	if line.Keep != nil {
		s.expr(line.Keep.Count, "")
	}
	s.expr(line.When, "")
	for _, action := range slices.Concat(line.Actions, line.Effects) {
		s.action(action)
	}
	s.variables = s.variables[:outer]
	return answer
}

func (s *scope) bind(line *grammar.Line, name grammar.Name, typ string) {
	symbol := Symbol{Block: s.block.Key, Line: line.Name.Text, Variable: name.Text}
	s.declare(symbol, name.Span)
	s.variables = append(s.variables, variable{symbol, typ})
}

func (s *scope) action(action *grammar.Action) {
	if action == nil {
		return
	}
	s.useBlock(action.Order)
	s.useBlock(action.Placement)
	s.alike([]*grammar.Expr{action.Call, action.Target, action.Value, action.Team, action.Weapon}, "")
	s.action(action.Then)
	s.action(action.Else)
	s.expr(action.Times, "")
	s.expr(action.Until, "")
}
