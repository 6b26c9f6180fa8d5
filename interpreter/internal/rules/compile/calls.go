package compile

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A function is built in. Where it has no params here, its types follow from its arguments.
type function struct {
	op          program.Op
	usage       string
	least, most int // arguments
	claim       claim
	params      []program.Type
	result      program.Type
}

var functions = map[string]function{
	"distance": {program.Distance, "distance(team, other)", 2, 2, reserved, []program.Type{team, team}, length},
	"bearing":  {program.Bearing, "bearing(team, other)", 2, 2, reserved, []program.Type{team, team}, angle},
	"ahead_of": {program.AheadOf, "ahead_of(team, other)", 2, 2, reserved, []program.Type{team, team}, flag},
	"ahead_of_centre": {
		program.AheadOfCentre,
		"ahead_of_centre(team, other, facing)", 3, 3, reserved, []program.Type{team, team, angle}, flag,
	},
	"has":         {op: program.Given, usage: "has(team.attribute)", least: 1, most: 1, claim: reserved},
	"len":         {op: program.Len, usage: "len(list)", least: 1, most: 1, claim: reserved},
	"min":         {op: program.Min, usage: "min(a, b)", least: 1, most: math.MaxInt, claim: reserved},
	"max":         {op: program.Max, usage: "max(a, b)", least: 1, most: math.MaxInt, claim: reserved},
	"divide_down": {op: program.DivideDown, usage: "divide_down(a, b)", least: 2, most: 2, claim: reserved},
	"divide_up":   {op: program.DivideUp, usage: "divide_up(a, b)", least: 2, most: 2, claim: reserved},
	"abs":         {op: program.Abs, usage: "abs(a)", least: 1, most: 1},
	"has_word":    {op: program.HasWord, usage: `has_word(weapon.name, "word")`, least: 2, most: math.MaxInt},
	"as_usual":    {op: program.AsUsual, usage: "as_usual(choice)", least: 1, most: 1},
	"changed":     {op: program.Read, usage: "changed(team.state, sequence.step)", least: 2, most: 2},
	"count":       {op: program.Count, usage: "count(list, condition)", least: 1, most: 2},
	"any":         {op: program.AnyOf, usage: "any(list, condition)", least: 2, most: 2},
	"all":         {op: program.AllOf, usage: "all(list, condition)", least: 2, most: 2},
	"none":        {op: program.Not, usage: "none(list, condition)", least: 2, most: 2},
	"sum":         {op: program.Sum, usage: "sum(list, amount)", least: 1, most: 2},
	"filter":      {op: program.Filter, usage: "filter(list, condition)", least: 2, most: 2},
	"map":         {op: program.Map, usage: "map(list, value)", least: 2, most: 2},
}

// isHidden reports whether a call means a declared value, though a built-in function has its name.
func (c *compiler) isHidden(call *grammar.Expr) bool {
	own := c.declared[call.Text]
	return own != nil && own.Syntax.Kind.Like() == grammar.Value && c.hides(own.Syntax.Name.Span, call.Span)
}

func (s *scope) call(e *grammar.Expr) *program.Expr {
	if builtIn, ok := functions[e.Text]; ok && (builtIn.claim == reserved || !s.isHidden(e)) {
		return s.callBuiltIn(e, builtIn)
	}
	if e.Text == eachFunction && s.declared[e.Text] == nil {
		s.report(misplacedEach(e.Word))
		return invalid(e)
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
	case !slices.Contains(kinds, found.Syntax.Kind.Like()):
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
	leftOut := len(block.Params) - len(call.Args)
	block.Included = block.Included || len(call.Args) == 0
	if leftOut < 0 || leftOut > len(block.Defaults) {
		s.report(wrongArity(call, signature(block)).WithNote(block.Span, "it is declared here"))
		return nil, false
	}
	var args []*program.Expr
	for i, operand := range call.Args {
		args = append(args, s.expect(operand, block.Params[i].Type))
	}
	return append(args, block.Defaults[len(block.Defaults)-leftOut:]...), true
}

func (s *scope) callBuiltIn(e *grammar.Expr, f function) *program.Expr {
	if len(e.Args) < f.least || len(e.Args) > f.most {
		s.report(wrongArity(e, f.usage))
		return invalid(e)
	}
	switch f.op {
	case program.Given:
		return s.has(e)
	case program.HasWord:
		return s.hasWord(e)
	case program.Read:
		return s.changed(e)
	case program.AsUsual:
		return s.asUsual(e)
	case program.Len:
		return node(e, program.Len, number, s.list(e.Args[0]))
	case program.Min, program.Max:
		return s.extreme(e, f)
	case program.Abs:
		value := s.expectOrdered(e.Args[0])
		return s.arithmetic(e.Span, program.Abs, value.Type, value, &program.Expr{Type: value.Type})
	case program.Count, program.AnyOf, program.AllOf, program.Sum, program.Filter, program.Map:
		return s.iteration(e, f.op)
	case program.Not:
		return node(e, program.Not, flag, s.iteration(e, program.AnyOf))
	case program.DivideDown, program.DivideUp:
		return s.divide(e, f.op)
	case program.Distance, program.Bearing, program.AheadOf, program.AheadOfCentre:
		args := make([]*program.Expr, len(f.params))
		for i, param := range f.params {
			args[i] = s.expect(e.Args[i], param)
		}
		s.effects.Reads = s.effects.Reads.With(program.Spot)
		return node(e, f.op, f.result, args...)
	default:
		panic("compile: the function " + e.Text + " has no meaning")
	}
}

func (s *scope) has(e *grammar.Expr) *program.Expr {
	subject := s.reference(e.Args[0]) // so that a default may ask whether its own attribute was given
	switch {
	case failed(subject):
	case subject.Op == program.Read && subject.Attribute.StartsAsNone():
		return node(e, program.Exists, flag, s.noteRead(subject))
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

// hasWord leaves out the names of teams, since like teams differ in theirs.
func (s *scope) hasWord(e *grammar.Expr) *program.Expr {
	name := s.expect(e.Args[0], text)
	if failed(name) {
		return invalid(e)
	}
	if name.Op != program.NameOf || name.Args[0].Type == team {
		s.report(badHasWord(name.Span))
		return invalid(e)
	}
	call := node(e, program.HasWord, flag, name.Args...)
	for _, word := range e.Args[1:] {
		if word.Shape != grammar.TextExpr {
			s.report(badHasWord(word.Span))
		}
		call.Words = append(call.Words, word.Text)
	}
	return call
}

func (s *scope) divide(e *grammar.Expr, op program.Op) *program.Expr {
	a := s.expectOrdered(e.Args[0])
	b := s.expectOrdered(e.Args[1])
	if a.Type == b.Type || isWhole(a.Type) {
		return s.arithmetic(e.Span, op, number, a, s.convert(b, a.Type))
	}
	return s.arithmetic(e.Span, op, a.Type, a, s.convert(b, number))
}

// extreme compiles `min` or `max`, of several values or of one list.
func (s *scope) extreme(e *grammar.Expr, f function) *program.Expr {
	if len(e.Args) == 1 {
		return s.extremeOfList(e, f)
	}
	args, t := s.unifyOrdered(e)
	if t.Kind == program.Invalid {
		return invalid(e)
	}
	result := args[0]
	for _, arg := range args[1:] {
		result = s.arithmetic(e.Span, f.op, t, result, arg)
	}
	return result
}
