package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A scope is what the expressions of one line can see, and what they have been found to do.
type scope struct {
	*compiler
	block     *program.Block
	variables []program.Variable
	rolls     map[string]*pendingRoll
	choosing  *pendingRoll  // the choice whose name stands for each of its options in turn
	item      *program.Type // of `#`, where there is one
	effects   program.Effects
}

// A pendingRoll is a roll or a choice. It is compiled when it is first read, so that it may stand below its reader.
type pendingRoll struct {
	source   *layer.Line
	line     *program.Line
	started  bool
	finished bool
}

func (c *compiler) newScope() *scope { return &scope{compiler: c} }

// bind gives a name the next slot.
func (s *scope) bind(name grammar.Name, t program.Type) program.Variable {
	if name.Span.Source != nil {
		s.checkHidesNoWord(name)
	}
	if _, taken := s.variable(name.Text); taken {
		s.report(duplicate(name))
	}
	if len(s.variables) == mostVariables {
		s.report(tooManyVariables(name.Span))
	}
	variable := program.Variable{Name: name.Text, Type: t, Slot: len(s.variables)}
	s.variables = append(slices.Clip(s.variables), variable)
	if s.block != nil {
		s.block.Slots = max(s.block.Slots, len(s.variables))
	}
	return variable
}

func (s *scope) variable(name string) (program.Variable, bool) {
	for _, variable := range s.variables {
		if variable.Name == name {
			return variable, true
		}
	}
	return program.Variable{}, false
}

// forLine opens a scope for one line, whose loops and effects are its own.
func (s *scope) forLine() *scope {
	return &scope{compiler: s.compiler, block: s.block, variables: s.variables, rolls: s.rolls}
}

// hides reports whether a declaration takes a name over at a place. It does, unless a user declared it and
// the place is in a built-in file: that file was written with no knowledge of it.
func (c *compiler) hides(declared, used grammar.Span) bool {
	return c.flat.IsBuiltIn(declared.Source) || !c.flat.IsBuiltIn(used.Source)
}

// A global is a name that needs no declaration.
type global struct {
	op     program.Op
	result program.Type
	value  program.Value
}

var globals = map[string]global{
	"teams":      {op: program.Teams, result: team.List()},
	"attackers":  {op: program.Const, result: side, value: program.Attacking},
	"defenders":  {op: program.Const, result: side, value: program.Defending},
	"platoons":   {op: program.Platoons, result: platoon.List()},
	"hits":       {op: program.Hits, result: program.Type{Kind: program.Hit}.List()},
	"positioned": {op: program.Positioned, result: flag},
	"facts":      {op: program.Const, result: program.Type{Kind: program.Facts}},
}

// name resolves a bare word. The type that is wanted there tells two enums with the same value apart.
func (s *scope) name(e *grammar.Expr, wanted program.Type) *program.Expr {
	if roll := s.rolls[e.Text]; roll != nil && roll != s.choosing {
		return s.rolled(e, roll)
	}
	if variable, ok := s.variable(e.Text); ok {
		return &program.Expr{Op: program.Local, Slot: variable.Slot, Type: variable.Type, Span: e.Span}
	}
	if words := s.words[e.Text]; len(words) > 0 {
		return s.word(e, words, wanted)
	}
	found := s.declared[e.Text]
	if found != nil && found.constant != nil {
		found.constant.Used = true
		if !s.finish(found, e.Span) {
			return invalid(e)
		}
		return constant(e, found.constant.Type, found.constant.Value)
	}
	if global, ok := globals[e.Text]; ok {
		s.effects.ReadsHits = s.effects.ReadsHits || global.op == program.Hits
		return &program.Expr{Op: global.op, Type: global.result, Value: global.value, Span: e.Span}
	}
	if isAuto(e.Text) && wanted.Kind != program.Word {
		return constant(e, score, 1)
	}
	s.reportUnknown(e, wanted)
	return invalid(e)
}

func (s *scope) word(e *grammar.Expr, words []word, wanted program.Type) *program.Expr {
	i := slices.IndexFunc(words, func(w word) bool { return w.enum == wanted.Enum })
	if len(words) > 1 && wanted.Kind != program.Word {
		s.report(ambiguousWord(e, words))
		return invalid(e)
	}
	meant := words[max(i, 0)]
	return constant(e, program.Type{Kind: program.Word, Enum: meant.enum}, meant.value)
}

func (s *scope) rolled(e *grammar.Expr, roll *pendingRoll) *program.Expr {
	if roll.started && !roll.finished {
		s.report(rollCycle(e))
		return invalid(e)
	}
	s.finishRoll(roll)
	result := roll.line.Result
	effects := roll.line.Effects
	effects.Size = 0 // the roll is made at most once, and its table has counted it
	effects.Chooses = false
	rolled := &program.Expr{Op: program.Chosen, Slot: result.Slot, Block: s.block, Type: result.Type, Span: e.Span}
	if roll.line.Form == grammar.Roll {
		effects.Rolls = true
		rolled.Op = program.Rolled
	}
	s.effects.Include(effects)
	if result.Type.Kind == program.List {
		rolled.Type = result.Type.Elem()
		return s.facesOf(rolled)
	}
	return rolled
}
