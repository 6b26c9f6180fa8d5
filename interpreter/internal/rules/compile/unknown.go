package compile

// This file works out what the author meant by a name that is not there.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// suggest reports an unknown name, with the edit that removed it or else the nearest name.
// The search for that is skipped once no more can be reported.
func (c *compiler) suggest(d grammar.Diagnostic, wanted part, choices func() []string) {
	name := cmp.Or(wanted.line, wanted.block)
	if removal, ok := c.removed[wanted]; ok {
		c.report(removedName(d.Span, name, removal))
	} else if len(c.diagnostics) <= grammar.MaxErrors {
		c.report(d.Suggesting(name, choices()))
	}
}

// namesOf lists the declarations of some kinds, for a suggestion.
func (c *compiler) namesOf(kinds ...grammar.Kind) []string {
	if len(c.sortedNames) != len(c.declared) {
		c.sortedNames = slices.Sorted(maps.Keys(c.declared))
	}
	return slices.DeleteFunc(slices.Clone(c.sortedNames), func(name string) bool {
		return !slices.Contains(kinds, c.declared[name].Syntax.Kind.Like())
	})
}

func attributePart(owner program.Kind, name string) part {
	block := grammar.Block{Kind: grammar.Attributes, Name: grammar.Name{Text: owner.String()}}
	return part{block.Key(), name}
}

func (s *scope) reportUnknown(e *grammar.Expr, wanted program.Type) {
	if removal, gone := s.removedRoll(e.Text); gone {
		s.report(removedName(e.Span, e.Text, removal))
		return
	}
	if found := s.declared[e.Text]; found != nil && (wanted.Kind != program.Word || found.Syntax.Kind == grammar.Value) {
		s.report(notCalled(e, found.Syntax))
		return
	}
	if wanted.Kind == program.Word {
		s.suggest(unknownWord(e, wanted.Enum), part{wanted.Enum.Name, e.Text}, func() []string { return wanted.Enum.Values })
		return
	}
	if path, ok := s.pathTo(e.Text); ok {
		s.report(withPath(unknownName(e), path))
		return
	}
	if meant, ok := scenarioWords[strings.ToLower(e.Text)]; ok {
		s.report(unknownName(e).WithHint("In a rule, write `%s`.", meant))
		return
	}
	s.suggest(unknownName(e), part{block: e.Text}, func() []string {
		var names []string
		for _, variable := range s.variables {
			names = append(names, variable.Name)
		}
		return slices.Concat(names, s.namesOf(grammar.Let), slices.Sorted(maps.Keys(s.words)),
			slices.Sorted(maps.Keys(globals)))
	})
}

func (s *scope) removedRoll(name string) (grammar.Span, bool) {
	if s.rolls == nil {
		return grammar.Span{}, false
	}
	removal, gone := s.removed[part{s.block.Name, name}]
	return removal, gone
}

func (s *scope) reportUnknownMember(e *grammar.Expr, owner *program.Expr) {
	kind := owner.Type.Kind
	d := unknownAttribute(grammar.Name{Text: e.Text, Span: e.Word}, kind)
	if path, ok := s.pathFrom(kind, e.Text); ok {
		s.report(withPath(d, brief(owner.Span)+path))
		return
	}
	for _, name := range s.attributeNames(kind) {
		typed := strings.ReplaceAll(name, "_", "-")
		if typed != name && strings.HasPrefix(e.Word.Source.Text[e.Word.Start:], typed) {
			s.report(hyphenated(d, name))
			return
		}
	}
	s.suggest(d, attributePart(kind, e.Text), func() []string {
		return append(s.attributeNames(kind), slices.Sorted(maps.Keys(members[kind]))...)
	})
}

func (s *scope) reportUnknownBlock(name grammar.Name, kinds []grammar.Kind) {
	s.suggest(unknownBlock(name, kinds), part{block: name.Text}, func() []string {
		if kinds[0] == grammar.Value {
			return append(s.namesOf(kinds...), slices.Sorted(maps.Keys(functions))...)
		}
		return s.namesOf(kinds...)
	})
}

// pathTo finds how an attribute that was written with no owner could be reached from here.
func (s *scope) pathTo(name string) (string, bool) {
	for _, variable := range s.variables {
		if s.program.Attribute(variable.Type.Kind, name) != nil {
			return variable.Name + "." + name, true
		}
	}
	for _, variable := range s.variables {
		if path, ok := s.pathFrom(variable.Type.Kind, name); ok {
			return variable.Name + path, true
		}
	}
	return "facts." + name, s.program.Attribute(program.Facts, name) != nil
}

// pathFrom finds an attribute that is one member away, as `.target.front` is from a hit.
func (s *scope) pathFrom(kind program.Kind, name string) (string, bool) {
	for _, step := range []string{"target", "weapon", "team", "platoon", "entry"} {
		if s.program.Attribute(members[kind][step].result.Kind, name) != nil {
			return "." + step + "." + name, true
		}
	}
	return "", false
}
