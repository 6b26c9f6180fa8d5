package machine

import (
	"reflect"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// compile turns a typed expression back into expr's tree, and has expr compile that. Logic, comparisons and the
// functions that go through a list stay expr's own nodes. Notation, enum values and constants have become numbers.
// Arithmetic becomes a call to a function that checks it, and each term a call that asks the machine.
func compile(e *program.Expr) *vm.Program {
	tree := &parser.Tree{Node: lowering{root: e}.node(e)}
	code, err := compiler.Compile(tree, &conf.Config{ShortCircuit: true, Optimize: true})
	if err != nil {
		panic(err)
	}
	return code
}

var (
	operators = map[program.Op]string{
		program.And: "and", program.Or: "or", program.Equal: "==", program.NotEqual: "!=",
		program.Less: "<", program.LessOrEqual: "<=", program.Greater: ">", program.GreaterOrEqual: ">=",
	}
	iterations = map[program.Op]string{
		program.Count: "count", program.AnyOf: "any", program.AllOf: "all", program.Filter: "filter", program.Map: "map",
	}
)

// A lowering makes expr's tree for the expression root.
type lowering struct {
	root   *program.Expr
	inLoop bool // the VM has an item in hand
}

func (l lowering) node(e *program.Expr) ast.Node { return typed(l.untyped(e), e.Type.Kind) }

func (l lowering) untyped(e *program.Expr) ast.Node {
	args := e.Args
	op := e.Op
	switch {
	case op == program.Const:
		return constant(e.Type.Kind, e.Value)
	case op == program.Item && l.inLoop:
		return &ast.PointerNode{}
	case op == program.Not:
		return &ast.UnaryNode{Operator: "not", Node: l.node(args[0])}
	case op == program.Choose:
		return &ast.ConditionalNode{Cond: l.node(args[0]), Exp1: l.node(args[1]), Exp2: l.node(args[2])}
	case op == program.Exists:
		return infix("!=", l.node(args[0]), constant(args[0].Type.Kind, program.None))
	case op == program.OneOf, op == program.Same:
		return l.oneOf(args[0], args[1:])
	case operators[op] != "":
		return infix(operators[op], l.node(args[0]), l.node(args[1]))
	case op.Arithmetic():
		return checked(e, op, l.node(args[0]), l.node(args[1]))
	case e.AsksOfDice(): // the dice may be hidden, so expr cannot go through them
		return l.term(e)
	case op == program.Sum: // expr's own `sum` would not check the total
		step := checked(e, program.Add, &ast.PointerNode{Name: "acc"}, l.body(e))
		return builtin("reduce", l.list(e), &ast.PredicateNode{Node: step}, constant(program.Number, 0))
	case op.Iterates():
		return builtin(iterations[op], l.list(e), &ast.PredicateNode{Node: l.body(e)})
	case e == l.root: // as a term, it would be handed back here for ever
		panic(unknownOp(e))
	}
	return l.term(e)
}

// term leaves an expression to the machine.
func (l lowering) term(e *program.Expr) ast.Node {
	if l.inLoop {
		return l.ask(func(m *Machine, f Frame) any { return boxed(e.Type.Kind, m.Eval(e, f)) })
	}
	// Nearly every term comes this way, so it is spared the second call that ask would make.
	return call(func(env any) any {
		a := env.(*activation)
		return boxed(e.Type.Kind, a.machine.Eval(e, a.frame))
	}, environment())
}

func (l lowering) body(e *program.Expr) ast.Node {
	l.inLoop = true
	return l.node(e.Args[1])
}

// list gives the items for one of expr's functions to go through. Each costs a step.
func (l lowering) list(e *program.Expr) ast.Node {
	return typed(l.ask(func(m *Machine, f Frame) any {
		return convertEach(m.Items(e, f), func(item program.Value) any {
			m.countStep(m.Line)
			return boxed(e.Args[0].Type.Item, item)
		})
	}), program.List)
}

// ask makes a call to the machine. Inside a loop it hands over the item, which the term may mention.
func (l lowering) ask(term func(*Machine, Frame) any) ast.Node {
	if !l.inLoop {
		return call(func(env any) any {
			a := env.(*activation)
			return term(a.machine, a.frame)
		}, environment())
	}
	return call(func(env, item any) any {
		a := env.(*activation)
		outer := a.machine.item
		a.machine.item = valueOf(item)
		result := term(a.machine, a.frame)
		a.machine.item = outer
		return result
	}, environment(), &ast.PointerNode{})
}

// oneOf compares a value with each choice in turn, and stops at the first that is equal.
func (l lowering) oneOf(item *program.Expr, choices []*program.Expr) ast.Node {
	const name = "item"
	kind := item.Type.Kind
	if len(choices) == 1 {
		return l.equal(kind, l.node(item), l.node(choices[0]))
	}
	found := constant(program.Flag, 0)
	for i, choice := range choices {
		matches := l.equal(kind, typed(&ast.IdentifierNode{Value: name}, kind), l.node(choice))
		if i == 0 {
			found = matches
		} else {
			found = infix("or", found, matches)
		}
	}
	return &ast.VariableDeclaratorNode{Name: name, Value: l.node(item), Expr: found}
}

func (l lowering) equal(kind program.Kind, a, b ast.Node) ast.Node {
	if kind != program.Text {
		return infix("==", a, b)
	}
	// Which texts are equal depends on the board.
	return typed(call(func(args ...any) any {
		return args[0].(*activation).machine.Board.SameText(valueOf(args[1]), valueOf(args[2]))
	}, environment(), a, b), program.Flag)
}

// checked makes arithmetic that stops with a fault where expr's would wrap round or truncate.
func checked(at *program.Expr, op program.Op, a, b ast.Node) ast.Node {
	return call(func(a, b any) any {
		result, err := op.Apply(valueOf(a), valueOf(b))
		if err != nil {
			panic(arithmeticFault{err, at})
		}
		return int64(result)
	}, a, b)
}

// call binds a function into the tree. With these signatures, the VM calls it without reflection.
func call[F func(any) any | func(any, any) any | func(...any) any](function F, args ...ast.Node) ast.Node {
	callee := &ast.ConstantNode{Value: function}
	callee.SetType(reflect.TypeFor[F]())
	return &ast.CallNode{Callee: callee, Arguments: args}
}

func builtin(name string, args ...ast.Node) ast.Node {
	return &ast.BuiltinNode{Name: name, Arguments: args}
}

// environment stands for the run's [activation].
func environment() ast.Node { return &ast.IdentifierNode{Value: "$env"} }

func infix(operator string, a, b ast.Node) ast.Node {
	return typed(&ast.BinaryNode{Operator: operator, Left: a, Right: b}, program.Flag)
}

func constant(kind program.Kind, value program.Value) ast.Node {
	return typed(&ast.ConstantNode{Value: boxed(kind, value)}, kind)
}

// typed does the work of expr's checker. A node with no type would be tested for a pointer on every run.
func typed(node ast.Node, kind program.Kind) ast.Node {
	if kind == program.List {
		node.SetType(reflect.TypeFor[[]any]())
	} else {
		node.SetType(reflect.TypeOf(boxed(kind, 0)))
	}
	return node
}
