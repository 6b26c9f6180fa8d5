package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

var (
	flag    = program.Type{Kind: program.Flag}
	number  = program.Type{Kind: program.Number}
	score   = program.Type{Kind: program.Score}
	length  = program.Type{Kind: program.Length}
	angle   = program.Type{Kind: program.Angle}
	dice    = program.Type{Kind: program.Dice}
	text    = program.Type{Kind: program.Text}
	team    = program.Type{Kind: program.Team}
	weapon  = program.Type{Kind: program.Weapon}
	platoon = program.Type{Kind: program.Platoon}
	entry   = program.Type{Kind: program.Entry}
	side    = program.Type{Kind: program.Side}
)

func isWhole(t program.Type) bool { return t == number || t == score }

func isOrdered(t program.Type) bool { return isWhole(t) || t == length || t == angle }

func isThing(t program.Type) bool {
	return t == team || t == weapon || t == platoon || t == entry
}

func failed(e *program.Expr) bool { return e.Type.Kind == program.Invalid }

func invalid(e *grammar.Expr) *program.Expr { return &program.Expr{Span: e.Span} }

func constant(e *grammar.Expr, t program.Type, value program.Value) *program.Expr {
	return &program.Expr{Op: program.Const, Type: t, Value: value, Span: e.Span}
}

// expect compiles an expression that must have a type.
func (s *scope) expect(e *grammar.Expr, wanted program.Type) *program.Expr {
	return s.convert(s.expr(e, wanted), wanted)
}

// expectOrdered compiles an expression whose values can be ranked and added up.
func (s *scope) expectOrdered(e *grammar.Expr) *program.Expr {
	value := s.expr(e, program.Type{})
	if isOrdered(value.Type) {
		return value
	}
	return s.convert(value, number)
}

// constant compiles an expression that must be known when the rules load.
func (s *scope) constant(e *grammar.Expr, wanted program.Type) *program.Expr {
	value := s.expect(e, wanted)
	if value.Op != program.Const || value.Type.Kind == program.Facts {
		s.report(notConstant(e.Span))
		return invalid(e)
	}
	return value
}

// convert makes the few conversions that lose nothing: between numbers and scores, from a number
// to dice, from a written number to degrees, and from a written 0 to a length.
func (s *scope) convert(e *program.Expr, to program.Type) *program.Expr {
	written := e.Op == program.Const && e.Type == number
	switch {
	case e.Type == to, failed(e), to.Kind == program.Invalid, isWhole(e.Type) && isWhole(to):
		return e
	case e.Type == number && to == dice:
		return s.arithmetic(e.Span, program.ToDice, dice, e, &program.Expr{Type: number})
	case written && to == angle && e.Value >= -360 && e.Value <= 360:
		return &program.Expr{Type: angle, Value: e.Value * program.Degree, Span: e.Span}
	case written && to == length && e.Value == 0:
		return &program.Expr{Type: length, Span: e.Span}
	}
	s.report(s.withOrigin(wrongType(e, to), e))
	return &program.Expr{Span: e.Span}
}

// withOrigin points at what gave an expression its type. When a house rule changes a type, the
// error falls on a line that uses it, and this leads back to the mistake.
func (s *scope) withOrigin(d grammar.Diagnostic, e *program.Expr) grammar.Diagnostic {
	switch found := s.declared[e.Span.Text()]; {
	case e.Op == program.Call:
		lines := e.Block.Lines
		edited := slices.IndexFunc(lines, func(line *program.Line) bool { return line.Span.Source != e.Block.Span.Source })
		return d.WithNote(lines[max(edited, 0)].Body, "`%s` gets its value here", e.Block.Name)
	case e.Op == program.Read && e.Attribute.Span.Source != e.Span.Source:
		return d.WithNote(e.Attribute.Span, "`%s` is declared here", e.Attribute.Name)
	case e.Op == program.Const && found != nil && found.constant != nil:
		return d.WithNote(found.Syntax.Constant.Span, "`%s` gets its value here", found.constant.Name)
	}
	return d
}

// common picks the type to which two values would both convert.
func common(a, b program.Type) program.Type {
	if a.Kind == program.Invalid || a == number && (isOrdered(b) || b == dice) {
		return b
	}
	return a
}

// unify compiles expressions that must share a type, such as the two sides of a comparison.
func (s *scope) unify(wanted program.Type, syntax ...*grammar.Expr) ([]*program.Expr, program.Type) {
	return s.convertAll(s.inferCommon(wanted, syntax))
}

// unifyOrdered is like unify, for the operands of something that puts them in order.
func (s *scope) unifyOrdered(e *grammar.Expr) ([]*program.Expr, program.Type) {
	values, shared := s.inferCommon(program.Type{}, e.Parts())
	if !s.checkOrdered(e, shared) {
		return values, program.Type{}
	}
	return s.convertAll(values, shared)
}

// inferCommon compiles expressions, and picks their common type.
// Bare words go last, so that the others can say which enum they belong to.
func (s *scope) inferCommon(wanted program.Type, syntax []*grammar.Expr) (values []*program.Expr, shared program.Type) {
	values = make([]*program.Expr, len(syntax))
	for _, wordsNow := range []bool{false, true} {
		for i, e := range syntax {
			if s.looksLikeWord(e) == wordsNow {
				values[i] = s.expr(e, common(shared, wanted))
				shared = common(shared, values[i].Type)
			}
		}
	}
	return values, shared
}

func (s *scope) convertAll(values []*program.Expr, shared program.Type) ([]*program.Expr, program.Type) {
	for i := range values {
		values[i] = s.convert(values[i], shared)
	}
	if slices.ContainsFunc(values, failed) {
		return values, program.Type{}
	}
	return values, shared
}

func (s *scope) looksLikeWord(e *grammar.Expr) bool {
	if e.Shape != grammar.NameExpr {
		return e.Shape == grammar.TextExpr
	}
	if _, bound := s.variable(e.Text); bound {
		return false
	}
	return s.declared[e.Text] == nil || len(s.words[e.Text]) > 0
}
