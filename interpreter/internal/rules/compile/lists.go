package compile

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// list compiles an expression that must be a list.
func (s *scope) list(e *grammar.Expr) *program.Expr {
	list := s.listOrValue(e)
	if !failed(list) && list.Type.Kind != program.List {
		s.report(notAList(list))
		return invalid(e)
	}
	return list
}

// listOrValue compiles an expression where a list may stand. There, a side or a force stands for its teams,
// and a roll for its dice.
func (s *scope) listOrValue(e *grammar.Expr) *program.Expr {
	if e.Shape == grammar.ListExpr {
		return s.writtenList(e)
	}
	switch value := s.expr(e, program.Type{}); {
	case value.Op == program.Rolled && !failed(value):
		return s.facesOf(value)
	case value.Type.Kind == program.Force:
		return node(e, program.TeamsOf, team.List(), value)
	case value.Type != side:
		return value
	case value.Op != program.Const:
		return node(e, program.TeamsOn, team.List(), value)
	case value.Value == program.Attacking:
		return node(e, program.Attackers, team.List())
	}
	return node(e, program.Defenders, team.List())
}

// loopList compiles the list of a `for`. Its items may not depend on a condition, since the engines unroll loops
// before play.
func (s *scope) loopList(e *grammar.Expr) *program.Expr {
	list := s.list(e)
	if list.Op.Iterates() {
		s.report(derivedLoop(e))
		return invalid(e)
	}
	return list
}

// isPlain reports whether a list that a rule makes may hold such values.
func isPlain(t program.Type) bool {
	return isOrdered(t) || t == flag || t == side || t.Kind == program.Word
}

func (s *scope) writtenList(e *grammar.Expr) *program.Expr {
	items, t := s.unify(program.Type{}, e.Items...)
	if isPlain(t) {
		return node(e, program.ListOf, t.List(), items...)
	}
	if len(items) == 0 || t.Kind != program.Invalid {
		s.report(listAsValue(e.Span))
	}
	return invalid(e)
}

func (s *scope) numberRange(e *grammar.Expr) *program.Expr {
	first := s.expect(e.Left, number)
	last := s.expect(e.Right, number)
	return node(e, program.Range, common(first.Type, last.Type).List(), first, last)
}

func (s *scope) membership(e *grammar.Expr) *program.Expr {
	item := e.Left
	list := e.Right
	switch {
	case list.Shape == grammar.ListExpr:
		values, t := s.unify(program.Type{}, append([]*grammar.Expr{item}, list.Items...)...)
		if !s.checkComparable(e, t) {
			return invalid(e)
		}
		return logic(e, program.OneOf, flag, values...)
	case list.Shape == grammar.BinaryExpr && list.Text == "..":
		return s.between(e, item, list.Left, list.Right)
	}
	items := s.list(list)
	t := items.Type.Elem()
	if !s.checkComparable(e, t) {
		return invalid(e)
	}
	return node(e, program.Contains, flag, s.expect(item, t), items)
}

// between compiles `x in a..b` as `x >= a and x <= b`, so that it serves for distances, and for ranges of any length.
func (s *scope) between(e, x, least, most *grammar.Expr) *program.Expr {
	values, t := s.inferCommon(program.Type{}, []*grammar.Expr{x, least, most})
	if !s.checkOrdered(e, t) {
		return invalid(e)
	}
	values, t = s.convertAll(values, t)
	if t.Kind == program.Invalid {
		return invalid(e)
	}
	return logic(e, program.And, flag,
		s.arithmetic(e.Span, program.GreaterOrEqual, flag, values[0], values[1]),
		s.arithmetic(e.Span, program.LessOrEqual, flag, s.expect(x, t), values[2]))
}

func (s *scope) index(e *grammar.Expr) *program.Expr {
	list := s.list(e.List)
	if !failed(list) && !isPlain(list.Type.Elem()) {
		s.report(notIndexed(e, list))
		return invalid(e)
	}
	return node(e, program.Index, list.Type.Elem(), list, s.expect(e.Index, number))
}

func (s *scope) extremeOfList(e *grammar.Expr, f function) *program.Expr {
	switch list := s.listOrValue(e.Args[0]); {
	case failed(list):
	case list.Type.Kind != program.List:
		s.report(wrongArity(e, f.usage))
	case !s.checkOrdered(e, list.Type.Elem()):
	case f.op == program.Min:
		return node(e, program.Least, list.Type.Elem(), list)
	default:
		return node(e, program.Greatest, list.Type.Elem(), list)
	}
	return invalid(e)
}

// iteration compiles a function that works its second argument out for each item of a list. If there is none, the
// item stands for it.
func (s *scope) iteration(e *grammar.Expr, op program.Op) *program.Expr {
	if watch := s.pooled[e]; watch != nil {
		return s.pooledChange(e, watch)
	}
	list := s.list(e.Args[0])
	if failed(list) {
		return list
	}
	body := &grammar.Expr{Shape: grammar.ItemExpr, Span: e.Args[0].Span}
	switch item := list.Type.Elem(); {
	case len(e.Args) > 1:
		body = e.Args[1]
	case op == program.Count && item != flag:
		return node(e, program.Len, number, list)
	case op == program.Sum && !isOrdered(item):
		s.report(nothingToSum(e, list))
		return invalid(e)
	}
	s.effects.Loops = true
	defer func(outer *program.Type) { s.item = outer }(s.item)
	s.item = new(list.Type.Elem())

	switch op {
	case program.Count:
		return node(e, op, number, list, s.expect(body, flag))
	case program.Filter:
		return node(e, op, list.Type, list, s.expect(body, flag))
	case program.Sum:
		amount := s.expectOrdered(body)
		if amount.Type == score {
			return node(e, op, number, list, amount)
		}
		return node(e, op, amount.Type, list, amount)
	case program.Map:
		value := s.expr(body, program.Type{})
		if !failed(value) && !isPlain(value.Type) {
			s.report(cannotList(value))
			return invalid(e)
		}
		return node(e, op, value.Type.List(), list, value)
	case program.AnyOf, program.AllOf:
		return node(e, op, flag, list, s.expect(body, flag))
	default:
		panic("compile: `" + e.Text + "` does not go through a list")
	}
}

func (s *scope) currentItem(e *grammar.Expr) *program.Expr {
	if s.item == nil {
		s.report(noItem(e.Span))
		return invalid(e)
	}
	return node(e, program.Item, *s.item)
}
