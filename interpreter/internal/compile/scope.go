package compile

import (
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A scope is what the expressions of one line can see, and what they have been found to do.
type scope struct {
	*compiler
	block     *program.Block
	variables []program.Variable
	rolls     map[string]*pendingRoll
	effects   program.Effects
}

// A pendingRoll is compiled when it is first read, so that the order of a table's rolls never matters.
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
	if slices.ContainsFunc(s.variables, func(v program.Variable) bool { return v.Name == name.Text }) {
		s.report(duplicate(name))
	}
	variable := program.Variable{Name: name.Text, Type: t, Slot: len(s.variables)}
	s.variables = append(slices.Clip(s.variables), variable)
	if s.block != nil {
		s.block.Slots = max(s.block.Slots, len(s.variables))
	}
	return variable
}

// forLine opens a scope for one line, whose loops and effects are its own.
func (s *scope) forLine() *scope {
	return &scope{compiler: s.compiler, block: s.block, variables: s.variables, rolls: s.rolls}
}

var globals = map[string]member{
	"teams":      {program.Teams, listOf(program.Team)},
	"attackers":  {program.Attackers, listOf(program.Team)},
	"defenders":  {program.Defenders, listOf(program.Team)},
	"platoons":   {program.Platoons, listOf(program.Platoon)},
	"hits":       {program.Hits, listOf(program.Hit)},
	"positioned": {program.Positioned, flag},
	"facts":      {program.Const, program.Type{Kind: program.Facts}},
}

// name resolves a bare word. The type that is wanted there tells two enums with the same value apart.
func (s *scope) name(e *grammar.Expr, wanted program.Type) *program.Expr {
	if roll := s.rolls[e.Text]; roll != nil {
		return s.rolled(e, roll)
	}
	for _, variable := range s.variables {
		if variable.Name == e.Text {
			return &program.Expr{Op: program.Local, Slot: variable.Slot, Type: variable.Type, Span: e.Span}
		}
	}
	if enums := s.words[e.Text]; len(enums) > 0 {
		return s.word(e, enums, wanted)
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
		return &program.Expr{Op: global.op, Type: global.result, Span: e.Span}
	}
	s.reportUnknown(e, wanted)
	return invalid(e)
}

func (s *scope) word(e *grammar.Expr, enums []*program.Enum, wanted program.Type) *program.Expr {
	enum := enums[0]
	if slices.Contains(enums, wanted.Enum) {
		enum = wanted.Enum
	} else if len(enums) > 1 && wanted.Kind != program.Word {
		s.report(ambiguousWord(e, enums))
		return invalid(e)
	}
	return constant(e, program.Type{Kind: program.Word, Enum: enum}, program.Value(slices.Index(enum.Values, e.Text)))
}

func (s *scope) rolled(e *grammar.Expr, roll *pendingRoll) *program.Expr {
	if roll.started && !roll.finished {
		s.report(rollCycle(e))
		return invalid(e)
	}
	s.finishRoll(roll)
	result := roll.line.Result
	return &program.Expr{Op: program.Rolled, Slot: result.Slot, Block: s.block, Type: result.Type, Span: e.Span}
}

func (s *scope) reportUnknown(e *grammar.Expr, wanted program.Type) {
	if wanted.Kind == program.Word {
		s.report(unknownWord(e, wanted.Enum).Suggesting(e.Text, wanted.Enum.Values))
		return
	}
	if found := s.declared[e.Text]; found != nil {
		s.report(notCalled(e, found.Syntax))
		return
	}
	if path, ok := s.pathTo(e.Text); ok {
		s.report(unknownName(e).WithHint("Say whose it is, as in `%s`.", path))
		return
	}
	s.suggest(unknownName(e), e.Text, func() []string {
		names := slices.Concat(s.namesOf(grammar.Let), slices.Collect(maps.Keys(globals)), slices.Collect(maps.Keys(s.words)))
		for _, variable := range s.variables {
			names = append(names, variable.Name)
		}
		return names
	})
}

// pathTo finds how an attribute that was written with no owner could be reached from here.
func (s *scope) pathTo(name string) (string, bool) {
	for _, variable := range s.variables {
		switch kind := variable.Type.Kind; {
		case s.attribute(kind, name) != nil:
			return variable.Name + "." + name, true
		case kind == program.Hit && s.attribute(program.Team, name) != nil:
			return variable.Name + ".target." + name, true
		case kind == program.Hit && s.attribute(program.Weapon, name) != nil:
			return variable.Name + ".weapon." + name, true
		}
	}
	return "facts." + name, s.attribute(program.Facts, name) != nil
}
