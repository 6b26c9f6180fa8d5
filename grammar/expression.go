package grammar

import (
	"errors"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	exprparser "github.com/expr-lang/expr/parser"
)

// This file has expr parse an expression, and turns its tree into an [Expr].

// expr reads an expression, if there is one. Once the reading has failed, the result means nothing.
func (r *reading) expr(syntax *exprSyntax) *Expr {
	if syntax == nil {
		return nil
	}
	r.screenExpression(*syntax)
	if r.failed {
		return &Expr{}
	}
	c := conversion{reading: r, exprSyntax: *syntax}
	if syntax.isOneToken() && r.own[syntax.first].isOperand() {
		return c.place(c.leaf(syntax.first), syntax.first, syntax.first).Expr // nothing for expr to put together
	}
	tree, err := c.parse()
	if err != nil {
		at := syntax.first
		if placed, ok := errors.AsType[*file.Error](err); ok {
			at = c.tokenAt(placed.Location)
		}
		r.fail(r.explainExpression(*syntax, at))
		return &Expr{}
	}
	return c.convert(tree.Node).Expr
}

// screenExpression refuses the parts of expr that rules do not have.
func (r *reading) screenExpression(syntax exprSyntax) {
	for i := syntax.first; i < syntax.end; i++ {
		switch t := r.own[i]; {
		case r.own.isMember(i) && !t.isWord():
			r.fail(r.explainExpression(syntax, i))
		case t.isWord() && r.own.endsOperand(i):
			r.screenName(i)
		case t.is("when", "for", "otherwise", "->", "=", "+=", "-=", ":") && !r.ownsColon(syntax, i):
			r.fail(r.explainExpression(syntax, i))
		}
	}
}

// ownsColon reports whether a token is a colon that could be part of `a ? b : c`.
func (r *reading) ownsColon(syntax exprSyntax, i int) bool {
	return r.own[i].is(":") && i > syntax.first && !r.own[i-1].is("?")
}

func (r *reading) screenName(i int) {
	keyword, reserved := expressionWord(r.own[i].text)
	switch {
	case r.own.isMember(i):
		if r.own.at(i + 1).is("(") {
			r.refuse(methodCall, i)
		}
	case keyword == "nil":
		r.refuse(noNil, i)
	case keyword == "if":
		r.refuse(noIf, i)
	case reserved && keyword != r.own[i].text:
		r.fail(keywordCase.at(r.span(i, i), r.own[i].text, keyword))
	}
}

// A conversion turns the tree that expr made into an [Expr].
type conversion struct {
	*reading
	exprSyntax
	starts []int // of each token in the text that expr was given, and then of its end
	visits int
}

// parse shares one tree among the expressions that expr would read alike, such as `a.b` and `c.d`.
func (c *conversion) parse() (*exprparser.Tree, error) {
	text := c.write()
	if tree, ok := c.matcher.trees[text]; ok {
		return tree, nil
	}
	// A Parser of expr cannot be used twice, since its lexer keeps its place.
	tree, err := exprparser.ParseWithConfig(text, c.config())
	if err == nil {
		c.matcher.trees[text] = tree
	}
	return tree, err
}

// write gives the expression as expr is to read it: on one row, with no comments, and with blanks for what is read
// from the tokens. So expr never meets players' notation, such as 16in, nor a name that is one of its own keywords.
func (c *conversion) write() string {
	var text strings.Builder
	c.starts = make([]int, 0, c.end-c.first+1)
	for _, t := range c.own[c.first:c.end] {
		c.starts = append(c.starts, text.Len())
		switch {
		case t.kind == textToken, t.kind == numeralToken && !isPlainNumber(t):
			text.WriteString(`""`)
		case t.isWord() && !t.in(reservedWords) && !t.in(literalWords) && !t.in(itemForms):
			text.WriteByte('_')
		default:
			text.WriteString(t.text)
		}
		text.WriteByte(' ')
	}
	c.starts = append(c.starts, text.Len())
	text.WriteByte(' ')
	return text.String()
}

// isPlainNumber reports whether a token is a number that expr can hold on any processor.
func isPlainNumber(t token) bool { return t.isNumber() && len(t.text) <= len("999999999") }

// tokenAt finds the token at a place in the text that expr was given.
func (c *conversion) tokenAt(place file.Location) int {
	after, _ := slices.BinarySearch(c.starts, place.From+1)
	return c.first + after - 1
}

// itemForms are the functions of expr whose second argument speaks of each item of a list.
var itemForms = words("count any all none sum filter map")

var plainCalls, withItemForms = configFor(nil), configFor(itemForms)

// configFor has expr read every call as a plain one, but for some of its own forms.
func configFor(forms vocabulary) *conf.Config {
	config := &conf.Config{Functions: conf.FunctionsTable{}}
	for _, function := range builtin.Builtins {
		if function.Predicate && !slices.Contains(forms, function.Name) {
			config.Functions[function.Name] = function
		}
	}
	return config
}

// config lets a rule file have a `count` of its own, with any arguments: only `#` and `.attribute` need expr's forms.
func (c *conversion) config() *conf.Config {
	for i := c.first; i < c.end; i++ {
		if c.own[i].is("#") || c.own[i].is(".") && !c.own.endsOperand(i-1) {
			return withItemForms
		}
	}
	return plainCalls
}

// A piece is an expression and its tokens, with the round brackets that group it.
type piece struct {
	*Expr
	first, last int
}

func (c *conversion) convert(node ast.Node) piece {
	// expr shares the middle of `a < b < c`, so a small tree can take very many visits.
	c.visits++
	if c.visits > MaxExpressionSize {
		c.refuse(expressionTooLarge, c.first)
	}
	c.parts++
	if c.parts > MaxTokens {
		c.refuse(tooManyParts, c.first)
	}
	if c.failed {
		return piece{&Expr{}, c.first, c.first}
	}
	at := c.tokenAt(node.Location())
	switch node := node.(type) {
	case *ast.IntegerNode, *ast.BoolNode, *ast.StringNode, *ast.IdentifierNode:
		return c.place(c.leaf(at), at, at)
	case *ast.PredicateNode:
		return c.convert(node.Node)
	case *ast.PointerNode:
		if node.Name != "" {
			c.fail(c.explain(at+1, anOperator))
		}
		return c.place(&Expr{Shape: ItemExpr}, at, at)
	case *ast.BuiltinNode:
		return c.call(node.Arguments, at)
	case *ast.CallNode:
		if c.leaf(at).Shape != NameExpr {
			c.fail(c.explain(at+1, anOperator))
		}
		return c.call(node.Arguments, at)
	case *ast.MemberNode:
		return c.member(node, at)
	case *ast.ArrayNode:
		items, closing := c.bracketed(at, node.Nodes...)
		return c.place(&Expr{Shape: ListExpr, Items: items}, at, closing)
	case *ast.UnaryNode:
		return c.unary(node, at)
	case *ast.BinaryNode:
		return c.binary(node, at)
	case *ast.ConditionalNode:
		cond := c.convert(node.Cond)
		yes := c.convert(node.Exp1)
		no := c.convert(node.Exp2)
		return c.place(&Expr{Shape: ChoiceExpr, Cond: cond.Expr, True: yes.Expr, False: no.Expr}, cond.first, no.last)
	}
	c.refuse(unsupported, at)
	return piece{&Expr{}, at, at}
}

func (c *conversion) leaf(at int) *Expr {
	switch t := c.own[at]; {
	case t.kind == textToken:
		return &Expr{Shape: TextExpr, Text: c.text(at)}
	case t.is("#"):
		return &Expr{Shape: ItemExpr}
	case t.is("true"):
		return &Expr{Shape: FlagExpr, Number: 1}
	case t.is("false"):
		return &Expr{Shape: FlagExpr}
	case t.kind == numeralToken || isDie(t.text):
		numeral, problem := readNumeral(t.text)
		if problem != nil {
			c.refuse(*problem, at)
		} else if numeral.Amount > 0 && c.isDecimalComma(at-1) {
			c.fail(c.explain(at-1, anOperator))
		}
		return &numeral
	}
	return c.worded(NameExpr, at)
}

// worded makes an expression whose Text is the token at an index.
func (c *conversion) worded(shape Shape, at int) *Expr {
	return &Expr{Shape: shape, Text: c.own[at].spelling(), Word: c.span(at, at)}
}

// bracketed converts what follows an opening bracket, and finds the closing one.
func (c *conversion) bracketed(open int, nodes ...ast.Node) (items []*Expr, closing int) {
	closing = open + 1
	for _, node := range nodes {
		item := c.convert(node)
		items = append(items, item.Expr)
		closing = item.last + 1
	}
	if c.own.at(closing).is(",") {
		closing++
	}
	return items, closing
}

func (c *conversion) call(arguments []ast.Node, at int) piece {
	args, closing := c.bracketed(at+1, arguments...)
	e := c.worded(CallExpr, at)
	e.Args = args
	return c.place(e, at, closing)
}

// member converts `a.b` and `a[b]`, which are one thing to expr.
func (c *conversion) member(node *ast.MemberNode, at int) piece {
	owner := c.convert(node.Node)
	if c.own[at].is("[") {
		index, closing := c.bracketed(at, node.Property)
		e := c.worded(IndexExpr, at)
		e.List = owner.Expr
		e.Index = index[0]
		return c.place(e, owner.first, closing)
	}
	e := c.worded(MemberExpr, at)
	e.Owner = owner.Expr
	return c.place(e, owner.first, at)
}

func (c *conversion) unary(node *ast.UnaryNode, at int) piece {
	operand := c.convert(node.Node)
	switch c.own[at].text {
	case "+":
		return c.group(piece{operand.Expr, at, operand.last})
	case "in": // `a not in b`, where any brackets belong round the whole
		e := c.worded(UnaryExpr, at-1)
		e.Operand = operand.Expr
		e.Span = operand.Span
		return piece{e, operand.first, operand.last}
	}
	e := c.worded(UnaryExpr, at)
	e.Operand = operand.Expr
	return c.place(e, at, operand.last)
}

func (c *conversion) binary(node *ast.BinaryNode, at int) piece {
	left := c.convert(node.Left)
	right := c.convert(node.Right)
	e := c.worded(BinaryExpr, at)
	e.Left = left.Expr
	e.Right = right.Expr
	if node.Operator == "&&" {
		e.Text = "and" // which may stand for the second sign of `a < b < c`
	} else if c.own[at].is("==", "!=", "<", "<=", ">", ">=", "in") && c.own[left.first].is("not", "!") {
		c.refuse(ambiguousNot, left.first)
	}
	return c.place(e, left.first, right.last)
}

func (c *conversion) place(e *Expr, first, last int) piece {
	if c.failed {
		return piece{e, c.first, c.first}
	}
	e.Span = c.span(first, last)
	return c.group(piece{e, first, last})
}

// group widens a piece over the brackets round it. Those of a call belong to the call.
func (c *conversion) group(p piece) piece {
	for p.first > c.first && c.own[p.first-1].is("(") && c.own.at(p.last+1).is(")") &&
		(p.first-1 == c.first || !c.own.endsOperand(p.first-2)) {
		p.first--
		p.last++
	}
	return p
}
