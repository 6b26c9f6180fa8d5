package tabletop

import "math"

// box is a base with its trigonometry done. It goes by pointer, because copying
// one for each spot of a search costs more than the arithmetic does.
type box struct {
	centre, ahead        Point
	halfWidth, halfDepth float64
}

func (b Base) box() *box {
	return &box{b.Centre, direction(b.Facing), b.Width / 2, b.Depth / 2}
}

// offset is the point that lies so many inches right of the centre and ahead of it.
func (b *box) offset(right, ahead float64) Point {
	return b.centre.plus(b.ahead.turnedRight().times(right)).plus(b.ahead.times(ahead))
}

func (b *box) corners() [4]Point {
	w := b.halfWidth
	d := b.halfDepth
	return [4]Point{b.offset(-w, d), b.offset(w, d), b.offset(w, -d), b.offset(-w, -d)}
}

// extent is how far the box reaches from its centre along a unit direction.
func (b *box) extent(along Point) float64 {
	return b.halfWidth*math.Abs(along.cross(b.ahead)) + b.halfDepth*math.Abs(along.dot(b.ahead))
}

// nearestCorner is the square of the distance from b to other's nearest corner.
func (b *box) nearestCorner(other *box) float64 {
	local := func(p Point) Point { return Point{p.cross(b.ahead), p.dot(b.ahead)} }
	centre := local(other.centre.minus(b.centre))
	ahead := local(other.ahead)
	front := ahead.times(other.halfDepth)
	side := ahead.turnedRight().times(other.halfWidth)
	gap := func(corner Point) float64 {
		x := math.Abs(corner.X) - b.halfWidth
		y := math.Abs(corner.Y) - b.halfDepth
		x += math.Abs(x)
		y += math.Abs(y) // twice the positive part, with no branch
		return (x*x + y*y) / 4
	}
	fore := centre.plus(front)
	aft := centre.minus(front)
	return min(gap(fore.plus(side)), gap(fore.minus(side)), gap(aft.plus(side)), gap(aft.minus(side)))
}

// gapBetween is the rounded distance between boxes that do not overlap, which
// is always measured from a corner of one of them.
func gapBetween(a, b *box) float64 {
	return roundLength(math.Sqrt(min(a.nearestCorner(b), b.nearestCorner(a))))
}

func distance(a, b *box) float64 {
	if !newObstacle(a, b).clears(b.centre, 0) {
		return 0
	}
	return gapBetween(a, b)
}

// obstacle is a fixed box, made ready for testing against another box that
// moves without turning. Two rectangles are apart just when their shadows are
// apart along a side of one of them, and only the centres of those shadows move.
type obstacle struct {
	centre  Point
	axes    [4]Point
	contact [4]float64 // how far apart the centres are on each axis when the shadows touch
}

// newObstacle is kept small enough to inline, so that passing tests stay off the heap.
func newObstacle(fixed, moving *box) *obstacle {
	o := &obstacle{centre: fixed.centre}
	o.measure(fixed, moving)
	return o
}

func (o *obstacle) measure(fixed, moving *box) {
	o.axes = [4]Point{fixed.ahead, fixed.ahead.turnedRight(), moving.ahead, moving.ahead.turnedRight()}
	for i, axis := range o.axes {
		o.contact[i] = fixed.extent(axis) + moving.extent(axis)
	}
}

// clears reports whether the shadows are at least gap apart on some axis, with
// the moving box at centre. If so, the boxes are at least that far apart too.
func (o *obstacle) clears(centre Point, gap float64) bool {
	between := centre.minus(o.centre)
	for i := range o.axes {
		if math.Abs(between.dot(o.axes[i])) >= o.contact[i]+gap {
			return true
		}
	}
	return false
}

// blocks reports whether the moving box, at centre, overlaps the fixed one.
func (o *obstacle) blocks(centre Point) bool { return !o.clears(centre, -tolerance) }
