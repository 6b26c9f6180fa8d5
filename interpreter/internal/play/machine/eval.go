package machine

import (
	"fmt"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Eval works out an expression. Its operators run on expr's VM (see vm.go). What the machine itself supplies
// is the terms between them: the variables, rolls, attributes, members and calls that a rule names.
func (m *Machine) Eval(e *program.Expr, f Frame) program.Value {
	switch e.Op {
	case program.Const:
		return e.Value
	case program.Local:
		return f[e.Slot]
	case program.Item:
		return m.item
	case program.Rolled:
		return m.rolled(e, f)
	case program.Chosen:
		return m.chosen(e.Roll(), f)
	case program.AsUsual:
		return program.FlagOf(isUsual(f[e.Slot]))
	case program.Call:
		return m.call(e, f)
	case program.Read:
		return m.read(e, m.owner(e, f))
	case program.Given:
		return program.FlagOf(m.consult(e.Attribute, m.owner(e, f)).Given)
	case program.Positioned:
		return program.FlagOf(m.Board.Positioned)
	case program.Distance, program.AheadOf, program.AheadOfCentre, program.Bearing:
		return m.measure(e, f)
	case program.NameOf, program.HasWord, program.PlatoonOf, program.EntryOf, program.CarrierOf, program.FacingOf,
		program.Mounted, program.HitsTakenBy, program.LatestHitsOn, program.SideOf, program.Opposite,
		program.TeamOf, program.HitBy, program.HitWeapon, program.HitTarget:
		return m.member(e, m.owner(e, f))
	case program.Contains, program.Len, program.Index, program.Least, program.Greatest:
		if e.AsksOfDice() {
			return m.askDice(e, f)
		}
		return m.askList(e, f)
	case program.Listing:
		return m.Board.Listing
	case program.Count, program.AnyOf, program.AllOf, program.Sum:
		if e.AsksOfDice() {
			return m.askDice(e, f)
		}
		return valueOf(m.operate(e, f))
	case program.Not, program.And, program.Or, program.Choose, program.Exists, program.OneOf, program.Same,
		program.Equal, program.NotEqual, program.Less, program.LessOrEqual, program.Greater, program.GreaterOrEqual,
		program.Add, program.Subtract, program.Multiply, program.Remainder, program.DivideDown, program.DivideUp,
		program.Min, program.Max, program.Abs, program.AddDice, program.MultiplyDice, program.ToDice, program.MakeSize:
		return valueOf(m.operate(e, f))
	case program.Teams, program.Attackers, program.Defenders, program.Platoons, program.Hits,
		program.WeaponsOf, program.PassengersOf, program.TeamsOf, program.TeamsOn, program.PlatoonsOn, program.EntriesOn,
		program.FacesOf, program.Range, program.ListOf, program.Filter, program.Map:
		// A list is no value: see Members.
	}
	panic(unknownOp(e))
}

// Holds works out a condition. No condition always holds.
func (m *Machine) Holds(condition *program.Expr, f Frame) bool {
	return condition == nil || m.Eval(condition, f) != 0
}

func (m *Machine) apply(at *program.Expr, op program.Op, a, b program.Value) program.Value {
	result, err := op.Apply(a, b)
	if err != nil {
		m.failInRule(at.Span, "arithmetic", "%v", err)
	}
	return result
}

// owner works out the thing whose attribute or member an expression reads.
func (m *Machine) owner(e *program.Expr, f Frame) program.Value { return m.present(e.Args[0], f) }

// present works out a team, weapon or the like that has to be there.
func (m *Machine) present(e *program.Expr, f Frame) program.Value {
	if e.Op == program.Local && f[e.Slot] != program.None {
		return f[e.Slot] // by far the commonest case
	}
	thing := m.Eval(e, f)
	if thing == program.None {
		m.failAbsent(e)
	}
	return thing
}

func (m *Machine) read(e *program.Expr, owner program.Value) program.Value {
	rating := m.consult(e.Attribute, owner)
	switch {
	case rating.Cell != board.NoCell:
		return m.World.Read(rating.Cell)
	case rating.Status != board.Ready:
		return m.readUnready(e.Attribute, owner, e.Span)
	}
	return rating.Value
}

func (m *Machine) member(e *program.Expr, owner program.Value) program.Value {
	b := m.Board
	switch e.Op {
	case program.HitTarget:
		return board.TargetOf(owner)
	case program.HitBy:
		return m.World.Source(owner).Team
	case program.HitWeapon:
		return m.World.Source(owner).Weapon
	case program.TeamOf:
		return b.TeamOfWeapon[owner]
	case program.PlatoonOf:
		return program.Value(b.Teams[owner].Platoon)
	case program.EntryOf:
		return program.Value(b.Teams[owner].Entry)
	case program.CarrierOf:
		return program.Value(b.Teams[owner].Carrier)
	case program.FacingOf:
		return program.AngleOf(b.Teams[owner].Facing)
	case program.Mounted:
		return program.FlagOf(b.Teams[owner].Carrier >= 0 && m.spot(owner) == board.Aboard)
	case program.HitsTakenBy, program.LatestHitsOn:
		return m.hitsOn(owner, e.Op)
	case program.SideOf:
		return b.SideOf(e.Args[0].Type.Kind, owner)
	case program.Opposite:
		return 1 - owner
	case program.HasWord:
		return program.FlagOf(program.NameHas(b.Record(e.Args[0].Type.Kind, owner).Name, e.Words))
	case program.NameOf:
		if e.Args[0].Type.Kind == program.Team && m.Memory != nil {
			m.World.Read(board.NameAsked)
		}
		return b.NameOf(e.Args[0].Type.Kind, owner)
	default:
		panic(unknownOp(e))
	}
}

func (m *Machine) hitsOn(team program.Value, op program.Op) program.Value {
	if m.Board.Cells == nil {
		return 0 // a default is asking, before play begins
	}
	if op == program.HitsTakenBy {
		return m.World.Read(m.Board.CellsOf[team].HitsTaken)
	}
	return m.World.Read(m.Board.CellsOf[team].LatestHits)
}

func unknownOp(e *program.Expr) string {
	return fmt.Sprintf("machine: op %d has no meaning here, in `%s`", e.Op, e.Span.Text())
}
