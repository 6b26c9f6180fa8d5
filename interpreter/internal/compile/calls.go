package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A function is built in. Where it has no result here, its types follow from its arguments.
type function struct {
	op     program.Op
	params []program.Type
	result program.Type
	usage  string
}

var functions = map[string]function{
	"distance":        {program.Distance, []program.Type{team, team}, length, "distance(team, other)"},
	"bearing":         {program.Bearing, []program.Type{team, team}, angle, "bearing(team, other)"},
	"ahead_of":        {program.AheadOf, []program.Type{team, team}, flag, "ahead_of(team, other)"},
	"ahead_of_centre": {program.AheadOfCentre, []program.Type{team, team, angle}, flag, "ahead_of_centre(team, other, facing)"},
	"has":             {op: program.Given, params: make([]program.Type, 1), usage: "has(team.attribute)"},
	"len":             {op: program.Len, params: make([]program.Type, 1), usage: "len(list)"},
	"min":             {op: program.Min, params: make([]program.Type, 2), usage: "min(a, b)"},
	"max":             {op: program.Max, params: make([]program.Type, 2), usage: "max(a, b)"},
	"divide_down":     {op: program.DivideDown, params: make([]program.Type, 2), usage: "divide_down(a, b)"},
	"divide_up":       {op: program.DivideUp, params: make([]program.Type, 2), usage: "divide_up(a, b)"},
}

func (s *scope) call(e *grammar.Expr) *program.Expr {
	if builtIn, ok := functions[e.Text]; ok {
		return s.callBuiltIn(e, builtIn)
	}
	block := s.callee(grammar.Name{Text: e.Text, Span: e.Word}, grammar.Value)
	args, ok := s.arguments(e, block)
	if !ok {
		return invalid(e)
	}
	call := node(e, program.Call, block.Type, args...)
	call.Block = block
	return call
}

// callee finds and compiles the block that a name refers to, and takes on its effects. It gives nil after an error.
func (s *scope) callee(name grammar.Name, kinds ...grammar.Kind) *program.Block {
	found := s.declared[name.Text]
	switch {
	case found == nil:
		s.reportUnknownBlock(name, kinds)
	case !slices.Contains(kinds, found.Syntax.Kind):
		s.report(wrongBlock(name, found.Syntax, kinds))
	case s.finish(found, name.Span):
		found.block.Used = true
		s.effects.Include(found.block.Effects)
		return found.block
	}
	return nil
}

func (s *scope) arguments(call *grammar.Expr, block *program.Block) ([]*program.Expr, bool) {
	if block == nil {
		return nil, false
	}
	if len(call.Operands) != len(block.Params) {
		s.report(wrongArity(call, signature(block)).WithNote(block.Span, "it is declared here"))
		return nil, false
	}
	args := make([]*program.Expr, len(block.Params))
	for i, param := range block.Params {
		args[i] = s.expect(call.Operands[i], param.Type)
	}
	return args, true
}

func (s *scope) callBuiltIn(e *grammar.Expr, f function) *program.Expr {
	if len(e.Operands) != len(f.params) {
		s.report(wrongArity(e, f.usage))
		return invalid(e)
	}
	switch f.op {
	case program.Given:
		return s.has(e)
	case program.Len:
		return node(e, program.Len, number, s.list(e.Operands[0]))
	case program.Min, program.Max:
		args, t := s.ranked(e)
		if t.Kind == program.Invalid {
			return invalid(e)
		}
		return s.arithmetic(e.Span, f.op, t, args[0], args[1])
	case program.DivideDown, program.DivideUp:
		return s.divide(e, f.op)
	default:
		args := make([]*program.Expr, len(f.params))
		for i, param := range f.params {
			args[i] = s.expect(e.Operands[i], param)
		}
		s.effects.Reads = s.effects.Reads.With(program.Spot) // all the rest measure between bases
		return node(e, f.op, f.result, args...)
	}
}

func (s *scope) has(e *grammar.Expr) *program.Expr {
	subject := s.named(e.Operands[0]) // so that a default may ask whether its own attribute was given
	switch {
	case failed(subject):
	case subject.Op == program.Read:
		given := node(e, program.Given, flag, subject.Args...)
		given.Attribute = subject.Attribute
		return given
	case subject.Type.Kind.Optional():
		return node(e, program.Exists, flag, subject)
	default:
		s.report(badHas(subject))
	}
	return invalid(e)
}

func (s *scope) divide(e *grammar.Expr, op program.Op) *program.Expr {
	a, b := s.expectOrdered(e.Operands[0]), s.expectOrdered(e.Operands[1])
	if a.Type == b.Type || isWhole(a.Type) {
		return s.arithmetic(e.Span, op, number, a, s.convert(b, a.Type))
	}
	return s.arithmetic(e.Span, op, a.Type, a, s.convert(b, number))
}
