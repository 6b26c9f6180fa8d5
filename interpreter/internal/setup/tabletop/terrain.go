package tabletop

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// Outline is a simple polygon, convex or not, with its corners listed in either
// direction. A corner that repeats the one before it is ignored, and so is a
// last corner that repeats the first.
type Outline []Point

// Validate says what, if anything, keeps the outline from being a simple polygon.
func (o Outline) Validate() error {
	for i, corner := range o {
		if length := corner.length(); math.IsNaN(length) || math.IsInf(length, 0) {
			return fmt.Errorf("corner %d of the outline is not a place that can be measured", i+1)
		}
	}
	edges := o.edges()
	if len(edges) < 3 {
		return errors.New("the outline needs at least 3 different corners")
	}
	if inLine(edges) {
		return errors.New("the outline has no area, because its corners all lie on one line")
	}
	for i, a := range edges {
		for j := i + 2; j < len(edges); j++ {
			b := edges[j]
			neighbours := i == 0 && j == len(edges)-1
			if !neighbours && a.meets(b) {
				return fmt.Errorf("the outline crosses itself where %s meets %s; list the corners in order around the edge",
					describeSide(a), describeSide(b))
			}
		}
	}
	return nil
}

func describeSide(s segment) string {
	return fmt.Sprintf("the side from [%.6g, %.6g] to [%.6g, %.6g]", s.from.X, s.from.Y, s.to.X, s.to.Y)
}

func inLine(edges []segment) bool {
	return !slices.ContainsFunc(edges, func(e segment) bool {
		return edges[0].sides(segment{e.to, e.to}) != endOnLine
	})
}

// edges lists the sides that have any length.
func (o Outline) edges() []segment {
	edges := make([]segment, 0, len(o))
	for i, from := range o {
		if to := o[(i+1)%len(o)]; to.minus(from).length() > tolerance {
			edges = append(edges, segment{from, to})
		}
	}
	return edges
}

func (o Outline) contains(p Point) bool {
	ring := make(orb.Ring, len(o))
	for i, corner := range o {
		ring[i] = corner.orb()
	}
	return len(ring) > 0 && planar.RingContains(ring, p.orb())
}

// Covers reports whether any of the base lies inside the outline. Touching is
// not covering.
func (o Outline) Covers(b Base) bool {
	base := b.box()
	return o.contains(b.Centre) || slices.ContainsFunc(o.edges(), func(e segment) bool {
		return newObstacle(e.box(), base).blocks(b.Centre)
	})
}

// Table is the ground played on. It runs from 0 to Width along x and from 0 to
// Depth along y, and has no edges if both are 0.
type Table struct {
	Width, Depth float64
	Impassable   []Outline
}

// Holds reports whether the base lies wholly within the table's edges.
func (t Table) Holds(b Base) bool { return t.centres(b.box()).Contains(b.Centre.orb()) }

// centres is where a box's centre may be, for the box to lie on the table.
func (t Table) centres(b *box) orb.Bound {
	if t.Width == 0 && t.Depth == 0 {
		return orb.Bound{}.Pad(math.Inf(1))
	}
	margin := Point{b.extent(Point{X: 1}) - tolerance, b.extent(Point{Y: 1}) - tolerance}
	return orb.Bound{Min: margin.orb(), Max: Point{t.Width, t.Depth}.minus(margin).orb()}
}
