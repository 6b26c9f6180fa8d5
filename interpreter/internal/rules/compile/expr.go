package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// expr compiles an expression. The wanted type only guides the reading of bare words.
func (s *scope) expr(e *grammar.Expr, wanted program.Type) *program.Expr {
	if s.partCount == mostParts {
		s.report(tooManyParts(e.Span))
	}
	s.partCount++
	if s.partCount > mostParts {
		return invalid(e)
	}
	s.effects.Size++
	switch e.Shape {
	case grammar.NumberExpr:
		return constant(e, number, program.Value(e.Number))
	case grammar.ScoreExpr:
		return constant(e, score, program.Value(e.Number))
	case grammar.FlagExpr:
		return constant(e, flag, program.Value(e.Number))
	case grammar.LengthExpr:
		return s.length(e)
	case grammar.AngleExpr:
		return constant(e, angle, program.AngleOf(e.Amount))
	case grammar.DiceExpr:
		return constant(e, dice, program.DiceOf(int(e.Number), int(e.Sides), 0))
	case grammar.TextExpr:
		return constant(e, text, s.text(e.Text))
	case grammar.NameExpr:
		return s.name(e, wanted)
	case grammar.MemberExpr:
		return s.noteRead(s.member(e))
	case grammar.CallExpr:
		return s.call(e)
	case grammar.UnaryExpr:
		return s.unary(e)
	case grammar.BinaryExpr:
		return s.binary(e)
	case grammar.PoolExpr:
		return s.pool(e)
	case grammar.ChoiceExpr:
		return s.choice(e, wanted)
	case grammar.ListExpr:
		return s.size(e)
	case grammar.IndexExpr:
		return s.index(e)
	case grammar.ItemExpr:
		return s.currentItem(e)
	}
	panic(fmt.Sprint("compile: unknown shape ", e.Shape))
}

func node(e *grammar.Expr, op program.Op, t program.Type, args ...*program.Expr) *program.Expr {
	if slices.ContainsFunc(args, failed) {
		return invalid(e)
	}
	return &program.Expr{Op: op, Type: t, Args: args, Span: e.Span}
}

func (s *scope) choice(e *grammar.Expr, wanted program.Type) *program.Expr {
	condition := s.expect(e.Cond, flag)
	choices, t := s.unify(wanted, e.True, e.False)
	if t.Kind == program.List {
		s.report(listAsValue(e.Span))
		return invalid(e)
	}
	return logic(e, program.Choose, t, condition, choices[0], choices[1])
}

// size compiles [width, depth], the only list that stands on its own.
func (s *scope) size(e *grammar.Expr) *program.Expr {
	if len(e.Items) != 2 || len(s.words[e.Items[0].Text]) > 0 {
		s.report(listAsValue(e.Span))
		return invalid(e)
	}
	width := s.expect(e.Items[0], length)
	depth := s.expect(e.Items[1], length)
	return s.arithmetic(e.Span, program.MakeSize, program.Type{Kind: program.Size}, width, depth)
}

// A member is something that the engine itself knows.
type member struct {
	op     program.Op
	result program.Type
	claim  claim
}

// A claim says what happens when a rule file declares a built-in name.
type claim bool

const (
	yields   claim = false // the name means what the file declares, so a new built-in breaks no file
	reserved claim = true  // the declaration is refused
)

var members = map[program.Kind]map[string]member{
	program.Team: {
		"name":        {program.NameOf, text, reserved},
		"platoon":     {program.PlatoonOf, platoon, reserved},
		"entry":       {program.EntryOf, entry, yields},
		"weapons":     {program.WeaponsOf, weapon.List(), reserved},
		"passengers":  {program.PassengersOf, team.List(), reserved},
		"carrier":     {program.CarrierOf, team, reserved},
		"mounted":     {program.Mounted, flag, reserved},
		"facing":      {program.FacingOf, angle, reserved},
		"hits_taken":  {program.HitsTakenBy, number, reserved},
		"latest_hits": {program.LatestHitsOn, number, yields},
		"friends":     {program.SideOf, side, yields},
		"enemies":     {program.Opposite, side, yields},
	},
	program.Weapon: {
		"name": {program.NameOf, text, reserved},
		"team": {program.TeamOf, team, reserved},
	},
	program.Platoon: {
		"name":    {program.NameOf, text, reserved},
		"teams":   {program.TeamsOf, team.List(), reserved},
		"friends": {program.SideOf, side, yields},
		"enemies": {program.Opposite, side, yields},
	},
	program.Entry: {
		"name":    {program.NameOf, text, reserved},
		"teams":   {program.TeamsOf, team.List(), reserved},
		"friends": {program.SideOf, side, reserved},
		"enemies": {program.Opposite, side, reserved},
	},
	program.Hit: {
		"by":     {program.HitBy, team, reserved},
		"weapon": {program.HitWeapon, weapon, reserved},
		"target": {program.HitTarget, team, reserved},
	},
	program.Side: {
		"enemies":  {program.Opposite, side, yields},
		"platoons": {program.PlatoonsOn, platoon.List(), yields},
		"entries":  {program.EntriesOn, entry.List(), yields},
	},
	program.Facts: {},
}

// reference compiles an expression that may name an attribute without reading it.
func (s *scope) reference(e *grammar.Expr) *program.Expr {
	if e.Shape == grammar.MemberExpr {
		return s.member(e)
	}
	return s.expr(e, program.Type{})
}

// noteRead notes the attribute, declared or the engine's own, that a member reads.
func (s *scope) noteRead(e *program.Expr) *program.Expr {
	switch e.Op {
	case program.Read:
		s.effects.Reads = s.effects.Reads.With(e.Attribute.ID)
	case program.Mounted:
		s.effects.Reads = s.effects.Reads.With(program.Spot)
	case program.HitsTakenBy:
		s.effects.Reads = s.effects.Reads.With(program.HitsTaken)
	case program.LatestHitsOn:
		s.effects.Reads = s.effects.Reads.With(program.LatestHits)
	default:
	}
	return e
}

func (s *scope) member(e *grammar.Expr) *program.Expr {
	owner := s.expr(e.Owner, program.Type{})
	if owner.Op == program.Rolled && e.Text == "natural" && owner.Roll().Symbols == nil {
		return s.natural(e, owner)
	}
	kind := owner.Type.Kind
	known, hasMembers := members[kind]
	found, ok := known[e.Text]
	if attribute := s.program.Attribute(kind, e.Text); attribute != nil && (!ok || s.hides(attribute.Span, e.Span)) {
		attribute.Used = true
		return &program.Expr{
			Op: program.Read, Type: attribute.Type, Attribute: attribute, Args: []*program.Expr{owner}, Span: e.Span,
		}
	}
	switch {
	case found.op == program.Opposite && kind != program.Side:
		return node(e, program.Opposite, side, node(e, program.SideOf, side, owner))
	case found.op == program.Opposite && owner.Op == program.Const:
		return constant(e, side, 1-owner.Value)
	case ok:
		return node(e, found.op, found.result, owner)
	case hasMembers:
		s.reportUnknownMember(e, owner)
	case !failed(owner):
		s.report(noMembers(e, owner))
	}
	return invalid(e)
}

// length reads a length. A card gives it twice, in inches and in metric, and the two must agree.
func (s *scope) length(e *grammar.Expr) *program.Expr {
	inches := e.Amount
	perInch := s.program.CentimetresPerInch
	if e.Text == "cm" {
		inches /= perInch
	}
	if e.Metric != nil && program.LengthOf(*e.Metric/perInch) != program.LengthOf(inches) {
		s.report(grammar.Errorf(e.Span, "lengths-differ",
			"`%s` gives two different distances: in these rules %gin is %.6gcm", e.Span.Text(), inches, inches*perInch).
			WithHint("Give just one of them, or say how long an inch is, as in `inch = 2.5cm`."))
	}
	return constant(e, length, program.LengthOf(inches))
}

// isAuto reports whether a name is a card's word for the score 1+. Anything that the rules declare hides it.
func isAuto(name string) bool { return strings.EqualFold(name, "auto") }
