package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// choiceOfOption compiles a table's choice.
func (s *scope) choiceOfOption(line *program.Line, syntax *grammar.Line) {
	choice := &program.Choice{Options: s.options(syntax.Value), By: s.expect(syntax.Chooser, side)}
	line.Choice = choice
	line.Result.Type = choice.Options.Type.Elem()
	if enum := line.Result.Type.Enum; enum != nil {
		enum.Used = true
	}
	choice.Usual = s.expect(syntax.Usual, line.Result.Type)
	s.variables = slices.Clone(s.variables)
	s.variables[line.Result.Slot] = line.Result
	s.choosing = s.rolls[line.Name]
	if syntax.Weighing != nil {
		choice.Weighing = s.expect(syntax.Weighing, flag)
	}
	if syntax.When != nil {
		line.When = s.expect(syntax.When, flag)
	}
	s.effects.Chooses = true
	s.effects.Loops = true
	s.effects.Compares = s.effects.Compares || isTeamOrWeapon(choice.Usual)
}

func (s *scope) options(syntax *grammar.Expr) *program.Expr {
	options := s.list(syntax)
	if t := options.Type.Elem(); !failed(options) && !isPlain(t) && !isThing(t) {
		s.report(cannotChoose(options))
		return invalid(syntax)
	}
	return options
}

func (s *scope) asUsual(call *grammar.Expr) *program.Expr {
	chosen := s.expr(call.Args[0], program.Type{})
	switch {
	case failed(chosen):
	case chosen.Op == program.Chosen:
		return &program.Expr{Op: program.AsUsual, Slot: chosen.Slot, Block: chosen.Block, Type: flag, Span: call.Span}
	default:
		s.report(notAChoice(chosen.Span))
	}
	return invalid(call)
}

// checkPreamble makes sure that a table's rolls and choices can be made from the top down.
func (s *scope) checkPreamble() {
	for _, line := range s.block.Preamble() {
		if line.Explodes && line.Hand {
			s.report(explodesBeforeChoice(line))
		}
		for e := range program.All[*program.Expr](line) {
			if e.ReadsRoll() && e.Slot > line.Result.Slot {
				s.report(readsLater(e, line))
			}
		}
		if line.Choice == nil {
			s.block.Effects.Rolls = true // even if nothing reads it
		}
	}
}

// checkAfterChoice makes sure that a row is done with its dice by the time that a player chooses.
func (s *scope) checkAfterChoice(row *program.Line) {
	first := slices.IndexFunc(row.Actions, (*program.Action).Chooses)
	if first < 0 {
		return
	}
	if row.Actions[first].Times == nil {
		first++ // its arguments are worked out just once
	}
	for _, action := range row.Actions[first:] {
		for e := range program.All[*program.Expr](action) {
			if e.ReadsRoll() {
				s.report(readsAfterChoice(e))
			}
		}
	}
}

func (s *scope) forbidChoices(at grammar.Span, where string) {
	if s.effects.Chooses {
		s.report(misplacedChoice(at, where))
	}
	s.effects.Chooses = false // its callers are not to blame
}

// choiceOfTotal compiles the rest of an order's `choose by SIDE usually prefer CONDITION`.
func (s *scope) choiceOfTotal(line *program.Line, syntax *grammar.Line) {
	by := s.expect(syntax.Chooser, side)
	if by.Mentions(func(e *program.Expr) bool { return e.Op == program.Read || e.Op == program.Call }) {
		s.report(chooserVaries(by.Span))
	}
	program.Walk(line, func(node program.Node) bool {
		e, is := node.(*program.Expr)
		if is && e.Op == program.Local {
			s.report(choiceBeyondTarget(e.Span))
		}
		return !is || e.Op != program.HitTarget
	})
	line.Choice = &program.Choice{By: by}
	s.effects.Chooses = true
}

func (s *scope) checkOneChoice() {
	first := s.block.ChoiceOfTotal()
	for _, line := range s.block.Lines {
		if line.Choice != nil && line != first {
			s.report(secondChoice(line, first))
		}
	}
}
