package tabletop

import "github.com/paulmach/orb"

// ground is the part of a search that is known from the start: the table, its
// terrain, and the bases to keep away from.
//
// Neighbouring spots tend to fail for the same reason, so whatever refuses a
// spot moves to the front of its list.
type ground struct {
	passenger *box // at the carrier's centre
	onTable   orb.Bound
	walledIn  bool   // the carrier's own centre is in impassable terrain
	walls     []wall // the sides of terrain that are within reach
	shunned   []shunned
}

type wall struct {
	side     segment
	obstacle *obstacle
}

// shunned is a base that the passenger must end at least gap away from.
type shunned struct {
	base     *box
	gap      float64
	obstacle *obstacle
}

func newGround(s Search) *ground {
	carrier := s.From.box()
	passenger := Spot{}.Base(s.From, s.Width, s.Depth).box()
	g := &ground{passenger: passenger, onTable: s.Table.centres(passenger)}
	reach := s.Within + Point{s.Width, s.Depth}.length()/2 + 2*tolerance
	for _, outline := range s.Table.Impassable {
		g.walledIn = g.walledIn || outline.contains(carrier.centre)
		for _, side := range outline.edges() {
			if side.distanceTo(carrier.centre) <= reach {
				g.walls = append(g.walls, wall{side, newObstacle(side.box(), passenger)})
			}
		}
	}
	for _, base := range s.KeepFrom {
		b := base.box()
		if gap := distance(carrier, b); gap > 0 {
			g.shunned = append(g.shunned, shunned{b, gap, newObstacle(b, passenger)})
		}
	}
	return g
}

// allows reports whether the passenger may end at centre, and counts a refusal.
func (g *ground) allows(centre Point, refused *Refusals) bool {
	switch {
	case !g.onTable.Contains(centre.orb()):
		refused.OffTable++
	case g.walledOff(centre):
		refused.Terrain++
	case g.closer(centre):
		refused.Closer++
	default:
		return true
	}
	return false
}

// walledOff reports whether terrain is under the passenger or in its way. A
// path that starts outside and meets no side ends outside, so the sides are all
// that need testing.
func (g *ground) walledOff(centre Point) bool {
	path := segment{g.passenger.centre, centre}
	for i, w := range g.walls {
		if w.obstacle.blocks(centre) || w.side.meets(path) {
			g.walls[0], g.walls[i] = g.walls[i], g.walls[0] // it will most likely block the next spot too
			return true
		}
	}
	return g.walledIn
}

func (g *ground) closer(centre Point) bool {
	moved := *g.passenger
	moved.centre = centre
	for i := range g.shunned {
		s := &g.shunned[i]
		if s.obstacle.clears(centre, s.gap) {
			continue
		}
		if !s.obstacle.clears(centre, 0) || gapBetween(&moved, s.base) < s.gap {
			g.shunned[0], g.shunned[i] = g.shunned[i], g.shunned[0]
			return true
		}
	}
	return false
}
