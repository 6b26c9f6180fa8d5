package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

var comparisons = map[string]program.Op{
	"<": program.Less, "<=": program.LessOrEqual, ">": program.Greater, ">=": program.GreaterOrEqual,
}

func (s *scope) unary(e *grammar.Expr) *program.Expr {
	if e.Text == "not" {
		return logic(e, program.Not, flag, s.expect(e.Operand, flag))
	}
	return s.negate(e.Span, s.expectOrdered(e.Operand))
}

func (s *scope) negate(at grammar.Span, value *program.Expr) *program.Expr {
	t := value.Type
	if t == score {
		t = number
	}
	return s.arithmetic(at, program.Subtract, t, &program.Expr{Type: t}, value)
}

func (s *scope) binary(e *grammar.Expr) *program.Expr {
	left := e.Left
	right := e.Right
	switch e.Text {
	case "and":
		return logic(e, program.And, flag, s.expect(left, flag), s.expect(right, flag))
	case "or":
		return logic(e, program.Or, flag, s.expect(left, flag), s.expect(right, flag))
	case "==", "!=":
		return s.equality(e)
	case "in":
		return s.membership(e)
	case "..":
		return s.numberRange(e)
	case "+", "-":
		return s.sum(e)
	case "*":
		return s.product(e)
	case "%":
		return s.arithmetic(e.Span, program.Remainder, number, s.expect(left, number), s.expect(right, number))
	}
	op, known := comparisons[e.Text]
	if !known {
		panic("compile: unknown operator " + e.Text)
	}
	operands, t := s.unifyOrdered(e)
	if t.Kind == program.Invalid {
		return invalid(e)
	}
	return s.arithmetic(e.Span, op, flag, operands[0], operands[1])
}

func (s *scope) checkOrdered(e *grammar.Expr, t program.Type) bool {
	if t.Kind != program.Invalid && !isOrdered(t) {
		s.report(wrongOperand(e, t))
	}
	return isOrdered(t)
}

// arithmetic makes a node, or works it out now if both of its arguments are known.
func (s *scope) arithmetic(at grammar.Span, op program.Op, t program.Type, a, b *program.Expr) *program.Expr {
	if failed(a) || failed(b) {
		return &program.Expr{Span: at}
	}
	if a.Op != program.Const || b.Op != program.Const {
		return &program.Expr{Op: op, Type: t, Args: []*program.Expr{a, b}, Span: at}
	}
	value, err := op.Apply(a.Value, b.Value)
	if err != nil {
		s.report(badArithmetic(at, err))
		return &program.Expr{Span: at}
	}
	return &program.Expr{Op: program.Const, Type: t, Value: value, Span: at}
}

// logic is like arithmetic, for the ops that stop early. A constant can then depend on a condition.
func logic(e *grammar.Expr, op program.Op, t program.Type, args ...*program.Expr) *program.Expr {
	if slices.ContainsFunc(args, func(arg *program.Expr) bool { return failed(arg) || arg.Op != program.Const }) {
		return node(e, op, t, args...)
	}
	first := args[0].Value
	switch op {
	case program.Not:
		return constant(e, t, 1-first)
	case program.And:
		return constant(e, t, first&args[1].Value)
	case program.Or:
		return constant(e, t, first|args[1].Value)
	case program.Choose:
		return constant(e, t, args[2-first].Value)
	case program.OneOf:
		return constant(e, t, program.FlagOf(slices.ContainsFunc(args[1:], func(arg *program.Expr) bool {
			return arg.Value == first
		})))
	default:
		panic("compile: `" + e.Text + "` is not a logical operator")
	}
}

func (s *scope) equality(e *grammar.Expr) *program.Expr {
	operands, t := s.unify(program.Type{}, e.Left, e.Right)
	switch {
	case !areDiceRatings(operands) && !s.checkComparable(e, t):
		return invalid(e)
	case isThing(t) && e.Text == "==":
		return node(e, program.Same, flag, operands...)
	case isThing(t):
		return node(e, program.Not, flag, node(e, program.Same, flag, operands...))
	case t == text && e.Text == "==": // a team has two names, so texts are not compared as numbers are
		return logic(e, program.OneOf, flag, operands...)
	case t == text:
		return logic(e, program.Not, flag, logic(e, program.OneOf, flag, operands...))
	case e.Text == "==":
		return s.arithmetic(e.Span, program.Equal, flag, operands[0], operands[1])
	}
	return s.arithmetic(e.Span, program.NotEqual, flag, operands[0], operands[1])
}

// areDiceRatings reports whether all are dice that the rules look up, as in `weapon.damage == other.damage`.
// Such a comparison cannot be a slip for a roll, as `weapon.damage == 3` may be.
func areDiceRatings(operands []*program.Expr) bool {
	return !slices.ContainsFunc(operands, func(e *program.Expr) bool {
		return e.Type != dice || e.Op == program.Const || e.Op == program.ToDice
	})
}

// checkComparable refuses dice, where a roll was surely meant, and hits, which have no identity:
// the exact engine counts on that when it pools them.
func (s *scope) checkComparable(e *grammar.Expr, t program.Type) bool {
	switch t.Kind {
	case program.Invalid:
		return false
	case program.Dice, program.Hit, program.List, program.Facts:
		s.report(wrongOperand(e, t))
		return false
	default:
		return true
	}
}

func (s *scope) sum(e *grammar.Expr) *program.Expr {
	a := s.expr(e.Left, program.Type{})
	b := s.expr(e.Right, program.Type{})
	if failed(a) || failed(b) {
		return invalid(e)
	}
	t := common(a.Type, b.Type)
	if t == dice && (e.Text == "+" || b.Type != dice) {
		if e.Text == "-" {
			b = s.negate(b.Span, s.convert(b, number))
		}
		return s.arithmetic(e.Span, program.AddDice, dice, s.convert(a, dice), s.convert(b, dice))
	}
	if !s.checkOrdered(e, t) {
		return invalid(e)
	}
	if e.Text == "+" {
		return s.arithmetic(e.Span, program.Add, t, s.convert(a, t), s.convert(b, t))
	}
	result := t
	if a.Type == score && b.Type == score {
		result = number
	}
	return s.arithmetic(e.Span, program.Subtract, result, s.convert(a, t), s.convert(b, t))
}

func (s *scope) product(e *grammar.Expr) *program.Expr {
	a := s.expectOrdered(e.Left)
	b := s.expectOrdered(e.Right)
	switch {
	case isWhole(a.Type) && isWhole(b.Type):
		return s.arithmetic(e.Span, program.Multiply, number, a, b)
	case isWhole(a.Type):
		return s.arithmetic(e.Span, program.Multiply, b.Type, a, b)
	}
	return s.arithmetic(e.Span, program.Multiply, a.Type, a, s.convert(b, number))
}
