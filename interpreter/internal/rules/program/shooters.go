package program

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A ShooterUse is all that a play may learn of who scored a hit, once the hit has been allocated.
type ShooterUse struct {
	Ratings    []*Attribute // of the team or its weapons
	Given      []*Attribute // those of them of which it asks `has`
	AllWeapons bool         // it looks at the team's weapons, and not just the one that hit
	Measured   bool         // it measures from the team
	Identity   bool         // it does anything else, such as reading the team's state or comparing it with another
}

// A shooterTracer follows `hit.by` and `hit.weapon` through variables and calls. Such a value is called a shooter.
// It does not tell one call of a block from another, which can only make it find more.
type shooterTracer struct {
	ShooterUse
	shooters map[variable]bool
	grew     bool
}

// A variable is a slot of a block. One slot stands for every `#`.
type variable struct {
	block *Block
	slot  int
}

const itemSlot = -1

// UseOfShooters finds what a play and some measures may learn of shooters.
func UseOfShooters(play *Block, measures []*Line) ShooterUse {
	t := shooterTracer{shooters: map[variable]bool{}, grew: true}
	for t.grew {
		t.grew = false
		seen := map[*Block]bool{}
		t.block(play, seen)
		for _, measure := range measures {
			t.block(measure.Block, seen)
		}
	}
	return t.ShooterUse
}

func (t *shooterTracer) block(block *Block, seen map[*Block]bool) {
	if seen[block] {
		return
	}
	seen[block] = true
	Walk(block, func(node Node) bool {
		switch n := node.(type) {
		case *Line:
			t.line(block, n)
		case *Action:
			t.action(block, n, seen)
		case *Expr:
			if n.Op == Call {
				t.call(block, n.Block, n.Args, seen)
			} else {
				t.use(block, n)
			}
		}
		return true
	})
}

func (t *shooterTracer) line(block *Block, line *Line) {
	for _, loop := range line.Loops {
		t.bind(variable{block, loop.Slot}, t.isShooter(block, loop.List))
	}
	// Only a value hands its operands back. An order or a placement makes its own use of them.
	if block.Kind != grammar.Value && t.anyShooter(block, line.Operands) {
		t.Identity = true
	}
	// Options and the usual answer are compared with one another.
	if c := line.Choice; c != nil && c.Options != nil && t.anyShooter(block, []*Expr{c.Options, c.Usual}) {
		t.Identity = true
	}
}

func (t *shooterTracer) action(block *Block, action *Action, seen map[*Block]bool) {
	if action.Act == grammar.Run {
		t.call(block, action.Block, action.Operands, seen)
		return
	}
	if t.anyShooter(block, action.Operands) || action.On != nil && t.isShooter(block, action.On) {
		t.Identity = true
	}
	// An order is asked about the hit in hand before that is pooled, so it matters only if it reads earlier hits.
	if action.Act == grammar.Place || action.Act == grammar.Allocate && action.Block.Effects.ReadsHits {
		t.block(action.Block, seen)
	}
}

func (t *shooterTracer) call(caller, block *Block, args []*Expr, seen map[*Block]bool) {
	for slot, arg := range args {
		t.bind(variable{block, slot}, t.isShooter(caller, arg))
	}
	t.block(block, seen)
}

func (t *shooterTracer) bind(v variable, isShooter bool) {
	if isShooter && !t.shooters[v] {
		t.shooters[v] = true
		t.grew = true
	}
}

// use notes what an expression makes of its arguments.
func (t *shooterTracer) use(block *Block, e *Expr) {
	comparesHits := (e.Op == Same || e.Op == Contains || e.Op == OneOf) && e.Args[0].Type.Kind == Hit
	if !comparesHits && !t.anyShooter(block, e.Args) {
		return
	}
	switch {
	case (e.Op == Read || e.Op == Given) && !e.Attribute.State:
		if !slices.Contains(t.Ratings, e.Attribute) {
			t.Ratings = append(t.Ratings, e.Attribute)
		}
		if e.Op == Given {
			t.Given = append(t.Given, e.Attribute)
		}
	case e.Op == WeaponsOf:
		t.AllWeapons = true
	case e.Op >= Distance && e.Op <= Bearing:
		t.Measured = true
	case e.Op.Iterates():
		t.bind(variable{block, itemSlot}, true)
	case !slices.Contains([]Op{TeamOf, SideOf, Exists, Choose, Len, Index, ListOf}, e.Op):
		t.Identity = true
	}
}

func (t *shooterTracer) anyShooter(block *Block, exprs []*Expr) bool {
	return slices.ContainsFunc(exprs, func(e *Expr) bool { return t.isShooter(block, e) })
}

// isShooter reports whether an expression may give a shooter, or a list with one in it.
func (t *shooterTracer) isShooter(block *Block, e *Expr) bool {
	kind := e.Type.Kind
	if kind == List {
		kind = e.Type.Item
	}
	switch {
	case kind != Team && kind != Weapon:
		return false
	case e.Op == HitBy || e.Op == HitWeapon:
		return true
	case e.Op == Local:
		return t.shooters[variable{block, e.Slot}]
	case e.Op == Item:
		return t.shooters[variable{block, itemSlot}]
	case e.Op == Call && (e.Block.Effects.ReadsHits || slices.ContainsFunc(e.Args, isHit)):
		return true
	}
	return t.anyShooter(block, e.Args)
}

func isHit(e *Expr) bool { return e.Type.Kind == Hit || e.Type.Kind == List && e.Type.Item == Hit }
