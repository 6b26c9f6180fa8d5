package program

import (
	"sync/atomic"

	"github.com/expr-lang/expr/vm"
)

// Code is an expression as expr's VM runs it. Every machine shares it, and may add to its answers at any time.
type Code struct {
	Bytecode *vm.Program
	// Answers is the root of a decision tree of the runs so far, which leads on by the value 0.
	// It is nil if the result depends on more than the values of the terms that a run asks for.
	Answers *Decision

	size atomic.Int32
}

// A Decision is a point in a run of some code: the term that it asks for next or, if that is nil, its result.
type Decision struct {
	Term   *Expr
	Result Value
	// It comes after Parent, when the parent's term has the value When.
	Parent *Decision
	When   Value

	children atomic.Pointer[Decision] // the latest, which leads to the others
	sibling  *Decision
	rank     int // how many siblings came before it
}

// A term that takes many values, such as a distance, is soon left to the VM.
const (
	mostBranches  = 8
	mostDecisions = 256
)

// After gives the decision that follows when the term has a value, or nil if no run has shown that.
func (d *Decision) After(value Value) *Decision {
	next := d.children.Load()
	for next != nil && next.When != value {
		next = next.sibling
	}
	return next
}

// Remember adds what follows a decision when its term has a value: another term, or else a result.
// It gives nil if there is no room, or if another machine got there first.
func (c *Code) Remember(parent *Decision, when Value, term *Expr, result Value) *Decision {
	latest, rank := parent.children.Load(), 0
	if latest != nil {
		rank = latest.rank + 1
	}
	if rank == mostBranches || c.size.Load() >= mostDecisions || parent.After(when) != nil {
		return nil
	}
	d := &Decision{Term: term, Result: result, Parent: parent, When: when, sibling: latest, rank: rank}
	if !parent.children.CompareAndSwap(latest, d) {
		return nil
	}
	c.size.Add(1)
	return d
}
