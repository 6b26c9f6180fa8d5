package lsp

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// rules are the blocks that a place can see.
type rules []*grammar.Block

func (r rules) ofKind(kinds ...grammar.Kind) rules {
	return slices.DeleteFunc(slices.Clone(r), func(block *grammar.Block) bool {
		return !slices.Contains(kinds, block.Kind.Like())
	})
}

func (r rules) withKey(key string) rules {
	return slices.DeleteFunc(slices.Clone(r), func(block *grammar.Block) bool { return block.Key() != key })
}

// plays lists the sequences that need no arguments.
func (r rules) plays() rules {
	return slices.DeleteFunc(r.ofKind(grammar.Sequence), func(block *grammar.Block) bool { return len(block.Params) > 0 && block.Params[0].Default == nil })
}

func (r rules) attributes(owner string) []symbol {
	return linesOf(r.withKey(string(grammar.Attributes) + " " + owner)...)
}

func engineRules() rules {
	var blocks rules
	for _, statement := range engine().Statements {
		blocks = append(blocks, statement.Block)
	}
	return blocks
}

// members lists what can follow the dot after a value of a type.
func (r rules) members(typ string) []symbol {
	return append(r.attributes(typ), engineRules().attributes(typ)...)
}

// A scope is what the expressions of one line can see. It knows just enough of types to find members and
// enums, because the checker that knows them all has nothing to say of a line that does not parse.
type scope struct {
	rules     rules
	variables []symbol
	callers   rules // the values whose types are being sought
}

func (r rules) scopeIn(block *grammar.Block) *scope {
	s := &scope{rules: r}
	if block.Kind == grammar.Attributes {
		s.variables = append(s.variables, variable(block.Name, block.Name.Text))
	}
	for _, param := range block.Params {
		s.variables = append(s.variables, variable(param.Name, param.Type.Text))
	}
	for _, line := range block.Lines {
		if line.Form == grammar.Roll {
			s.variables = append(s.variables, lineSymbol(block, line))
		}
	}
	return s
}

func (s *scope) enter(loops []grammar.Loop) {
	for _, loop := range loops {
		s.variables = append(s.variables, variable(loop.Name, itemOf(s.typeOf(loop.List))))
	}
}

// itemOf gives the type of a list's items. A side stands for its teams.
func itemOf(list string) string {
	if list == "side" {
		return "team"
	}
	return strings.Trim(list, "[]")
}

// ownerBefore finds the type of what stands before a dot. If nothing does, as in `count(teams, .`, it is the list's item.
func (s *scope) ownerBefore(ts tokens) string {
	last := ts.back(1)
	if last.is(")") || last.isWord() && (ts.back(2).is(".") || !last.is("and", "or", "not", "in")) {
		return s.typeOf(ts.lastOperand())
	}
	for call := ts.unclosed("(", ")"); call > 0; call = ts[:call].unclosed("(", ")") {
		list := ts[call+1:]
		if typ := s.typeOf(list[:list.pathLength()].lastOperand()); itemOf(typ) != typ && list.commas() > 0 {
			return itemOf(typ)
		}
	}
	return ""
}

// names lists what can stand on its own, in the order in which a name is looked up.
func (s *scope) names() []symbol {
	return slices.Concat(s.variables, linesOf(s.rules.ofKind(grammar.Enum)...),
		symbolsOf(s.rules.ofKind(grammar.Let)), engineRules().attributes("scenario"))
}

// typeOf gives "" where it cannot tell.
func (s *scope) typeOf(e *grammar.Expr) string {
	if e == nil {
		return ""
	}
	switch e.Shape {
	case grammar.NameExpr:
		return named(e.Text, s.names()).typ
	case grammar.MemberExpr:
		return named(e.Text, s.rules.members(s.typeOf(e.Owner))).typ
	case grammar.ChoiceExpr:
		return s.typeOf(e.True)
	case grammar.CallExpr:
		if called := s.rules.withKey(e.Text); len(called) > 0 && !slices.Contains(s.callers, called[0]) {
			return s.resultOf(called[0])
		}
	default: // nothing else has members
	}
	return ""
}

// resultOf finds the type of a value from its first line.
func (s *scope) resultOf(block *grammar.Block) string {
	if len(block.Lines) == 0 {
		return ""
	}
	line, inner := block.Lines[0], s.rules.scopeIn(block)
	inner.callers = append(slices.Clip(s.callers), block)
	inner.enter(line.Loops)
	switch line.Form {
	case grammar.First:
		return named(line.Loops[0].Name.Text, inner.variables).typ
	case grammar.Plain:
		return inner.typeOf(line.Value)
	default:
		return ""
	}
}

// expected finds the type that the tokens so far ask for: the other side of a comparison, or a parameter.
func (s *scope) expected(ts tokens) string {
	if ts.back(1).is("==", "!=", "=") {
		return s.typeOf(ts.drop(1).lastOperand())
	}
	if !ts.back(1).is("[", "(", ",") {
		return ""
	}
	list, call := ts.unclosed("[", "]"), ts.unclosed("(", ")")
	if list > call && ts.at(list-1).is("in") {
		if subject := ts[:list-1]; subject.back(1).is("not") {
			list--
		}
		return s.typeOf(ts[:list-1].lastOperand())
	}
	for _, called := range s.rules.withKey(ts.at(call - 1).Text) {
		if i := ts[call+1:].commas(); i < len(called.Params) {
			return called.Params[i].Type.Text
		}
	}
	return ""
}

// commas counts those that are outside any brackets.
func (ts tokens) commas() int {
	count := 0
	for i, t := range ts {
		if t.is(",") && ts[:i].unclosed("(", ")") < 0 && ts[:i].unclosed("[", "]") < 0 {
			count++
		}
	}
	return count
}

// lastOperand reads back over a path such as `a(b).c.d`, without the arguments of any call.
func (ts tokens) lastOperand() *grammar.Expr {
	switch last := ts.back(1); {
	case last.is(")"):
		return &grammar.Expr{Shape: grammar.CallExpr, Text: ts.at(ts.drop(1).unclosed("(", ")") - 1).Text}
	case ts.back(2).is("."):
		return &grammar.Expr{Shape: grammar.MemberExpr, Text: last.Text, Owner: ts.drop(2).lastOperand()}
	default:
		return &grammar.Expr{Shape: grammar.NameExpr, Text: last.Text}
	}
}

// pathLength counts the tokens of the path that they start with.
func (ts tokens) pathLength() int {
	n := min(1, len(ts))
	for n < len(ts) && (ts[n].is(".", "(") || ts[n-1].is(".") || ts[:n].unclosed("(", ")") >= 0) {
		n++
	}
	return n
}

// loops finds each `for x in list` of the cursor's line, on either side of it.
func (c *cursor) loops() []grammar.Loop {
	line := slices.Concat(c.before, tokens{{Class: grammar.Word, Text: c.word.Text(), Start: c.word.Start}}, c.after)
	var loops []grammar.Loop
	for i, t := range line {
		if name := line.at(i + 1); t.is("for", "count", "any", "all", "first") && name.isWord() && line.at(i+2).is("in") {
			list := line[i+3:]
			at := grammar.Span{Source: c.word.Source, Start: name.Start, End: name.end()}
			loops = append(loops, grammar.Loop{Name: grammar.Name{Text: name.Text, Span: at}, List: list[:list.pathLength()].lastOperand()})
		}
	}
	return loops
}
