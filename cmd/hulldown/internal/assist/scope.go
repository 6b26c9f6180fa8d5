package assist

import (
	_ "embed" // for the engine's names
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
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
	needsArgument := func(block *grammar.Block) bool { return len(block.Params) > 0 && block.Params[0].Default == nil }
	return slices.DeleteFunc(r.ofKind(grammar.Sequence), needsArgument)
}

func (r rules) attributes(owner string) []symbol {
	return linesOf(r.withKey(string(grammar.Attributes) + " " + owner)...)
}

//go:embed engine.txt
var engineText string

// engine describes the names that need no declaration.
var engine = sync.OnceValue(func() *grammar.File {
	file, _ := grammar.Parse(grammar.NewSource("", engineText))
	return file
})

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

// A lineScope is what the expressions of one line can see.
type lineScope struct {
	interpreter.Scope
	rules     rules
	variables []symbol
}

func (r rules) scopeIn(block *grammar.Block, loops []grammar.Loop) *lineScope {
	s := &lineScope{Scope: interpreter.NewScope(r, block, loops), rules: r, variables: variablesOf(block)}
	if block.Kind == grammar.Goals || block.Kind == grammar.Cautions {
		s.variables = r.measuresFor(block)
	}
	for _, loop := range loops {
		s.variables = append(s.variables, variable(loop.Name, s.ItemOf(loop.List)))
	}
	return s
}

// measuresFor lists those that some goals or cautions can see: their play's, and then the common ones.
func (r rules) measuresFor(goals *grammar.Block) []symbol {
	own := grammar.Block{Kind: grammar.Report, Name: goals.Name}
	return linesOf(slices.Concat(r.withKey(own.Key()), r.withKey(string(grammar.Report)))...)
}

// variablesOf lists those that every line of a block has.
func variablesOf(block *grammar.Block) []symbol {
	var variables []symbol
	if block.Kind == grammar.Attributes {
		variables = append(variables, variable(block.Name, block.Name.Text))
	}
	for _, param := range block.Params {
		variables = append(variables, variable(param.Name, param.Type.Text))
	}
	for _, line := range block.Lines {
		if line.IsRollOrChoice() {
			variables = append(variables, lineSymbol(block, line))
		}
	}
	return variables
}

// ownerBefore finds the type of what stands before a dot.
// If nothing does, as in `count(teams, .`, it is the list's item.
func (s *lineScope) ownerBefore(ts tokens) string {
	last := ts.back(1)
	if last.is(")") || last.isWord() && (ts.back(2).is(".") || !last.is("and", "or", "not", "in")) {
		return s.TypeOf(ts.lastOperand())
	}
	for call := ts.unclosed("(", ")"); call > 0; call = ts[:call].unclosed("(", ")") {
		list := ts[call+1:]
		if item := s.ItemOf(list[:list.pathLength()].lastOperand()); item != "" && list.commas() > 0 {
			return item
		}
	}
	return ""
}

// names lists what can stand on its own, in the order in which a name is looked up.
func (s *lineScope) names() []symbol {
	return slices.Concat(s.variables, linesOf(s.rules.ofKind(grammar.Enum)...),
		symbolsOf(s.rules.ofKind(grammar.Let)), engineRules().attributes("scenario"))
}

// expected finds the type that the tokens so far ask for: the other side of a comparison, or a parameter.
func (s *lineScope) expected(ts tokens) string {
	if ts.back(1).is("==", "!=", "=") {
		return s.TypeOf(ts.drop(1).lastOperand())
	}
	if !ts.back(1).is("[", "(", ",") {
		return ""
	}
	list := ts.unclosed("[", "]")
	call := ts.unclosed("(", ")")
	if list > call && ts.at(list-1).is("in") {
		if subject := ts[:list-1]; subject.back(1).is("not") {
			list--
		}
		return s.TypeOf(ts[:list-1].lastOperand())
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
	last := ts.back(1)
	switch {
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
// A choice counts as one, since in its own line its name stands for each option in turn.
func (c *cursor) loops() []grammar.Loop {
	line := slices.Concat(c.before, tokens{{Class: grammar.Word, Text: c.word.Text(), Start: c.word.Start}}, c.after)
	var loops []grammar.Loop
	add := func(name token, list tokens) {
		at := grammar.Span{Source: c.word.Source, Start: name.Start, End: name.end()}
		loops = append(loops, grammar.Loop{Name: grammar.Name{Text: name.Text, Span: at}, List: list.firstOperand()})
	}
	for i, t := range line {
		switch next := line.at(i + 1); {
		case t.is("for", "count", "any", "all", "first") && next.isWord() && line.at(i+2).is("in"):
			add(next, line[i+3:])
		case c.statement != nil && t.is("choose") && next.is("from"):
			add(c.lineName(), line[i+2:])
		}
	}
	return loops
}

// firstOperand reads the path that the tokens start with or, of a list in brackets, just its first item.
func (ts tokens) firstOperand() *grammar.Expr {
	if ts.at(0).is("[") {
		return &grammar.Expr{Shape: grammar.ListExpr, Items: []*grammar.Expr{ts[1:].firstOperand()}}
	}
	return ts[:ts.pathLength()].lastOperand()
}
