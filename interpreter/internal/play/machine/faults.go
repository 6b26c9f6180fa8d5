package machine

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A halt carries an error up through the rules. A panic keeps error checks out of every
// step of evaluation, and it never leaves the interpreter.
type halt struct{ err error }

// Error lets a halt pass through the VM, which keeps only those panics that are errors.
func (halt) Error() string { return "the rules were halted" }

// Halt stops the running rules with an error, which [Catch] returns.
func Halt(err error) { panic(halt{err}) }

// Stop stops the running rules because of a fault in the rules or the scenario.
func Stop(fault grammar.Diagnostic) { Halt(grammar.Diagnostics{fault}) }

// Catch runs rules, and returns the error that stopped them, if one did.
func Catch(run func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case halt:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	run()
	return nil
}

// Retry does some work, and does it afresh for as long as it halts with one error. It halts with any other.
// After either, discard lets go of what was left half done.
func Retry(again error, work, discard func()) {
	for err := Catch(work); err != nil; err = Catch(work) {
		discard()
		if !errors.Is(err, again) {
			Halt(err)
		}
	}
}

func (m *Machine) ruleName() string {
	if m.Line == nil {
		return "a default"
	}
	return "the rule `" + m.Line.Rule() + "`"
}

func (m *Machine) inRule(at grammar.Span, code, format string, args ...any) grammar.Diagnostic {
	return grammar.Errorf(at, code, "in %s: %s", m.ruleName(), fmt.Sprintf(format, args...)).
		WithNote(m.Board.Span, "while playing this scenario")
}

func (m *Machine) failInRule(at grammar.Span, code, format string, args ...any) {
	Stop(m.inRule(at, code, format, args...))
}

// FailLimit stops a play that has grown past a limit, at the line that is running.
func (m *Machine) FailLimit(format string, args ...any) {
	at := m.Board.Play.Span
	if m.Line != nil {
		at = m.Line.Span
	}
	m.failInRule(at, "limit", format, args...)
}

func (m *Machine) failAbsent(e *program.Expr) {
	written := e.Span.Text()
	Stop(m.inRule(e.Span, "absent", "`%s` is used, but there is no such %s here", written, e.Type.Kind).
		WithHint("Ask `has(%s)` first.", written))
}

func (m *Machine) failMissing(attribute *program.Attribute, owner program.Value, readAt grammar.Span) {
	kind := attribute.Owner
	name := m.Board.Format(program.Type{Kind: kind}, owner)
	at := cmp.Or(m.Board.Record(kind, owner).Span, m.Board.Span)
	missing := grammar.Errorf(at, "missing-attribute", "%s has no `%s`, which %s needs",
		name, attribute.Name, m.ruleName()).
		WithHint("Give it `%s`, which is %s.", attribute.Name, attribute.Type.Describe())
	missing.Missing = attribute.Name
	Stop(missing.WithNote(readAt, "it is read here"))
}

func (m *Machine) failNoMatch(block *program.Block, f Frame, calledAt grammar.Span) {
	if m.OnGap != nil {
		m.OnGap(block, f, calledAt)
	}
	var known []string
	for _, param := range block.Params {
		value := f[param.Slot]
		if param.Type.Kind == program.Hit {
			known = append(known, fmt.Sprintf("%s is by %s", param.Name, m.Board.FormatSource(m.World.Source(value))))
		} else {
			known = append(known, fmt.Sprintf("%s is %s", param.Name, m.Board.Format(param.Type, value)))
		}
	}
	for _, roll := range block.Rolls {
		value := f[roll.Result.Slot]
		if value == Unrolled || roll.Choice != nil && isUsual(value) {
			continue
		}
		if roll.Hand {
			known = append(known, m.describeHand(roll, value)...)
		} else {
			known = append(known, fmt.Sprintf("%s is %s", roll.Name, m.Board.Format(roll.Result.Type, value)))
		}
	}
	situation := ""
	if len(known) > 0 {
		situation = " when " + strings.Join(known, ", ")
	}
	Stop(grammar.Errorf(block.Span, "no-match", "no line of `%s` matches%s", block.Name, situation).
		WithHint("End the %s with a line that always matches.", block.Kind).
		WithNote(m.Board.Span, "while playing this scenario"))
}
