package lint

import (
	"strconv"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (p *path) exists(t program.Type, v value) bool {
	if t.Kind == program.Side {
		return v.constant != program.None
	}
	return v.object != nil && p.either(atom{op: program.Exists, of: v.object}, 0).constant != 0
}

// present works out a team or the like that has to be there.
func (p *path) present(e *program.Expr, f frame) *object {
	o := p.eval(e, f).object
	assume(o != nil)
	p.meet(o)
	return o
}

// meet notes that an object is there, and so is in the lists that hold all of its kind.
func (p *path) meet(o *object) {
	p.require(atom{op: program.Exists, of: o}, 1)
	switch o.kind {
	case program.Team:
		p.include(p.list(atom{op: program.Teams}), o)
	case program.Platoon:
		p.include(p.list(atom{op: program.Platoons}), o)
	case program.Weapon:
		team := p.member(program.TeamOf, o, program.Team)
		p.include(p.list(atom{op: program.WeaponsOf, of: team}), o)
		p.meet(team)
	default: // no list holds all of its kind
	}
}

// member gives the object that another leads to, such as a team's platoon.
func (p *path) member(op program.Op, owner *object, kind program.Kind) *object {
	found := p.settle(atom{op: op, of: owner}, func() value {
		o := p.newObject(kind)
		o.ally = owner
		o.opposed = op == program.HitTarget
		if op == program.HitWeapon {
			p.link(program.TeamOf, o, p.member(program.HitBy, owner, program.Team))
		}
		return value{object: o}
	}).object
	if op == program.PlatoonOf || op == program.EntryOf {
		p.include(p.list(atom{op: program.TeamsOf, of: found}), owner)
	}
	return found
}

func (p *path) link(op program.Op, from, to *object) {
	p.settle(atom{op: op, of: from}, func() value { return value{object: to} })
}

// side works out a side that has to be there.
func (p *path) side(e *program.Expr, f frame) program.Value {
	side := p.eval(e, f).constant
	assume(side != program.None)
	return side
}

// sideOf gives the side of an object. That of a hit is the side that scored it.
func (p *path) sideOf(o *object) program.Value {
	if o.ally == nil {
		return p.either(atom{op: program.SideOf, of: o}, program.Attacking).constant
	}
	return p.sideOf(o.ally) ^ program.FlagOf(o.opposed)
}

// same compares two values of a type.
func (p *path) same(t program.Type, a, b value) bool {
	switch {
	case a.object == nil && b.object != nil:
		return p.same(t, b, a)
	case a.object == nil:
		return p.equal(a, b)
	case a.object == b.object:
		return true
	case b.object == nil && t.Kind == program.Text:
		return p.flag(atom{op: program.NameOf, of: a.object, version: int(b.constant)})
	case b.object == nil:
		return !p.exists(t, a)
	case a.object.id > b.object.id:
		return p.same(t, b, a)
	}
	return p.flag(atom{op: program.Same, of: a.object, other: b.object, detail: strconv.Itoa(int(t.Kind))})
}

func (p *path) mounted(team *object) bool {
	carrier := value{object: p.member(program.CarrierOf, team, program.Team)}
	aboard := atom{op: program.Mounted, of: team, version: p.now.of(program.Spot)}
	return p.exists(program.Type{Kind: program.Team}, carrier) && p.either(aboard, 1).constant != 0
}

func (p *path) measure(e *program.Expr, f frame) value {
	from := p.present(e.Args[0], f)
	to := p.present(e.Args[1], f)
	question := atom{op: e.Op, of: from, other: to, version: p.now.of(program.Spot)}
	if e.Op == program.Distance {
		return p.unknown(question, e.Type, notNegative)
	}
	if e.Op == program.AheadOfCentre {
		question.detail = p.eval(e.Args[2], f).String()
	}
	p.require(atom{op: program.Positioned}, 1)
	return p.unknown(question, e.Type, bounds{most: 180 * program.Degree})
}
