package compile

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (s *scope) actions(syntax []*grammar.Action) []*program.Action {
	actions := make([]*program.Action, len(syntax))
	for i, action := range syntax {
		actions[i] = s.action(action)
	}
	return actions
}

func (s *scope) action(syntax *grammar.Action) *program.Action {
	if syntax == nil {
		return nil
	}
	action := &program.Action{Act: syntax.Act, Span: syntax.Span}
	if syntax.Times != nil {
		action.Times = s.expr(syntax.Times, number)
		if action.Times.Type != dice {
			action.Times = s.convert(action.Times, number)
		} else {
			defer s.apartFromPhases(action.Span, "an action that dice repeat")()
			s.effects.Rolls = true
		}
		s.effects.Loops = true
	}
	if syntax.Until != nil {
		action.Until = s.expect(syntax.Until, flag)
		s.effects.Loops = true
		s.effects.Open = true
	}
	switch syntax.Act {
	case grammar.Run:
		s.run(action, syntax.Call)
	case grammar.Set, grammar.Increase, grammar.Decrease:
		s.assignment(action, syntax.Target, syntax.Value)
	case grammar.ScoreHit:
		action.Operands = []*program.Expr{s.expect(syntax.Team, team)}
		if syntax.Weapon != nil {
			action.Operands = append(action.Operands, s.expect(syntax.Weapon, weapon))
		}
		if syntax.On != nil {
			action.On = s.expect(syntax.On, team)
			s.effects.Aims = true
		}
	case grammar.Allocate:
		action.Block = s.callee(*syntax.Order, grammar.Order)
		s.effects.Allocates = true
		s.effects.Writes = s.effects.Writes.With(program.HitsTaken).With(program.LatestHits)
	case grammar.Place:
		s.place(action, syntax)
	case grammar.Nothing:
	}
	return action
}

func nameOf(e *grammar.Expr) grammar.Name { return grammar.Name{Text: e.Span.Text(), Span: e.Span} }

func (s *scope) run(action *program.Action, call *grammar.Expr) {
	if call.Shape != grammar.CallExpr {
		if found := s.declared[call.Text]; found != nil && found.block != nil && call.Shape == grammar.NameExpr {
			s.report(notCalled(call, found.Syntax))
		} else {
			s.report(notAnAction(call.Span))
		}
		return
	}
	action.Block = s.callee(grammar.Name{Text: call.Text, Span: call.Word}, grammar.Table, grammar.Sequence)
	if action.Block != nil && len(call.Args) == 0 && s.declared[call.Text].forEach != nil {
		action.Block = s.declared[call.Text].forEach
		action.Block.Used = true
		s.effects.Include(action.Block.Effects)
	}
	action.Operands, _ = s.arguments(call, action.Block)
}

func (s *scope) place(action *program.Action, syntax *grammar.Action) {
	action.Operands = []*program.Expr{s.expect(syntax.Team, team)}
	action.Block = s.callee(*syntax.Placement, grammar.Placement)
	done := s.apartFromPhases(action.Span, "`place`")
	action.Then = s.action(syntax.Then)
	action.Else = s.action(syntax.Else)
	done()
	s.effects.Places = true
	s.effects.Reads = s.effects.Reads.With(program.Spot)
	s.effects.Writes = s.effects.Writes.With(program.Spot)
}

// apartFromPhases applies forbidPhases and forbidChoices to whatever is compiled until its result is called.
func (s *scope) apartFromPhases(at grammar.Span, where string) (done func()) {
	before := s.effects
	s.effects.Allocates = false
	s.effects.Open = false
	s.effects.Chooses = false
	return func() {
		s.forbidPhases(at, where)
		s.forbidChoices(at, where)
		s.effects.Chooses = before.Chooses
		s.effects.Allocates = before.Allocates
		s.effects.Open = before.Open
	}
}

// forbidPhases refuses what only the steps of a play may do: to allocate, and to repeat with no set end.
func (s *scope) forbidPhases(at grammar.Span, where string) {
	if s.effects.Allocates {
		s.report(misplacedAllocation(at, where))
	} else if s.effects.Open {
		s.report(misplacedLoop(at, where))
	}
	s.effects.Allocates = false
	s.effects.Open = false // its callers are not to blame
}

func (s *scope) assignment(action *program.Action, left, right *grammar.Expr) {
	target := s.reference(left)
	if failed(target) {
		return
	}
	if target.Op != program.Read || !target.Attribute.State {
		s.report(notState(target))
		return
	}
	if action.Act == grammar.Set && isOrdered(target.Type) {
		action.Act, right = asIncrease(left, right)
	}
	value := s.expect(right, target.Type)
	switch {
	case action.Act == grammar.Set:
	case !isOrdered(target.Type):
		s.report(cannotAddTo(target))
	case action.Act == grammar.Decrease:
		action.Act = grammar.Increase
		value = s.negate(value.Span, value)
	}
	action.Attribute = target.Attribute
	action.Operands = []*program.Expr{target.Args[0], value}
	s.effects.Writes = s.effects.Writes.With(target.Attribute.ID)
	s.noteWatches(target.Attribute)
}

// asIncrease reads `set x = x + n` as `set x += n`, so that both spellings make x a counter.
func asIncrease(target, value *grammar.Expr) (grammar.Act, *grammar.Expr) {
	act, adds := map[string]grammar.Act{"+": grammar.Increase, "-": grammar.Decrease}[value.Text]
	if adds && value.Shape == grammar.BinaryExpr && value.Left.Span.Text() == target.Span.Text() {
		return act, value.Right
	}
	return grammar.Set, value
}
