package program

import (
	"fmt"
	"iter"
)

// A Node is a [*Block], a [*Line], an [*Action] or an [*Expr].
type Node interface{ node() }

func (*Block) node()  {}
func (*Line) node()   {}
func (*Action) node() {}
func (*Expr) node()   {}

// nilable lets a walk tell a nil pointer, which a plain Node would hide.
type nilable interface {
	Node
	comparable
}

// Walk visits a node and then, if visit returns true, each of its parts in the order in which they run.
// It skips a nil node. It does not follow a call into the block that is called, but the visitor may walk that.
func Walk[N nilable](node N, visit func(Node) bool) {
	var absent N
	if node != absent && visit(node) {
		WalkParts(node, visit)
	}
}

// WalkParts walks the parts of a node. A visitor calls it, and returns false, to do something after them.
func WalkParts(node Node, visit func(Node) bool) {
	switch n := node.(type) {
	case *Block:
		walkEach(n.Defaults, visit)
		walkEach(n.Rolls, visit)
		walkEach(n.Lines, visit)
		walkEach(n.Adjustments, visit)
	case *Line:
		for _, loop := range n.Loops {
			Walk(loop.List, visit)
		}
		if c := n.Choice; c != nil {
			walkEach([]*Expr{c.By, c.Options, c.Usual, c.Weighing}, visit)
		}
		Walk(n.When, visit)
		walkEach(n.Operands, visit)
		for _, reroll := range n.Rerolls {
			Walk(reroll.If, visit)
		}
		Walk(n.Keep, visit)
		walkEach(n.Actions, visit)
	case *Action:
		Walk(n.Times, visit)
		Walk(n.Until, visit)
		walkEach(n.Operands, visit)
		Walk(n.On, visit)
		Walk(n.Then, visit)
		Walk(n.Else, visit)
	case *Expr:
		walkEach(n.Args, visit)
	default:
		panic(fmt.Sprintf("program.Walk: unknown node %T", node))
	}
}

func walkEach[N nilable](nodes []N, visit func(Node) bool) {
	for _, node := range nodes {
		Walk(node, visit)
	}
}

// All yields the nodes of one type that [Walk] would visit, as in All[*Expr](line).
func All[T Node, N nilable](root N) iter.Seq[T] {
	return func(yield func(T) bool) {
		more := true
		Walk(root, func(node Node) bool {
			if wanted, ok := node.(T); ok && more {
				more = yield(wanted)
			}
			return more
		})
	}
}

// Mentions reports whether an expression, or any part of it, meets a test.
func (e *Expr) Mentions(test func(*Expr) bool) bool {
	for part := range All[*Expr](e) {
		if test(part) {
			return true
		}
	}
	return false
}
