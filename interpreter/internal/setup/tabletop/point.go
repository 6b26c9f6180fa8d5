package tabletop

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// Point is a place on the table, or the way from one place to another.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p Point) turnedRight() Point    { return Point{p.Y, -p.X} }
func (p Point) orb() orb.Point        { return orb.Point{p.X, p.Y} }

// direction is one inch along a facing.
func direction(facing float64) Point {
	sin, cos := math.Sincos(math.Mod(facing, 360) * math.Pi / 180)
	return Point{sin, cos}
}

type segment struct{ from, to Point }

func (s segment) distanceTo(p Point) float64 {
	return planar.DistanceFromSegment(s.from.orb(), s.to.orb(), p.orb())
}

// meets reports whether two segments cross or touch.
func (s segment) meets(t segment) bool {
	sides := s.sides(t)
	if sides == oneSide {
		return false
	}
	otherSides := t.sides(s)
	if otherSides == oneSide {
		return false
	}
	return sides == bothSides && otherSides == bothSides ||
		min(s.distanceTo(t.from), s.distanceTo(t.to), t.distanceTo(s.from), t.distanceTo(s.to)) <= tolerance
}

// straddle is how a segment's ends lie about a line.
type straddle uint8

const (
	endOnLine straddle = iota
	oneSide
	bothSides
)

// sides says how t lies about the line through s.
func (s segment) sides(t segment) straddle {
	along := s.to.minus(s.from)
	a := along.cross(t.from.minus(s.from))
	b := along.cross(t.to.minus(s.from))
	switch near := tolerance * tolerance * along.dot(along); {
	case a*a <= near || b*b <= near:
		return endOnLine
	case a*b > 0:
		return oneSide
	default:
		return bothSides
	}
}

// box is the segment as a box of no width. The segment must have some length.
func (s segment) box() *box {
	along := s.to.minus(s.from)
	length := along.length()
	return &box{centre: s.from.plus(along.times(0.5)), ahead: along.times(1 / length), halfDepth: length / 2}
}
