// Package tabletop measures between rectangular bases, and finds room for one
// among other bases and terrain.
//
// Lengths are in inches. Angles are in degrees, clockwise from +y. Players put
// things exactly in contact and exactly in range, and the sine of a facing must
// not undo that, so every length is judged to the nearest 1/10000 of an inch.
package tabletop

import "math"

const (
	perInch   = 10000         // lengths are rounded to this many parts of an inch
	perDegree = 100           // and angles to this many parts of a degree
	tolerance = 0.5 / perInch // any length below this rounds to nothing
)

func roundLength(inches float64) float64 { return math.Round(inches*perInch) / perInch }

// Base is the rectangle that a team stands on. Its Width runs along its front.
type Base struct {
	Centre               Point
	Width, Depth, Facing float64
}

// Corners lists the corners clockwise, from the front left.
func (b Base) Corners() [4]Point { return b.box().corners() }

// Distance is measured from edge to edge, and is 0 for bases that touch or overlap.
func Distance(a, b Base) float64 { return distance(a.box(), b.box()) }

// Overlap reports whether two bases share any ground. Touching is not overlapping.
func Overlap(a, b Base) bool { return newObstacle(a.box(), b.box()).blocks(b.Centre) }

// AheadOf reports whether any of a lies beyond the line along b's front edge.
func AheadOf(a, b Base) bool { return lead(a, b.Centre, b.Facing) > b.Depth/2+tolerance }

// AheadOfCentre reports whether any of a lies beyond the line through b's
// centre that is square to facing.
func AheadOfCentre(a, b Base, facing float64) bool { return lead(a, b.Centre, facing) > tolerance }

// lead is how far a base reaches past a point, in the direction of facing.
func lead(b Base, past Point, facing float64) float64 {
	ahead := direction(facing)
	return b.Centre.minus(past).dot(ahead) + b.box().extent(ahead)
}

// Bearing is the angle, from 0 to 180, between from's facing and the line from
// its centre to the other's. It is 0 if the centres are the same.
func Bearing(from, to Base) float64 {
	line := to.Centre.minus(from.Centre)
	ahead := direction(from.Facing)
	if line.length() < tolerance {
		return 0
	}
	radians := math.Atan2(math.Abs(line.cross(ahead)), line.dot(ahead))
	return math.Round(radians*180/math.Pi*perDegree) / perDegree
}
