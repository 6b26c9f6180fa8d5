package machine

// This file runs on expr's VM what lower.go has compiled. The VM's values are `any`: a flag is a bool,
// a list is a []any, and everything else is the int64 of its [program.Value].

import (
	"errors"
	"math"

	"github.com/expr-lang/expr/vm"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An activation is one run of the VM, and the environment of the functions that it calls.
// A term may start another run, as a call does, so a machine keeps a stack of them.
type activation struct {
	vm      vm.VM
	machine *Machine
	frame   Frame
}

// operate runs an expression that has an operator at its top.
func (m *Machine) operate(e *program.Expr, f Frame) any {
	code := e.Code.Load()
	if code == nil {
		code = compile(e)
		e.Code.Store(code)
	}
	if m.depth == len(m.activations) {
		// The limit on steps bounds the lists that a run can make, so the VM needs no budget of its own.
		m.activations = append(m.activations, &activation{vm: vm.VM{MemoryBudget: math.MaxUint}, machine: m})
	}
	a := m.activations[m.depth]
	a.frame = f
	m.depth++
	result, err := a.vm.Run(code, a)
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

// An arithmeticFault is how checked arithmetic stops the VM.
// It has no machine at hand to say which rule was running.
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
