package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A measuredBody is a lineBody that is also given the measures in its scope, by slot.
type measuredBody func(s *scope, line *program.Line, syntax *grammar.Line, measures []*program.Line)

// compileOverMeasures compiles a block of goals or cautions. Its variables are the measures that they name.
func (s *scope) compileOverMeasures(d *declaration, lines []*layer.Line, measured measuredBody) {
	var measures []*program.Line // by slot
	for _, measure := range s.measuresFor(d) {
		_, isHidden := s.variable(measure.Name)
		if !isHidden && slices.ContainsFunc(lines, func(line *layer.Line) bool { return names(line.Syntax, measure.Name) }) {
			s.bind(grammar.Name{Text: measure.Name}, measure.Measured().Type)
			measures = append(measures, measure)
		}
	}
	body := func(s *scope, line *program.Line, syntax *grammar.Line) {
		s.variables = slices.Clone(s.variables)
		for slot, measure := range measures {
			if s.flat.Has(measure.Name, grammar.Let) && !s.hides(measure.Span, syntax.Span) {
				s.variables[slot].Name = "" // a built-in line goes on meaning its constant
			}
		}
		measured(s, line, syntax, measures)
	}
	lines = slices.DeleteFunc(lines, func(line *layer.Line) bool { return s.lapses(line.Syntax, body) })
	s.compileLines(lines, body)
	if !s.hasLostPlay(d) {
		s.attachToPlay(d)
	}
}

func (s *scope) goal(line *program.Line, syntax *grammar.Line, measures []*program.Line) {
	if line.Name == program.PointsGoal {
		s.report(builtInName(syntax.Name, "goal"))
	}
	goal := s.expr(syntax.Value, program.Type{})
	line.Operands = []*program.Expr{goal}
	if goal.Type == flag || goal.Type == number {
		s.takeApart(line, goal, 1, measures)
	} else if !failed(goal) {
		s.report(cannotBeGoal(goal))
	}
}

// caution compiles `turns > 8`.
func (s *scope) caution(line *program.Line, syntax *grammar.Line, measures []*program.Line) {
	test := s.expr(syntax.Value, flag)
	line.Operands = []*program.Expr{test}
	if failed(test) {
		return
	}
	comparisons := []program.Op{program.Less, program.LessOrEqual, program.Greater, program.GreaterOrEqual}
	isMeasure := func(e *program.Expr) bool { return e.Op == program.Local && e.Type == number }
	measured := slices.IndexFunc(test.Args, isMeasure)
	if !slices.Contains(comparisons, test.Op) || measured < 0 || test.Args[1-measured].Op != program.Const {
		s.report(notACaution(test.Span))
		return
	}
	line.Addends = []program.Addend{s.addend(test.Args[measured], 1, measures)}
}

// lapses reports whether a goal or a caution is built in, and a house rule has removed or retyped a measure that it
// reads. It goes with the measure, since a rule about the report should not have to know of it.
func (s *scope) lapses(goal *grammar.Line, body lineBody) bool {
	if !s.flat.IsBuiltIn(goal.Span.Source) {
		return false
	}
	body(s.forLine(), &program.Line{}, goal)
	found := len(s.diagnostics)
	s.diagnostics = slices.DeleteFunc(s.diagnostics, func(d grammar.Diagnostic) bool { return goal.Span.Contains(d.Span) })
	return len(s.diagnostics) < found
}

// hasLostPlay reports whether some goals or cautions are built in, and belong to what is no longer a play.
func (s *scope) hasLostPlay(goals *declaration) bool {
	name := goals.Syntax.Name
	isPlay := s.flat.Has(name.Text, grammar.Sequence) && !needsArguments(s.declared[name.Text].Syntax)
	return !isPlay && s.flat.IsBuiltIn(name.Span.Source)
}

func names(line *grammar.Line, name string) (found bool) {
	grammar.Walk(line, func(node grammar.Node) bool {
		e, is := node.(*grammar.Expr)
		found = found || is && e.Shape == grammar.NameExpr && e.Text == name
		return !found
	})
	return found
}

// measuresFor lists the measures that some goals or cautions can see: those of their play, and then the common ones.
func (s *scope) measuresFor(goals *declaration) (measures []*program.Line) {
	own := grammar.Block{Kind: grammar.Report, Name: goals.Syntax.Name}
	for _, key := range []string{own.Key(), string(grammar.Report)} {
		if report := s.declared[key]; report != nil && s.finish(report, own.Name.Span) {
			measures = append(measures, report.block.Lines...)
		}
	}
	return measures
}

// takeApart adds to a goal's addends so many times an expression.
func (s *scope) takeApart(goal *program.Line, e *program.Expr, times program.Value, measures []*program.Line) {
	fixed := slices.IndexFunc(e.Args, func(arg *program.Expr) bool { return arg.Op == program.Const })
	switch {
	case e.Op == program.Add:
		s.takeApart(goal, e.Args[0], times, measures)
		s.takeApart(goal, e.Args[1], times, measures)
	case e.Op == program.Subtract:
		s.takeApart(goal, e.Args[0], times, measures)
		s.takeApart(goal, e.Args[1], -times, measures)
	case e.Op == program.Multiply && fixed >= 0:
		product, err := program.Multiply.Apply(times, e.Args[fixed].Value)
		if err != nil {
			s.report(badArithmetic(e.Span, err))
		}
		s.takeApart(goal, e.Args[1-fixed], product, measures)
	default:
		goal.Addends = append(goal.Addends, s.addend(e, times, measures))
	}
}

func (s *scope) addend(e *program.Expr, times program.Value, measures []*program.Line) program.Addend {
	addend := program.Addend{Times: times, Of: e}
	logical := []program.Op{
		program.Const, program.Not, program.And, program.Or, program.Choose, program.OneOf, program.Exists,
	}
	for part := range program.All[*program.Expr](e) {
		switch {
		case part.Op.Arithmetic() || slices.Contains(logical, part.Op):
		case part.Op != program.Local:
			s.report(goalBeyondMeasures(part.Span))
			return addend
		case addend.Measure != nil && addend.Slot != part.Slot:
			s.report(goalTiesMeasures(e.Span))
			return addend
		default:
			addend.Measure = measures[part.Slot]
			addend.Slot = part.Slot
		}
	}
	return addend
}
