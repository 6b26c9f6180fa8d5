package grammar

import "fmt"

// A Node is a [*File], [*Statement], [*Block], [*Edit], [*Line], [*Action] or [*Expr].
type Node interface{ node() }

func (*File) node()      {}
func (*Statement) node() {}
func (*Block) node()     {}
func (*Edit) node()      {}
func (*Line) node()      {}
func (*Action) node()    {}
func (*Expr) node()      {}

// Walk visits a node and then, if visit returns true, each of its parts in the order in which they are written.
// A line's loops are the exception: they come first, since its other parts use their variables.
func Walk(node Node, visit func(Node) bool) {
	if !visit(node) {
		return
	}
	switch n := node.(type) {
	case *File:
		walkEach(visit, n.Statements...)
	case *Statement:
		walkEach(visit, n.Block)
		walkEach(visit, n.Edits...)
	case *Block:
		for _, param := range n.Params {
			walkEach(visit, param.Default)
		}
		walkEach(visit, n.Constant)
		walkEach(visit, n.Lines...)
	case *Edit:
		walkEach(visit, n.Line)
	case *Line:
		for _, loop := range n.Loops {
			walkEach(visit, loop.List)
		}
		walkEach(visit, n.Type, n.Default, n.Count, n.Value, n.Dice, n.Chooser, n.Usual, n.Weighing)
		walkEach(visit, n.By...)
		walkEach(visit, n.Words...)
		walkEach(visit, n.Fields...)
		for _, reroll := range n.Rerolls {
			walkEach(visit, reroll.If)
		}
		if n.Keep != nil {
			walkEach(visit, n.Keep.Count)
		}
		walkEach(visit, n.Actions...)
		walkEach(visit, n.When)
		walkEach(visit, n.Effects...)
	case *Action:
		walkEach(visit, n.Call, n.Target, n.Value, n.Team, n.Weapon, n.On)
		walkEach(visit, n.Then, n.Else)
		walkEach(visit, n.Times, n.Until)
	case *Expr:
		walkEach(visit, n.appendParts(make([]*Expr, 0, 4))...)
	default:
		panic(fmt.Sprintf("grammar.Walk: unknown node %T", node))
	}
}

// Parts lists the expressions that lie directly within e, in the order in which they are written.
func (e *Expr) Parts() []*Expr { return e.appendParts(nil) }

func (e *Expr) appendParts(parts []*Expr) []*Expr {
	named := [...]*Expr{e.Owner, e.Operand, e.Left, e.Right, e.Cond, e.True, e.False, e.List, e.Index, e.Count, e.Dice}
	for _, part := range named {
		if part != nil {
			parts = append(parts, part)
		}
	}
	parts = append(parts, e.Args...)
	return append(parts, e.Items...)
}

// walkEach walks those of the nodes that are there.
func walkEach[T any, N interface {
	*T
	Node
}](visit func(Node) bool, nodes ...N) {
	for _, node := range nodes {
		if node != nil {
			Walk(node, visit)
		}
	}
}
