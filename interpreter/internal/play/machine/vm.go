package machine

// This file runs expressions on expr's VM. Its values are `any`: a flag is a bool, a list is a []any,
// and everything else is the int64 of its [program.Value].
//
// A run costs several times what its terms do, and most conditions meet only a few combinations of values. So each
// run is recorded, as the terms that it asked for and their values. The next one follows that record for as long as
// the terms have the same values, and starts the VM only where it leaves it. Either way, each term is worked out once
// and in the same order, so a world cannot tell the difference.

import (
	"errors"
	"math"
	"slices"

	"github.com/expr-lang/expr/vm"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An activation is one run of the VM, and the environment of the functions that it calls.
// A term may start another run, as a call does, so a machine keeps a stack of them.
type activation struct {
	vm      vm.VM
	machine *Machine
	frame   Frame
	trace   []asked // the terms of the run, of which some may have been worked out before it began
	next    int     // in the trace
}

type asked struct {
	term  *program.Expr
	value program.Value
}

// ask gives the VM the value of a term.
func (a *activation) ask(term *program.Expr) program.Value {
	if a.next == len(a.trace) {
		a.trace = append(a.trace, asked{term, a.machine.Eval(term, a.frame)})
	}
	a.next++
	return a.trace[a.next-1].value
}

func codeOf(e *program.Expr) *program.Code {
	if e.Code.Load() == nil {
		e.Code.CompareAndSwap(nil, compile(e))
	}
	return e.Code.Load()
}

// operate works out an expression that has an operator at its top.
func (m *Machine) operate(e *program.Expr, f Frame) program.Value {
	code := codeOf(e)
	if code.Answers == nil {
		return valueOf(m.activate(f).run(code))
	}
	for at, value := code.Answers, program.Value(0); ; {
		switch next := at.After(value); {
		case next == nil:
			return m.explore(code, at, value, f)
		case next.Term == nil:
			return next.Result
		default:
			at, value = next, m.Eval(next.Term, f)
		}
	}
}

// explore runs code past the last decision on record, whose term had a value, and records the rest of the run.
func (m *Machine) explore(code *program.Code, last *program.Decision, value program.Value, f Frame) program.Value {
	a := m.activate(f)
	for d, v := last, value; d.Parent != nil; d, v = d.Parent, d.When {
		a.trace = append(a.trace, asked{d.Term, v})
	}
	slices.Reverse(a.trace)
	known := len(a.trace)
	result := valueOf(a.run(code))
	for _, next := range a.trace[known:] {
		if last, value = code.Remember(last, value, next.term, 0), next.value; last == nil {
			return result
		}
	}
	code.Remember(last, value, nil, result)
	return result
}

// activate readies the next activation for a run.
func (m *Machine) activate(f Frame) *activation {
	if m.depth == len(m.activations) {
		// The limit on steps bounds the lists that a run can make, so the VM needs no budget of its own.
		m.activations = append(m.activations, &activation{vm: vm.VM{MemoryBudget: math.MaxUint}, machine: m})
	}
	a := m.activations[m.depth]
	a.frame, a.trace, a.next = f, a.trace[:0], 0
	return a
}

func (a *activation) run(code *program.Code) any {
	m := a.machine
	m.depth++
	result, err := a.vm.Run(code.Bytecode, a)
	m.depth--
	if err != nil {
		m.resume(err)
	}
	return result
}

// resume goes on with a panic that the VM caught.
func (m *Machine) resume(err error) {
	switch cause := errors.Unwrap(err).(type) { //nolint:errorlint // the VM wraps exactly once
	case halt:
		panic(cause)
	case arithmeticFault:
		m.failInRule(cause.at.Span, "arithmetic", "%v", cause.error)
	}
	panic(err)
}

// An arithmeticFault is how checked arithmetic stops the VM. It has no machine at hand to say which rule was running.
type arithmeticFault struct {
	error
	at *program.Expr
}

func boxed(kind program.Kind, value program.Value) any {
	if kind == program.Flag {
		return value != 0
	}
	return int64(value)
}

func valueOf(box any) program.Value {
	switch v := box.(type) {
	case bool:
		return program.FlagOf(v)
	case int64:
		return program.Value(v)
	default:
		return program.Value(box.(int)) // from expr's own `count`
	}
}
